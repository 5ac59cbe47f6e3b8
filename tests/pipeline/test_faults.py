"""After any fault, the same command ends with the tables of an undisturbed run."""

import os
import random
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from harness import SMALL, TABLES, Folder

CONFIG = SMALL | {  # each part that trains is one job
    "studies": ["variants", "selection", "experiments"],
    "seeds": [1],
    "experiments": {"both": {"l2": 1, "dropout": 0.1}},
    "subsets": {"small": {"rows": 200, "epochs": 10}, "large": {"rows": 2000, "epochs": 4}},
}


NO_CHOICES = CONFIG | {"studies": ["variants", "experiments"]}  # for faults that need no more


@pytest.fixture(scope="module")
def undisturbed_with_choices(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("undisturbed"), **CONFIG)
    folder.run(*TABLES)
    return folder.table_bytes()


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("undisturbed"), **NO_CHOICES)
    folder.run(*TABLES)
    return folder.table_bytes()


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "a folder", **NO_CHOICES)


def wait_for_runs(folder, process, count):
    while len(folder.finished_runs()) < count:
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.05)


def ctrl_c(driver):
    os.killpg(driver.pid, signal.SIGINT)


def kill_jobs(driver):
    for child in psutil.Process(driver.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()


def kill_driver(driver):
    driver.kill()  # its jobs live on, and go on writing


@pytest.mark.parametrize("fault", [ctrl_c, kill_jobs, kill_driver])
def test_interruptions_at_random_moments(folder, undisturbed_with_choices, fault):
    folder.configure(**CONFIG)
    moments, kept, drivers = random.Random(fault.__name__), {}, []
    for runs in (0, moments.randrange(1, 3), moments.randrange(3, 5)):
        driver = folder.start(*TABLES, jobs="cold" if fault is ctrl_c else "forked")
        drivers.append(driver)
        while "fetch" not in (line := driver.stdout.readline()) and "total" not in line:
            assert line, "the driver ended before it started any job"
        wait_for_runs(folder, driver, runs)
        time.sleep(moments.uniform(0.05, 0.3))
        fault(driver)
        driver.wait()
        kept |= folder.finished_runs()
        if fault is kill_driver:
            folder.run("--unlock")
    folder.run(*TABLES)
    said = "".join(driver.communicate()[0] for driver in drivers)
    assert "workflow/overfitlab" not in said  # in a traceback
    assert folder.table_bytes() == undisturbed_with_choices
    assert len(kept) > 0 and kept.keys() <= folder.finished_runs().keys()
    if fault is not kill_driver:  # whose surviving job may write a run a second time
        # A job that is stopped between writing its file and ending is rightly run again.
        ended = re.findall(r"\d  train ([\w-]+):", said)
        assert len(ended) == len(set(ended)) > 0
        for file in (file for file in kept if file.name.partition(".")[0] in ended):
            assert folder.finished_runs()[file] == kept[file]


@pytest.mark.skipif(os.geteuid() != 0, reason="Mounting a small disk needs root.")
def test_a_full_disk(folder, undisturbed):
    disk = folder.path / "results"
    disk.mkdir()

    def mount(options):
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", disk], check=True)

    mount("size=70m")
    try:
        assert "No space left on device" in folder.run(*TABLES, fails=True)
        mount("remount,size=200m")
        folder.run("results/mnist/parts/variants/runs.csv")
        mount(f"remount,size={shutil.disk_usage(disk).used + 8000}")
        output, kept = folder.run(*TABLES, fails=True), folder.finished_runs()
        assert "No space left on device" in output
        assert "Traceback" not in output
        assert len(kept) > 0
        mount("remount,size=200m")
        folder.run(*TABLES)
        assert folder.table_bytes() == undisturbed
        assert kept.items() < folder.finished_runs().items()
    finally:
        subprocess.run(["umount", disk], check=True)


def test_damaged_files_in_the_cache_and_among_the_finished_runs(folder, undisturbed, filled_cache):
    cache = shutil.copytree(filled_cache, folder.path / "cache" / "mnist")
    labels = cache / "train-labels-idx1-ubyte"
    labels.write_bytes(labels.read_bytes()[:100] + bytes(59_908))
    folder.environment["OVERFITLAB_DATA"] = str(cache.parent)
    folder.run(*TABLES)
    assert folder.table_bytes() == undisturbed

    bundle = min(folder.finished_runs())
    bundle.write_bytes(bundle.read_bytes()[:500])
    (folder.path / TABLES[0]).unlink()
    shutil.rmtree(folder.results / "parts")
    output = folder.run(*TABLES, fails=True)
    assert f"Error: {bundle.relative_to(folder.path)} is damaged. Delete it" in output
    assert "Traceback" not in output
    bundle.unlink()
    folder.run(*TABLES)
    assert folder.table_bytes() == undisturbed


def test_two_runs_in_one_folder(folder, undisturbed):
    first = folder.start(*TABLES, jobs="forked")
    wait_for_runs(folder, first, 1)
    first.send_signal(signal.SIGSTOP)  # so that it cannot finish before the second starts
    try:
        assert "cannot be locked" in folder.run(*TABLES, "--forceall", fails=True)
    finally:
        first.send_signal(signal.SIGCONT)
    first.communicate()
    assert first.returncode == 0
    assert folder.table_bytes() == undisturbed


def test_two_folders_that_share_an_empty_cache(tmp_path, undisturbed):
    folders = [Folder(tmp_path / name, **NO_CHOICES) for name in "ab"]
    for folder in folders:
        folder.environment["OVERFITLAB_DATA"] = str(tmp_path / "cache")
    for process in [folder.fork(["--cores=1", *TABLES], "here") for folder in folders]:
        output = process.communicate()[0]
        assert process.returncode == 0, output
    assert [folder.table_bytes() for folder in folders] == [undisturbed] * 2


def test_a_failed_jobs_cause_is_on_the_terminal(folder):
    folder.environment["OVERFITLAB_DATA"] = str(folder.path / "cache")
    folder.configure(sources=[str(folder.path)])
    output = folder.run(*TABLES, fails=True)
    assert str(folder.path / "cache" / "mnist") in output  # where to put the files by hand
    assert "Failed: fetch and verify the data" in output
    assert "Traceback" not in output
