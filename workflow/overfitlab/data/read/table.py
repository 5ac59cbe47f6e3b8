"""What a user's file holds, before anything is decided about it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.data.read import numerals


@dataclass(frozen=True)
class Origin:
    file: str
    decimal: str | None = "."  # the decimal mark that was set, or that the file's numbers show
    decimal_is_set: bool = False

    @property
    def name(self) -> str:
        """Without the folder, which has no place in a report."""
        return Path(self.file).name


@dataclass(frozen=True)
class Column:
    name: str
    cells: NDArray[Any]  # numbers, with NaN for an empty cell, or else str objects
    rows: NDArray[Any]  # where each cell is in the file, counted from 1
    origin: Origin

    @property
    def is_text(self) -> bool:
        return bool(self.cells.dtype == object)

    def distinct(self) -> tuple[list[str], NDArray[Any]]:
        """The distinct cells as text, and which of them each row has."""
        if not self.is_text:
            values, codes = np.unique(self.cells, return_inverse=True)
            return [numerals.spell(float(value)) for value in values], codes
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(cell, len(seen)) for cell in self.cells], np.intp)
        return list(seen), codes

    def fault(self, index: int, problem: str) -> UserError:
        cell = self.cells[index] if self.is_text else numerals.spell(float(self.cells[index]))
        place = f"{self.origin.file}, row {self.rows[index]}, column {quote(self.name)}"
        return UserError(f"{place}: {quote(cell)} {problem}")

    def take(self, keep: NDArray[np.bool_]) -> "Column":
        return replace(self, cells=self.cells[keep], rows=self.rows[keep])


@dataclass(frozen=True)
class Table:
    """A CSV file. Without a header, its columns are named by position, from 1."""

    file: str
    columns: list[Column]
    named: bool

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: str) -> Column | None:
        """The column of this name, or else the only one that differs in case or spacing."""
        for column in self.columns:
            if column.name == name:
                return column
        alike = [column for column in self.columns if fold(column.name) == fold(name)]
        return alike[0] if len(alike) == 1 else None

    def require(self, name: str, key: str) -> Column:
        if column := self.find(name):
            return column
        known = (
            f"Its columns are {listing(self.names)}."
            if self.named
            else f"No header row was found, so its columns are called 1 to {len(self.columns)}; "
            "if it has one, set `header: true`."
        )
        raise UserError(f"{self.file} has no column {quote(name)}, which `{key}` names. {known}")

    def without(self, unwanted: Column | None) -> "Table":
        return replace(self, columns=[column for column in self.columns if column is not unwanted])

    def take(self, keep: NDArray[np.bool_]) -> "Table":
        return replace(self, columns=[column.take(keep) for column in self.columns])


@dataclass(frozen=True)
class Matrix:
    """An array from an IDX or npz file, with each image flattened to a row."""

    file: str
    values: NDArray[Any]
    image: tuple[int, ...] | None

    def take(self, keep: NDArray[np.bool_]) -> "Matrix":
        return replace(self, values=self.values[keep])


def positions(count: int) -> list[str]:
    return [str(position + 1) for position in range(count)]


def fold(name: str) -> str:
    return re.sub(r"[\s_]+", "_", name.strip()).casefold()


def quote(text: str) -> str:
    return f"“{text}”" if len(text) <= 60 else f"“{text[:57]}…”"


def listing(texts: Iterable[str], most: int = 8) -> str:
    return _shorten([quote(text) for text in texts], most)


def rows_listing(rows: Iterable[int]) -> str:
    numbers = [str(row) for row in rows]
    return f"row{'s' * (len(numbers) > 1)} {_shorten(numbers, 5)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _shorten(items: Sequence[str], most: int) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
