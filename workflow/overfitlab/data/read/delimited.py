"""CSV and its kin. The first rows show the layout, and pandas parses the rest."""

import csv
import io
import re
from collections import deque
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
lazy import chardet
lazy import clevercsv

from overfitlab.core.errors import UserError
from overfitlab.core.messages import quote
from overfitlab.data.facts import Notes
from overfitlab.data.read import cells, limits, numerals, tidy
from overfitlab.data.read.unpack import open_unpacked
from overfitlab.data.source import Source

# A table has too few letters to tell one legacy code page from another, so only one is offered.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
GAPS, LONG_ID = ["NA", "NaN", "nan"], re.compile(r"\d{16,}")
BLOCK, CHUNK_CELLS, CHUNK_ROWS = 1 << 20, 1 << 22, 1000


class Delimited:
    def __init__(self, path: Path, source: Source, notes: Notes) -> None:
        self.path, self.source, self.delimiter = path, source, ","
        self.data, self.lines = content(path)
        found = source.encoding or detected(self.data)
        if not found or ("16" not in found and b"\0" in self.data):
            raise UserError(f"{path} is binary or damaged, not text. Save it as CSV in UTF-8.")
        self.encoding: str = found
        if not source.encoding and "1252" in found:
            notes.add(f"{path.name} was read as {found}. If names look wrong, set `encoding`.")

    def text(self) -> io.TextIOWrapper:
        try:
            return io.TextIOWrapper(io.BytesIO(self.data), self.encoding)
        except LookupError as error:
            raise UserError(f"`encoding`: {quote(self.encoding)} is unknown. Try utf-8.") from error

    def records(self, file: io.TextIOWrapper) -> Iterator[list[str]]:
        return csv.reader(file, delimiter=self.delimiter, skipinitialspace=True)

    def read(self, names: Collection[str], as_text: Collection[str]) -> tidy.Sheet:
        """`names` help to find the header. The columns in `as_text` keep their spelling."""
        try:
            return self.sheet(names, {cells.fold(name) for name in as_text})
        except UnicodeError as error:
            raise UserError(
                f"{self.path} is not {self.encoding} text. Save it as CSV in UTF-8, "
                "or set `encoding` (for example to cp1252 or shift_jis)."
            ) from error
        except csv.Error as error:
            raise UserError(f"{self.path}: {error}. Check its quotes.") from error

    def sheet(self, names: Collection[str], as_text: set[str]) -> tidy.Sheet:
        lines = list(islice(filter(str.strip, self.text()), tidy.HEAD_ROWS))
        self.delimiter = delimiter_of(lines, names)
        head = tidy.head_of(self.path, self.records(self.text()))
        header = tidy.find_header(head, names, self.source.header)
        below = [record for row, record in head.items() if row > header.row]
        if header.named and has_row_names(below, len(header.names), lines[-1], self.delimiter):
            header = header._replace(names=["", *header.names])
        width = len(header.names)
        limits.check_shape(self.path, (self.lines, width))
        marks = {cell for record in below for cell in record if "," in cell or "." in cell}
        evident = numerals.evident_marks(map(numerals.parse, marks))
        usual = "." if self.delimiter == "," else None
        decimal = self.source.decimal or (evident.pop() if len(evident) == 1 else usual)

        spare = max(width, *map(len, head.values())) + 1  # so that no cell too many goes unseen
        text = {i for i, name in enumerate(header.names) if cells.fold(name) in as_text}
        text |= {i for record in below[:3] for i, cell in enumerate(record) if cells.is_word(cell)}
        # A float would lose the last digits of a long ID.
        text |= {i for record in below for i, cell in enumerate(record) if LONG_ID.fullmatch(cell)}
        # Quoted commas stay text here, since they may turn out to part the items of a list.
        is_unsure = self.delimiter == ","
        mark = None if self.delimiter == decimal else decimal
        body, more = self.parse(header.row, width, spare, text, mark)
        if more:  # words came late in these columns
            body, _ = self.parse(header.row, width, spare, text | more, mark)
        open_ended = tidy.is_blank(body[width - 1])
        short = self.check_rows(header.row, width) if open_ended.any() else []
        for _, column in body.select_dtypes(object).items():
            self.check_quotes(column, width)
        gaps = self.gaps(body)
        return tidy.Sheet(self.path, header, body, decimal, short, False, is_unsure, gaps)

    def gaps(self, body: pd.DataFrame) -> set[str]:
        """The words that pandas read as NaN, if they may matter: a column of text has them too."""
        empty = body.select_dtypes(float).isna()
        if not (empty.any(axis=None) and body.select_dtypes(object).isin(GAPS).any(axis=None)):
            return set()
        empty = empty[empty.any(axis=1)][:100]
        records = enumerate(islice(self.records(self.text()), empty.index[-1]), 1)
        return {
            record[column]
            for row, record in records
            if row in empty.index
            for column in empty.columns[empty.loc[row]]
            if column < len(record)
        } - {""}

    def parse(
        self, start: int, width: int, spare: int, text: set[int], decimal: str | None
    ) -> tuple[pd.DataFrame, set[int]]:
        """The rows below `start`, and the columns that would have had to be in `text`."""
        limits.check(self.path, self.lines * len(text), limits.TEXT_CELLS, "cells of text")
        deque(islice(self.records(file := self.text()), start), maxlen=0)
        chunks, more, text = [], set(), text | set(range(width, spare))
        try:
            for chunk in pd.read_csv(
                file,
                sep=self.delimiter,
                names=range(spare),
                dtype=dict.fromkeys(text, object),
                decimal=decimal or "\x01",  # if unknown, 1.234 and 1,234 both stay text
                keep_default_na=False,
                na_values={i: ["", *GAPS] for i in range(width) if i not in text},
                skipinitialspace=True,
                skip_blank_lines=False,
                index_col=False,
                low_memory=False,
                chunksize=max(CHUNK_ROWS, CHUNK_CELLS // spare),
            ):
                more |= {i for i, kind in chunk.dtypes.items() if kind.kind not in "iuf"} - text
                if any(map(str.strip, set(chunk.iloc[:, width:].to_numpy().flat))):
                    self.check_rows(start, width)
                chunks.append(compact(chunk.iloc[:, :width]))
        except pd.errors.ParserError as error:
            if line := re.search(r"inside string starting at row (\d+)", str(error)):
                raise self.open_quote(start + int(line[1]) + 1) from None
            self.check_rows(start, width)
            raise csv.Error(str(error).strip()) from error
        body = pd.concat(chunks)
        return body.set_axis(body.index + start + 1), more

    def check_rows(self, start: int, width: int) -> list[int]:
        """Refuse short rows, which pandas would fill up. Returns the blank lines and remarks."""
        short = []
        for row, record in islice(enumerate(self.records(self.text()), 1), start, None):
            if len(record) == width or (record[width:] and not "".join(record[width:]).strip()):
                continue
            # Another delimiter would mark a row pasted from elsewhere.
            is_remark = len(record) == 1 and not re.search("[,;\t|]", record[0])
            if "".join(record).strip() and not (is_remark and cells.is_word(record[0])):
                raise UserError(
                    f"{self.path}, row {row} has {len(record)} cells, but the table has {width} "
                    f"columns. Complete or delete the row, and put quotes around any cell that "
                    f"holds {self.delimiter!r}."
                )
            if len(record) <= 1 < width:
                short.append(row)
        return short

    def check_quotes(self, column: pd.Series, width: int) -> None:
        """A cell of several lines must not go on with what is plainly the next row."""
        for cell in (cell for cell in column.unique() if "\n" in cell and self.delimiter != " "):
            for line in cell.split("\n")[1:]:
                if line.count(self.delimiter) >= max(width - 2, 1) and re.search(r"\d", line):
                    raise self.open_quote((column == cell).idxmax())

    def open_quote(self, row: int) -> UserError:
        return UserError(f"{self.path}, row {row}: a quote is not closed. Check its quotes.")


def content(path: Path) -> tuple[bytes, int]:
    """The bytes and the lines. They are counted first, so that a refusal takes no memory."""
    size = lines = unbroken = 0
    with open_unpacked(path) as stream:
        while block := stream.read(BLOCK):
            breaks = block.count(b"\n") or block.count(b"\r")
            size, lines = size + len(block), lines + breaks
            unbroken = 0 if breaks else unbroken + BLOCK
            limits.check(path, lines, limits.ROWS, "rows")
            limits.check(path, size, limits.CSV_BYTES, "unpacked bytes")
            limits.check(path, unbroken, limits.LINE_BYTES, "characters in one line")
        stream.seek(0)
        return stream.read(), lines


def detected(data: bytes) -> str | None:
    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]


def delimiter_of(lines: list[str], names: Collection[str]) -> str:
    # One known name above bare numbers is a single column, whatever commas and spaces they hold.
    first, *rest = [cells.plain(line).strip('"') for line in lines] or [""]
    if first in names and not any(map(cells.is_word, rest)):
        return "\t"
    sample = "".join(io.StringIO("".join(lines)).readlines(20_000))[:100_000]  # it is slow
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=",;\t| ") if sample else None
    return (dialect and dialect.delimiter) or ","


def has_row_names(below: list[list[str]], width: int, line: str, delimiter: str) -> bool:
    """R writes no name above them. Bare numbers might be the halves of decimals with a comma."""
    firsts = [record[0] for record in below]
    has_one_cell_more = set(map(tidy.filled_width, below)) - {width} == {width + 1}
    if not has_one_cell_more or len(set(firsts)) < len(firsts):
        return False
    counts = all(map(str.isdigit, firsts)) and set(np.diff(list(map(int, firsts)))) == {1}
    return counts or line[0] == '"' or delimiter != "," or all(map(cells.is_word, firsts))


def compact(chunk: pd.DataFrame) -> pd.DataFrame:
    """Pixels as bytes, so that a large file never takes eight times its room."""
    chunk = chunk.copy()  # which joins the columns of a type, or a wide table is slow at every step
    numbers = chunk.select_dtypes("number")
    with np.errstate(invalid="ignore"):
        small = (values := numbers.to_numpy()).astype(np.uint8)
    fits = (small == values).all(axis=0)
    narrow = pd.DataFrame(small[:, fits], chunk.index, numbers.columns[fits])
    return pd.concat([narrow, chunk.drop(columns=narrow.columns)], axis=1)[chunk.columns]
