"""The preprocessing: fitted by scikit-learn on training rows, and kept as plain data."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.messages import plural, quote, quoted, shortened
from overfitlab.data.facts import Notes
from overfitlab.data.transform import Range, Transform, blocks


class Features(NamedTuple):
    names: list[str]  # of the columns of `numbers`
    numbers: Array  # NaN where a cell is empty
    categories: dict[str, Array]  # text

    def only(self, wanted: set[str]) -> Features:
        used = [i for i, name in enumerate(self.names) if name in wanted]
        numbers = self.numbers if len(used) == len(self.names) else self.numbers.take(used, axis=1)
        categories = {name: cells for name, cells in self.categories.items() if name in wanted}
        return Features([self.names[i] for i in used], numbers, categories)

    def coded(self) -> tuple[Array, dict[str, dict[str, int]]]:
        """The text as a matrix of codes, and each column's code for each value."""
        codes = np.empty((len(self.numbers), len(self.categories)), np.int32)
        levels: dict[str, dict[str, int]] = {name: {} for name in self.categories}
        for position, (name, cells) in enumerate(self.categories.items()):
            codes[:, position] = [levels[name].setdefault(c, len(levels[name])) for c in cells]
        return codes, levels


@dataclass(frozen=True)
class Encoder:
    columns: list[str] | int  # all but the label, in the file's order; for arrays, their count
    merges_codes: bool = False  # whether 01 and 1 are one category, as in models of format 1
    named: bool = False  # whether the names come from a header
    label: str | None = None
    label_position: int | None = None
    pixels: bool = False
    image: tuple[int, ...] | None = None
    dropped: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    low: list[float] = field(default_factory=list)
    high: list[float] = field(default_factory=list)
    reach: list[float] = field(default_factory=list)
    rooted: list[str] = field(default_factory=list)
    mean: list[float] = field(default_factory=list)
    scale: list[float] = field(default_factory=list)
    categories: dict[str, list[str]] = field(default_factory=dict)
    hashed: list[str] = field(default_factory=list)  # columns whose categories are hashes
    missing: list[str] = field(default_factory=list)  # the config's codes for an empty cell
    codes: dict[str, float] = field(default_factory=dict)  # and those found in a column

    @cached_property
    def names(self) -> list[str]:
        is_count = isinstance(self.columns, int)
        return [str(i + 1) for i in range(self.columns)] if is_count else self.columns  # type: ignore[arg-type, return-value]

    @cached_property
    def numeric(self) -> list[str]:
        others = {*self.dropped, *self.categories}
        return [name for name in self.names if name not in others]

    @property
    def inputs(self) -> list[str]:
        """The column that each comes from."""
        return self.numeric + [name for name, values in self.categories.items() for _ in values]

    @property
    def inputs_from(self) -> set[str]:
        return {*self.numeric, *self.categories}

    def shown(self, name: str, values: list[str]) -> str:
        if name in self.hashed:
            return f"{plural(len(values), 'value')}, not shown"
        return shortened([quote(value) if value else "an empty cell" for value in values], 5)

    def check(self) -> None:
        """Raise a ValueError if a model file's encoder has been damaged."""
        lists = [self.mean, self.scale, self.low, self.high, self.reach]
        if not self.pixels and {len(values) for values in lists} != {len(self.numeric)}:
            raise ValueError("its encoder does not fit its columns")
        if not (np.isfinite(lists).all() and all(self.scale)):
            raise ValueError("its encoder holds NaN or a scale of zero")

    def without(self, names: list[str]) -> Encoder:
        categories = {name: values for name, values in self.categories.items() if name not in names}
        return replace(self, dropped=[*dict.fromkeys(self.dropped + names)], categories=categories)

    def transform(self, names: list[str], levels: dict[str, dict[str, int]]) -> Transform:
        """For numbers with these names, and codes with these levels."""
        position, rooted = {name: i for i, name in enumerate(names)}, set(self.rooted)
        hot = [
            (column, codes.get(value, -1))
            for column, (name, codes) in enumerate(levels.items())
            for value in self.categories.get(name, ())
        ]
        lists = ("low", "high", "reach", "mean", "scale")
        return Transform(
            **{key: np.array(getattr(self, key)) for key in lists},
            columns=np.array([position[name] for name in self.numeric], np.intp),
            rooted=np.array([name in rooted for name in self.numeric], bool),
            hot=np.array(hot, np.intp).reshape(-1, 2),
        )

    def remark(
        self, features: Features, rows: Array, file: str, notes: Notes, share: float = np.inf
    ) -> None:
        """On cells that are not taken as they stand. `rows` has their numbers as data rows.

        With `share`, also on rows that lie outside the training range by that share of it.
        """
        if self.numeric and not self.pixels:
            transform = self.transform(features.names, {})
            ranges = Range(transform.low, transform.high, transform.reach)
            nearer = ranges._replace(reach=share * (ranges.high - ranges.low))
            empty, outliers, far = np.zeros(len(self.numeric), int), [], 0
            for block in blocks(len(rows), len(features.names)):
                x = features.numbers[block].take(transform.columns, axis=1)
                empty += np.isnan(x).sum(axis=0)
                far += int(nearer.is_outlier(x).any(axis=1).sum())
                outliers += [
                    (rows[block][i], j, x[i, j]) for i, j in np.argwhere(ranges.is_outlier(x))
                ]
            if empty.any():
                where = quoted(self.numeric[j] for j in np.flatnonzero(empty))
                cells = plural(empty.sum(), "empty cell")
                notes.add(f"Filled in with the training mean: {cells} of {file}, in {where}.")
            if outliers:
                named = [
                    f"{x:g} in data row {i}, column {quote(self.numeric[j])}"
                    for i, j, x in outliers
                ]
                notes.add(
                    f"{plural(len(outliers), 'outlier')} of {file}, clipped to the end of the "
                    f"column's range: {shortened(named, 5, '; ')}. Check for slips.",
                    "warning",
                )
            if far:
                notes.add(f"Far outside the training range: {plural(far, 'row')} of {file}.")
        for name, values in self.categories.items():
            if unseen := sorted(set(features.categories[name]) - set(values)):
                notes.add(
                    f"Values of {quote(name)} in {file} that are rare or absent in the training "
                    f"rows count as none of its categories: {self.shown(name, unseen)}.",
                    "encoding",
                )
