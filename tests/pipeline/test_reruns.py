"""What a change reruns, and that nothing but the config and the code changes the tables."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import every_method
from harness import ROOT, SMALL, TABLES, Folder, copy_of_project, edit
from overfitlab.models.network.kernel.compiler import cache_folder


def test_each_change_reruns_only_what_depends_on_it(tmp_path):
    project = copy_of_project(tmp_path / "a project")
    package = project / "workflow" / "overfitlab"
    folder = Folder(project, project, **SMALL, variants=["baseline", "l2"])
    every_method.digests()  # so that there is machine code, which an edit must not find
    kernels = shutil.copytree(Path(cache_folder()).parent, tmp_path / "kernels")
    folder.environment["NUMBA_CACHE_DIR"] = str(kernels)
    compiled = sorted(kernels.rglob("*.nbc"))
    folder.run()
    assert sorted(kernels.rglob("*.nbc")) == compiled  # a copy of the package compiles nothing
    assert "Nothing to be done" in folder.run()
    assert folder.planned("--config", "sources=mirrors") == {}

    edit(package / "report/page/templates/sections/rerun.html", "Versions", "Libraries")
    assert folder.planned().keys() == {"page", "publish", "default", "total"}
    edit(package / "report/figures/style.py", "#4d4d4d", "#444444")
    assert folder.planned().keys() == {"draw", "figure", "page", "publish", "default", "total"}

    before = folder.finished_runs()
    edit(package / "data/read/cells.py", "import", "import ")
    folder.configure(studies=["variants", "experiments"], experiments={"a": {"l2": 3}})
    folder.run(*TABLES)
    assert before.items() <= folder.finished_runs().items()
    assert len(folder.stored_runs()) == 2 * 2 * 3  # sizes, seeds, and baseline, l2 and a

    before = folder.finished_runs()
    shutil.rmtree(project / ".snakemake")
    folder.configure(studies=["variants"])
    assert "Report:" not in folder.run(*TABLES)
    assert set(folder.table("runs")["study"]) == {"variants"}
    assert folder.finished_runs() == before

    costs = folder.table("runs")["test_cost"]
    edit(package / "models/network/step.py", "-eta / m", "-eta / m / 2")
    folder.run(*TABLES)
    assert (folder.table("runs")["test_cost"] != costs).all()


def test_a_run_that_two_studies_need_is_trained_once(small_run):
    trained, runs = [run.key for run in small_run.stored_runs()], small_run.table("runs")
    assert sorted(trained) == sorted(set(runs["run"]))
    assert len(trained) < len(runs)


def test_a_studys_rows_do_not_depend_on_how_runs_are_grouped_into_jobs_or_on_the_cores(
    small_run, tmp_path
):
    alone = Folder(tmp_path, **SMALL | {"studies": ["selection"]})
    alone.run_apart(*TABLES, "--cores=8", jobs="forked")
    together = small_run.table("runs").query("study == 'selection'").reset_index(drop=True)
    assert_frame_equal(alone.table("runs"), together, check_exact=True)


OLD_CPU = {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-AVX512F",
}
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma"}


@pytest.mark.skipif(platform.machine() != "x86_64", reason="Compiles for other x86-64 CPUs.")
@pytest.mark.parametrize("cpu", [OLD_CPU, AVX2])
def test_tables_are_byte_identical_on_any_cpu(small_run, tmp_path, cpu):
    folder = Folder(tmp_path, **small_run.config)
    program = [sys.executable, ROOT / "tests/warm.py", "-s", folder.snakefile, "-c1", *TABLES]
    theirs = subprocess.check_output(program, cwd=tmp_path, env=os.environ | cpu, text=True)
    assert folder.table_bytes() == small_run.table_bytes()
    assert theirs.splitlines()[0].split() == every_method.digests()


def test_the_workflow_folder_is_complete_by_itself(tmp_path):
    folder = Folder(tmp_path, ROOT / "workflow", **SMALL)
    assert folder.planned().items() >= {"train": 1, "page": 1, "all": 1}.items()
