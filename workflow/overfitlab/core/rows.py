"""Encoded rows, as every stage after the reading takes them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array, read_arrays, write_arrays


class Rows(NamedTuple):
    x: Array  # (rows, inputs): float64, or uint8 pixels that stand for byte / 256
    y: Array  # int64 class numbers, or float64 targets

    def first(self, count: int) -> "Rows":
        return Rows(self.x[:count], self.y[:count])

    def save(self, path: Path, mean: Sequence[float], scale: Sequence[float]) -> None:
        """Rows are kept as they were read, which compresses well, and standardized on loading."""
        arrays = {"x": self.x, "y": self.y, "mean": mean, "scale": scale}
        write_arrays(path, arrays, compress=self.x.dtype != np.uint8)

    @staticmethod
    def load(path: Path) -> "Rows":
        arrays = read_arrays(path)
        return Rows(standardized(arrays["x"], arrays["mean"], arrays["scale"]), arrays["y"])


def standardized(x: Array, mean: Sequence[float] | Array, scale: Sequence[float] | Array) -> Array:
    """The first columns as (x − mean) / scale, in place where that is possible. Pixels stay."""
    if x.dtype == np.uint8:
        return x
    x = x.astype(np.float64, copy=False)
    numbers = x[:, : len(mean)]
    numbers -= mean
    numbers /= scale
    numbers[np.isnan(numbers)] = 0.0  # an empty cell gets the training mean
    return x
