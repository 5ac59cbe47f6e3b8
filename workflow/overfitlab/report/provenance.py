"""What made these results, and whether they equal the published reference."""

import json
import os
import platform
import shutil
import subprocess
from importlib.metadata import version
from typing import Any

from pydantic_core import to_jsonable_python

import overfitlab
from overfitlab.files import digest, sha256
from overfitlab.layout import PROJECT, REFERENCE
from overfitlab.planning.plan import Plan
from overfitlab.tables.results import Results

LIBRARIES = (
    "snakemake",
    "numpy",
    "numba",
    "llvmlite",
    "pandas",
    "scipy",
    "scikit-learn",
    "matplotlib",
)
CHECKED_TABLES = ("runs", "epochs")


def commit() -> str | None:
    if not (PROJECT / ".git").exists() or not shutil.which("git"):
        return None
    command = ["git", "-C", str(PROJECT), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip() or None


def plan_digest(plan: Plan) -> str:
    """Of all that decides runs.csv and epochs.csv."""
    return digest(to_jsonable_python([plan.config.dataset, plan.settings, plan.schedule]))


def gather(results: Results) -> dict[str, Any]:
    plan, layout = results.plan, results.layout
    tables = {f"{name}.csv": sha256(layout.table(name)) for name in CHECKED_TABLES}
    return {
        "versions": {"overfitlab": overfitlab.__version__, "python": platform.python_version()}
        | {name: version(name) for name in LIBRARIES},
        "commit": commit(),
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        "training": json.loads(layout.data("effort.json").read_bytes()),
        "data": results.facts.get("hashes", {}),
        "checksums": {"plan": plan_digest(plan), **tables},
        "config": to_jsonable_python(plan.config),
        "settings": to_jsonable_python(plan.settings) if plan.schedule else None,
    }


def against_reference(checksums: dict[str, str]) -> str | None:
    """Nothing, unless this run has the reference's plan."""
    path = REFERENCE / "checksums.json"
    reference = json.loads(path.read_bytes()) if path.exists() else {}
    if reference.get("plan") != checksums["plan"]:
        return None
    if different := [name for name in checksums if checksums[name] != reference[name]]:
        return f"Not identical to the published reference: {' and '.join(different)}."
    return "runs.csv and epochs.csv are identical to the published reference, byte for byte."
