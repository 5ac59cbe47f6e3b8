"""Encoded rows, as every later stage takes them."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overfitlab.files import atomic


class Rows(NamedTuple):
    x: NDArray[Any]  # (rows, inputs): float64, or uint8 pixels that stand for byte / 256
    y: NDArray[Any]  # int64 class numbers, or float64 targets

    def first(self, count: int) -> "Rows":
        return Rows(self.x[:count], self.y[:count])

    def save(self, path: Path) -> None:
        with atomic(path) as temporary:
            np.savez(temporary, x=self.x, y=self.y)

    @staticmethod
    def load(path: Path) -> "Rows":
        with np.load(path) as arrays:
            return Rows(arrays["x"], arrays["y"])
