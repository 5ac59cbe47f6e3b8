"""Derive requirements*.txt and the rules' conda environment from pyproject.toml."""

import subprocess
import sys
from pathlib import Path

import yaml

HEADER = "# Written by `make pins` from pyproject.toml.\n"


def lock(file: str, *flags: str) -> list[str]:
    """The latest release of each package that the others allow."""
    python = f"--python-version={Path('.python-version').read_text().strip()}"
    plain = ["--upgrade", "--universal", python, "--no-header", "--no-annotate", "--quiet"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *plain, *flags]
    subprocess.run([*command, "--output-file", file], check=True)
    pins = Path(file).read_text()
    Path(file).write_text(HEADER + pins)
    return pins.splitlines()


lock("requirements-dev.txt", "--extra=dev")  # first, since the tools can hold a shared library back
pins = lock("requirements.txt", "--constraints=requirements-dev.txt")
# Snakemake builds this from a copy in another folder, so it cannot refer to requirements.txt.
environment = yaml.safe_load(Path("environment.yml").read_text())
del environment["name"]
environment["dependencies"][-1]["pip"] = pins
Path("workflow/envs/overfitlab.yaml").write_text(HEADER + yaml.safe_dump(environment, width=200))
