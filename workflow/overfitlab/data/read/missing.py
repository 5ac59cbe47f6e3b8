"""Codes that stand for an empty cell."""

from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.messages import quoted
from overfitlab.data.read import cells, numerals

CODES = [float("9" * count + end) for count in range(1, 10) for end in ("", ".9", ".99")]
CODES += [float(digit * count) for digit in "78" for count in range(2, 6)]  # as surveys have them
CODES += [-code for code in CODES]
LEAST_POSITIVE = 99  # a 9 is too often a real value


def code_in(values: Array) -> float | None:
    """A number like −999 or 9999, set off from the others by more than their own range.

    It must repeat or be the only negative value: once, it may be a slip. With both of these signs,
    as for −9 among ages, a smaller gap will do.
    """
    values = values[~np.isnan(values)]
    for end in (values.min(), values.max()) if len(values) else ():
        if end in CODES and (end < 0 or end >= LEAST_POSITIVE):
            rest = values[values != end].astype(float)
            if not (len(rest) and (width := np.ptp(rest))):
                continue
            gap, repeats = np.abs(rest - end).min(), len(rest) < len(values) - 1
            signs = sum([repeats, end < 0 <= rest.min()])
            if (signs and gap > width) or (signs == 2 and gap > width / 4):
                return float(end)
    return None


def codes_in(numbers: Array, names: list[str]) -> dict[str, float]:
    ends = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    found = {names[j]: code_in(numbers[:, j]) for j in np.flatnonzero(np.isin(ends, CODES).any(0))}
    return {name: code for name, code in found.items() if code}


def without_codes(numbers: Array, names: list[str], codes: dict[str, float]) -> Array:
    if not codes:
        return numbers
    return np.where(numbers == [codes.get(name, np.nan) for name in names], np.nan, numbers)


def emptied(column: pd.Series, codes: Collection[str]) -> pd.Series:
    """A code is a word, or a number in any spelling."""
    if not codes:
        return column
    values = {numeral.value for code in codes if (numeral := numerals.parse(code))} - {None}
    if column.dtype != object:
        found = column.isin(values)
        return column.mask(found) if found.any() else column

    def is_code(cell: object) -> bool:
        numeral = numerals.parse(text := cells.spelled(cell))
        return text in codes or bool(numeral and numeral.value in values)

    return column.mask(column.isin([*filter(is_code, column.unique())]), "")


def all_emptied(frame: pd.DataFrame, codes: Collection[str]) -> pd.DataFrame:
    return frame.assign(**{name: emptied(frame[name], codes) for name in frame}) if codes else frame


def note(code: float, names: Iterable[str]) -> str:
    return f"{code:.12g} is taken as a code for an empty cell, in {quoted(names)}."
