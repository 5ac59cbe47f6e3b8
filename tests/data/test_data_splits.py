"""Folds, groups, times, and columns that give the label away."""

import numpy as np
import pandas as pd
import pytest

from overfitlab.core.errors import UserError
from overfitlab.core.schema import SPLITS
from overfitlab.data.folds import Folds
from tables import independent, patients, series


def members(prepared):
    folds = prepared.folds
    return [[folds.members(fold, split) for split in SPLITS] for fold in range(len(folds))]


def assert_apart(prepared, who):
    for parts in members(prepared):
        assert sum(len(set(who[rows])) for rows in parts) == len(set(who))


def test_every_row_is_tested_once_and_each_fold_has_its_own_preprocessing(read):
    prepared = read(table := independent(203))
    assert sorted(np.concatenate([test for *_, test in members(prepared)])) == list(range(203))
    for fold, (train, validation, test) in enumerate(members(prepared)):
        assert sorted([*train, *validation, *test]) == list(range(203))
        assert abs(len(test) - 40.6) < 1 and abs(len(validation) - 40.6) < 1
        expected = table.iloc[train, :4].mean()
        np.testing.assert_allclose(prepared.folds.get(f"{fold}/mean"), expected)
    assert [read(table, folds=count).shape.folds for count in (1, 3, 10)] == [1, 3, 10]


NAMES = {
    "patient_id": lambda who: 1000 + who,
    "Speaker Number": lambda who: [f"Mx {chr(65 + i % 26)}{'ab'[i // 26]}" for i in who],
    "contact": lambda who: [f"p{i}@example.org" for i in who],
    "recording": lambda who: [f"rec_R01_S{w:02}_{i % 4 + 1}" for i, w in enumerate(who)],
    "Tier_Nr": lambda who: who + 1,
    "code": lambda who: [f"K{i:03}" for i in who],
    "Teilnehmer": lambda who: [f"{chr(65 + i % 26)}{'ab'[i // 26]}berg" for i in who],
}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("folds", [None, 1])
def test_subjects_are_found_kept_together_and_not_stored(read, name, folds):
    table, who = patients()
    order = np.random.default_rng(0).permutation(len(who))
    prepared = read(table.assign(**{name: NAMES[name](who)}).iloc[order], folds=folds)
    assert (prepared.facts.split_by, prepared.shape.inputs) == (f"group: {name}", 6)
    assert_apart(prepared, who[order])
    assert len(set(who[order][members(prepared)[0][0][:20]])) == 5  # a subset has whole patients
    assert f"“{NAMES[name](who)[-1]}”" not in str(
        [prepared.encoder["categories"], prepared.facts.notes]
    )


def test_the_keys_overrule_what_is_found(read):
    table, who = patients()
    table = table.assign(name=NAMES["Teilnehmer"](who), ward=who // 5)
    assert read(table, group="none").facts.split_by == "rows"
    assert "name" in read(table, group="none").encoder["dropped"]
    assert_apart(read(table, group="Ward"), who // 5)
    assert "name" in read(table, keep=("name",)).encoder["categories"]
    with pytest.raises(UserError, match="no column “clinic”, which `group` names"):
        read(table, group="clinic")
    with pytest.raises(UserError, match="needs 3 values, and there are 2"):
        read(table.assign(ward=who % 2), group="ward")


@pytest.mark.parametrize("form", ["%Y-%m-%d %H:%M", "%d/%m/%Y %H:%M", "%m/%d/%Y %H:%M"])
def test_a_series_is_split_into_stretches_and_fold_0_tests_its_end(read, form):
    table, dates = series()
    order = np.random.default_rng(0).permutation(len(table))
    prepared = read(table.assign(taken=dates.strftime(form)).iloc[order])
    assert (prepared.facts.split_by, prepared.shape.inputs) == ("time: taken", 3)
    for *_, test in members(prepared):
        assert np.ptp(order[test]) == len(test) - 1 == 119
    assert [order[rows].min() for rows in members(prepared)[0]] == [0, 360, 480]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("is_sorted", [False, True])
def test_independent_rows_set_nothing_off(read, seed, is_sorted):
    table, random = independent(seed=seed), np.random.default_rng([seed, 1])
    table = table.sort_values("label") if is_sorted else table
    table = table.assign(
        date=pd.date_range("2020-01-01", periods=200).astype(str),
        sample=[f"{label}_{i}" for i, label in enumerate(table["label"])],
        tube=[f"T{i // 8}-{i}" for i in range(200)],
        town=random.choice([f"{letter}ville" for letter in "ABCDEFGHIJKLMNOP"], 200),
        age=random.permutation(np.arange(200) // 8),
        student=random.choice(["yes", "no"], 200),
    )
    prepared = read(table)
    assert (prepared.facts.split_by, prepared.facts.leaks) == ("rows", [])
    assert list(prepared.encoder["categories"]) == ["town", "student"]
    assert "ville" not in str([prepared.encoder, prepared.facts.notes])


@pytest.mark.parametrize("name", ["year", "Quartal"])
def test_years_and_quarters_are_times(read, name):
    table, rows = series()[0], np.arange(600)
    times = {"year": 1900 + rows // 6, "Quartal": [f"{1850 + i // 4}Q{i % 4 + 1}" for i in rows]}
    assert read(table.assign(**{name: times[name]})).facts.split_by == f"time: {name}"


def test_a_measure_that_other_columns_follow_is_no_group(read):
    table, age = independent(400), np.arange(400) // 10
    table = table.assign(age=age, **{f"x{i}": table[f"x{i}"] + age / 3 for i in range(4)})
    assert read(table).facts.split_by == "rows"


def test_copied_rows_stay_together(read):
    prepared = read(pd.concat([independent(80)] * 2))
    assert prepared.facts.split_by == "copies"
    assert_apart(prepared, np.arange(160) % 80)


def test_groups_hold_beside_a_test_file(read):
    table, who = patients()
    table = table.assign(patient=who)
    prepared = read(table[who < 23], test_dataset=table[who >= 23])
    assert (prepared.shape.folds, prepared.shape.test_rows) == (1, 28)
    assert_apart(prepared, who)
    overlapping = read(table[who < 25], test_dataset=table[who >= 23])
    assert overlapping.shape == prepared.shape
    assert "8 rows of the training data share" in str(overlapping.facts.notes)
    with pytest.raises(UserError, match="set `group: none`"):
        read(table[::2], test_dataset=table[1::2])
    with pytest.raises(UserError, match="`folds` rotates the split, but held-out rows are given"):
        read(table[who < 23], test_dataset=table[who >= 23], folds=5)


def test_a_column_that_restates_the_label_is_left_out_unless_kept(read):
    table = independent()
    table = table.assign(healthy=table["label"] == "well")
    prepared, kept = read(table), read(table, keep=("healthy",))
    assert (prepared.facts.leaks, prepared.shape.inputs) == ([["healthy"]], 4)
    assert Folds(prepared.arrays, "with-leaks").rows(0, "test").x.shape[1] == 6
    assert (kept.facts.kept_leaks, kept.shape.inputs) == ([["healthy"]], 6)
    assert Folds(kept.arrays, "without-leaks").rows(0, "test").x.shape[1] == 4
    amounts = table.assign(label=np.exp(table["x0"]), cents=100 * np.exp(table["x0"]))
    assert read(amounts).facts.leaks == [["x0"], ["cents"]]
    held_out = read(table[:150], test_dataset=table[150:].drop(columns="healthy"))
    assert (held_out.shape.views, held_out.shape.inputs) == ((), 4)


def test_a_column_or_its_gaps_that_almost_give_the_label_are_leaks(read):
    table, noise = independent(), np.random.default_rng(1).normal(size=200)
    is_ill = (table["label"] == "ill") ^ (np.arange(200) < 2)
    assert read(table.assign(dose=8 * is_ill + noise)).facts.leaks == [["dose"]]
    is_often_ill = (table["label"] == "ill") ^ (np.arange(200) < 4)
    assert read(table.assign(dose=8 * is_often_ill + noise)).facts.kept_leaks == [["dose"]]
    assert read(table.assign(died=np.where(is_ill, noise, np.nan))).facts.leaks == [["died"]]


def test_up_to_three_columns_leak_together_as_a_lookup_or_a_sum(read):
    table, random = independent(300), np.random.default_rng(5)
    flags = pd.DataFrame(random.integers(2, size=(300, 6))).add_prefix("f")
    classes = table.join(flags).assign(
        label=(4 * flags.f1 + 2 * flags.f3 + flags.f4).map("c{}".format)
    )
    assert read(classes).facts.leaks == [["f1", "f3", "f4"]]
    total = table["x0"] + table["x1"] - 2 * table["x3"]
    assert read(table.assign(label=total.round(2))).facts.leaks == [["x0", "x1", "x3"]]
    assert read(table.assign(label=total + random.normal(0, 0.3, 300))).facts.leaks == []
    sizes = np.exp(table.drop(columns="label") / 5)
    assert read(sizes.assign(label=sizes.x0 / sizes.x2**2)).facts.leaks == [["x0", "x2"]]
    assert read(table.drop(columns="x2").assign(label=total)).facts.leaks == []  # all that there is


def test_a_leak_does_not_hide_the_groups(read):
    table, who = patients()
    prepared = read(table.assign(code=who, dose=9 * (table["label"] == "ill") + table["x0"] / 9))
    assert (prepared.facts.split_by, prepared.facts.leaks) == ("group: code", [["dose"]])


def test_a_rare_class_sets_the_metric(read):
    table = independent()
    rare = table.assign(label=["ill"] * 10 + ["well"] * 190)
    assert [read(t).shape.metric for t in (table, rare)] == ["accuracy", "balanced-accuracy"]
    assert read(rare, metric="accuracy").shape.metric == "accuracy"
    with pytest.raises(UserError, match="`metric` has rmse, but this target takes accuracy or"):
        read(table, metric="rmse")


@pytest.mark.parametrize("cell", [9999, -999])
def test_an_outlier_or_a_long_tail_does_not_squeeze_a_column(read, cell):
    table = independent(300)
    table.loc[17, "x0"], table["x1"] = cell, np.exp(3 * table["x1"])
    prepared = read(table)
    assert f"{cell} in data row 18, column “x0”" in str(prepared.facts.notes)
    for fold in range(5):
        quartiles = np.quantile(prepared.folds.rows(fold, "train").x[:, :2], [0.25, 0.75], axis=0)
        assert np.all(np.ptp(quartiles, axis=0) > 0.5)


def test_a_subject_is_one_however_its_name_is_typed(read):
    table, who = patients()
    names = [f"{'Pp'[i % 2]}{w}{'.' * (i % 3 == 0)}" for i, w in enumerate(who)]
    assert read(table.assign(patient=names)).facts.groups == 30
