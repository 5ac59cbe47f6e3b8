"""A data set's cells, kept once, and how each fold splits and encodes them."""

import json
from collections.abc import Mapping
from dataclasses import fields
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.files import reading
from overfitlab.data.rows import Rows
from overfitlab.data.transform import Transform

FINAL = "final"  # in place of a fold's number: all the rows that a saved model may learn from
type Turn = int | str


class Columns(NamedTuple):
    in_order: list[str]  # as the table has them
    numbers: list[str]
    levels: dict[str, list[str]]  # for each column of `codes`, the text that each code stands for

    @property
    def names(self) -> list[str]:
        return [*self.numbers, *self.levels]


class Folds:
    """Named arrays, in a file or in memory.

    With an item for each row: `numbers`, `codes`, the target `y`, its `place` in the user's table,
    and its `cluster`, which rows share if they are not independent. For each fold f: the rows of
    `f/train`, `f/validation` and `f/test`, and unless the inputs are pixels, the fields of its
    Transform. Another view of the table has clusters and folds of its own, under `view/`.
    """

    def __init__(self, source: Path | Mapping[str, Array], view: str = "") -> None:
        self.source, self.get, self.prefix = source, cache(self.read), view and f"{view}/"

    def of_view(self, name: str) -> Array:
        return self.get(self.prefix + name)

    def read(self, name: str) -> Array:
        if not isinstance(self.source, Path):
            return self.source[name]
        with reading(self.source), np.load(self.source) as arrays:
            return np.asarray(arrays[name])

    def __len__(self) -> int:
        return int(self.get("folds"))

    def members(self, fold: Turn, split: str) -> Array:
        return self.of_view(f"{fold}/{split}")

    def tested(self) -> Array:
        """The test rows of all folds, one fold after another."""
        return np.concatenate([self.members(fold, "test") for fold in range(len(self))])

    def rows(self, fold: Turn, split: str) -> Rows:
        numbers, members = self.get("numbers"), self.members(fold, split)
        if self.get("pixels"):
            return Rows(numbers[members], self.get("y")[members])
        parts = (self.of_view(f"{fold}/{field.name}") for field in fields(Transform))
        x = Transform(*parts).apply(numbers, self.get("codes"), members)
        return Rows(x, self.get("y")[members])

    def offsets(self, fold: Turn) -> Array:
        """What centring took from each of the first inputs, which are the numbers."""
        if self.get("pixels"):
            return np.zeros(self.get("numbers").shape[1])
        return np.asarray(self.of_view(f"{fold}/mean") / self.of_view(f"{fold}/scale"))

    @cached_property
    def columns(self) -> Columns:
        return Columns(*json.loads(self.get("columns").item()))

    def sources(self, fold: Turn) -> Array:
        """For each input, the place in `columns.names` of the column that it comes from."""
        numbers = self.get("numbers").shape[1]
        if self.get("pixels"):
            return np.arange(numbers)
        hot = numbers + self.of_view(f"{fold}/hot")[:, 0]
        return np.concatenate([self.of_view(f"{fold}/columns"), hot])
