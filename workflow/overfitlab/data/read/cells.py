"""What a column's cells mean: numbers or categories."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import quote
from overfitlab.data.read import numerals

FEW = 12  # so many values like "1st" or "2 rooms" can be categories
TRUTH = {"true": "True", "false": "False"}  # spreadsheets rewrite these in capitals


def plain(cell: Any) -> Any:
    """A number stays one. All else becomes text with single spaces, and a date ISO text."""
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", " ".join(cell.lstrip("\ufeff").split()))
    if pd.isna(cell) is True:
        return ""
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool):
        return str(cell) if isinstance(cell, int) and abs(cell) >= 2**53 else cell
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, bytes):
        try:
            return plain(cell.decode())
        except UnicodeDecodeError:  # such as a picture, which can only be told from another
            return f"bytes {hashlib.sha256(cell).hexdigest()[:16]}"
    return plain(str(cell))


def spelled(cell: Any) -> str:
    """For a message or a class's name."""
    cell = plain(cell)
    return cell if isinstance(cell, str) else repr(float(cell) + 0.0).removesuffix(".0")


def fold(name: str) -> str:
    return re.sub(r"[\s_]+", "_", name.strip()).casefold()


def is_word(cell: Any) -> bool:
    is_plain = isinstance(cell, str) and cell.lstrip("-").replace(".", "", 1).isdecimal()  # quickly
    return not (is_plain or numerals.is_missing(cell) or numerals.parse(cell))


def fault(column: pd.Series, index: int, problem: str) -> UserError:
    place = f"{column.attrs['file']}, row {column.index[index]}, column {quote(column.name)}"
    return UserError(f"{place}: {quote(spelled(column.iloc[index]))} {problem}")


class Reading:
    """A column read as numbers, as far as it goes. Each distinct cell is parsed once."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column
        self.codes, self.cells = pd.factorize(column.to_numpy(), use_na_sentinel=False)
        self.counts = np.bincount(self.codes)
        self.parsed = [numerals.parse(cell) for cell in self.cells]
        self.is_missing = np.array([numerals.is_missing(cell) for cell in self.cells])
        self.is_number = np.array([numeral is not None for numeral in self.parsed])
        self.is_word = ~self.is_missing & ~self.is_number
        self.word_rows = self.counts[self.is_word].sum()
        self.units: Counter[str] = Counter()
        for numeral, count in zip(self.parsed, self.counts, strict=True):
            self.units.update({numeral.unit: count} if numeral else {})
        self.unit = max(self.units, key=self.units.__getitem__, default="")

    def is_meant_as_numbers(self) -> bool:
        """True also where stray words spoil the numbers: such a column is refused, not recast."""
        numbers, words = self.is_number.sum(), self.is_word.sum()
        if not numbers:
            return not words
        if self.unit and (words or len(self.units) > 1) and numbers <= FEW:
            return False
        return bool(numbers > words or self.counts[self.is_number].sum() >= self.word_rows)

    def roughly(self) -> Array:
        """NaN for a word, and either reading of 1,234."""
        mark = self.column.attrs.get("decimal") or "."
        values = [
            n.readings.get(mark, *[*n.readings.values()][:1]) if n else np.nan for n in self.parsed
        ]
        return np.asarray(np.take(values, self.codes))

    def numbers(self, unit: str, fix: str) -> Array:
        """The values, NaN where missing. `fix` is what to advise for a cell that is no number."""
        marks, values = numerals.evident_marks(self.parsed), np.full(len(self.cells), np.nan)
        # To drop a mark as one of thousands takes a number like 1,234.5 in the same column.
        grouped = any(
            numeral and isinstance(cell, str) and cell.count(".") + cell.count(",") > 1
            for cell, numeral in zip(self.cells, self.parsed, strict=True)
        )
        is_set, mark = self.column.attrs.get("decimal_is_set"), self.column.attrs.get("decimal")
        mark = mark if is_set or not marks else min(marks) if len(marks) == 1 else None
        for code in np.flatnonzero(~self.is_missing).tolist():
            numeral, problem = self.parsed[code], ""
            if numeral is None or numeral.unit != unit:
                kind = f"a number in {unit}" if unit else "a plain number"
                problem = f"is not {kind}, as the column's values must be. {fix}"
            elif numeral.value is not None:
                values[code] = numeral.value
            else:
                small, large = sorted(map(abs, numeral.readings.values()))
                values[code] = numeral.readings[mark or "."]
                if not (mark and (is_set or grouped or abs(values[code]) == small)):
                    problem = f"may be {small:g} or {large:.0f}. " + (
                        'Set `decimal` to "." or ",", whichever is this file\'s decimal mark.'
                    )
            if problem:
                raise fault(self.column, int(np.argmax(self.codes == code)), problem)
        return np.asarray(values[self.codes])


def to_numbers(column: pd.Series, unit: str, fix: str) -> Array:
    if column.dtype == object:
        return finite(column, Reading(column).numbers(unit, fix))
    if unit == "%" and column.attrs.get("is_workbook"):  # which stores 45% as 0.45
        raise fault(column, 0, "may be a share or a percentage. Save the sheet as CSV.")
    return finite(column, column.to_numpy())


def finite(column: pd.Series, values: Array) -> Array:
    if (infinite := np.isinf(values)).any():
        raise fault(column, int(infinite.argmax()), "is infinite. Correct it, or empty the cell.")
    return values


def usual_spelling(text: str) -> str:
    """Programs save one value in several ways: 1.0 and 1, TRUE and True."""
    numeral = numerals.parse(text)
    value = numeral.value if numeral and not numeral.unit else None
    is_whole = value is not None and value.is_integer() and abs(value) < 2**53
    return spelled(value) if is_whole else TRUTH.get(text.lower(), text)


def to_categories(column: pd.Series, known: Sequence[str] = ()) -> Array:
    """Spellings that one column tells apart, as 01 and 1, stay apart. Others match the `known`."""
    codes, distinct = pd.factorize(column.to_numpy(), use_na_sentinel=False)
    texts = [TRUTH.get(text.lower(), text) for text in map(spelled, distinct)]
    usual = {text: usual_spelling(text).casefold() for text in {*texts, *known}}
    here, there = (Counter(usual[text] for text in set(group)) for group in (texts, known))
    matches = {usual[text]: text for text in known if there[usual[text]] == 1}

    def name(text: str) -> str:
        if here[usual[text]] > 1 or there[usual[text]] > 1:
            return text
        return matches.get(
            usual[text], text if text.lstrip("+-").isdigit() else usual_spelling(text)
        )

    return np.asarray(np.array([name(text) for text in texts], object)[codes])


def refuse_lists(frame: pd.DataFrame, settled: set[str]) -> None:
    """1,2 may be two answers to one question, unless the table also has a number such as 3,14."""
    found: dict[str, str] = {}
    for name, column in frame.select_dtypes(object).items():
        texts = [cell for cell in column.unique() if isinstance(cell, str) and "," in cell]
        for text in (text for text in texts if numerals.parse(text)):
            answers = re.fullmatch(r"([1-9]\d?),([1-9]\d?)", text)
            if not answers or int(answers[1]) >= int(answers[2]):
                return
            if fold(name) not in settled:
                found.setdefault(name, text)
    for name, text in found.items():
        raise fault(
            frame[name],
            int(np.argmax(frame[name] == text)),
            "may be a decimal or a list of answers. List the column under `categorical`, "
            'or set `decimal` to ",".',
        )
