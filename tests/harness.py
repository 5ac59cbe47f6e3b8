"""Running the real workflow in a folder of its own."""

import multiprocessing
import os
import re
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from overfitlab.core.schema import SPLITS
from overfitlab.data.folds import Folds
from overfitlab.plan.loading import load
from overfitlab.plan.planner import Planner
from overfitlab.runs.bundle import Bundle
from overfitlab.stats.predictions import Predictions
lazy import warm

ROOT = Path(__file__).parent.parent
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["warm", "harness"], on_error="fail")
TABLES = ["results/mnist/tables/runs.csv", "results/mnist/tables/epochs.csv"]
SMALL = {
    "studies": ["variants"],
    "seeds": [1, 2],
    "subsets": {"small": {"rows": 105, "epochs": 5}, "large": {"rows": 600, "epochs": 3}},
    "grids": {"penalty": [0, 0.5, 500], "dropout": [0, 0.2], "width": [2, 30]},
    "polynomial": {"repeats": 5},
}
TINY = {
    "dataset": "points.csv",
    "folds": 1,
    "studies": ["variants"],
    "seeds": [1],
    "variants": ["baseline", "l2"],
    "families": ["network"],
    "subsets": {"small": {"epochs": 20}, "large": {"epochs": 20}},
    "network": {"hidden": [4], "learning_rate": 0.5},
    "grids": {"penalty": [0, 0.1], "dropout": [0], "width": [2, 4]},
}


class Split:
    """Prepared data, with the encoded rows of fold 0."""

    def __init__(self, prepared):
        vars(self).update(vars(prepared), folds=Folds(prepared.arrays), shape=prepared.facts.shape)
        self.train, self.validation, self.test = (self.folds.rows(0, split) for split in SPLITS)


def in_the_fork(*how):
    warm.main(*how)  # so that only the fork server loads that module


class Forked:
    """A Snakemake that has its libraries loaded already, and otherwise acts as a Popen does."""

    def __init__(self, *how):
        reader, writer = FORKS.Pipe(duplex=False)
        self.process = FORKS.Process(target=in_the_fork, args=(writer, *how))
        self.process.start()
        writer.close()
        self.pid, self.stdout = self.process.pid, os.fdopen(os.dup(reader.fileno()))
        self.poll, self.wait = lambda: self.returncode, self.process.join
        self.kill, self.send_signal = self.process.kill, partial(os.kill, self.pid)

    @property
    def returncode(self):
        return self.process.exitcode

    def communicate(self):
        output = self.stdout.read()
        self.wait()
        return output, None


class Folder:
    """`run` calls each stage in Snakemake's own process, and is for what the results hold.

    `start` and `run_apart` give each job a process. A "cold" one is a new Python, as users have it,
    and is for memory, installations and the environment. A "forked" one is enough for most signals.
    """

    def __init__(self, path, project=ROOT, name="mnist", **config):
        self.path, self.results = path, path / "results" / name
        self.snakefile = project / "Snakefile"
        self.has_own_package = project != ROOT and (project / "workflow/overfitlab").exists()
        self.command = [sys.executable, "-m", "snakemake", "-s", self.snakefile]
        self.environment = {}
        path.mkdir(parents=True, exist_ok=True)
        self.config = {"sources": ["package-index"]}
        self.configure(**config)

    def configure(self, **config):
        self.config |= config
        (self.path / "overfitlab.yaml").write_text(yaml.safe_dump(self.config))

    def fork(self, flags, jobs):
        words = [*map(str, ["-s", self.snakefile, *flags])]
        return Forked(words, self.path, self.environment, jobs, self.has_own_package)

    def start(self, *flags, jobs="cold"):
        if self.command[0] == sys.executable:
            return self.fork(["--cores=2", *flags], jobs)
        return subprocess.Popen(
            [*self.command, "--cores=2", *flags],
            cwd=self.path,
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            # A shell starts background commands with Ctrl-C ignored, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, *flags, fails=False):
        known = {"OVERFITLAB_DATA", "NUMBA_CACHE_DIR", "PYTHONPATH", "FINISH_FIGURES"}
        assert self.environment.keys() <= known, "Use run_apart."
        process = self.fork(["--cores=1", *flags], "here")
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def run_apart(self, *flags, fails=False, jobs="cold"):
        process = self.start(*flags, jobs=jobs)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def planned(self, *flags):
        """The number of jobs of each rule that a run would start."""
        output = self.run("--dry-run", *flags)
        return {rule: int(n) for rule, n in re.findall(r"^(\w+) +(\d+)$", output, re.MULTILINE)}

    def table(self, name):
        return pd.read_csv(self.results / "tables" / f"{name}.csv")

    def table_bytes(self):
        return [
            (self.results / "tables" / name).read_bytes() for name in ("runs.csv", "epochs.csv")
        ]

    def finished_runs(self):
        """The bundles on disk, with their dates."""
        return {file: file.stat().st_mtime_ns for file in self.results.glob("runs/*/[a-z]*.npz")}

    def stored_runs(self):
        return [r.run for file in self.finished_runs() for r in Bundle.load(file).results]

    def shown(self):
        """The bytes of the files at the top of the results folder."""
        return {file.name: file.read_bytes() for file in self.results.iterdir() if file.is_file()}

    def page(self):
        return (self.results / "report.html").read_text(encoding="utf-8")

    def pages(self):
        return "".join(file.read_text(encoding="utf-8") for file in self.results.glob("*.html"))


def points(rows=120, seed=0):
    """A small table that a line divides."""
    table = pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, 3)).round(3))
    table.columns = ["a", "b", "c"]
    return table.assign(label=np.where(table.a + table.b > 0, "up", "down"), big=table.c > 0)


def on_points(path, **config):
    folder = Folder(path, name="points", **TINY | config)
    points().to_csv(path / "points.csv", index=False)
    return folder


def predictions(predicted, **fields):
    usual = {"method": "network", "variant": "a", "n_train": 1, "fold": 0, "parameters": {}}
    usual |= {"setting": "", "is_chosen": True, "train_error": 0, "validation_error": 0}
    return Predictions(**usual | fields, predicted=predicted)


def planner(overlay):
    """For a named data set, whose plan waits for no checkpoint until a choice is needed."""
    plan = Planner(load(overlay), facts=None, choose=None)
    assert plan.design
    return plan


def copy_of_project(target):
    for name in "workflow", "config", "profiles":
        shutil.copytree(ROOT / name, target / name)
    shutil.copy(ROOT / "Snakefile", target)
    return target


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def overfitlab(*words, cwd=None):
    command = [sys.executable, "-c", "from overfitlab.cli import main; main()", *map(str, words)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
