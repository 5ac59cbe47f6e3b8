"""Encoded rows, as every stage after the reading takes them."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array


class Rows(NamedTuple):
    x: Array  # (rows, inputs): float64, or uint8 pixels that stand for byte / 256
    y: Array  # int64 class numbers, or float64 targets

    def first(self, count: int) -> Rows:
        return Rows(self.x[:count], self.y[:count])


def as_floats(x: Array) -> Array:
    return x / 256 if x.dtype == np.uint8 else x


def typed_classes(names: list[str]) -> Array:
    """The classes as pandas would read them: flags, whole numbers or text."""
    if set(names) <= {"True", "False"}:
        return np.array([name == "True" for name in names])
    with suppress(ValueError, OverflowError):  # numbers, unless they would lose their spelling
        if names == [str(int(name)) for name in names]:
            return np.array(list(map(int, names)), np.int64)
    return np.array(names, object)
