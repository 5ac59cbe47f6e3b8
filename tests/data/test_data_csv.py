"""Tables as people save them give the clean file's rows, or a message that names the cause."""

import gzip
import re

import numpy as np
import pytest
from data_samples import assert_same_rows, flowers, load, notes, text_of, with_column, write

from overfitlab.core.errors import UserError
from overfitlab.data.read import delimited, labelled, limits, numerals
from overfitlab.data.source import Source

ROWS = flowers()
CLEAN = text_of(ROWS)
EUROPEAN = text_of(ROWS, ";").replace(".", ",")


SUMS = np.array(ROWS[1:])[:, :2].astype(float).sum(axis=0)


def with_cell(row, column, cell):
    """`row` counts from 1 at the header, as messages do."""
    rows = [list(cells) for cells in ROWS]
    rows[row - 1][column] = cell
    return rows


SAME = {
    "clean": CLEAN,
    "semicolons": text_of(ROWS, ";"),
    "tabs": text_of(ROWS, "\t"),
    "spaces after commas": text_of(ROWS, ", "),
    "decimal commas": EUROPEAN,
    "thousands points": re.sub(r";(\d)(\d{3},)", r";\1.\2", EUROPEAN),
    "thousands spaces": re.sub(r";(\d)(\d{3},)", ";\\1\u00a0\\2", EUROPEAN),
    "thousands commas": re.sub(r",(\d)(\d{3}\.\d)", r',"\1,\2"', CLEAN),
    "currency": re.sub(r",(\d{4}\.\d)", r",$\1", CLEAN),
    "typographic minus": CLEAN.replace("-", "−"),
    "accountant's minus": re.sub(r"-([\d.]+)", r"(\1)", CLEAN),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "empty rows": " \n" + text_of(ROWS[:9]) + "\n,,,\n  \n" + text_of(ROWS[9:]) + ",,,\n\n",
    "title": "Flowers, spring 2024\n\n" + CLEAN,
    "padded title": "Flowers,,,\n,,,\n" + CLEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "footnote": CLEAN + "\nSource: our garden\n",
    "totals": CLEAN + "Total,300000.0,,A\n",
    "units row": text_of([ROWS[0], ["cm", "mg", "", ""], *ROWS[1:]]),
    "header again": text_of(ROWS[:20] + ROWS[:1] + ROWS[20:]),
    "Label for label": CLEAN.replace("label", "Label "),
    "all quoted": text_of([[f'"{cell}"' for cell in row] for row in ROWS]),
    "quotes after spaces": text_of(ROWS, ", ").replace("red", '"red"'),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "no-break space": CLEAN.replace("pale blue", "pale\u00a0blue", 3),
    "line break in a cell": CLEAN.replace("pale blue", '"pale\nblue"'),
    "pandas index": with_column(ROWS, "", range(60)),
    "an index saved twice by pandas": with_column(
        with_column(ROWS, "Unnamed: 0", range(60)), "", range(60)
    ),
    "and three times": with_column(
        with_column(ROWS, "Unnamed: 0", range(60)), "Unnamed: 0.1", range(60)
    ),
    "twice by R": with_column(with_column(ROWS, "X", range(1, 120, 2)), "", range(1, 61)),
    "by readr": with_column(with_column(ROWS, "...1", range(60)), "level_0", range(60)),
    "write.table with tabs": text_of([ROWS[0], *with_column(ROWS, "", range(60))[1:]], "\t"),
    "sums without a word": f"{CLEAN}{SUMS[0]:.2f},{SUMS[1]:.1f},,A\n",
    "a mean and a deviation": CLEAN + "Mean,5000.0,,A\nSD,900.0,,A\n",
    "a total and an average": CLEAN + "Total,300000.0,,A\nAverage,5000.0,,A\n",
    "R row names": CLEAN.split("\n")[0]
    + "\n"
    + text_of([[f'"{i + 1}"', *row] for i, row in enumerate(ROWS[1:])]),
}


@pytest.fixture(params=["one chunk", "many chunks"])
def blocks(request, monkeypatch):
    """pandas decides each chunk's types afresh."""
    if request.param == "many chunks":
        monkeypatch.setattr(delimited, "CHUNK_ROWS", 7)
        monkeypatch.setattr(delimited, "CHUNK_CELLS", 0)


@pytest.mark.parametrize("form", SAME)
def test_same_rows_as_the_clean_file(tmp_path, form, blocks):
    found = load(tmp_path, SAME[form])
    assert_same_rows(found, load(tmp_path, CLEAN))
    assert found.facts.classes == ["A", "B", "C"]
    assert "größe" in found.encoder["columns"]


REFUSED = {
    "row 50, column “length”: “oops” is not a plain number": with_cell(50, 0, "oops"),
    "row 2, column “length”: “#DIV/0!”": with_cell(2, 0, "#DIV/0!"),
    "row 50, column “length”: “1_2”": with_cell(50, 0, "1_2"),
    "row 50, column “length”: “3 cm”": with_cell(50, 0, "3 cm"),
    "row 50, column “length”: “inf” is infinite": with_cell(50, 0, "inf"),
    "row 50, column “length”: “1,234” may be 1.234 or 1234": with_cell(50, 0, '"1,234"'),
    "row 50 has 5 cells": with_cell(50, 0, "1,5"),
    "row 62 has 3 cells": CLEAN + "1,2,red",
    "row 50: a quote is not closed": with_cell(50, 2, '"red'),
    "too large to standardize": with_column(ROWS, "big", [f"{i}e300" for i in range(60)]),
    "more than one column is called “length”": with_cell(1, 1, "length"),
    "has no column “label”, which `label` names": [row[:3] for row in ROWS],
    "has no column besides the label": [row[3:] for row in ROWS],
    "no rows of data": ROWS[:1],
    "is empty": "",
    "cut short": gzip.compress(CLEAN.encode())[:-30],
    "binary or damaged": CLEAN + "\0" * 9,
    "cannot be read as an Excel workbook": b"\xd0\xcf\x11\xe0" + bytes(99),
    "is a MATLAB file": b"MATLAB 5.0 MAT-file" + bytes(200),
    "is a JSON file": '[{"x": 1}]',
    "is an R file": gzip.compress(b"X\n\0\0\0\3"),
    "is a zip archive": b"PK\x03\x04" + bytes(99),
    "is a pickle": b"\x80\x04K\x01.",
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_cause(tmp_path, blocks, message):
    with pytest.raises(UserError, match=re.escape(message)):
        load(tmp_path, REFUSED[message])


@pytest.mark.parametrize("mark", ".,")
def test_thousands_or_decimals_is_never_guessed(tmp_path, blocks, mark):
    rows = [["x", "label"], *([f"{1 + i % 2}{mark}500", "AB"[i % 2]] for i in range(80))]
    with pytest.raises(UserError, match=r"row 2, column “x”.*1\.5 or 1500.*`decimal`"):
        load(tmp_path, text_of(rows, ";"))
    for decimal in ".,":
        prepared = load(tmp_path, text_of(rows, ";"), decimal=decimal)
        assert prepared.encoder["mean"] == [2.0 if decimal == mark else 2000.0]


@pytest.mark.parametrize("late", ["256", "-1", "1.5", "1e3"])
def test_a_late_value_that_is_no_byte(tmp_path, blocks, late):
    rows = [["x", "label"], *([i % 7, "AB"[i % 2]] for i in range(199)), [late, "B"]]
    table = labelled.table(write(tmp_path, rows), Source(""), ["label"], ["label"], [], [])
    assert table["x"].tolist() == [i % 7 for i in range(199)] + [float(late)]


def test_a_late_gap_among_decimal_commas(tmp_path, blocks):
    rows = with_column(ROWS, "z", ["0.5", "1.125"] * 29 + ["?", "2"])
    european = text_of(rows, ";").replace(".", ",")
    assert_same_rows(load(tmp_path, european), load(tmp_path, rows))


def test_another_encoding_is_set_by_name(tmp_path):
    content = text_of(with_column(ROWS, "種", ["猫", "犬"] * 30)).replace("größe", "size")
    prepared = load(tmp_path, content.encode("shift_jis"), encoding="shift_jis")
    assert prepared.encoder["categories"]["種"] == ["犬", "猫"]
    with pytest.raises(UserError, match=r"is not utf-8 text.*`encoding`"):
        load(tmp_path, content.encode("shift_jis"), encoding="utf-8")
    with pytest.raises(UserError, match="“klingon” is unknown"):
        load(tmp_path, content, encoding="klingon")


@pytest.mark.parametrize("padding", range(3))
def test_utf_8_is_recognized_wherever_the_sample_ends(tmp_path, blocks, padding):
    rows = [["x" * (1 + padding), "label"], *([i % 7, "猫犬"[i % 2] * 9] for i in range(40))]
    assert load(tmp_path, rows).facts.classes == ["犬" * 9, "猫" * 9]


def test_utf_8_after_a_long_start_in_ascii(tmp_path, blocks):
    rows = [["x", "label"], *([i % 7, "a" if i < 200 else "é"] for i in range(220))]
    prepared = load(tmp_path, rows)
    assert prepared.facts.classes == ["a", "é"]
    assert "encoding" not in notes(prepared)


def test_what_is_skipped_or_assumed_is_said(tmp_path):
    said = notes(load(tmp_path, f"Flowers\n{CLEAN}Total,1,,\n".encode("cp1252")))
    assert "read as Windows-1252" in said
    assert "titles, comments or totals: lines 1, 63" in said


def test_floats_keep_every_bit(tmp_path, blocks):
    values = np.random.RandomState(0).normal(size=60)
    rows = with_column(ROWS, "y", map(repr, values.tolist()))
    prepared = load(tmp_path, rows, label="y")
    found = np.concatenate([prepared.train.y, prepared.validation.y, prepared.test.y])
    assert sorted(found) == sorted(values)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("0.125", 0.125),
        ("1234,567", 1234.567),
        ("1.234.567", 1234567),
        ("1'234.5", 1234.5),
        ("1.234E+03", 1234),
        ("1,5e-1", 0.15),
        ("-$1,200.50", -1200.5),
        ("１２", 12),
        ("12-", -12),
        (".5", 0.5),
        ("1.234", None),
    ],
)
def test_numerals(written, value):
    assert numerals.parse(written).value == value


@pytest.mark.parametrize(
    "written", ["1.2.3", "2024-01-02", "12:30", "1,23,4", "3+", "<5", "e5", "1 2"]
)
def test_not_numerals(written):
    assert numerals.parse(written) is None


@pytest.mark.parametrize(
    ("limit", "value", "what"),
    [
        ("ROWS", 50, "rows"),
        ("COLUMNS", 3, "columns"),
        ("CELLS", 200, "cells"),
        ("TEXT_CELLS", 100, "cells of text"),
        ("CSV_BYTES", 999, "unpacked bytes"),
        ("CLASSES", 2, "classes"),
    ],
)
def test_limits(tmp_path, monkeypatch, limit, value, what):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(UserError, match=f"{what} are past the limit of {value}"):
        load(tmp_path, CLEAN)


@pytest.mark.parametrize(("filler", "what"), [(b"\n", "rows"), (b"0", "characters in one line")])
def test_gzip_bombs(tmp_path, filler, what):
    bomb = gzip.compress(CLEAN.encode()) + gzip.compress(filler * 10_000_000) * 2000
    with pytest.raises(UserError, match=f"{what} are past the limit"):
        load(tmp_path, bomb)
