"""The files that a group of figures is drawn from."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array, read_arrays
from overfitlab.core.files import read_json
from overfitlab.core.folds import Folds
from overfitlab.core.tables import Tables


class Evidence:
    def __init__(self, files: list[Path]) -> None:
        self.table, self.files = Tables(files), {file.name: file for file in files}

    @cached_property
    def facts(self) -> dict[str, Any]:
        return dict(read_json(self.files["facts.json"]))

    @cached_property
    def folds(self) -> Folds:
        return Folds(self.files["folds.npz"])

    @cached_property
    def details(self) -> dict[str, Array]:
        return read_arrays(self.files["details.npz"])

    def detail(self, variant: str, rows: int, name: str) -> Array:
        """Empty if the run diverged."""
        return self.details.get(f"{variant}/{rows}/{name}", np.empty(0))
