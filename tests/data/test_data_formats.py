"""One table in every form, and the cells that readers are apt to merge or to drop."""

import gzip
import re

import numpy as np
import pandas as pd
import pytest
import xlwt
from data_samples import assert_same_rows, flowers, images, load, notes, prepare, text_of, write

from overfitlab.core.errors import UserError
from overfitlab.data.own import own_rows
from overfitlab.data.read import limits
from overfitlab.data.source import Source


def table(rows=60):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(flowers(rows)[1:], columns=flowers()[0])
    frame = frame.astype({"length": float, "größe": float})
    frame.loc[4, "length"], frame.loc[7, "colour"] = None, None
    return frame.assign(
        count=random.integers(300, size=rows),
        wild=random.random(rows) < 0.5,
        sown=pd.Timestamp("2024-03-01") + pd.to_timedelta(random.integers(3, size=rows), "D"),
    )


def to_xls(frame, path):
    book = xlwt.Workbook()
    sheet, as_date = book.add_sheet("a"), xlwt.easyxf(num_format_str="DD.MM.YYYY")
    for i, row in enumerate([list(frame), *frame.astype(object).to_numpy()]):
        for j, cell in enumerate(row):
            if pd.notna(cell):
                sheet.write(i, j, cell, *[as_date] * isinstance(cell, pd.Timestamp))
    book.save(path)


def decorated(frame, path):
    """A title, a table that starts in C4, an empty row, totals, and a note."""
    with pd.ExcelWriter(path, engine="openpyxl") as book:
        pd.DataFrame(["Measured by hand."]).to_excel(book, sheet_name="Read me")
        frame.to_excel(book, sheet_name="a", startrow=3, startcol=2, index=False)
        sheet = book.sheets["a"]
        sheet["C1"], sheet["C70"] = "Flowers of 2024", "Source: our garden"
        sheet.insert_rows(20)
        sheet["C9"] = "n/a"  # the empty cell
        sheet["C66"], sheet["D66"] = "Total", frame["größe"].sum()


WRITERS = {
    "xlsx": lambda frame, path: frame.to_excel(path, index=False, engine="openpyxl"),
    "xlsx with its index": lambda frame, path: frame.to_excel(path, engine="openpyxl"),
    "xlsx as people lay it out": decorated,
    "xls": to_xls,
    "parquet": lambda frame, path: frame.to_parquet(path),
    "parquet of nullable types": lambda frame, path: frame.convert_dtypes().to_parquet(path),
    "parquet of categories": lambda f, path: f.astype({"label": "category"}).to_parquet(path),
    "parquet with a named index": lambda frame, path: frame.set_index("length").to_parquet(path),
}


@pytest.mark.parametrize("form", WRITERS)
def test_the_same_table_gives_the_same_folds(tmp_path, form):
    WRITERS[form](table(), tmp_path / "data.xlsx")  # the content decides, and not the name
    table().to_csv(tmp_path / "data.csv", index=False)
    found, expected = (own_rows(Source(str(tmp_path / f"data.{x}"))) for x in ("xlsx", "csv"))
    np.testing.assert_equal(found.arrays, expected.arrays)
    assert found.encoder["categories"] == expected.encoder["categories"]
    assert found.encoder["categories"]["sown"][0] == "2024-03-01"


def test_a_workbook_of_several_sheets_needs_the_key_and_errors_name_the_cell(tmp_path):
    path, spoiled = tmp_path / "data.xlsx", table().astype({"length": object})
    spoiled.loc[10, "length"] = "long"
    with pd.ExcelWriter(path) as book:
        spoiled.to_excel(book, sheet_name="Raw", index=False)
        table().to_excel(book, sheet_name="Clean data", index=False)
    assert prepare(Source(str(path), sheet="clean data")).facts.rows == 60
    for sheet, message in [
        (None, "several sheets. Set `sheet` to one of “Raw”, “Clean data”"),
        ("third", "no sheet “third”"),
        ("Raw", "row 12, column “length”: “long” is not a plain number"),
    ]:
        with pytest.raises(UserError, match=message):
            prepare(Source(str(path), sheet=sheet))


def test_a_workbooks_number_is_no_text_to_be_read_in_two_ways(tmp_path):
    frame = pd.DataFrame({"x": [1.234, "1,5", 2.345] * 10, "label": ["a", "b"] * 15})
    frame.to_excel(tmp_path / "data.xlsx", index=False)
    assert prepare(Source(str(tmp_path / "data.xlsx"), decimal=",")).encoder["high"] == [2.345]


def test_arff(tmp_path):
    rows = [[cell.replace("pale ", "") for cell in row] for row in flowers()]
    rows[0][1], rows[5][0] = "size in mm", "?"
    head = "% Note\n\n@RELATION f\n@attribute length real\n@attribute 'size in mm' numeric\n"
    content = f"{head}@attribute colour {{red, blue}}\n@attribute label {{A,B,C}}\n@data\n"
    assert_same_rows(load(tmp_path, content + text_of(rows[1:])), load(tmp_path, rows))
    with pytest.raises(UserError, match="cannot be read as an ARFF file"):
        load(tmp_path, content + "1,2,green,A\n")


def test_damaged_and_oversized_parquet(tmp_path, monkeypatch):
    content = table().to_parquet()
    assert load(tmp_path, gzip.compress(content)).facts.rows == 60
    with pytest.raises(UserError, match="cannot be read as a Parquet file"):
        load(tmp_path, content[:-50])
    monkeypatch.setattr(limits, "ROWS", 50)
    with pytest.raises(UserError, match="60 rows are past the limit"):
        load(tmp_path, content)


def with_labels(labels):
    return [
        ["x", "label"],
        *zip(np.random.default_rng(0).normal(size=len(labels)), labels, strict=True),
    ]


@pytest.mark.parametrize("codes", [["01", "1", "2"], ["250.0", "250.00", "7"]])
def test_codes_that_differ_in_spelling_stay_apart(tmp_path, codes):
    assert set(load(tmp_path, with_labels(codes * 20)).facts.classes) == set(codes)
    rows = [["code", "label"], *zip(codes * 20, "ab" * 30, strict=True)]
    assert set(load(tmp_path, rows, categorical=("code",)).encoder["categories"]["code"]) == set(
        codes
    )


def test_a_spreadsheets_error_is_no_class(tmp_path):
    prepared = load(tmp_path, with_labels(["cat", "NA", "dog", "#N/A"] * 10))
    assert prepared.facts.classes == ["NA", "cat", "dog"]
    assert "want of a label: 10 rows" in notes(prepared)


@pytest.mark.parametrize(("name", "classes"), [("age", 0), ("target", 0), ("class", 90)])
def test_ages_without_gaps_are_an_amount(tmp_path, name, classes):
    rows = [["x", name], *with_labels(list(range(1, 91)) * 4)[1:]]
    assert load(tmp_path, rows, label=name).shape.classes == classes


@pytest.mark.parametrize("footer", ["{},{}\n", "Total,{1}\nAverage,500.5\n"])
def test_totals_are_no_rows_of_a_continuous_target(tmp_path, footer):
    frame = pd.DataFrame(
        np.random.default_rng(0).uniform(0, 1000, (40, 2)).round(2), None, ["x", "label"]
    )
    prepared = load(tmp_path, frame.to_csv(index=False) + footer.format(*frame.sum().round(2)))
    assert prepared.facts.rows == 40
    assert re.search("totals: lines? 42", notes(prepared))


def test_an_npz_files_own_validation_rows(tmp_path):
    (x, y), (x_val, y_val) = images(60), images(9, seed=1)
    np.savez(tmp_path / "data.npz", x_train=x, y_train=y, x_val=x_val, y_val=y_val)
    prepared = prepare(Source(str(tmp_path / "data.npz")))
    np.testing.assert_array_equal(prepared.validation.x, x_val.reshape(9, 36))
    assert (prepared.shape.train_rows, prepared.shape.test_rows) == (48, 12)


def test_a_header_that_is_short_of_half_a_decimal_is_refused(tmp_path):
    content = "price,label\n" + "".join(f"{7 * i},5,{'ab'[i % 2]}\n" for i in range(30))
    with pytest.raises(UserError, match="row 2 has 3 cells"):
        prepare(Source(str(write(tmp_path, content))))


def test_the_last_row_of_a_doubling_series_is_data(tmp_path):
    rows = [["dose", "label"], *([2**i, round(i**0.5, 3)] for i in range(14))]
    assert load(tmp_path, rows).facts.rows == 14
