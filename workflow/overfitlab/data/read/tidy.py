"""From the cells of any form to a table: its header is found, and titles and totals are skipped.

The table is a DataFrame of numbers and text. Its index has the rows' numbers in the file, and its
`attrs` say which file that is.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import numbered, quoted
from overfitlab.data.facts import Notes
from overfitlab.data.read import categories, cells, limits, numerals

HEAD_ROWS, HEAD_CELLS, MOST_HEADINGS = 60, 200_000, 3
TOTAL = re.compile(
    r"(?i)(((grand|sub) ?)?(totals?|sum|summe|gesamt)|average|mean|median|mittelwert"
    r"|s\.?d\.?|sem?|std?\.? ?(dev)?|variance|min(imum)?|max(imum)?|count):?"
)
type Record = list[str]


class Header(NamedTuple):
    names: list[str]
    named: bool  # whether the names come from the file; if not, they are 1, 2, …
    row: int  # the last one above the data
    titles: Sequence[int] = ()


class Sheet(NamedTuple):
    path: Path
    header: Header
    body: pd.DataFrame
    decimal: str | None  # the mark that is set, or that the file's numbers show
    short: Sequence[int] = ()  # lines of text that are no rows of cells
    is_workbook: bool = False
    commas_are_unsure: bool = False  # whether a comma in a cell need not be a decimal mark
    gaps: Collection[str] = ()  # words such as NA that were read as empty cells among numbers
    nominal: Collection[str] = ()  # columns that the file declares to be categories


def head_of(path: Path, records: Iterable[Record]) -> dict[int, Record]:
    """The first rows that hold something, by number."""
    head: dict[int, Record] = {}
    for row, record in enumerate(records, 1):
        limits.check_shape(path, (1, len(record)))
        if any(record := [cells.plain(cell) for cell in record]):
            head[row] = record
        if len(head) >= min(HEAD_ROWS, max(12, HEAD_CELLS // (len(record) + 1))):
            break
    if not head:
        raise UserError(f"{path} is empty. Export it again.")
    return head


def find_header(head: dict[int, Record], expected: Collection[str], named: bool | None) -> Header:
    rows, records = list(head), list(head.values())
    lengths = Counter(len(record) for record in reversed(records))
    usual = max(lengths, key=lambda length: lengths[length] * length)
    start = next((i for i, record in enumerate(records) if not is_title(record, usual)), 0)
    wanted = {cells.fold(name) for name in expected if cells.is_word(name)}
    matches = [
        len(wanted.intersection(map(cells.fold, record))) if len(record) >= usual - 1 else 0
        for record in records[: start + 10 if wanted else 1]
    ]
    if named is not False and max(matches):
        start, named = matches.index(max(matches)), True
    if named or (named is None and looks_like_names(records[start], records[start + 1 :])):
        names = records[start][: filled_width(records[start])]
        return Header(names, True, rows[start], rows[:start])
    width = max(filled_width(record) for record in records if len(record) == usual)
    return Header(positions(width), False, rows[start] - 1, rows[:start])


def positions(count: int) -> list[str]:
    return [str(position + 1) for position in range(count)]


def filled_width(record: Sequence[Any]) -> int:
    return next((len(record) - i for i, cell in enumerate(reversed(record)) if cell), 0)


def is_title(record: Record, width: int) -> bool:
    """A comment, or a row that starts with a word and leaves most of the table's width unused."""
    filled = [cell for cell in record if cell]
    unused = 2 * len(filled) < width or 2 * len(record) <= width
    is_comment = record[0].startswith("# " if len(record) == width else "#")
    return is_comment or (unused and cells.is_word(filled[0]))


def looks_like_names(first: Record, rest: list[Record]) -> bool:
    filled = [cell for cell in first if cell]
    counts_from_0 = filled == ["0", *positions(len(filled) - 1)]  # as pandas names an array's
    if all(map(cells.is_word, filled)) or (len(filled) > 3 and counts_from_0):
        return True
    votes = 0  # above columns of numbers, a header has words and a row of data has more numbers
    for position, cell in enumerate(first[:1000]):
        below = [record[position] for record in rest[:10] if position < len(record)]
        if 2 * sum(map(cells.is_word, below)) < len(below) and not numerals.is_missing(cell):
            votes += 1 if cells.is_word(cell) else -1
    return votes > 0


def is_blank(table: Any) -> Any:
    return table.isna() | (table == "")


def table_of(sheet: Sheet, source_decimal: str | None) -> pd.DataFrame:
    path, header, frame = sheet.path, sheet.header, sheet.body
    names = list(header.names)
    for i in (i for i, name in enumerate(names) if not name):
        names[i] = f"Unnamed: {i}.0" if f"Unnamed: {i}" in header.names else f"Unnamed: {i}"
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError(
            f"{path}: more than one column is called {quoted(repeated)}. "
            "Rename them, or set `header: false` if that row is data."
        )
    frame = frame.set_axis(names, axis=1)
    for name in frame.columns[[kind.kind == "O" for kind in frame.dtypes]]:
        codes, distinct = pd.factorize(frame[name].to_numpy(), use_na_sentinel=False)
        frame[name] = pd.Series(
            np.array([*map(cells.plain, distinct)], object)[codes], frame.index, object
        )
    frame.attrs = {"file": str(path), "named": header.named, "is_workbook": sheet.is_workbook}
    frame.attrs |= {"decimal": sheet.decimal, "decimal_is_set": source_decimal is not None}
    frame.attrs |= {"nominal": list(sheet.nominal)}
    return frame


def tidied(
    sheet: Sheet,
    source_decimal: str | None,
    classes: Collection[str],
    notes: Notes,
    to_predict: bool,
) -> pd.DataFrame:
    """`classes` names the columns in which Total is a value. Rows to predict may be empty."""
    path, header, frame = sheet.path, sheet.header, table_of(sheet, source_decimal)
    filled = frame.shape[1] - is_blank(frame.select_dtypes(exclude=np.uint8)).sum(axis=1)
    rows = frame.index[filled > 0]
    others = remarks(frame, filled, sheet.short, to_predict) + headings(frame, rows, header)
    others += totals(
        frame, rows.difference(others), {cells.fold(name) for name in classes}, to_predict
    )
    if skipped := sorted({*header.titles, *others}):
        notes.add(
            f"Skipped in {path.name} as titles, comments or totals: {numbered(skipped, 'line')}."
        )
    kept = rows.difference(others)
    if to_predict:  # every row, but for empty ones that only set a footer apart
        end = kept.max() if len(kept) and max(others, default=0) > kept.max() else np.inf
        kept = frame.index[frame.index <= end].difference([*others, *sheet.short])
    if kept.empty:
        raise UserError(f"{path} has no rows of data below its header. Export it again.")
    frame = frame if len(kept) == len(frame) else frame.loc[kept]
    for name, column in frame.select_dtypes(object).items():
        if not any(isinstance(cell, str) and cell for cell in column.unique()):
            frame[name] = column.mask(column == "").astype(float)
    frame.attrs["gaps"] = sorted({*sheet.gaps, *gaps_among_numbers(frame)})
    return frame


def gaps_among_numbers(frame: pd.DataFrame) -> Iterator[str]:
    for _, column in frame[:1000].select_dtypes(object).items():
        values = column.unique()
        if not any(map(cells.is_word, values)) and sum(1 for v in values if numerals.parse(v)) > 2:
            yield from (v for v in values if isinstance(v, str) and v.lower() in categories.GAPS)


def remarks(
    frame: pd.DataFrame, filled: pd.Series, short: Sequence[int], to_predict: bool
) -> list[int]:
    """Rows with a word of their own in the first cell, and nothing else."""
    first = frame.iloc[:, 0]
    if frame.shape[1] < 2 or first.dtype != object:
        return []
    lone, usual = first[filled == 1], first[filled > 1]
    lone = lone[lone.map(cells.is_word).astype(bool) & ~lone.isin(usual)]
    if to_predict and any(map(cells.is_word, usual[:100])):  # then it may be a row's ID
        below_a_gap = (filled == 0) & (frame.index > max(usual.index, default=0))
        lone = lone[below_a_gap.cummax()[lone.index] | lone.index.isin(short)]
    return list(lone.index)


def headings(frame: pd.DataFrame, rows: pd.Index, header: Header) -> list[int]:
    """The header again, and rows of units or of a survey's questions below it."""
    text = frame.select_dtypes(object)
    if not header.named or text.empty or rows.empty:
        return []
    is_all_text = text.shape == frame.shape  # as a table is that has its header among its rows
    again = text.index[(text.to_numpy() == header.names).all(axis=1)] if is_all_text else []
    head = frame.loc[rows[: MOST_HEADINGS + 5]].to_numpy()
    for count in range(MOST_HEADINGS, 0, -1):
        if len(head) > count + 1 and all(heads_numbers(r, head[count:][:5]) for r in head[:count]):
            return [*again, *rows[:count]]
    return list(again)


def heads_numbers(row: Array, below: Array) -> bool:
    """Whether it has only words and dashes, with a word above a column of numbers."""
    filled = [i for i, cell in enumerate(row) if cells.spelled(cell)]
    if not all(cells.is_word(row[i]) or row[i] == "-" for i in filled):
        return False
    above_numbers = [i for i in filled if not any(map(cells.is_word, below[:, i]))]
    is_enough = len(above_numbers) >= min(2, len(filled))
    return is_enough and any(cells.is_word(row[i]) for i in above_numbers)


def totals(frame: pd.DataFrame, rows: pd.Index, classes: set[str], to_predict: bool) -> list[int]:
    """Last rows that call themselves totals, or that hold the sums of the rows above."""
    found: list[int] = []
    for end in range(len(rows) - 1, max(len(rows) - 10, 1), -1):
        last, above = frame.loc[rows[end]], rows[:end]
        name = next(name for name in frame if cells.spelled(last[name]))
        is_called_so = TOTAL.fullmatch(str(last[name])) and cells.fold(name) not in classes
        is_called_so = is_called_so and not (frame.loc[above, name] == last[name]).any()
        if to_predict:  # Max may be a name, so the word alone is not enough
            others = frame.loc[above[:100], name]
            is_total = is_called_so and (
                not any(map(cells.is_word, others))
                or str(last[name]).lower().startswith("total")
                or holds_sums(frame.iloc[:, :50].loc[rows[: end + 1]])
            )
        else:
            is_total = is_called_so or holds_sums(frame.iloc[:, :50].loc[rows[: end + 1]])
        if is_total:
            found.append(rows[end])
        else:
            break
    return found


def holds_sums(frame: pd.DataFrame) -> bool:
    """In half the columns, and in two if there are two: a doubling series alone is no total."""
    summed, are_sums, stands_out = 0, 0, False
    for _, column in frame.items():
        if numerals.parse(column.iloc[-1]):
            is_text = column.dtype == object
            values = cells.Reading(column).roughly() if is_text else column.to_numpy(float)
            above, last = np.nan_to_num(values[:-1]), values[-1]
            agrees = abs(above.sum() - last) < 2e-3 * abs(last)
            summed, are_sums = summed + 1, are_sums + agrees
            stands_out |= agrees and abs(last) > np.abs(above).max()
    return len(frame) > 5 and stands_out and are_sums >= max(summed / 2, min(summed, 2))
