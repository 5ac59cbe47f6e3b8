"""Finding the label, and reading it as classes or as a continuous target."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.data.read import cells, limits, numerals, pixels
from overfitlab.data.read.columns import has_id_name
from overfitlab.data.read.table import Column, Table, counted, listing, quote, rows_listing
from overfitlab.data.source import Task

USUAL_NAMES = ("label", "target")
FEW_CLASSES = 20  # up to so many whole numbers are taken for classes
ROWS_OF_A_CLASS = 3  # one for each of training, validation and test
STRAY_FIX = "Correct it, or set `task: classification` if it is a class."


def find(table: Table, name: str | None, notes: list[str]) -> Column:
    column = table.find(name) if name else None
    if column is None and (name is None or (not table.named and not name.isdigit())):
        column = evident(table)
        if column:
            notes.append(f"Column {quote(column.name)} was taken as the label; `label` sets it.")
    if column:
        return column
    if name:
        return table.require(name, "label")
    choices = listing(table.names) if table.named else f"1 to {len(table.columns)} (no header row)"
    raise UserError(f"{table.file} has no label column that is evident. Set `label`: {choices}.")


def evident(table: Table) -> Column | None:
    """The column that is called the label, or the one beside a square image's pixels."""
    if table.named:
        found = [column for name in USUAL_NAMES if (column := table.find(name))]
    elif pixels.could_be_image(len(table.columns) - 1):
        ends = (table.columns[0], table.columns[-1])
        found = [end for end in ends if _holds_classes(end) and _holds_bytes(table.without(end))]
    else:
        found = []
    return found[0] if len(found) == 1 else None


def _holds_classes(column: Column) -> bool:
    counts = np.bincount(column.distinct()[1])
    rows = len(column.cells)
    return bool(
        len(counts) <= np.clip(rows / ROWS_OF_A_CLASS, 10, 100) and counts.max() <= 0.75 * rows
    )


def _holds_bytes(table: Table) -> bool:
    return all(column.cells.dtype == np.uint8 for column in table.columns)


@dataclass(frozen=True)
class Target:
    task: Task
    classes: list[str]
    unit: str = ""

    def encode(self, column: Column, notes: list[str]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The labels of the rows that can be used, and which rows those are."""
        y: NDArray[Any]
        if self.task == "regression":
            y = cells.to_numbers(column, self.unit, "Correct it.").astype(np.float64)
            absent = np.isnan(y)
            keep = ~absent
        else:
            texts, codes = column.distinct()
            numbers = {cells.category(name): number for number, name in enumerate(self.classes)}
            y = np.array([numbers.get(cells.category(text), -1) for text in texts], np.int64)[codes]
            keep = y >= 0
            absent = np.array([numerals.is_missing(text) for text in texts])[codes] & ~keep
        other = ~keep & ~absent
        if 2 * keep.sum() < len(keep):
            problem = (
                "is no label" if absent[np.argmin(keep)] else "is no class of the training rows"
            )
            raise column.fault(
                int(np.argmin(keep)), f"{problem}, and most rows are like it. Check `label`."
            )
        if absent.any():
            notes.append(f"Dropped for want of a label: {_which(column, absent)}.")
        if other.any():
            notes.append(
                f"Dropped, as their classes have too few rows to learn from "
                f"({listing(column.take(other).distinct()[0])}): {_which(column, other)}."
            )
        return y[keep], keep


def _which(column: Column, chosen: NDArray[np.bool_]) -> str:
    where = f"{rows_listing(column.rows[chosen])} of {column.origin.name}"
    return f"{counted(int(chosen.sum()), 'row')} ({where})"


def fit(column: Column, task: str, are_images: bool, notes: list[str]) -> Target:
    reading = cells.Reading(column)
    # Many words make text classes, such as 0 to 9 and X. A few among numbers are slips.
    has_word_classes = 20 * reading.word_rows() > len(column.cells)
    few = reading.is_number.sum() <= FEW_CLASSES
    is_text = not reading.is_number.any() or (few and (has_word_classes or bool(reading.unit)))
    if task == "auto" and not is_text and (reading.is_meant_as_numbers() or not has_word_classes):
        if has_word_classes and are_images:
            task = "classification"
        else:
            values = cells.finite(column, reading.numbers(reading.unit, STRAY_FIX))
            task = _task_of_numbers(column, values[~np.isnan(values)], are_images)
            if task == "regression":
                notes.append(
                    f"{quote(column.name)} is taken as a continuous target; "
                    "`task: classification` would make its values classes."
                )
    if task != "regression":
        return Target("classification", _classes(column, reading, notes))
    if reading.is_number.sum() < 2 and not reading.is_word.any():
        raise UserError(f"{_place(column)} does not vary, so there is nothing to predict.")
    return Target("regression", [], reading.unit)


def _task_of_numbers(column: Column, values: NDArray[Any], are_images: bool) -> Task:
    distinct, counts = np.unique(values, return_counts=True)
    whole = bool(np.all(distinct == np.round(distinct)))
    in_rare_values = counts[counts < ROWS_OF_A_CLASS].sum() / len(values)
    no_gaps = distinct[-1] - distinct[0] == len(distinct) - 1
    if not whole:
        if len(distinct) > cells.FEW or in_rare_values > 0.2:
            return "regression"
    elif len(distinct) == len(values):
        raise UserError(
            f"{_place(column)} has a different whole number in every row, like IDs. "
            "Set `label` to another column, or `task: regression` if these are measurements."
        )
    elif (
        are_images
        or (len(distinct) <= FEW_CLASSES and in_rare_values <= 0.2)
        or (no_gaps and distinct[0] in (0, 1) and not in_rare_values)
    ):
        return "classification"
    elif in_rare_values > 0.05 and not has_id_name(column.name):
        return "regression"
    raise UserError(
        f"{_place(column)} has {len(distinct):,} values from {distinct[0]:g} to {distinct[-1]:g}, "
        "which may be classes or amounts. Set `task` to classification or regression."
    )


def _classes(column: Column, reading: cells.Reading, notes: list[str]) -> list[str]:
    counts: Counter[str] = Counter()
    names: dict[str, str] = {}
    values: dict[str, float] = {}
    has_words = reading.is_word.any() or not reading.is_number.any()
    for text, numeral, count in zip(reading.texts, reading.parsed, reading.counts, strict=True):
        if text and (has_words or numeral):  # NA is a class among words, and a gap among numbers
            key = cells.category(text)
            counts[key] += count
            names.setdefault(key, text if has_words or text.lstrip("+-").isdigit() else key)
            values[key] = min(numeral.readings.values()) if numeral else np.inf
    kept = [key for key, count in counts.items() if count >= ROWS_OF_A_CLASS]
    if len(kept) < len(counts) and sum(counts[key] for key in kept) < 0.8 * counts.total():
        raise UserError(
            f"{_place(column)} has {len(counts):,} different values in {counts.total():,} rows, "
            f"like IDs rather than classes, which need {ROWS_OF_A_CLASS} rows each. "
            "Set `label` to another column, or add rows."
        )
    if len(kept) < 2:
        raise UserError(
            f"{_place(column)} needs two classes of at least {ROWS_OF_A_CLASS} rows, "
            f"but has {listing(names.values()) or 'no values'}. Check `label`."
        )
    limits.check(_place(column), len(kept), limits.CLASSES, "classes")
    classes = [names[key] for key in sorted(kept, key=lambda key: (values[key], key))]
    folded = Counter(name.casefold() for name in classes)
    if alike := [name for name in classes if folded[name.casefold()] > 1]:
        notes.append(f"These classes differ only in case, and are kept apart: {listing(alike)}.")
    return classes


def _place(column: Column) -> str:
    return f"{column.origin.file}, column {quote(column.name)}"
