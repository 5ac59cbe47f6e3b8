"""Results are never lost, stale, or of other data than they say."""

import json
import os
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest

from harness import Folder, on_points, points
from overfitlab.data.read.idx import to_bytes

RUNS = "results/points/tables/runs.csv"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    path, grids = (
        tmp_path_factory.mktemp("finished"),
        {"penalty": [0], "dropout": [0], "width": [4]},
    )
    folder = on_points(path / "folder", studies=["selection"], grids=grids)
    (folder.path / "points.csv").rename(path / "points.csv")  # a copy would count as a new file
    (folder.path / "points.csv").symlink_to(path / "points.csv")
    folder.run()
    shutil.copytree(folder.path, path / "kept", symlinks=True)
    return Folder(path / "kept", name="points", **folder.config)


@pytest.fixture
def folder(finished):
    """A finished run, with a model and a report, put back as it was."""
    shutil.rmtree(path := finished.path.with_name("folder"))
    shutil.copytree(finished.path, path, symlinks=True)
    return Folder(path, name="points", **finished.config)


def save(table, folder, **options):
    (folder.path / "points.csv").unlink()
    table.to_csv(folder.path / "points.csv", **{"index": False} | options)


def wait_for(process, words):
    while words not in (line := process.stdout.readline()):
        assert line, f"the run ended before it said {words}"


def test_results_belong_to_the_bytes_that_were_read(tmp_path):
    folder, file = on_points(tmp_path), tmp_path / "points.csv"
    points(300).to_csv(file, index=False)
    whole, dates = file.read_bytes(), file.stat()
    process = folder.start(RUNS, jobs="forked")
    wait_for(process, "total")
    points(100).to_csv(file, index=False)
    process.communicate()
    facts = json.loads((folder.results / "data/facts.json").read_bytes())
    assert folder.table("runs")["n_train"].max() == sum(facts["class_counts"]["train"]) == 60
    file.write_bytes(whole)
    os.utime(file, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    folder.run(RUNS)
    assert folder.table("runs")["n_train"].max() == 180


def test_a_file_that_is_saved_again_unchanged_trains_nothing(folder):
    before = folder.finished_runs()
    save(points(), folder, lineterminator="\r\n")
    folder.run(RUNS)
    assert folder.finished_runs() == before


def test_a_change_in_a_subfolder_of_an_idx_folder(tmp_path):
    def write(name, shape, seed):
        file = tmp_path / "images" / name / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(to_bytes(np.random.default_rng(seed).integers(2, size=shape, dtype="u1")))

    folder, target = on_points(tmp_path, dataset="images"), "results/images/data/facts.json"
    write("train-images-idx3-ubyte", (40, 4, 4), 0)
    write("train-labels-idx1-ubyte", 40, 0)
    folder.run(target)
    assert folder.planned(target) == {}
    write("train-labels-idx1-ubyte", 40, 1)
    assert folder.planned(target)["prepare"] == 1


def test_the_last_good_model_and_report_stay_until_new_ones_replace_them(folder):
    good = folder.shown()
    del good["origin.json"]
    save(points(seed=1), folder)
    process = folder.start(jobs="forked")
    wait_for(process, "train ")
    os.killpg(process.pid, signal.SIGINT)
    process.communicate()
    assert good.items() <= folder.shown().items()

    diverging = ["network={learning_rate: 1e300}", "subsets={small: {l2: 0}, large: {l2: 0}}"]
    assert "diverged at every rate" in folder.run("--config", *diverging, fails=True)
    assert good.items() <= folder.shown().items()

    folder.run()
    assert all(folder.shown()[name] != good[name] for name in ("model.npz", "report.html"))
    assert len(list(folder.results.glob("runs/*"))) == 1  # those of the old data are gone


@pytest.mark.skipif(os.geteuid() != 0, reason="Mounting a small disk needs root.")
def test_they_stay_on_a_full_disk(folder, finished):
    disk = folder.path / "results"
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", disk], check=True)
    try:
        shutil.copytree(finished.results, folder.results)
        size = f"remount,size={shutil.disk_usage(disk).used}"
        subprocess.run(["mount", "-o", size, disk], check=True)
        save(points(2000), folder)
        assert "No space left on device" in folder.run(fails=True)
        assert folder.shown() == finished.shown()
    finally:
        subprocess.run(["umount", disk], check=True)


def test_ctrl_c_while_the_page_is_rewritten(folder):
    old, log = folder.page(), folder.results / "logs/page.log"
    folder.configure(target_error=1)
    folder.run("--omit-from", "page")
    log.unlink()
    process = folder.start()
    while not log.exists():
        assert process.poll() is None
        time.sleep(0.005)
    os.killpg(process.pid, signal.SIGINT)
    process.communicate()
    assert (process.returncode != 0, folder.page()) == (True, old)
    assert "Report:" in folder.run()
    assert "Report:" not in folder.run("--touch", "--forcerun", "page")


@pytest.mark.parametrize("name", ["report.html", "model.npz", "tables/runs.csv"])
def test_someone_elses_files_are_refused_and_untouched(tmp_path, name):
    folder = on_points(tmp_path)
    (folder.results / "tables").mkdir(parents=True)
    (folder.results / name).write_text("mine")
    assert f"{name} was not written by overfitlab" in folder.run(fails=True)
    assert [file.read_text() for file in folder.results.rglob("*.*")] == ["mine"]


def test_another_label_than_the_one_detected_is_refused(folder):
    before = folder.shown()
    assert "for the label label" in folder.run("--config", "label=big", fails=True)
    save(points().rename(columns={"label": "old", "big": "target"}), folder)
    for _ in range(2):
        assert "for the label label" in folder.run(fails=True)
    assert folder.shown() == before


def test_nothing_is_left_to_contradict_a_smaller_run(folder):
    model, mine = folder.shown()["model.npz"], folder.results / "figures" / "mine.png"
    mine.touch()
    output = folder.run(
        "--config", "studies=experiments", "families=auto", "experiments={a: {hidden: 5}}"
    )
    (kept,) = folder.results.glob("earlier/*")
    assert (kept.read_bytes(), kept.name in output) == (model, True)
    assert "model.npz" not in folder.shown()
    assert len(list(folder.results.glob("figures/*.svg"))) == folder.pages().count("<img")
    assert mine.exists()


def test_a_deleted_result_is_rebuilt(folder):
    before = folder.finished_runs()
    for name in "tables/runs.csv", "figures/estimates.png", "provenance.json", "model.npz":
        (folder.results / name).unlink()
        folder.run()
        assert (folder.results / name).exists()
    assert folder.finished_runs() == before
    assert "Nothing to be done" in folder.run()


def test_a_change_behind_two_choices_is_noticed(tmp_path):
    """The rate is chosen, then each method's value, and only then are these runs known."""
    folder = on_points(tmp_path, studies=["selection"], network={"hidden": 3}, seeds=[1, 2, 3])

    def seeds_compared(count):
        counts = {"small_sweeps": 1, "large_sweeps": 1, "comparison": count}
        folder.configure(seed_counts=counts)
        folder.run(RUNS)
        return folder.table("runs").query("variant == 'l2'")["seed"].nunique()

    assert [seeds_compared(1), seeds_compared(2)] == [1, 2]
    for file in *folder.results.glob("runs/*/*/choices.csv"), folder.results / "data/facts.json":
        file.unlink()
    assert seeds_compared(3) == 3
    assert "Nothing to be done" in folder.run(RUNS)


@pytest.mark.parametrize("name", ["origin.json", "data/facts.json", "data/folds.npz"])
def test_a_file_that_is_cut_short(tmp_path, name):
    folder = on_points(tmp_path)
    folder.run(RUNS)
    file = folder.results / name
    file.write_bytes(file.read_bytes()[:30])
    output = folder.run(RUNS, "--config", "seeds=[2]", fails=True)
    assert f"Error: results/points/{name} is damaged. Delete it" in output
    assert "Traceback" not in output
    if name == "origin.json":
        file.unlink()
    folder.run(RUNS, "--forceall")
    assert file.stat().st_size > 30


def test_forcing_trains_again_and_deleting_deletes(folder):
    before = folder.finished_runs()
    bundle = min(before)
    folder.run("--force", bundle.relative_to(folder.path))
    assert [file for file, date in folder.finished_runs().items() if date != before[file]] == [
        bundle
    ]
    assert "trained" in next(folder.results.glob(f"logs/train/*/{bundle.stem}.log")).read_text()
    folder.run("--delete-all-output")
    left = [file for file in folder.results.rglob("*") if file.is_file()]
    assert {file.suffix for file in left} == {".log"}


@pytest.mark.parametrize("half_way", [False, True])
def test_deleting_deletes_the_runs_of_earlier_data_too(folder, half_way):
    (mine := folder.results / "figures" / "mine.png").touch()
    save(points(seed=1), folder)
    if half_way:
        folder.run("results/points/parts/large-sweeps/runs.csv")
    before = folder.finished_runs()
    folder.run("--delete-all-output", "--dry-run")
    assert folder.finished_runs() == before
    folder.run("--delete-all-output")
    left = [file for file in folder.results.rglob("*") if file.is_file()]
    assert [file for file in left if file.suffix != ".log"] == [mine]


@pytest.mark.parametrize("name", ["model.npz", "report.html"])
def test_a_result_that_is_cut_short_is_rebuilt(folder, name):
    file, before = folder.results / name, folder.finished_runs()
    size = file.stat().st_size
    os.truncate(file, 100)
    folder.run()
    assert file.stat().st_size == pytest.approx(size, rel=0.01)
    assert folder.finished_runs() == before
    assert "Nothing to be done" in folder.run()


def test_a_table_that_is_cut_short_is_named(folder):
    os.truncate(file := folder.results / "tables/runs.csv", file.stat().st_size - 20)
    assert "tables/runs.csv is damaged" in folder.run("--forcerun", "page", fails=True)


def test_provenance_names_the_versions_that_made_the_runs(folder):
    upgraded = folder.path / "upgraded" / "numba-99.0.dist-info"
    upgraded.mkdir(parents=True)
    (upgraded / "METADATA").write_text("Name: numba\nVersion: 99.0\n")
    before = json.loads(folder.shown()["provenance.json"])["versions"]["numba"]
    folder.environment["PYTHONPATH"] = str(upgraded.parent)
    folder.run("--forcerun", "page")
    assert json.loads(folder.shown()["provenance.json"])["versions"]["numba"] == before
    folder.configure(studies=["selection", "experiments"], experiments={"new": {"l1": 1}})
    folder.run()
    versions = json.loads(folder.shown()["provenance.json"])["versions"]
    assert versions["numba"] == f"{before} and 99.0"
