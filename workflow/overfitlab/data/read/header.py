"""Finding where a table starts among a file's first rows, and what its columns are called."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from overfitlab.data.read import numerals
from overfitlab.data.read.table import fold, positions

Record = list[str]


class Header(NamedTuple):
    names: list[str]
    named: bool  # whether the names come from the file
    skipped: int  # records above the table, such as a title


def find(records: list[Record], expected: Collection[str], header: bool | None) -> Header:
    """`records` are not empty, and `expected` are names that the header may hold."""
    lengths = Counter(len(record) for record in reversed(records))
    usual = max(lengths, key=lambda length: lengths[length] * length)
    wanted = {fold(name) for name in expected if _is_word(name)}
    start = next((i for i, record in enumerate(records) if not _is_title(record, usual)), 0)
    if header is not False and wanted:
        matches = [
            len(wanted.intersection(map(fold, record))) * (len(record) >= usual - 1)
            for record in records[: start + 10]
        ]
        if max(matches):
            best = matches.index(max(matches))
            return Header(records[best], True, best)
    if header is None:
        header = _looks_like_names(records[start], records[start + 1 :])
    if header:
        return Header(records[start], True, start)
    return Header(positions(max(filled_width(r) for r in records if len(r) == usual)), False, start)


def filled_width(record: Record) -> int:
    return next((len(record) - i for i, cell in enumerate(reversed(record)) if cell), 0)


def _is_word(cell: str) -> bool:
    return not numerals.is_missing(cell) and not numerals.parse(cell)


def _is_title(record: Record, width: int) -> bool:
    """A comment, or a row that starts with a word and leaves most of the table's width unused."""
    filled = [cell for cell in record if cell]
    unused = 2 * len(filled) < width or 2 * len(record) <= width
    is_comment = record[0].startswith("# " if len(record) == width else "#")
    return is_comment or (unused and bool(filled) and _is_word(filled[0]))


def _looks_like_names(first: Record, rest: list[Record]) -> bool:
    filled = [cell for cell in first if cell]
    if len(filled) > 3 and filled == [str(i) for i in range(len(filled))]:
        return True  # what pandas calls the columns of an array
    if all(map(_is_word, filled)):
        return True
    # Above columns of numbers, a header has words and a row of data has more numbers.
    votes = 0
    for position, cell in enumerate(first):
        below = [record[position] for record in rest[:10] if position < len(record)]
        if 2 * sum(map(_is_word, below)) < len(below) and not numerals.is_missing(cell):
            votes += 1 if _is_word(cell) else -1
    return votes > 0
