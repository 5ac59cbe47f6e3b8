"""A table is split on what its rows show, and a name is only a sign of intent."""

import numpy as np
import pandas as pd
import pytest

from overfitlab.core.errors import UserError
from overfitlab.data.folds import Folds
from tables import patients

ROWS = 300


@pytest.fixture
def random():
    return np.random.default_rng(7)


def line_error(prepared, view=""):
    """The RMSE of least squares, over all folds."""
    folds, residuals = Folds(prepared.arrays, view), []
    for fold in range(len(folds)):
        train, test = (folds.rows(fold, split) for split in ("train", "test"))
        theta = np.linalg.lstsq(train.x, train.y - train.y.mean())[0]
        residuals += list(test.y - train.y.mean() - test.x @ theta)
    return np.sqrt(np.mean(np.square(residuals)))


def with_effect(random, name, values, effect):
    a, e = random.normal(size=(2, ROWS))
    return pd.DataFrame({name: values, "a": a, "label": effect + a + 0.3 * e}).round(3)


@pytest.mark.parametrize("name", ["reaction_time", "travel_time", "year", "phone_calls", "time"])
def test_an_amount_is_an_input_whatever_it_is_called(read, random, name):
    values = random.normal(500, 80, ROWS).round(0 if name in ("year", "phone_calls") else 1)
    prepared = read(with_effect(random, name, values, values / 80))
    assert prepared.facts.split_by == "rows" and line_error(prepared) < 0.35


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("district", [f"D{n:02}" for n in range(15)]),
        ("zip", [f"AB{n} 2CD" for n in range(15)]),
        ("phone_brand", list("ABCDE")),
        ("email_frequency", ["never", "yearly", "monthly", "weekly", "daily"]),
        ("animal", ["cat", "dog", "cow", "hen", "pig"]),
        ("subject", ["Math", "Physics", "Art", "Music", "Latin"]),
    ],
)
def test_a_category_with_a_real_effect_is_an_input(read, random, name, values):
    codes = random.integers(len(values), size=ROWS)
    effects = random.normal(size=len(values))[codes]
    prepared = read(with_effect(random, name, np.array(values)[codes], effects))
    assert prepared.facts.split_by == "rows" and line_error(prepared) < 0.35


def subjects(random, sizes, noise=0.3):
    who = np.repeat(range(len(sizes)), sizes)
    values = random.normal(size=(len(sizes), 5))[who] + random.normal(0, noise, (len(who), 5))
    return pd.DataFrame(values.round(3), columns=[*"abcd", "label"]), who


@pytest.mark.parametrize(
    ("name", "sizes", "spelling"),
    [
        ("rat_id", [20] * 10, "{}"),
        ("tag", [20] * 10, "{}"),
        ("box", [15] * 12, "K{}"),
        ("tag", [2, 3, 5, 9, 20] * 8, "{}"),
    ],
)
def test_groups_are_found_with_a_second_view_for_new_rows(read, random, name, sizes, spelling):
    table, who = subjects(random, sizes)
    table[name] = [spelling.format(1 + one) for one in who]
    prepared = read(table)
    assert (prepared.facts.split_by, prepared.shape.views) == (f"group: {name}", ("new-rows",))
    assert line_error(prepared, "new-rows") < 0.5 < 0.8 < line_error(prepared)
    assert f"when it was taken: “{name}”" in str(prepared.facts.notes)
    kept = read(table, keep=(name,))
    assert (kept.facts.split_by, kept.encoder["dropped"]) == ("rows", [])
    assert line_error(kept) == pytest.approx(line_error(prepared, "new-rows"), rel=0.1)


def test_a_name_shows_intent_where_the_rows_are_too_few_to_show_anything(read, random):
    table = pd.DataFrame(random.normal(size=(12, 3)), columns=["a", "b", "label"])
    prepared = read(table.assign(patient_id=np.arange(12) // 3))
    assert (prepared.facts.split_by, prepared.shape.views) == ("group: patient_id", ())


def walks(random):
    steps = random.normal(size=(ROWS, 4))
    return pd.DataFrame(steps.cumsum(axis=0).round(3), columns=[*"abc", "label"])


@pytest.mark.parametrize(
    ("form", "step"),
    [
        *((form, "D") for form in ("%-m/%-d/%y", "%y.%m.%d", "%y-%b-%d", "%B %d, %Y", "%d%b%Y")),
        *((form, "MS") for form in ("%b %Y", "%m/%Y")),
        ("%-m/%-d/%Y %-I:%M %p", "5h"),
    ],
)
def test_dates_in_any_form_split_a_series_as_iso_dates_do(read, random, form, step):
    table, dates = walks(random), pd.date_range("2001-01-01", periods=ROWS, freq=step)
    order = random.permutation(ROWS)
    prepared = read(table.assign(taken=dates.strftime(form)).iloc[order])
    assert prepared.facts.split_by == "time: taken"
    assert sorted(order[prepared.folds.members(0, "test")]) == list(range(240, ROWS))


def test_a_counter_or_the_file_alone_orders_a_series(read, random):
    table = walks(random)
    shuffled = table.assign(step=5 + 10 * np.arange(ROWS)).sample(frac=1, random_state=0)
    assert read(shuffled).facts.split_by == "time: step"
    prepared = read(table)
    assert (prepared.facts.split_by, prepared.shape.views) == ("order", ("new-rows",))
    assert sorted(prepared.folds.members(0, "test")) == list(range(240, ROWS))
    assert read(table, time="none").facts.split_by == "rows"


@pytest.mark.parametrize(("school_effect", "level"), [(0, "pupil"), (2, "school")])
def test_nested_groups_are_split_at_the_level_that_matters(read, random, school_effect, level):
    table, pupil = subjects(random, [4] * 120)
    table += school_effect * random.normal(size=(15, 5))[pupil // 8]
    table = table.assign(pupil=pupil, school=pupil // 8).sample(frac=1, random_state=0)
    assert read(table).facts.split_by == f"group: {level}"


def test_a_date_that_matters_beats_a_customer_that_does_not(read, random):
    table = walks(random).assign(customer=[f"C{n}" for n in random.integers(40, size=ROWS)])
    table["date"] = pd.date_range("2021-01-01", periods=ROWS)
    assert read(table).facts.split_by == "time: date"


def test_an_id_that_is_given_once_holds_for_the_rows_below_it(read, tmp_path):
    table, who = patients()
    table["patient"] = pd.Series(who).map("P{}".format)
    once = table.assign(patient=table["patient"].mask(table["patient"].duplicated()))
    table.set_index(["patient", "x0"]).to_excel(tmp_path / "merged.xlsx")
    expected = read(table).arrays["cluster"]
    for data, group in (once, "auto"), (once, "patient"), (tmp_path / "merged.xlsx", "auto"):
        assert list(read(data, group=group).arrays["cluster"]) == list(expected)


def test_rows_without_their_id_are_left_out_or_refused(read):
    table, who = patients()
    ids = pd.Series([str(2**60 + int(one)) for one in who])
    prepared = read(table.assign(subject_id=ids.mask(ids.index == 5)))
    assert (prepared.facts.groups, len(prepared.folds.tested())) == (30, 119)
    assert "1 row with no “subject_id”" in str(prepared.facts.notes)
    with pytest.raises(UserError, match=r"row 3, column “subject_id”.*nor do 39 other cells"):
        read(table.assign(subject_id=ids.mask(ids.index % 3 == 1)))


def test_ages_in_the_first_column_are_no_row_numbers(read, random):
    age = np.arange(18, 98)
    label = np.where(age + random.normal(0, 15, 80) > 55, "old", "young")
    table = pd.DataFrame({"age": age, "b": random.normal(size=80), "label": label})
    assert read(table).encoder["dropped"] == []


def test_a_date_in_three_columns_orders_a_series(read, random):
    days = pd.date_range("2020-09-01", periods=ROWS, freq="2D")
    table = walks(random).assign(yr=days.year, mo=days.month, dy=days.day)
    order = random.permutation(ROWS)
    prepared = read(table.iloc[order])
    assert prepared.facts.split_by == "time: yr"
    assert sorted(order[prepared.folds.members(0, "test")]) == list(range(240, ROWS))
