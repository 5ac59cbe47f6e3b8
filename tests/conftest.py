import gc
import os
import re
from pathlib import Path

# As Snakemake has it for a job. Libraries read this as they load, and idle threads would spin.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every job would compile the package again
os.environ["PYTHONPATH"] = str(Path(__file__).with_name("startup"))

import pytest
from hypothesis import settings

from harness import Split
from overfitlab.data.dataset import named_rows
from overfitlab.data.fetch.cache import fetch

gc.set_threshold(200_000)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
LONGEST = "slurm|wide_table|each_change|rare_class|module_from_git"


@pytest.fixture(scope="session")
def mnist_folder():
    return fetch("mnist", ["package-index"])


@pytest.fixture(scope="session")
def mnist(mnist_folder):
    return Split(named_rows("mnist", mnist_folder))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a run of the workflow go to one worker, which makes it once."""
    # The long ones first, so that no core idles at the end.
    items.sort(key=lambda i: (i.path.parent.name != "pipeline", not re.search(LONGEST, i.nodeid)))
    for item in items:
        fixtures = item._fixtureinfo.name2fixturedefs.values()
        if "small_run" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("small_run"))
        elif any(definitions[-1].scope == "module" for definitions in fixtures):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report
