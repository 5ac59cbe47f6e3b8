"""Reading a CSV file into columns, a block of lines at a time.

Columns of plain numbers become arrays at once, so that a large file is never held as text.
"""

import csv
import io
import itertools
import unicodedata
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import clevercsv
import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.data.read import header as headers
from overfitlab.data.read import limits, numerals, pixels, text
from overfitlab.data.read.table import Column, Origin, Table, fold, listing, rows_listing
from overfitlab.data.source import Source

DELIMITERS = ",;\t| "
HEAD_ROWS = 60
SNIFFED = 20_000  # characters, roughly; the sniffer is slow
TOTALS = {"total", "totals", "total:", "grand total", "sum", "average", "mean", "summe", "gesamt"}


def read(
    path: Path, source: Source, names: Collection[str], as_text: Collection[str], notes: list[str]
) -> Table:
    """`names` help to find the header. The columns in `as_text` keep their spelling."""
    with text.open_text(path, source.encoding, notes) as file:
        blocks = text.blocks(path, file)
        reader = _Reader(path, source, next(blocks, []), names, as_text)
        for lines in blocks:
            reader.add(lines)
    return reader.table(notes)


def _delimiter(lines: list[str], names: Collection[str]) -> str:
    # One known name above bare numbers is a single column, whatever commas and spaces they hold.
    first, *rest = [_tidy(line).strip('"') for line in lines] or [""]
    if first in names and all(numerals.is_missing(line) or numerals.parse(line) for line in rest):
        return "\t"
    sample = "".join(io.StringIO("".join(lines)).readlines(SNIFFED))[: 5 * SNIFFED]
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=DELIMITERS) if sample else None
    return (dialect and dialect.delimiter) or ","


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


class _Reader:
    def __init__(
        self,
        path: Path,
        source: Source,
        lines: list[str],
        names: Collection[str],
        as_text: Collection[str],
    ) -> None:
        self.path = path
        self.lines_read = 0
        self.text_cells = 0
        self.all_bytes = True
        self.skipped: list[int] = []  # rows that hold something, but not data

        self.delimiter = _delimiter(lines[:HEAD_ROWS], names)
        records = self._records(lines)
        if not records:
            raise UserError(f"{path} is empty. Export it again.")

        limits.check_shape(path, (1, max(len(record) for _, record in records)))
        head = [[_tidy(cell) for cell in record] for _, record in records[:HEAD_ROWS]]
        self.header = headers.find(head, names, source.header)
        self.skipped += [row for row, _ in records[: self.header.skipped]]
        start = self.header.skipped + self.header.named
        self.names = self.header.names[: headers.filled_width(self.header.names)]
        widths = {headers.filled_width(record) for record in head[start:]}
        if widths == {len(self.header.names) + 1} and lines[records[start][0] - 1][0] == '"':
            self.names.insert(0, "")  # R writes no name above its quoted row names

        text.check_size(path, len(self.names))

        decimal = source.decimal or self._evident_decimal(records[start:])
        self.origin = Origin(str(path), decimal, source.decimal is not None)
        wanted = {fold(name) for name in as_text}
        self.text_columns = {i for i, name in enumerate(self.names) if fold(name) in wanted}
        self.first_may_say_total = 0 not in self.text_columns  # as a class, it would be data
        self.pieces: list[list[NDArray[Any]]] = [[] for _ in self.names]
        self.rows: list[NDArray[Any]] = []
        self._add_records(records[start:])

    def add(self, lines: list[str]) -> None:
        if not self._add_plain(lines):
            self._add_records(self._records(lines))

    def table(self, notes: list[str]) -> Table:
        if not self.rows:
            raise UserError(f"{self.path} has no rows of data below its header. Export it again.")
        rows = np.concatenate(self.rows)
        columns = []
        for position, name in enumerate(self.names):
            cells = _join(self.pieces[position], self.origin.decimal or ".")
            self.pieces[position] = []
            columns.append(Column(name or f"Unnamed: {position}", cells, rows, self.origin))
        table = Table(str(self.path), columns, self.header.named)
        if repeated := [name for name, count in Counter(table.names).items() if count > 1]:
            raise UserError(
                f"{self.path}: more than one column is called {listing(repeated)}. "
                "Rename them, or set `header: false` if that row is data."
            )
        if self.first_may_say_total and _ends_in_totals(columns[0]):
            self.skipped.append(rows[-1])
            table = table.take(rows != rows[-1])
        if self.skipped:
            notes.append(
                f"Skipped in {self.path.name} as titles, comments or totals: "
                f"{rows_listing(sorted(self.skipped))}."
            )
        return table

    def _records(self, lines: list[str]) -> list[tuple[int, list[str]]]:
        """The rows that are not blank, each with the number of its first line."""
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True)
        records, row = [], self.lines_read + 1
        try:
            for record in reader:
                following = self.lines_read + reader.line_num + 1
                if following - row > 1 and self._swallows_rows(record):
                    raise csv.Error("a quote is not closed")
                # A table of one column writes an empty cell as "".
                if any(map(str.strip, record)) or lines[reader.line_num - 1] == '""\n':
                    records.append((row, record))
                row = following
        except csv.Error as error:
            raise UserError(f"{self.path}, row {row}: {error}. Check its quotes.") from error
        self.lines_read += len(lines)
        return records

    def _swallows_rows(self, record: list[str]) -> bool:
        """Whether a cell of several lines goes on with what is plainly the next row."""
        return any(
            line.count(self.delimiter) >= len(record) - 1 and any(map(str.isdigit, line))
            for cell in record
            for line in cell.split("\n")[1:]
            if self.delimiter in line and self.delimiter != " "
        )

    def _evident_decimal(self, records: list[tuple[int, list[str]]]) -> str | None:
        cells = [cell for _, record in records for cell in record if "," in cell]
        if not cells and self.delimiter == ",":
            return "."
        pointed = (cell for _, record in records for cell in record if "." in cell)
        sample = {*cells[:5000], *itertools.islice(pointed, 5000)}
        marks = numerals.evident_marks(map(numerals.parse, sample))
        if len(marks) == 1:
            return marks.pop()
        return "." if self.delimiter == "," else None

    def _add_plain(self, lines: list[str]) -> bool:
        """The fast path, for full rows with nothing but numbers in the number columns."""
        if self.origin.decimal != "." and any("." in line for line in lines):
            return False
        if not lines[0].strip() or any(' "' in line for line in lines if '"' in line):
            return False  # loadtxt keeps a quote that follows a space
        width = len(self.names)
        for number_type in ("u1", "f8") if self.all_bytes else ("f8",):
            types = ["O" if i in self.text_columns else number_type for i in range(width)]
            try:
                block = np.loadtxt(
                    lines,
                    np.dtype([("", kind) for kind in types]),
                    delimiter=self.delimiter,
                    quotechar='"',
                    comments=None,
                    ndmin=1,
                )
            except ValueError:
                self.all_bytes = False
                continue
            if len(block) != len(lines) or len(self.text_columns) == width:
                return False
            columns = [block[field].copy() for field in block.dtype.names or ()]
            self._append(self.lines_read + 1 + np.arange(len(lines)), columns)
            self.lines_read += len(lines)
            return True
        return False

    def _add_records(self, records: list[tuple[int, list[str]]]) -> None:
        width = len(self.names)
        kept = [(row, record[:width]) for row, record in records if self._is_data(row, record)]
        if kept:
            cells = np.array([record for _, record in kept], dtype=object)
            columns = [self._converted(i, cells[:, i].copy()) for i in range(width)]
            self._append(np.array([row for row, _ in kept]), columns)

    def _is_data(self, row: int, record: list[str]) -> bool:
        width = len(self.names)
        # One cell with no other delimiter in it, which would mark a row pasted from elsewhere.
        is_remark = len(record) == 1 < width and not any(mark in record[0] for mark in ",;\t|")
        is_header = self.header.named and all(
            _tidy(cell) == name for cell, name in zip(record, self.names, strict=False)
        )
        if is_header or (is_remark and not numerals.parse(record[0])):
            self.skipped.append(row)
            return False
        if len(record) < width or any(map(str.strip, record[width:])):
            raise UserError(
                f"{self.path}, row {row} has {len(record)} cells, but the table has {width} "
                f"columns. Complete or delete the row, and put quotes around any cell that "
                f"holds {self.delimiter!r}."
            )
        return True

    def _converted(self, position: int, cells: NDArray[Any]) -> NDArray[Any]:
        if position not in self.text_columns:
            with suppress(ValueError):
                return _plain_numbers(cells, self.origin.decimal)
            self.text_columns.add(position)
        return cells

    def _append(self, rows: NDArray[Any], columns: list[NDArray[Any]]) -> None:
        self.text_cells += len(rows) * len(self.text_columns)
        limits.check(self.path, self.text_cells, limits.TEXT_CELLS, "cells of text")
        self.rows.append(rows)
        for pieces, cells in zip(self.pieces, columns, strict=True):
            if cells.dtype == object:  # equal cells come to share one string
                tidied = {cell: _tidy(cell) for cell in set(cells)}
                cells[:] = [tidied[cell] for cell in cells]
            pieces.append(cells)


def _plain_numbers(cells: NDArray[Any], decimal: str | None) -> NDArray[Any]:
    joined = "\0".join(cells)
    # float() takes 1_2 for 12, and 1.234 for what it may not be in this file.
    if "_" in joined or (decimal != "." and "." in joined):
        raise ValueError
    if decimal == ",":
        cells = np.array(joined.replace(",", ".").split("\0"), dtype=object)
    values = np.where((cells == "") | (cells == "NA"), "nan", cells).astype(float)
    return values.astype(np.uint8) if pixels.are_bytes(values) else values


def _join(pieces: list[NDArray[Any]], decimal: str) -> NDArray[Any]:
    """A column that turned out to hold text gets its earlier numbers back as text."""

    def spelled(values: NDArray[Any]) -> NDArray[Any]:
        texts = [numerals.spell(value).replace(".", decimal) for value in values.tolist()]
        return np.array(texts, dtype=object)

    if any(piece.dtype == object for piece in pieces):
        pieces = [piece if piece.dtype == object else spelled(piece) for piece in pieces]
    return np.concatenate(pieces)


def _ends_in_totals(column: Column) -> bool:
    *others, last = column.cells if column.is_text else [""]
    return len(others) > 1 and last.lower() in TOTALS and last not in others
