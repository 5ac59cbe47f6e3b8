"""Labels, columns and splits."""

import json
from dataclasses import asdict

import numpy as np
import pytest
from data_samples import (
    assert_same_rows,
    flowers,
    load,
    notes,
    parts,
    text_of,
    with_column,
    write,
)
from sklearn import datasets
from sklearn.preprocessing import StandardScaler

from overfitlab.core.errors import UserError
from overfitlab.core.files import write_json
from overfitlab.data import split
from overfitlab.data.facts import Facts
from overfitlab.data.own import own_rows
from overfitlab.data.source import Source

ROWS, HELD_OUT = flowers(), ["validation", "test"]


def one_split(y):
    (parts,) = split.rotate(y, np.arange(len(y)), False, HELD_OUT, folds=1, seed=0)
    return parts["train"], parts["validation"], parts["test"]


def labelled(labels):
    values = np.random.RandomState(0).normal(size=len(labels)).round(4)
    return [["x", "label"], *zip(values, labels, strict=True)]


def test_rows_sorted_by_label_are_stratified(tmp_path):
    prepared = load(tmp_path, labelled(sorted("ABC" * 50)))
    counts = {"train": [30] * 3, "validation": [10] * 3, "test": [10] * 3}
    assert prepared.facts.class_counts == counts
    assert np.bincount(prepared.train.first(9).y).tolist() == [3, 3, 3]


def test_every_prefix_follows_the_class_shares():
    y = np.repeat([0, 1, 2], [700, 295, 5])
    train, validation, test = one_split(y)
    assert sorted([*train, *validation, *test]) == list(range(1000))
    assert [np.sum(y[part] == 2) for part in (train, validation, test)] == [3, 1, 1]
    running = np.cumsum(np.eye(3)[y[train]], axis=0)
    fair = np.outer(np.arange(1, len(train) + 1), running[-1] / len(train))
    assert np.abs(running - fair).max() < 1


@pytest.mark.parametrize("rows", [5, 9, 12, 57, 100])
def test_a_continuous_target_splits_60_20_20(rows):
    sizes = [len(part) for part in one_split(np.linspace(0, 1, rows))]
    assert sum(sizes) == rows
    assert sizes[1:] == pytest.approx([rows / 5] * 2, abs=1)


def test_a_class_of_three_rows_is_trained_on_in_every_fold():
    y = np.repeat([0, 1, 2], [70, 29, 3])
    for fold in split.rotate(y, np.arange(len(y)), False, HELD_OUT, folds=10, seed=0):
        assert 2 in y[fold["train"]]


def test_the_seed_sets_the_split(tmp_path):
    assert_same_rows(load(tmp_path, ROWS, split_seed=1), load(tmp_path, ROWS, split_seed=1))
    assert load(tmp_path, ROWS, split_seed=1).encoder != load(tmp_path, ROWS).encoder


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (["A", "B", "C"], None),
        (["-1", "+1", "10"], None),
        (["0.0", "1.000e+00", "2"], ["0", "1", "2"]),
        (["0", "1", "X"], None),
        (["1.1", "1.10", "other"], None),
        (["$a_b$", "<b>x</b>", "=1+1"], None),
        (["-", "NA", "猫"], None),
    ],
)
def test_labels_keep_their_names(tmp_path, labels, names):
    prepared = load(tmp_path, labelled(labels * 20))
    assert_same_rows(prepared, load(tmp_path, labelled([0, 1, 2] * 20)))
    assert prepared.facts.classes == (names or labels)


def test_labels_1_to_26(tmp_path):
    prepared = load(tmp_path, labelled(list(range(1, 27)) * 5))
    assert prepared.shape.classes == 26
    assert prepared.facts.classes == [str(number) for number in range(1, 27)]


def test_no_feature_is_taken_for_the_label(tmp_path):
    with pytest.raises(UserError, match="no label column"):
        load(tmp_path, [row[:3] for row in ROWS], label=None)
    assert load(tmp_path, ROWS, label=None).facts.label == "label"


def test_a_table_without_header_names_columns_by_position(tmp_path):
    assert_same_rows(load(tmp_path, ROWS[1:], label="4"), load(tmp_path, ROWS))
    with pytest.raises(UserError, match="called 1 to 4"):
        load(tmp_path, ROWS[1:])


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (range(1000, 1060), "like IDs"),
        ([f"P{i}" for i in range(60)], "like IDs"),
        (["A"] * 60, "needs two classes"),
        ([0.5, 1.5] * 30, "Set `task`"),
        (list(range(100, 4300, 100)) * 5, "Set `task`"),
        ([0, 1] * 30 + ["oops"], "row 62, column “label”: “oops”"),
        ([*np.linspace(0, 1, 60).round(4), "oops"], "row 62, column “label”: “oops”"),
        ([0.1, 0.2, 0.3], "too few to split"),
    ],
)
def test_labels_that_are_refused(tmp_path, labels, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, labelled(labels))


def test_task_settles_what_is_ambiguous(tmp_path):
    rows = labelled([0.5, 1.5] * 30)
    assert load(tmp_path, rows, task="classification").facts.classes == ["0.5", "1.5"]
    prepared = load(tmp_path, rows, task="regression")
    assert (prepared.shape.classes, set(prepared.train.y)) == (0, {0.5, 1.5})


def test_a_class_of_one_row_and_missing_labels_are_dropped_and_said(tmp_path):
    prepared = load(tmp_path, labelled([0, 1] * 30 + [7, "", "NA"]))
    assert prepared.facts.classes == ["0", "1"]
    assert (prepared.facts.rows, sum(len(part.y) for part in parts(prepared))) == (63, 60)
    assert "want of a label: 2 rows (data rows 62, 63 of data.csv)" in notes(prepared)
    assert "(“7”): 1 row (data row 61 of data.csv)" in notes(prepared)


def test_preprocessing_is_fitted_on_training_rows(tmp_path):
    prepared = load(tmp_path, ROWS)
    train = prepared.folds.members(0, "train")
    cells = np.array(ROWS[1:])[train]
    expected = StandardScaler().fit_transform(cells[:, :2].astype(float))
    np.testing.assert_allclose(prepared.train.x[:, :2], expected, atol=1e-12)
    np.testing.assert_array_equal(prepared.train.x[:, 2:], cells[:, 2:3] == ["pale blue", "red"])
    assert (prepared.facts.columns, prepared.shape.numeric) == (3, 2)
    write_json(tmp_path / "facts.json", asdict(prepared.facts))
    assert Facts.load(tmp_path / "facts.json") == prepared.facts
    assert json.loads(json.dumps(prepared.encoder, allow_nan=False)) == prepared.encoder


def test_an_empty_category_is_named_in_words(tmp_path):
    prepared = load(
        tmp_path, with_column(ROWS, "shop", ["", "north", "south", "north", "south"] * 12)
    )
    assert "3 inputs: an empty cell, “north”, “south”." in notes(prepared)


def test_empty_cells_get_the_training_mean(tmp_path):
    cells = ["", "n/a", "?", *np.linspace(1, 2, 57).round(4)]
    prepared = load(tmp_path, with_column(ROWS, "gaps", cells))
    assert sum(np.sum(part.x[:, 0] == 0) for part in parts(prepared)) == 3
    assert "training mean: 3 empty cells of data.csv, in “gaps”" in notes(prepared)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("same", [0.1] * 60, "empty or constant in the training rows"),
        ("blank", [""] * 60, "empty or constant in the training rows"),
        ("site", ["north"] * 60, "empty or constant in the training rows"),
        ("SampleId", range(9000, 0, -150), "IDs or row numbers"),
        ("sample", range(1, 61), "IDs or row numbers"),
        ("remark", [f"plant {i}" for i in range(60)], "such as names or dates"),
    ],
)
def test_useless_columns_are_left_out_and_said(tmp_path, name, cells, reason):
    prepared = load(tmp_path, with_column(ROWS, name, cells))
    assert_same_rows(prepared, load(tmp_path, ROWS))
    assert f"{reason}: “{name}”" in notes(prepared)


def test_a_counting_column_is_data_for_a_curve(tmp_path):
    rows = [["x", "label"], *([i, round(i**0.5, 4)] for i in range(30))]
    assert load(tmp_path, rows).shape.inputs == 1


def test_ignore_and_categorical(tmp_path):
    rows = with_column(ROWS, "children", ["0", "1", "2", "3+"] * 15)
    with pytest.raises(UserError, match=r"row 5, column “children”.*`categorical`"):
        load(tmp_path, rows)
    assert load(tmp_path, rows, categorical=("Children",)).shape.inputs == 8
    assert_same_rows(load(tmp_path, rows, ignore=("children",)), load(tmp_path, ROWS))
    with pytest.raises(UserError, match="no column “kids”, which `ignore` names"):
        load(tmp_path, rows, ignore=("kids",))


def test_duplicates_across_splits_are_counted(tmp_path):
    assert "Duplicates" not in notes(load(tmp_path, ROWS))
    file = write(tmp_path, ROWS[:1] + ROWS[1:4] * 10)
    assert "30 rows in all had the same inputs" in notes(own_rows(Source(str(file))))  # five folds


def test_a_given_test_file_is_matched_by_name_and_affects_nothing_else(tmp_path):
    held_out = [row[::-1] for row in ROWS[:1] + flowers(70)[61:]]
    path = write(tmp_path, text_of(held_out, ";"), "test.csv")
    prepared = load(tmp_path, ROWS, test_dataset=str(path))
    assert [len(part.y) for part in parts(prepared)] == [48, 12, 10]
    assert prepared.test.y.tolist() == [0, 1, 2] * 3 + [0]
    assert list(prepared.facts.hashes) == ["data.csv", "test.csv"]

    write(tmp_path, text_of(held_out).replace("A,", "B,").replace("C,", "new,"), "test.csv")
    other = load(tmp_path, ROWS, test_dataset=str(path))
    assert other.encoder == prepared.encoder
    np.testing.assert_array_equal(other.train.x, prepared.train.x)
    np.testing.assert_array_equal(other.validation.y, prepared.validation.y)
    assert "“new”" in notes(other)


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize(
    ("name", "inputs", "classes"),
    [("digits", 61, 10), ("wine", 13, 3), ("breast_cancer", 30, 2), ("diabetes", 10, 0)],
)
def test_scikit_learn_sets_need_only_the_label(tmp_path, name, inputs, classes, index):
    frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
    prepared = load(tmp_path, frame.to_csv(index=index), label="target")
    assert (prepared.shape.inputs, prepared.shape.classes) == (inputs, classes)
    assert prepared.train.x.dtype == np.float64
    assert sum(part.y.sum() for part in parts(prepared)) == frame["target"].sum()


def test_classes_keeps_only_their_rows_under_their_own_numbers(tmp_path):
    prepared = load(tmp_path, flowers(), classes=("a", "C"))
    assert (len(prepared.facts.classes), sum(prepared.shape.sizes)) == (2, 40)
    assert list(prepared.arrays["place"][:4]) == [1, 3, 4, 6]
    for classes, words in (("A", "D"), "has “D”, but there are “A”, “B”, “C”"), (("A",), "two or"):
        with pytest.raises(UserError, match=words):
            load(tmp_path, flowers(), classes=classes)
