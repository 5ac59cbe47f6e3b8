"""The workflow as something to ask single files of, to extend and to override."""

import ast
import csv
import importlib.util
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import grimp
import numpy as np
import pytest

from harness import ROOT, SMALL, TABLES, TINY, Folder, on_points, planner, points
from overfitlab.core.code import closure, code_digest
from overfitlab.core.paths import PACKAGE
from overfitlab.data.source import Shape
from overfitlab.models.network.recipe import Recipe
from overfitlab.plan import packing, resources


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parts_trained(output):
    return set(re.findall(r"^Job \d+: train ([\w-]+):", output, re.MULTILINE))


@pytest.mark.parametrize(
    ("target", "parts"),
    [
        ("figures/polynomial-degree.svg", set()),
        ("figures/gains.png", {"variants"}),
        ("tables/svm.csv", set()),
        ("figures/costs.svg", {"chapter", "variants"}),  # with which it shares its baseline
    ],
)
def test_one_figure_or_table_runs_only_what_it_needs(tmp_path, target, parts):
    assert parts_trained(Folder(tmp_path).run("--dry-run", f"results/mnist/{target}")) == parts


def as_module(folder, config, rules="", keys=""):
    (folder.path / "Snakefile").write_text(f"""
module study:
    snakefile: {str(ROOT / "workflow" / "Snakefile")!r}
    config: {config!r}
    {keys}

use rule * from study as study_*
{rules}""")
    (folder.path / "overfitlab.yaml").unlink()


def test_a_module_with_a_partial_config_and_a_changed_rule(tmp_path):
    folder = Folder(tmp_path, tmp_path)
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("samples: of the workflow around it")
    config = SMALL | {
        "seeds": [7],
        "sources": ["package-index"],
        "studies": ["variants", "polynomial"],
    }
    as_module(
        folder,
        config,
        """
use rule polynomial from study as study_polynomial with:
    params:
        repeats=3,

use rule train from study as study_train with:
    log:
        "elsewhere/{store}.{part}.{job}.txt",
""",
    )
    folder.run()
    assert set(folder.table("runs")["seed"]) == {7}
    assert set(folder.table("polynomial")["seed"]) == {0, 1, 2}
    assert "<h1>" in folder.page()
    (log,), before = (tmp_path / "elsewhere").iterdir(), folder.finished_runs()
    log.unlink()
    folder.run(*TABLES, "--forceall")
    assert log.read_text().count("trained") == 10
    assert not before.items() & folder.finished_runs().items()


def test_another_rule_can_make_the_users_file(tmp_path):
    folder, target = Folder(tmp_path, tmp_path, "points"), "results/points/tables/runs.csv"
    as_module(
        folder,
        TINY | {"network": {"hidden": 4}},  # so that the training waits for both checkpoints
        """
use rule train from study as study_train with:
    resources:
        mem_mb=8000,

rule head:
    input: "raw.csv"
    output: "points.csv"
    shell: "head -n 101 {input} > {output}"
""",
    )
    points().to_csv(tmp_path / "raw.csv", index=False)
    folder.run(target)
    assert folder.table("runs")["n_train"].max() == 60
    assert "Nothing to be done" in folder.run(target)
    points(50).to_csv(tmp_path / "raw.csv", index=False)
    folder.run(target)
    assert folder.table("runs")["n_train"].max() == 30


def test_a_prefix_would_get_past_the_guards_of_the_folder_and_is_refused(tmp_path):
    folder = Folder(tmp_path, tmp_path)
    as_module(folder, SMALL, keys='prefix: "elsewhere"')
    assert folder.run(fails=True).strip().endswith("Set `name` in its config instead.")


def test_a_job_opens_only_what_its_rule_declares(tmp_path):
    """Python's audit hook lists the files that each job opens."""
    (tmp_path / "hook").mkdir()
    (tmp_path / "hook/sitecustomize.py").write_text("""
import json, sys, threading, uuid
from overfitlab.core import job
opened, run = [], job.run
def note(event, arguments):
    if event == "open" and threading.current_thread() is not threading.main_thread():
        opened.append(str(arguments[0]))
def watched(stage, snakemake):
    opened.clear()
    run(stage, snakemake)
    seen = [snakemake.rule, opened.copy(), [*snakemake.input, *snakemake.output, *snakemake.log]]
    with open(f"hook/{uuid.uuid4()}.json", "w") as file:
        json.dump(seen, file)
sys.addaudithook(note)
job.run = watched
""")
    folder = on_points(tmp_path, studies=["variants", "selection"], network={"hidden": 3})
    folder.environment["PYTHONPATH"] = str(tmp_path / "hook")
    folder.run()
    jobs = [json.loads(file.read_bytes()) for file in tmp_path.glob("hook/*.json")]
    assert len({rule for rule, *_ in jobs}) >= 13
    for rule, opened, declared in jobs:
        ours = [name for name in opened if "results/" in name or "points.csv" in name]
        assert ours, rule
        others = [name for name in ours if not name.startswith(tuple(declared))]
        stems = tuple(name.removesuffix("npz") for name in declared if rule == "train")
        # A checkpoint cannot be an output, since Snakemake deletes those of a job that was killed.
        others = [n for n in others if not (n.startswith(stems) and n.endswith(".checkpoint"))]
        assert [name for name in others if "/.partial-" not in name] == [], rule


def test_a_misspelled_path_is_no_code_digest():
    assert code_digest("models/network") != code_digest("models")
    for part in "models/netwrok", "models/saved.pyy":
        with pytest.raises(FileNotFoundError, match=part):
            code_digest("core", part)


def test_the_code_digests_follow_every_import():
    graph = grimp.build_graph("overfitlab", cache_dir=None)

    def file_of(module):
        return Path(importlib.util.find_spec(module).origin)

    for module in graph.modules - {"overfitlab"}:
        imported = graph.find_modules_directly_imported_by(module) - {"overfitlab"}
        assert set(map(file_of, imported)) <= closure(str(file_of(module))), module
    for stage, file in [
        ("prepare.py", "data/source.py"),
        ("regress.py", "models/polynomial/sweeps.py"),
        ("compete.py", "models/boosting.py"),
        ("render.py", "report/words.py"),
    ]:
        assert PACKAGE / file in closure(f"stages/{stage}")


def test_the_plan_needs_no_numerical_library(tmp_path):
    """With `--sdm conda`, only the jobs have those."""
    rules = (ROOT / "workflow/rules/common.smk").read_text()
    code = f"""
import sys
sys.modules |= dict.fromkeys(["numpy", "pandas", "scipy", "numba", "sklearn", "matplotlib"])
{"\n".join(re.findall("^from overfitlab.*", rules, re.MULTILINE))}
plan = Planner(loading.load({{}}), None, None)
assert plan.jobs("variants") and plan.shown() and filed((), plan.design)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_two_params_that_swap_their_values_rerun_the_job(tmp_path):
    target = "results/mnist/tables/polynomial.csv"
    folder = Folder(tmp_path, studies=["polynomial"], seeds=[2], polynomial={"repeats": 3})
    folder.run(target)
    folder.configure(seeds=[3], polynomial={"repeats": 2})
    folder.run(target)
    assert folder.table("polynomial")["seed"].nunique() == 2


def test_requests_grow_on_a_retry_but_not_without_bound():
    need = resources.Need(1000, 600)
    assert [need.mem_mb(attempt) for attempt in (1, 2, 3, 11)] == [1500, 3000, 6000, 6000]
    assert need.runtime(11) == need.runtime(3) == 4 * need.runtime(1)


@pytest.mark.parametrize(
    ("classes", "hidden", "microseconds"),
    [(2, 30, 0.33), (100, 30, 1.1), (500, 3, 2.2), (500, 30, 4.7), (500, 300, 30)],
)
def test_the_forecast_is_within_a_factor_of_two_of_what_was_measured(classes, hidden, microseconds):
    """For a row of 20 columns, on the machine of docs/performance.md."""
    shape = Shape("classification", 5000, 1, 1, 20, classes, False, None)
    recipe = Recipe((hidden,), activation="relu", output="softmax")
    assert 1 / 2 < 1e6 * resources.seconds_per_row(shape, recipe) / microseconds < 2


def test_jobs_hold_some_seconds_and_an_addition_keeps_most_of_them():
    def jobs(**overlay):
        return set(planner({"studies": "variants"} | overlay).jobs("variants")[0].values())

    usual, shape = jobs(), planner({}).design.shape
    seconds = [sum(resources.seconds(shape, entry) for entry in job.entries) for job in usual]
    assert 2 < min(seconds) <= max(seconds) <= packing.SECONDS
    assert jobs(variants=["baseline", "l1", "l2", "early-stop"]) < usual
    assert sum(len(job.entries) for job in usual - jobs(seeds=list(range(1, 12)))) <= 20
    assert len(jobs(**SMALL)) == 1


def test_no_two_modules_or_classes_share_a_name():
    files = list(PACKAGE.rglob("*.py"))
    modules = [file.parent.name if file.stem == "__init__" else file.stem for file in files]
    trees = [ast.parse(file.read_bytes()) for file in files]
    classes = [node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    assert [name for name, count in Counter(modules + classes).items() if count > 1] == []


def test_a_wide_table_leaves_little_and_stays_within_its_requests(tmp_path):
    """24 MB, and the widest candidate's weights alone are 48."""
    values = np.random.default_rng(0).integers(100, 700, (100, 60_000))
    values[::2] += 299  # so that the network beats a constant, and is saved
    rows = [[*map(str, row), "ab"[number % 2]] for number, row in enumerate(values.tolist())]
    rows.insert(0, [*(f"g{column}" for column in range(60_000)), "label"])
    options = {"studies": ["selection"], "families": "network"}
    options["folds"], options["network"] = 2, {"hidden": 100, "learning_rate": 0.1}
    options["grids"] = {"penalty": [0], "dropout": [0], "width": [100]}
    options["subsets"] = {size: {"rows": 18, "epochs": 1, "l2": 0} for size in ("small", "large")}
    folder = on_points(tmp_path, **options)
    (tmp_path / "points.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    (tmp_path / "hook").mkdir()
    (tmp_path / "hook/sitecustomize.py").write_text("""
import atexit, re, sys
@atexit.register
def write():
    if hasattr(job := getattr(sys.modules["__main__"], "snakemake", None), "rule"):
        peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1000
        print(job.rule, peak, job.resources.get("mem_mb", 300), file=open("memory.txt", "a"))
""")
    folder.environment["PYTHONPATH"] = str(tmp_path / "hook")
    folder.run_apart()
    assert (tmp_path / "points.csv").stat().st_size > 24e6
    assert (folder.results / "model.npz").stat().st_size > 48e6
    assert sum(file.stat().st_size for file in folder.results.rglob("*")) < 100e6
    jobs = list(csv.reader((tmp_path / "memory.txt").read_text().splitlines(), delimiter=" "))
    assert {"prepare", "train", "compete", "model"} <= {rule for rule, *_ in jobs}
    assert [job for job in jobs if int(job[1]) > int(job[2])] == []
