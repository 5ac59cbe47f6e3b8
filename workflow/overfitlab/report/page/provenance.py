"""What made these results, and whether they equal the published reference."""

import json
import os
import platform
import shutil
import subprocess
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import to_jsonable_python

from overfitlab import __version__
from overfitlab.core.files import read_json, sha256
from overfitlab.core.paths import PROJECT
from overfitlab.core.versions import versions_of
from overfitlab.report.page.results import Results

LIBRARIES = ("snakemake", "numpy", "pandas", "scipy", "scikit-learn", "matplotlib")
IN_A_CLONE = "git checkout {} && pip install -c requirements.txt .  # in a clone of overfitlab"
CHECKED_TABLES = ("runs", "epochs")


def installation() -> tuple[str | None, str]:
    """The commit, if it is known, and a command that installs this version. No path is given."""
    if (PROJECT / ".git").exists() and shutil.which("git"):
        command = ["git", "-C", str(PROJECT), "describe", "--always", "--dirty", "--abbrev=12"]
        if commit := subprocess.run(command, capture_output=True, text=True).stdout.strip():
            return commit, IN_A_CLONE.format(commit.removesuffix("-dirty"))
    origin = {}
    with suppress(PackageNotFoundError):
        origin = json.loads(distribution("overfitlab").read_text("direct_url.json") or "{}")
    address = urlsplit(origin.get("url", ""))
    if commit := origin.get("vcs_info", {}).get("commit_id"):
        if host := address.netloc.rpartition("@")[2]:  # without a user's name or token
            return commit, f"pip install git+{address.scheme}://{host}{address.path}@{commit}"
        return commit, IN_A_CLONE.format(commit)
    if address.path.endswith((".whl", ".tar.gz")):
        return None, f"pip install {Path(address.path).name}"
    return None, f"pip install .  # in the source of version {__version__}"


def gather(
    results: Results, efforts: list[Path], config: dict[str, Any], changes: dict[str, Any]
) -> dict[str, Any]:
    design, records = results.design, [read_json(path) for path in efforts]
    seconds = {run: time for record in records for run, time in record["seconds"].items()}
    machines = [machine for record in records for machine in record["machines"]]
    used: dict[str, set[str]] = {}
    for machine in machines:
        for name, version in machine["versions"].items():
            used.setdefault(name, set()).add(version)
    now, (commit, install) = versions_of(*LIBRARIES), installation()
    tables = {
        f"{name}.csv": sha256(*results.named(f"{name}.csv"))
        for name in CHECKED_TABLES
        if results.named(f"{name}.csv")
    }
    return {
        "versions": now | {name: " and ".join(sorted(found)) for name, found in used.items()},
        "page_versions": now,
        "commit": commit,
        "install": install,
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        "training": {
            "runs": len(seconds),
            "seconds": sum(seconds.values()),
            "cpus": sorted({machine["cpu"] for machine in machines if "cpu" in machine}),
        },
        "data": results.facts.hashes if results.named("facts.json") else {},
        "checksums": {"plan": design.digest, **tables},
        "config": config,
        "changes": changes,
        "settings": to_jsonable_python(design.settings) if design.training else None,
    }


def against_reference(checksums: dict[str, str], reference: dict[str, str]) -> str | None:
    """Nothing, unless this run has the reference's plan."""
    if reference.get("plan") != checksums["plan"]:
        return None
    if different := [name for name in checksums if checksums[name] != reference[name]]:
        return f"Not identical to the published reference: {' and '.join(different)}."
    return "runs.csv and epochs.csv are identical to the published reference, byte for byte."
