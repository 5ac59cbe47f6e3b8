"""Running the real workflow in a folder of its own."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

ROOT = Path(__file__).parent.parent
TABLES = "results/mnist/tables/runs.csv"
SMALL = {
    "studies": ["variants"],
    "seeds": [1, 2],
    "subsets": {"small": {"rows": 105, "epochs": 5}, "large": {"rows": 600, "epochs": 3}},
    "grids": {"penalty": [0, 0.5, 500], "dropout": [0, 0.2], "width": [2, 30]},
    "polynomial": {"repeats": 5},
}


class Folder:
    def __init__(self, path, project=ROOT, name="mnist", **config):
        self.path, self.results = path, path / "results" / name
        self.command = [sys.executable, "-m", "snakemake", "-s", project / "Snakefile"]
        self.environment = dict(os.environ)
        path.mkdir(parents=True, exist_ok=True)
        self.config = {"sources": ["package-index"]}
        self.configure(**config)

    def configure(self, **config):
        self.config |= config
        (self.path / "overfitlab.yaml").write_text(yaml.safe_dump(self.config))

    def start(self, *flags):
        return subprocess.Popen(
            [*self.command, "--cores=2", *flags],
            cwd=self.path,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            # A shell starts background commands with Ctrl-C ignored, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, *flags, fails=False):
        process = self.start(*flags)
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
        files = self.results.glob("runs/finished/*/[0-9a-f]*.npz")
        return {file: file.stat().st_mtime_ns for file in files}

    def page(self):
        return (self.results / "report.html").read_text(encoding="utf-8")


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
