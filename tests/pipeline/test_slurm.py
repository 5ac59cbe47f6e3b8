"""A real two-node Slurm on loopback."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from harness import ROOT, SMALL, TABLES, Folder, on_points

CONFIG = SMALL | {"studies": ["variants", "experiments"], "experiments": {"wide": {"hidden": 100}}}
PROFILE = ["--profile", ROOT / "profiles" / "slurm", "--seconds-between-status-checks=2"]
PROFILE.append("--slurm-init-seconds-before-status-checks=2")


@pytest.fixture
def on_cluster(tmp_path, request):
    """The words that run a command on the submitting host."""
    if os.geteuid() != 0 or not all(map(shutil.which, ("slurmctld", "slurmd", "munged", "ip"))):
        pytest.skip("Starting a Slurm cluster needs root, Slurm, munge and iproute2.")
    min_job_age = getattr(request, "param", "300")
    spaces = ["--net", "--mount", "--pid"]
    script = ["bash", Path(__file__).with_name("slurm.sh"), tmp_path / "slurm", min_job_age]
    command = ["unshare", *spaces, "--fork", "--mount-proc", *script]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cluster:
        assert cluster.stdout.readline() == b"ready\n"
        inside = psutil.Process(cluster.pid).children()[0].pid
        yield ["nsenter", f"--target={inside}", *spaces, "--wd=."]


def test_a_cancelled_job_is_retried_and_the_tables_equal_a_local_runs(tmp_path, on_cluster):
    def slurm(*words):
        return subprocess.check_output([*on_cluster, *words], text=True)

    local, remote = Folder(tmp_path / "local", **CONFIG), Folder(tmp_path / "remote", **CONFIG)
    local.run(*TABLES)
    remote.command = [*on_cluster, *remote.command]
    driver = remote.start(*TABLES, *PROFILE)
    running = ["squeue", "-h", "--states=running", "--format=%i %m %k"]
    while not (training := [line for line in slurm(*running).splitlines() if "train_" in line]):
        assert driver.poll() is None, driver.stdout.read()
        time.sleep(0.5)
    job, first_memory, cancelled = training[0].split()
    slurm("scancel", job)
    output = driver.communicate()[0]
    assert driver.returncode == 0, output
    assert remote.table_bytes() == local.table_bytes()

    jobs = [
        line.split()
        for line in slurm("squeue", "-h", "-t", "all", "-o", "%T %N %m %k").splitlines()
    ]
    assert [state for state, *_ in jobs].count("CANCELLED") == 1
    assert {node for _, node, *_ in jobs} == {"node1", "node2"}
    assert not any("download" in comment for *_, comment in jobs)
    memory = {int(size.rstrip("M")) for _, _, size, comment in jobs if comment == cancelled}
    assert memory == {int(first_memory.rstrip("M")) * factor for factor in (1, 2)}


@pytest.mark.parametrize("on_cluster", ["2"], indirect=True)
def test_a_job_that_slurm_forgets_between_two_looks_is_not_waited_for(tmp_path, on_cluster):
    def listed():
        return subprocess.check_output([*on_cluster, "squeue", "-h", "-t", "all"])

    folder = on_points(tmp_path / "remote")
    folder.command = [*on_cluster, *folder.command]
    driver = folder.start("results/points/data/facts.json", *PROFILE)
    while not listed():
        assert driver.poll() is None, driver.stdout.read()
        time.sleep(0.5)
    (snakemake,) = psutil.Process(driver.pid).children()  # of nsenter
    snakemake.suspend()
    while listed():
        time.sleep(0.5)
    snakemake.resume()
    driver.send_signal(signal.SIGCONT)  # nsenter stops when its child does
    output = driver.communicate(timeout=60)[0]
    assert driver.returncode == 0, output
    assert (folder.results / "data/facts.json").exists()
