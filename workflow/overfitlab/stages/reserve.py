"""Mark a results folder as ours, and as that of one data set."""

from dataclasses import asdict
from pathlib import Path

from overfitlab.core.files import write_json
from overfitlab.core.owner import Owner


def reserve(origin: Path, owner: Owner) -> None:
    write_json(origin, asdict(owner))
