"""Seeded generators of realistic tables, some with independent rows and some with dependent."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter


def _size(rng):
    return round(100 * 15 ** rng.random())  # 100 to 1,500, with small tables the most common


def _codes(rng, groups, prefix):
    """Give the groups arbitrary codes, either text or whole numbers."""
    codes = rng.permutation((groups.max() + 1) * rng.choice([1, 20]))[groups] + 1
    return [f"{prefix}{code:03d}" for code in codes] if rng.random() < 0.5 else codes


def _drift(rng, n, width):
    """Draw columns of unit variance in which each row remembers the one before."""
    memory = 1 - 10 ** rng.uniform(-2.3, -0.5)  # lag-one correlation, from 0.68 to 0.995
    shocks = rng.normal(size=(n, width))
    shocks[1:] *= np.sqrt(1 - memory**2)
    return lfilter([1], [1, -memory], shocks, axis=0)


def _table(rng, columns, score):
    """Add noise columns, and a label that follows the score, as a float or as classes."""
    n = len(score)
    noise = {f"v{j}": rng.normal(size=n).round(3) for j in range(rng.integers(25 - len(columns)))}
    label = (score - score.mean()) / score.std() + rng.normal(0, rng.uniform(0.2, 1), n)
    if rng.random() < 0.6:
        shares = rng.choice([1, 0.5, 0.25]) ** np.arange(rng.integers(2, 6))
        shares = np.maximum(shares / shares.sum(), 0.05)  # keeps a few rows in the rarest class
        cuts = np.quantile(label, shares.cumsum()[:-1] / shares.sum())
        label = rng.permutation(["amber", "blue", "green", "red", "tan"])[cuts.searchsorted(label)]
    return pd.DataFrame(columns | noise | {"label": label})


def _dependent(rng, markers, shared, blocks):
    """Turn what rows share into measurements (all but its last column) and a hidden effect."""
    share = rng.uniform(0.15, 0.9)  # the part of the variance that is shared: weak to strong
    mixed = np.sqrt(share) * shared + np.sqrt(1 - share) * rng.normal(size=shared.shape)
    seen, hidden = mixed[:, :-1], mixed[:, -1]
    weights = rng.normal(size=seen.shape[1])
    score = hidden + rng.uniform(0, 1) * seen @ weights / np.linalg.norm(weights)
    measured = {f"m{j}": (50 + 10 * x).round(rng.integers(3)) for j, x in enumerate(seen.T)}
    table = _table(rng, markers | measured, score)
    if markers and rng.random() < 0.5:
        order = rng.permutation(len(table))
        table, blocks = table.iloc[order].reset_index(drop=True), blocks[order]
    table.attrs["marker"] = list(markers)
    return table, blocks


def _groups(rng, n, count):
    """Put n rows into groups of uneven size, each of at least two rows."""
    sizes = 2 + rng.multinomial(n - 2 * count, rng.dirichlet(np.full(count, 4)))
    return np.repeat(np.arange(count), sizes)


def clinic(rng):
    """One visit per person, with correlated whole-number vital signs and an unrelated date."""
    n = _size(rng)
    age = rng.normal(55, 15, n).clip(18, 95).astype(int)
    systolic = (95 + rng.uniform(0.2, 0.8) * age + rng.normal(0, 12, n)).astype(int)
    diastolic = (0.6 * systolic + rng.normal(0, 6, n)).astype(int)
    columns = {"age": age, "systolic": systolic, "diastolic": diastolic}
    columns["seen"] = pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(700, size=n), "D")
    table = _table(rng, columns, rng.uniform(0, 2) * age + systolic)
    return table.sort_values("seen", ignore_index=True) if rng.random() < 0.5 else table


def survey(rng):
    """One form per person, with correlated ordinal answers and a running number."""
    trait = rng.normal(size=(n := _size(rng)))
    top, loadings = rng.choice([5, 7, 10]), rng.uniform(0.3, 1.5, rng.integers(3, 16))
    answers = (top + 1) / 2 + top / 6 * rng.normal(np.outer(loadings, trait))
    columns = {f"q{j}": x.round().clip(1, top).astype(int) for j, x in enumerate(answers)}
    return _table(rng, {"form": np.arange(1, n + 1)} | columns, trait)


def used_cars(rng):
    """One advert per car, with makes that really affect the outcome, often sorted by a column."""
    n, makes = _size(rng), rng.integers(4, 16)
    make = rng.choice(makes, n, p=rng.dirichlet(np.full(makes, 3)))
    prestige, years = rng.normal(size=makes)[make], rng.poisson(rng.uniform(4, 10), n)
    columns = {"make": _codes(rng, make, "M"), "year": 2024 - years}
    columns["km"] = ((years + 1) * rng.gamma(6, 2000, n)).astype(int)
    columns["power"] = (110 * np.exp(0.2 * prestige + rng.normal(0, 0.2, n))).astype(int)
    table = _table(rng, columns, rng.uniform(0.3, 1.5) * prestige - 0.3 * years)
    by = rng.choice(["make", "year", "km", "unsorted"])
    return table.sort_values(by, kind="stable", ignore_index=True) if by in columns else table


def specimens(rng):
    """One row per specimen, with correlated body measurements, sorted by the label."""
    size = rng.normal(size=(n := _size(rng)))
    parts = np.exp(0.2 * size + rng.normal(0, rng.uniform(0.03, 0.3), (rng.integers(2, 10), n)))
    columns = {f"length{j}": (rng.uniform(2, 30) * x).round(1) for j, x in enumerate(parts)}
    columns["rings"] = rng.poisson(10 * np.exp(0.3 * size))
    return _table(rng, columns, size).sort_values("label", kind="stable", ignore_index=True)


def customers(rng):
    """One row per customer, with skewed counts, a few fixed prices and missing values."""
    n, plans = _size(rng), rng.integers(3, 7)
    plan, months = rng.integers(plans, size=n), rng.integers(1, 73, n)
    use, fee = rng.gamma(2, 1, n), np.sort(rng.uniform(10, 90, plans)).round(2)[plan]
    columns = {"plan": _codes(rng, plan, "P"), "fee": fee, "months": months, "paid": fee * months}
    columns["orders"], columns["calls"] = rng.poisson(use * months / 6), rng.poisson(use)
    columns["rating"] = np.where(rng.random(n) < 0.2, np.nan, rng.integers(1, 6, n))
    return _table(rng, columns, use + rng.normal(size=plans)[plan] - rng.random() * months / 12)


def repeated_measures(rng):
    """Each person is measured several times and has a constant age."""
    n = _size(rng)
    person = _groups(rng, n, count := max(10, n // rng.integers(3, 21)))
    shared = rng.normal(size=(count, rng.integers(3, 13)))[person]
    table, blocks = _dependent(rng, {"ref": _codes(rng, person, "R")}, shared, person % 5)
    # The first measurement becomes the age, which is the same in all of a person's rows.
    table["m0"] = table.groupby("ref")["m0"].transform("first").astype(int)
    return table.rename(columns={"m0": "age"}), blocks


def nested_groups(rng):
    """Pupils sit in classes, which sit in schools, and both levels have their own effects."""
    n, width, outer_share = _size(rng), rng.integers(3, 11), rng.uniform(0.2, 0.8)
    room = _groups(rng, n, rooms := max(15, n // rng.integers(6, 26)))
    school = _groups(rng, rooms, schools := max(5, rooms // rng.integers(3, 7)))[room]
    shared = np.sqrt(outer_share) * rng.normal(size=(schools, width))[school]
    shared += np.sqrt(1 - outer_share) * rng.normal(size=(rooms, width))[room]
    markers = {"area": _codes(rng, school, "A"), "cell": _codes(rng, room, "C")}
    return _dependent(rng, markers, shared, school % 5)


def batches(rng):
    """Samples come in a few large batches, each shifting the outcome and most readings."""
    batch = _groups(rng, _size(rng), count := rng.integers(6, 26))
    shared = rng.normal(size=(count, rng.integers(3, 17)))[batch]
    steady = rng.integers(shared.shape[1] // 2)  # how many readings have no batch effect
    shared[:, :steady] = rng.normal(size=(len(batch), steady))
    return _dependent(rng, {"tag": _codes(rng, batch, "T")}, shared, batch % 5)


def dated_series(rng):
    """Readings drift and follow a cycle, on dates that sometimes have gaps."""
    n, width = _size(rng), rng.integers(3, 11)
    days = rng.integers(1, rng.choice([2, 5]), n).cumsum()
    stamps = pd.Timestamp("2012-01-01") + pd.to_timedelta(days + rng.integers(1000), "D")
    cycle = np.sin(2 * np.pi * (days[:, None] / rng.choice([7, 365]) + rng.random(width)))
    shared = 0.9 * _drift(rng, n, width) + rng.uniform(0, 0.8) * cycle
    markers = {"entry": stamps.strftime("%Y-%m-%d") if rng.random() < 0.5 else stamps}
    return _dependent(rng, markers, shared, np.arange(n) * 5 // n)


def ordered_series(rng):
    """A machine's readings drift, with only a counter or the file's order to show the sequence."""
    n = _size(rng)
    markers = {"k": np.arange(n) + rng.integers(5000)} if rng.random() < 0.5 else {}
    return _dependent(rng, markers, _drift(rng, n, rng.integers(3, 13)), np.arange(n) * 5 // n)


INDEPENDENT = [clinic, survey, used_cars, specimens, customers]
DEPENDENT = [repeated_measures, nested_groups, batches, dated_series, ordered_series]
