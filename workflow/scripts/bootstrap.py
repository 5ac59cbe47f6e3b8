"""Load the very copy of the package that the Snakefile saw, even if another is installed."""

import gc
import importlib.util
import os
import signal
import sys

signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C during the imports needs no traceback
gc.set_threshold(200_000)  # or searching the libraries for garbage takes a tenth of a short job

spec = importlib.util.spec_from_file_location("overfitlab", os.environ["OVERFITLAB_PACKAGE"])
assert spec is not None and spec.loader is not None
sys.modules["overfitlab"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["overfitlab"])

from overfitlab.core.job import run as run  # noqa: E402
