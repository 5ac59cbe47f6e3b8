"""job.py PACKAGE LOG TASK: run a task with the very copy of the package that the Snakefile saw."""

import importlib.util
import sys

package, log, task = sys.argv[1:]
spec = importlib.util.spec_from_file_location("overfitlab", f"{package}/__init__.py")
assert spec is not None and spec.loader is not None
sys.modules["overfitlab"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["overfitlab"])

from overfitlab.jobs import main  # noqa: E402

sys.exit(main(log, task))
