"""Workbooks, Parquet, ARFF and DataFrames: forms whose cells know what they are."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
lazy from pyarrow.parquet import read_metadata
lazy from python_calamine import SheetVisibleEnum
lazy from scipy.io.arff import loadarff

from overfitlab.core.errors import UserError
from overfitlab.core.messages import quote, quoted
from overfitlab.data.read import cells, limits, tidy
from overfitlab.data.read.unpack import open_unpacked
from overfitlab.data.source import Source

# A formula whose value is the empty text is marked t="str", and is fine.
BARE_FORMULA = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


@contextmanager
def opened(path: Path, form: str) -> Iterator[io.BytesIO]:
    with open_unpacked(path) as stream:
        file = io.BytesIO(stream.read(limits.ARRAY_BYTES))
    try:
        yield file
    except UserError, MemoryError:
        raise
    except Exception as error:  # each library has errors of its own
        raise UserError(f"{path} cannot be read as {form} ({error}). Save it as CSV.") from error


def workbook(path: Path, source: Source, names: Collection[str]) -> tidy.Sheet:
    with opened(path, "an Excel workbook") as file:
        book = pd.ExcelFile(file, engine="calamine")
        shown = [s.name for s in book.book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        read = None if source.sheet else shown
        grids = pd.read_excel(book, read, header=None, dtype=object, na_filter=False)
    sheets = [name for name, grid in grids.items() if len(grid)]
    wanted = [name for name in sheets if cells.fold(name) == cells.fold(source.sheet or name)]
    if len(wanted) > 1:  # a sheet of notes has none of the columns
        folded = set(map(cells.fold, names))
        heads = {name: map(cells.spelled, grids[name][:20].to_numpy().flat) for name in wanted}
        wanted = [name for name in wanted if folded.intersection(map(cells.fold, heads[name]))]
    if sheets and len(wanted) != 1:
        problem = f"no sheet {quote(source.sheet)}" if source.sheet else "several sheets"
        raise UserError(f"{path} has {problem}. Set `sheet` to one of {quoted(sheets)}.")
    grid = grids[wanted[0]] if wanted else pd.DataFrame()
    limits.check_shape(path, grid.shape)
    if wanted and (cell := first_bare_formula(file, wanted[0])):
        raise UserError(
            f"{path}, cell {cell} has a formula whose value was never stored. "
            "Open the workbook in a spreadsheet program, and save it again."
        )
    grid = grid.loc[:, (~tidy.is_blank(grid)).any().cummax()]  # a table need not start in column A
    head = tidy.head_of(path, (list(map(cells.spelled, row)) for row in grid.to_numpy()))
    header = tidy.find_header(head, names, source.header)
    filled = (~tidy.is_blank(grid[header.row :])).any().to_numpy()
    width = max(len(header.names), tidy.filled_width(list(filled)))
    header = header._replace(names=[*header.names, *[""] * (width - len(header.names))])
    body = grid.iloc[header.row :, :width].set_axis(grid.index[header.row :] + 1)
    return tidy.Sheet(path, header, body.astype(object), source.decimal, (), True, True)


def first_bare_formula(file: io.BytesIO, sheet: str) -> str | None:
    """A program that writes .xlsx need not work out its formulas, which then read as empty."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(file) as archive:
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        ids = [value for s in sheets if s.get("name") == sheet for value in s.attrib.values()]
        for target in (link.attrib["Target"] for link in links if link.get("Id") in ids):
            content = archive.read(f"xl/{target.removeprefix('/xl/')}")
            if found := BARE_FORMULA.search(content):
                return found[1].decode()
    return None


def parquet(path: Path, source: Source) -> tidy.Sheet:
    with opened(path, "a Parquet file") as file:
        about = read_metadata(file)
        limits.check_shape(path, (about.num_rows, about.num_columns))
        # As objects, since a float would lose the last digits of a long ID.
        frame = pd.read_parquet(file, to_pandas_kwargs={"integer_object_nulls": True})
        columns = (about.schema.to_arrow_schema().pandas_metadata or {}).get("columns", ())
        nominal = [
            cells.plain(str(c["name"])) for c in columns if c["pandas_type"] == "categorical"
        ]
        return of_frame(path, frame, source.decimal)._replace(nominal=nominal)


def arff(path: Path, source: Source) -> tidy.Sheet:
    with opened(path, "an ARFF file of numbers and nominal values") as file:
        records, about = loadarff(io.TextIOWrapper(file, source.encoding or "utf-8-sig"))
    frame = pd.DataFrame(records)
    nominal = [name for name in about if about[name][0] == "nominal"]
    frame[nominal] = frame[nominal].replace(b"?", b"")
    return of_frame(path, frame, ".")._replace(nominal=list(map(cells.plain, nominal)))


def of_frame(path: Path, frame: pd.DataFrame, decimal: str | None) -> tidy.Sheet:
    """Rows count from 1. An index with a name is a column."""
    named = [name for name in frame.index.names if name is not None and name not in frame]
    frame = frame.reset_index(named) if named else frame
    header = tidy.Header([cells.plain(str(name)) for name in frame.columns], True, 0)
    body = frame.set_axis(range(1, len(frame) + 1)).set_axis(range(frame.shape[1]), axis=1)
    for position, kind in body.dtypes.items():
        if kind.kind not in "iuf" or pd.api.types.is_extension_array_dtype(kind):
            body[position] = pd.Series(map(cells.plain, body[position]), body.index, object)
    return tidy.Sheet(path, header, body, decimal)
