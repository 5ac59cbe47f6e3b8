"""What a column's cells mean: numbers or categories."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.data.read import numerals
from overfitlab.data.read.table import Column

FEW = 12  # so many values like "1st" or "2 rooms" can be categories
TRUTH = {"true": "True", "false": "False"}  # spreadsheets rewrite these in capitals


class Reading:
    """A column read as numbers, as far as it goes. Each distinct cell is parsed once."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.texts, self.codes = column.distinct()
        self.counts = np.bincount(self.codes)
        self.parsed = [numerals.parse(text) for text in self.texts]
        self.is_missing = np.array([numerals.is_missing(text) for text in self.texts])
        self.is_number = np.array([numeral is not None for numeral in self.parsed])
        self.is_word = ~self.is_missing & ~self.is_number
        units: dict[str, int] = {}
        for numeral, count in zip(self.parsed, self.counts, strict=True):
            if numeral:
                units[numeral.unit] = units.get(numeral.unit, 0) + count
        self.unit = max(units, key=units.__getitem__, default="")
        self.one_unit = len(units) <= 1

    def is_meant_as_numbers(self) -> bool:
        """True also where stray words spoil the numbers: such a column is refused, not recast."""
        numbers, words = self.is_number.sum(), self.is_word.sum()
        if not numbers:
            return not words
        if self.unit and (words or not self.one_unit) and numbers <= FEW:
            return False
        return bool(numbers > words or self.counts[self.is_number].sum() >= self.word_rows())

    def word_rows(self) -> int:
        return int(self.counts[self.is_word].sum())

    def numbers(self, unit: str, fix: str) -> NDArray[np.float64]:
        """The values, NaN where missing. `fix` is what to advise for a cell that is no number."""
        marks = numerals.evident_marks(self.parsed)
        values = np.full(len(self.texts), np.nan)
        for code in np.flatnonzero(~self.is_missing).tolist():
            numeral = self.parsed[code]
            if numeral is None or numeral.unit != unit:
                kind = f"a number in {unit}" if unit else "a plain number"
                raise self._fault(code, f"is not {kind}, as the column's values must be. {fix}")
            value = numeral.value
            values[code] = self._settle(code, numeral, marks) if value is None else value
        return values.take(self.codes)

    def _settle(self, code: int, numeral: numerals.Numeral, marks: set[str]) -> float:
        """1.234 or 1,234: the config decides, or else the column's or the file's other numbers."""
        origin = self.column.origin
        if origin.decimal and origin.decimal_is_set:
            return numeral.readings[origin.decimal]
        decimal = min(marks) if len(marks) == 1 else None if marks else origin.decimal
        small, large = sorted(map(abs, numeral.readings.values()))
        # To drop the mark as one of thousands takes a number like 1,234.5 in the same column.
        if decimal and (abs(numeral.readings[decimal]) == small or self._groups_thousands):
            return numeral.readings[decimal]
        raise self._fault(
            code,
            f"may be {small:g} or {large:.0f}. "
            'Set `decimal` to "." or ",", whichever is this file\'s decimal mark.',
        )

    @cached_property
    def _groups_thousands(self) -> bool:
        return any(
            numeral and numeral.value is not None and text.count(".") + text.count(",") > 1
            for text, numeral in zip(self.texts, self.parsed, strict=True)
        )

    def _fault(self, code: int, problem: str) -> Exception:
        return self.column.fault(int(np.argmax(self.codes == code)), problem)


def to_numbers(column: Column, unit: str, fix: str) -> NDArray[Any]:
    return finite(column, Reading(column).numbers(unit, fix) if column.is_text else column.cells)


def finite(column: Column, values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype.kind == "f" and (infinite := np.isinf(values)).any():
        raise column.fault(int(infinite.argmax()), "is infinite. Correct it, or empty the cell.")
    return values


def category(text: str) -> str:
    """One spelling for a value that programs save in several: 1.0 and 1, TRUE and True."""
    numeral = numerals.parse(text)
    value = numeral.value if numeral and not numeral.unit else None
    # Codes such as 1.1 and 1.10, or too long for a float, have to stay apart.
    if value is not None and value.is_integer() and abs(value) < 2**53:
        return numerals.spell(value)
    return TRUTH.get(text.lower(), text)


def to_categories(column: Column) -> NDArray[Any]:
    texts, codes = column.distinct()
    categories: NDArray[Any] = np.array([category(text) for text in texts], dtype=object)[codes]
    return categories
