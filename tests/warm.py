"""Snakemake with every stage called in the same process, which has the libraries loaded already.

Most of a small run's time goes into starting Python for each job. So a server imports this module
once, and each run is a fork of it. The rules, scripts and stages are the real ones.
"""

import gc
import importlib
import os
import pkgutil
import runpy
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from contextlib import suppress
from pathlib import Path

import jinja2
import nbformat  # noqa: F401 (Snakemake loads it for the first script of each run)
import numba
import snakemake.api
import snakemake.cli
import snakemake.executors.local
import snakemake.report
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from snakemake.scheduling.job_scheduler import JobScheduler
from snakemake.script import PythonScript

import every_method
import overfitlab
from overfitlab.core.code import code_digest
from overfitlab.report.figures import canvas
from overfitlab.stages import render
from overfitlab.studies.claims import filed
from overfitlab.studies.design import EVERYTHING

TEMPLATES = jinja2.FileSystemBytecodeCache()


def warm_up():
    """What every run would otherwise do again: load the kernels and plugins, and fill caches."""
    for module in pkgutil.walk_packages(overfitlab.__path__, "overfitlab."):
        for name in list(vars(imported := importlib.import_module(module.name))):
            getattr(imported, name)  # which loads what it imports lazily
    every_method.digests()
    snakemake.cli.get_argument_parser()
    code_digest("stages", "report")
    filed((), EVERYTHING)
    canvas.style.apply()
    with tempfile.TemporaryDirectory() as scratch:
        canvas.Canvas("fonts").save(Path(scratch, "figure"))
    render.environment = lambda plain=render.environment: plain().overlay(bytecode_cache=TEMPLATES)
    gc.freeze()  # or each fork would copy every page, only to search it for garbage


def save_all_but_png(figure, file, save=Figure.savefig, **options):
    if file.endswith(".png"):
        Path(file).touch()
    else:
        save(figure, file, **options)


def call_script(_, file, edit=False):
    """As `python file` would: an exit's message goes to the terminal, and fails the job."""
    sys.modules["bootstrap"] = importlib.import_module("overfitlab.core.job")  # for its `run`
    scipy = {name: sys.modules[name] for name in ("scipy.linalg", "scipy.stats", "scipy.cluster")}
    path = sys.path.copy()
    try:
        with warnings.catch_warnings():
            for kind in DeprecationWarning, PendingDeprecationWarning, FutureWarning:
                warnings.simplefilter("error", kind)
            warnings.filterwarnings("ignore", "The default load_merged_cells")  # see pyproject.toml
            warnings.filterwarnings("ignore", "This process .* is multi-threaded")  # only here
            runpy.run_path(file, run_name="__main__")
    except SystemExit as failure:
        print(failure.code, file=sys.stderr)
        raise subprocess.CalledProcessError(1, file) from None
    finally:
        sys.modules.update(scipy)  # which some scripts hide
        sys.path[:] = path  # which every script doubles


class Job(socketserver.StreamRequestHandler):
    def handle(self):
        file = self.rfile.readline().decode().strip()
        time.sleep(0.5)  # in place of loading libraries, so that a fault mostly meets a job
        with suppress(subprocess.CalledProcessError, BrokenPipeError):
            call_script(None, file)
            self.wfile.write(b"done")


def fork_each_job():
    """From a process of its own, since forking is not safe once Snakemake has threads."""
    driver, address = os.getpid(), f"\0overfitlab-{os.getpid()}"
    with socketserver.ForkingUnixStreamServer(address, Job) as server:
        server.timeout = 0.1
        if not os.fork():
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # as bootstrap.py has it
            while os.getppid() == driver:
                server.handle_request()
            os._exit(0)

    def ask_for_a_fork(_, file, edit=False):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(address)
            connection.sendall(f"{file}\n".encode())
            if not connection.recv(4):
                raise subprocess.CalledProcessError(1, file)

    PythonScript.execute_script = ask_for_a_fork


def main(terminal, words, folder, environment, jobs, has_own_package):
    os.setsid()  # so that a test's Ctrl-C reaches only this run
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.dup2(terminal.fileno(), 1)
    os.dup2(terminal.fileno(), 2)
    os.chdir(folder)
    os.environ.update(environment)
    if has_own_package:
        for name in [name for name in sys.modules if name.partition(".")[0] == "overfitlab"]:
            del sys.modules[name]
    if jobs != "cold" and "FINISH_FIGURES" not in environment:
        # Most tests look only at what the SVG and CSV files say.
        Figure.savefig = save_all_but_png
        ConstrainedLayoutEngine.execute = lambda *_: None
    if jobs == "here":
        keep_jobs_here(environment.get("PYTHONPATH"))
    elif jobs == "forked":
        fork_each_job()
    sys.argv = ["snakemake", *words]
    snakemake.cli.main()


def keep_jobs_here(python_path):
    numba.config.reload_config()
    if python_path:
        sys.path.insert(0, python_path)
        for hook in Path(python_path).glob("sitecustomize.py"):
            exec(hook.read_text(), {})
    # Jobs run in threads, and only the main thread may set a signal's handler.
    set_handler = signal.signal
    signal.signal = lambda *how: (
        set_handler(*how) if threading.current_thread() is threading.main_thread() else None
    )
    PythonScript.execute_script = call_script
    # This timer only lifts a limit on jobs per second, and each run would wait for it at its end.
    JobScheduler._schedule_reevalutation = lambda self, delay: wake_later(self._open_jobs, delay)


def wake_later(semaphore, delay):
    timer = threading.Timer(delay, semaphore.release)
    timer.daemon = True
    timer.start()


if __name__ == "__main__":  # for a run whose environment must be set before the libraries load
    gc.disable()
    print(*every_method.digests(), flush=True)
    keep_jobs_here(None)
    snakemake.cli.main()
else:
    warm_up()
