"""Cells and labels that are easy to misread."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from data_samples import assert_same_rows, notes, write

from overfitlab.core.errors import UserError
from overfitlab.plan.loading import as_typed, load
from tables import independent


@pytest.fixture
def table():
    a, b, e = np.random.default_rng(3).normal(size=(3, 300))
    return pd.DataFrame({"a": a, "b": b, "label": 20 + 3 * a + b + 0.5 * e}).round(3)


@pytest.mark.parametrize("column", ["label", "a"])
@pytest.mark.parametrize(
    ("code", "missing"), [(-999, ()), (9999, ()), (-88, ()), (-200, ("-200",))]
)
def test_a_code_for_an_empty_cell_is_one(read, table, column, code, missing):
    gaps = np.arange(300) % 9 == 0
    prepared = read(table.assign(**{column: table[column].mask(gaps, code)}), missing=missing)
    assert_same_rows(prepared, read(table.assign(**{column: table[column].mask(gaps)})))
    assert missing or f"{code} is taken as a code for an empty cell, in “{column}”" in notes(
        prepared
    )


def test_a_real_99_is_no_code(read, table):
    table["age"] = np.random.default_rng(0).integers(18, 100, 300)
    assert read(table).encoder["codes"] == {}
    table.loc[::30, "age"] = -9
    assert read(table).encoder["codes"] == {"age": -9}


def test_a_label_is_missing_in_the_word_that_the_numbers_use(read, table, tmp_path):
    table["label"] = ["FEMALE", "MALE", "NA"] * 100
    assert read(table).facts.classes == ["FEMALE", "MALE", "NA"]
    table["a"] = table["a"].astype(object).mask(table.index == 250, "NA")
    assert read(table).facts.classes == ["FEMALE", "MALE"]
    attributes = "a numeric", "kind {1,2,30}", "label {x,y}"
    head = "@relation r\n" + "".join(f"@attribute {one}\n" for one in attributes) + "@data\n"
    rows = [f"{b},{[1, 2, 30][i % 7 % 3]},{'xy?'[i % 3]}\n" for i, b in enumerate(table["b"])]
    prepared = read(write(tmp_path, head + "".join(rows), "data.arff"))
    assert (prepared.facts.classes, prepared.encoder["categories"]) == (
        ["x", "y"],
        {"kind": ["1", "2", "30"]},
    )


@pytest.mark.parametrize("seed", range(5))
def test_counts_ages_and_prices_are_amounts_on_all_rows(read, table, seed):
    random = np.random.default_rng(seed)
    prices = random.choice(90_000, 100, replace=False) + 10_000
    for label in random.poisson(np.exp(1 + table["a"] / 2)), random.integers(15, 34, 300), prices:
        prepared = read(table[: len(label)].assign(label=label), time="none")
        assert (prepared.shape.classes, len(prepared.arrays["y"])) == (0, len(label))


@pytest.mark.parametrize(
    "sizes", [[30] * 10, [90, 70, 50, 35, 25, 15, 10, 5], [15, 60, 130, 80, 15]]
)
def test_numbered_classes_and_ratings_stay_classes(read, table, sizes):
    label = np.repeat(np.arange(len(sizes)) + 1, sizes)
    assert read(table.assign(label=label)).shape.classes == len(sizes)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_list_of_answers_is_not_taken_for_a_decimal(read, table, tmp_path, form):
    table["answers"], file = ["1", "2", "1,2", "2,3"] * 75, tmp_path / f"data.{form}"
    (table.to_csv if form == "csv" else table.to_excel)(file, index=False)
    with pytest.raises(UserError, match=r"row 4, column “answers”: “1,2” may be.*`categorical`"):
        read(file)
    assert len(read(file, categorical=("answers",)).encoder["categories"]["answers"]) == 4
    assert read(file, decimal=",").shape.numeric == 3


def test_parquet_keeps_its_categories_and_leaves_out_its_pictures(read, table, tmp_path):
    table["kind"] = pd.Categorical([1, 2, 30] * 100)
    table["picture"] = [b"\xff\xd8" + bytes([i % 256, i // 256]) for i in range(300)]
    table.to_parquet(tmp_path / "data.parquet")
    encoder = read(tmp_path / "data.parquet").encoder
    assert (encoder["categories"], encoder["dropped"]) == ({"kind": ["1", "2", "30"]}, ["picture"])


def test_a_surveys_rows_of_questions_and_of_json_are_skipped(read, table):
    extra = [[f"What is your {name}?", json.dumps({"ImportId": name})] for name in table]
    prepared = read(pd.concat([pd.DataFrame(dict(zip(table, extra, strict=True))), table]))
    assert_same_rows(prepared, read(table))
    assert "lines 2, 3" in notes(prepared)


def test_a_hidden_sheet_is_ignored_and_a_formula_without_a_value_is_named(read, table, tmp_path):
    table.to_excel(file := tmp_path / "data.xlsx", index=False)
    book = openpyxl.load_workbook(file)
    book.copy_worksheet(book.active).sheet_state = "veryHidden"
    book.worksheets[1]["A2"] = "=1+1"
    book.save(file)
    assert_same_rows(read(file), read(table))
    book.active["B7"] = "=A7*2"
    book.save(file)
    with pytest.raises(UserError, match="cell B7 has a formula"):
        read(file)


@pytest.mark.parametrize(("text", "number"), [("2024_1", 20241), ("1.10", 1.1)])
def test_a_label_on_the_command_line_is_the_column_as_typed(text, number):
    assert load(as_typed({"label": number, "folds": 2}, [f"label={text}", "folds=2"])).label == text


def test_many_values_are_in_neither_the_notes_nor_the_encoder(read):
    table, random = independent(300), np.random.default_rng(5)
    names, phones = [f"Dr {c}ovak" for c in "BCDFGHJKLMNPRSTVWXYZ"], range(4915112340, 4915112350)
    table["physician_name"], table["contact"] = (
        random.choice(names, 300),
        random.choice(phones, 300),
    )
    table.loc[0, "physician_name"] = "Dr Rare"
    table["remark"] = ["Dr Rare has called", *[""] * 299]
    prepared = read(table)
    assert prepared.shape.inputs >= 4 + 20 + 10
    assert not any(t in str([prepared.encoder, prepared.facts]) for t in ("Dr ", "49151123"))
