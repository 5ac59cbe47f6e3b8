"""The preprocessing: fitted on training rows, kept as plain data, applied alike to all rows."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.core.rows import standardized
from overfitlab.data.read import limits
from overfitlab.data.read.table import counted, listing, positions, quote

VERSION = 1
BLOCK_CELLS = 1 << 20


class Features(NamedTuple):
    names: list[str]  # of the columns of `numbers`
    numbers: NDArray[Any]  # NaN where a cell is empty
    categories: dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Encoder:
    columns: list[str] | int  # all but the label, in the file's order; for arrays, their count
    named: bool = False  # whether the names come from a header
    label: str | None = None
    label_position: int | None = None
    pixels: bool = False
    image: tuple[int, ...] | None = None
    dropped: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    mean: list[float] = field(default_factory=list)
    scale: list[float] = field(default_factory=list)
    categories: dict[str, list[str]] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return positions(self.columns) if isinstance(self.columns, int) else self.columns

    @property
    def numeric(self) -> list[str]:
        others = {*self.dropped, *self.categories}
        return [name for name in self.names if name not in others]

    @property
    def inputs(self) -> int:
        return len(self.numeric) + sum(map(len, self.categories.values()))

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, **asdict(self), "image": self.image and list(self.image)}

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Encoder":
        if stored.get("version") != VERSION:
            raise UserError("The model was saved by another version of overfitlab. Train it again.")
        fields = {**stored, "image": stored["image"] and tuple(stored["image"])}
        del fields["version"]
        return Encoder(**fields)

    def fit(self, features: Features, rows: NDArray[Any], notes: list[str]) -> "Encoder":
        if self.pixels:
            return self
        mean, scale, varies = _statistics(features, rows)
        constant = [name for name, flag in zip(features.names, varies, strict=True) if not flag]
        categories = {}
        for name, cells in features.categories.items():
            if len(set(cells[rows])) < 2:
                constant.append(name)
                continue
            categories[name] = _commonest(cells[rows])
            notes.append(
                f"Column {quote(name)} is one-hot encoded as {len(categories[name])} inputs: "
                f"{listing(categories[name], 5)}."
            )
        if constant:
            notes.append(
                f"Columns left out as empty or constant in the training rows: {listing(constant)}."
            )
        return replace(
            self,
            dropped=self.dropped + constant,
            mean=mean[varies].tolist(),
            scale=scale[varies].tolist(),
            categories=categories,
        )

    def apply(self, features: Features, rows: NDArray[Any]) -> NDArray[Any]:
        return standardized(self.arrange(features, rows), self.mean, self.scale)

    def arrange(self, features: Features, rows: NDArray[Any]) -> NDArray[Any]:
        """The inputs before they are standardized: the numbers, then the one-hot columns."""
        if self.pixels:
            return features.numbers.take(rows, axis=0)
        chosen = self._positions(features)
        x = np.zeros((len(rows), self.inputs), np.result_type(features.numbers, np.float32))
        for block in _blocks(len(rows), len(features.names)):
            x[block, : len(chosen)] = features.numbers[rows[block]].take(chosen, axis=1)
        start = len(chosen)
        for name, values in self.categories.items():
            inputs = {value: start + offset for offset, value in enumerate(values)}
            hot = np.array([inputs.get(cell, -1) for cell in features.categories[name][rows]])
            x[np.flatnonzero(hot >= 0), hot[hot >= 0]] = 1.0
            start += len(values)
        return x

    def gaps(self, features: Features, file: str) -> list[str]:
        """Sentences on the cells of this file that `apply` has to stand something in for."""
        notes = []
        if features.numbers.dtype.kind == "f":
            empty = np.isnan(features.numbers).sum(axis=0)[self._positions(features)]
            if empty.any():
                names = [name for name, count in zip(self.numeric, empty, strict=True) if count]
                notes.append(
                    f"Filled in with the training mean: {counted(empty.sum(), 'empty cell')} "
                    f"of {file}, in {listing(names)}."
                )
        for name, values in self.categories.items():
            if unseen := sorted(set(features.categories[name]) - set(values)):
                notes.append(
                    f"Values of {quote(name)} in {file} that are rare or absent in the training "
                    f"rows switch on no input: {listing(unseen, 5)}."
                )
        return notes

    def _positions(self, features: Features) -> NDArray[np.intp]:
        position = {name: index for index, name in enumerate(features.names)}
        return np.array([position[name] for name in self.numeric], np.intp)


def _statistics(features: Features, rows: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """Each number column's mean and deviation over its filled cells, and whether it varies."""
    width = len(features.names)
    if not width:
        return np.zeros(0), np.zeros(0), np.zeros(0, bool)
    from sklearn.preprocessing import StandardScaler  # a second to import, so only where needed

    scaler = StandardScaler()
    low = high = np.full(width, np.nan)
    with np.errstate(all="ignore"):  # an empty column has no mean, and is dropped
        for block in _blocks(len(rows), width):
            values = np.ascontiguousarray(features.numbers[rows[block]], np.float64)
            scaler.partial_fit(values)
            low, high = np.fmin(low, np.fmin.reduce(values)), np.fmax(high, np.fmax.reduce(values))
    varies = low < high
    if (huge := varies & ~np.isfinite(scaler.var_)).any():
        name = quote(features.names[huge.argmax()])
        raise UserError(
            f"Column {name} has values too large to standardize. Correct or `ignore` it."
        )
    return scaler.mean_, scaler.scale_, varies


def _commonest(cells: NDArray[Any]) -> list[str]:
    from sklearn.preprocessing import OneHotEncoder

    # One more, since the rare values count as a category.
    fitted = OneHotEncoder(max_categories=limits.CATEGORIES + 1).fit(cells[:, None])
    rare = fitted.infrequent_categories_[0]
    return sorted(set(fitted.categories_[0]) - set(() if rare is None else rare))


def _blocks(rows: int, width: int) -> Iterator[slice]:
    step = max(1, BLOCK_CELLS // max(1, width))
    return (slice(start, start + step) for start in range(0, rows, step))
