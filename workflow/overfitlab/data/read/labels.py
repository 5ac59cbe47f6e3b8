"""Finding the label, and reading it as classes or as a continuous target."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import numbered, plural, quote, quoted
from overfitlab.data.facts import Notes
from overfitlab.data.read import cells, columns, limits, missing, numerals, pixels
from overfitlab.data.source import Source

USUAL_NAMES = ("label", "target")
FEW_CLASSES, MANY_CLASSES = 20, 50  # whole numbers; the second, if they have no gaps
FEWEST_AMOUNTS = 5  # so few values are classes, as on a scale of ratings
ROWS_OF_A_CLASS = 3  # one for each of training, validation and test
CLASS_NAME = re.compile(r"(?i).*(label|class|categor|type|code)")
AMOUNT_NAME = re.compile(r"(?i)(.*[ _.-])?(age|(year|month|day|hour|count|score)s?)([ _.(-].*)?")
NO_LABEL = re.compile(r"(#(N/A|NV|DIV/0!|VALUE!|REF!|NUM!|NAME\?))?")  # a spreadsheet's errors


def find(frame: pd.DataFrame, name: str | None, notes: Notes) -> str:
    is_named = frame.attrs["named"]
    if (name is None or not (is_named or name.isdigit())) and (found := evident(frame)):
        notes.add(f"Column {quote(found)} was taken as the label; `label` sets it.")
        return found
    if name:
        return columns.require(frame, name, "label")
    choices = quoted(frame.columns) if is_named else f"1 to {frame.shape[1]} (no header row)"
    file = frame.attrs["file"]
    raise UserError(f"{file} has no label column that is evident. Set `label`: {choices}.")


def evident(frame: pd.DataFrame) -> str | None:
    """The column that is called the label, or the one beside a square image's pixels."""
    found = [column for name in USUAL_NAMES if (column := columns.find(frame, name))]
    if not frame.attrs["named"] and pixels.could_be_image(frame.shape[1] - 1):
        for end in frame.columns[[0, -1]]:
            counts, others = frame[end].value_counts(), frame.drop(columns=end).to_numpy()
            few = len(counts) <= np.clip(len(frame) / ROWS_OF_A_CLASS, 10, 100)
            if few and counts.max() <= 0.75 * len(frame) and pixels.are_bytes(others):
                found.append(end)
    return found[0] if len(found) == 1 else None


@dataclass(frozen=True)
class Target:
    classes: list[str]  # none for a continuous one
    unit: str = ""

    def encode(self, column: pd.Series, rows: Array, notes: Notes) -> tuple[Array, Array]:
        """The labels of the rows that can be used, and which those are. `rows` numbers them."""
        if self.classes:
            texts = pd.Series(cells.to_categories(column, self.classes))
            y = pd.Index(self.classes).get_indexer(texts).astype(np.int64)
            keep = y >= 0
            absent = texts.isin([t for t in texts.unique() if is_no_label(t)]).to_numpy() & ~keep
        else:
            y = cells.to_numbers(column, self.unit, "Correct it.").astype(np.float64)
            keep = ~(absent := np.isnan(y))
        if 2 * keep.sum() < len(keep):
            first = int(np.argmin(keep))
            problem = "is no label" if absent[first] else "is no class of the training rows"
            raise cells.fault(
                column, first, f"{problem}, and most rows are like it. Check `label`."
            )
        rare = quoted(dict.fromkeys(map(cells.spelled, column[~keep & ~absent])))

        def counted(dropped: Array) -> str:
            where = f"{numbered(rows[dropped])} of {Path(column.attrs['file']).name}"
            return f"{plural(dropped.sum(), 'row')} ({where})"

        if absent.any():
            notes.add(f"Dropped for want of a label: {counted(absent)}.")
        if (too_few := ~keep & ~absent).any():
            why = f"as their classes have too few rows ({rare})"
            notes.add(f"Dropped, {why}: {counted(too_few)}.", "warning")
        return y[keep], keep


def gaps_in(column: pd.Series, source: Source, notes: Notes) -> list[str]:
    """The codes for no label: the config's, the words that the file's numbers use, and −999."""
    codes = [*source.missing, *column.attrs.get("gaps", ())]
    # Reading every number takes long, so first see whether any cell looks like a code.
    if not column.astype(str).str.contains(r"^\W?[789]+(?:[.,][09]{1,2})?$").any():
        return codes
    reading = cells.Reading(column)
    code = missing.code_in(reading.roughly())
    # Among classes, 99 is as likely to mean "other".
    if code and (code < 0 or len(reading.cells) > FEW_CLASSES) and source.task != "classification":
        notes.add(missing.note(code, [column.name]), "warning")
        codes.append(f"{code:.12g}")
    return codes


def of_classes(column: pd.Series, source: Source, part: str) -> Array:
    """The positions of the rows that `classes` keeps."""
    if not source.classes:
        return np.arange(len(column))
    if source.task == "regression":
        raise UserError("Config key `classes` is for classes, and `task` is regression.")
    names = pd.Series(cells.to_categories(column, source.classes))
    if part == "train":
        source.check_classes(sorted(set(names) - {""}))
    if not (kept := np.flatnonzero(names.isin(source.classes))).size:
        raise UserError(f"{column.attrs['file']} has no row of the classes that `classes` names.")
    return kept


def is_no_label(text: str) -> bool:
    return numerals.is_missing(text) or bool(NO_LABEL.fullmatch(text))


def fit(column: pd.Series, task: str, are_images: bool, notes: Notes) -> Target:
    reading = cells.Reading(column)
    place = f"{column.attrs['file']}, column {quote(column.name)}"
    if task == "auto" and column.name in column.attrs.get("nominal", ()):
        task = "classification"
    # Many words make text classes, such as 0 to 9 and X. A few among numbers are slips.
    has_word_classes = 20 * reading.word_rows > len(column)
    few = reading.is_number.sum() <= FEW_CLASSES
    is_text = not reading.is_number.any() or (few and (has_word_classes or bool(reading.unit)))
    is_text |= has_word_classes and (are_images or not reading.is_meant_as_numbers())
    if task == "auto" and not is_text:
        fix = "Correct it, or set `task: classification` if it is a class."
        values = cells.finite(column, reading.numbers(reading.unit, fix))
        if not (are_images and not np.any(values % 1 > 0)) and is_continuous(
            column.name, values, place
        ):
            task = "regression"
            notes.add(
                f"{quote(column.name)} is taken as a continuous target; "
                "`task: classification` would make its values classes."
            )
    if task != "regression":
        has_words = reading.is_word.any() or not reading.is_number.any()
        return Target(classes_of(column, has_words, place, notes))
    if reading.is_number.sum() < 2 and not reading.is_word.any():
        raise UserError(f"{place} does not vary, so there is nothing to predict.")
    return Target([], reading.unit)


def is_continuous(name: str, values: Array, place: str) -> bool:
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    in_rare_values = counts[counts < ROWS_OF_A_CLASS].sum() / counts.sum()
    if np.any(distinct % 1):
        if len(distinct) > cells.FEW or in_rare_values > 0.2:
            return True
    elif counts.max() == 1:
        if np.ptp(distinct) >= 1.1 * len(distinct) and not columns.ID_NAME.fullmatch(name):
            return True
        raise UserError(
            f"{place} has a different whole number in every row, like IDs. "
            "Set `label` to another column, or `task: regression` if these are measurements."
        )
    elif look_like_amounts(name, distinct, counts):
        return True
    elif len(distinct) <= FEW_CLASSES and in_rare_values <= 0.2:
        return False
    elif distinct[0] in (0, 1) and np.ptp(distinct) == len(distinct) - 1 and not in_rare_values:
        return len(distinct) > MANY_CLASSES and not CLASS_NAME.match(name)
    elif in_rare_values > 0.05 and not columns.ID_NAME.fullmatch(name):
        return True
    raise UserError(
        f"{place} has {len(distinct):,} values from {distinct[0]:g} to {distinct[-1]:g}, "
        "which may be classes or amounts. Set `task` to classification or regression."
    )


def look_like_amounts(name: str, distinct: Array, counts: Array) -> bool:
    """Whole numbers with hardly a gap, as counts and ages are, and not numbered from 0 or 1 as
    classes are; or with one peak from which they tail off, as the sizes of classes seldom do."""
    if AMOUNT_NAME.fullmatch(name) and len(distinct) > FEWEST_AMOUNTS:
        return True
    bulk = distinct[distinct <= np.repeat(distinct, counts)[int(0.98 * counts.sum())]]
    if len(distinct) < 4 or len(bulk) < 0.75 * (np.ptp(bulk) + 1):
        return False
    if distinct[0] > 1 and len(distinct) > cells.FEW:
        return not CLASS_NAME.match(name) or name.lower() in USUAL_NAMES
    peak, steps, chance = counts.argmax(), np.diff(counts), 2 * np.sqrt(counts[1:] + counts[:-1])
    has_one_peak = (steps[:peak] > -chance[:peak]).all() and (steps[peak:] < chance[peak:]).all()
    tail = (counts < counts.max() / 4)[peak:]
    if not has_one_peak or tail.sum() < 2:
        return False
    would_lose_rows = counts[-1] < ROWS_OF_A_CLASS
    # Classes that are numbered by their size fall from the first on, too.
    may_be_classes = peak == 0 and (distinct[0] == 1 or CLASS_NAME.match(name))
    return bool(would_lose_rows or (len(distinct) > FEWEST_AMOUNTS and not may_be_classes))


def classes_of(column: pd.Series, has_words: bool, place: str, notes: Notes) -> list[str]:
    is_gap = NO_LABEL.fullmatch if has_words else is_no_label  # NA is a class among words
    counts = {k: n for k, n in Counter(cells.to_categories(column)).items() if not is_gap(k)}
    kept, rows = [name for name in counts if counts[name] >= ROWS_OF_A_CLASS], sum(counts.values())
    if sum(counts[name] for name in kept) < 0.8 * rows:
        raise UserError(
            f"{place} has {len(counts):,} different values in {rows:,} rows, like IDs rather than "
            f"classes, which need {ROWS_OF_A_CLASS} rows each. "
            "Set `label` to another column, or add rows."
        )
    if len(kept) < 2:
        raise UserError(
            f"{place} needs two classes of at least {ROWS_OF_A_CLASS} rows, "
            f"but has {quoted(counts) or 'no values'}. Check `label`."
        )
    limits.check(place, len(kept), limits.CLASSES, "classes")
    values = {
        name: min(n.readings.values()) if (n := numerals.parse(name)) else np.inf for name in kept
    }
    classes = sorted(kept, key=lambda name: (values[name], name))
    alike = pd.Series([cells.usual_spelling(name).casefold() for name in classes], classes)
    if len(twins := alike.index[alike.duplicated(keep=False)]):
        notes.add(
            f"These classes differ only in spelling, and are kept apart: {quoted(twins)}.",
            "warning",
        )
    return classes
