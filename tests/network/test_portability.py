"""The kernel on other CPUs, and its cache under stress."""

import os
import subprocess
import sys

import llvmlite.binding as llvm
import numpy as np
import pytest

import every_method
from overfitlab.models.network import step

PROGRAM = """
import numpy as np
from overfitlab.models.network.streams import Streams
print(Streams(0).shuffle(5))
"""


def start(cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    return subprocess.Popen(
        [sys.executable, "-c", PROGRAM], env=environment, stdout=subprocess.PIPE
    )


def output(process):
    return process.communicate()[0], process.returncode


EXPECTED = b"[2 0 1 3 4]\n", 0


def test_eight_first_starts_at_once_and_then_a_damaged_cache(tmp_path):
    assert [output(p) for p in [start(tmp_path) for _ in range(8)]] == [EXPECTED] * 8
    files = list(tmp_path.rglob("*.nb?"))
    assert len(files) == 2  # one index, and the machine code once
    for file in files:
        file.write_bytes(file.read_bytes()[:40])
    assert output(start(tmp_path)) == EXPECTED


def test_runs_with_nowhere_to_keep_machine_code(tmp_path):
    (tmp_path / "file").touch()
    assert output(start(tmp_path / "file" / "cache")) == EXPECTED


@pytest.mark.parametrize("precision", ["float64", "float32"])
def test_the_training_step_compiles_for_arm_without_fusing(precision):
    every_method.digests()  # which loads the step in both precisions
    (kernel,) = step.train_batches.machine_code[np.dtype(precision)].overloads.values()
    code = str(kernel.library._get_module_for_linking())  # inspect_llvm would compile it again
    assert "llvm.x86" not in code
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine()
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    assembly = machine.emit_assembly(module)
    assert "fmul\tv" in assembly
    assert "fmla" not in assembly
    assert "fmadd" not in assembly


def test_without_flock_a_job_killed_while_it_compiles_blocks_nobody(tmp_path):
    no_flock = """
import errno, fcntl, os, socket, sys, numba
def refuse(*_): raise OSError(errno.ENOSYS, "Function not implemented")
fcntl.flock = refuse
socket.gethostname = lambda: sys.argv[1]
from overfitlab.models.network.streams import Streams
if sys.argv[1] == "killed": numba.njit = lambda *_, **__: os.kill(os.getpid(), 9)
print(Streams(0).shuffle(5))
"""
    options = {"env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, "stdout": subprocess.PIPE}
    killed, other = (
        subprocess.run([sys.executable, "-c", no_flock, host], timeout=60, **options)
        for host in ("killed", "other")
    )
    assert (killed.returncode, (other.stdout, other.returncode)) == (-9, EXPECTED)
    assert list(tmp_path.rglob("*.nbc"))  # and the next job need not compile
