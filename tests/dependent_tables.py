"""Seeded generators of realistic tables whose rows are either independent or dependent."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter


def _finish(rng, columns, score, noise):
    """Add unrelated columns and a label, which is a noisy score or that score cut into classes."""
    table, n = pd.DataFrame(columns), len(score)
    for j in range(rng.integers(0, rng.choice([3, 19 - table.shape[1]]))):
        kinds = [rng.normal(50, 9, n), rng.poisson(rng.uniform(1, 30), n), rng.lognormal(size=n)]
        table[f"v{j + 1}"] = kinds[rng.integers(3)].round(2)
    score = (score - score.mean()) / score.std() + rng.normal(0, noise, n)
    shares = rng.dirichlet(np.full(rng.integers(2, 6), rng.choice([2, 40]))) + 0.05
    cuts = np.quantile(score, np.cumsum(shares / shares.sum())[:-1])
    classes = np.array(["low", "fair", "good", "high", "top"])[np.digitize(score, cuts)]
    return table.assign(label=classes if rng.random() < 0.5 else (60 + 12 * score).round(2))


def _codes(rng, count):
    """Make distinct codes, as text or whole numbers, either consecutive or scattered."""
    codes = 1 + (np.arange(count) if rng.random() < 0.5 else rng.choice(9000, count, replace=False))
    return codes if rng.random() < 0.5 else np.array([f"K{code:04d}" for code in codes])


def _groups(rng, count, n):
    """Assign n rows to groups of uneven size, leaving no group empty."""
    sizes = 1 + rng.multinomial(n - count, rng.dirichlet(np.full(count, rng.uniform(3, 30))))
    return np.repeat(np.arange(count), sizes)


def _drift(rng, n, memory):
    """Draw a series of unit variance in which each value carries over part of the one before."""
    return lfilter([np.sqrt(1 - memory**2)], [1, -memory], rng.normal(size=n + 500))[500:]


def _dependent(rng, table, blocks, marker):
    """Record the marker columns and, if there are any, sometimes shuffle the rows."""
    order = rng.permutation(len(table)) if marker and rng.random() < 0.5 else np.arange(len(table))
    table = table.iloc[order].reset_index(drop=True)
    table.attrs["marker"] = marker
    return table, blocks[order]


def health_survey(rng):
    """Adults are surveyed once each, with correlated whole numbers and ordinal answers."""
    n = rng.integers(100, 801)
    age, habit = rng.integers(18, 86, n), rng.integers(1, 6, n)
    pressure = rng.normal(100 + 0.5 * age, rng.uniform(4, 14)).astype(int)
    columns = {"age": age, "systolic": pressure, "exercise": habit, "visits": rng.poisson(age / 15)}
    columns["years_worked"] = np.maximum(0, np.minimum(age, 65) - rng.integers(17, 26, n))
    return _finish(rng, columns, age + pressure - rng.uniform(2, 12) * habit, rng.uniform(0.2, 1))


def used_cars(rng):
    """Cars have a make with a real effect on both engine and price, and are sometimes sorted."""
    n, count = rng.integers(100, 801), rng.integers(5, 26)
    make, tier = rng.permutation(_groups(rng, count, n)), rng.normal(size=count)
    age = rng.integers(1, 19, n)
    columns = {"make": _codes(rng, count)[make], "year": 2025 - age}
    columns["mileage"] = (age * rng.gamma(8, 1400, n)).astype(int)
    columns["litres"] = rng.lognormal(0.6 + 0.12 * tier[make], 0.25).round(1)
    table = _finish(rng, columns, rng.uniform(1, 6) * tier[make] - age, rng.uniform(0.15, 0.7))
    return table.sort_values("make", ignore_index=True) if rng.random() < 0.4 else table


def loan_applications(rng):
    """Loans are listed by a filing date that is unrelated to anything else."""
    n = rng.integers(100, 801)
    days = pd.to_timedelta(np.sort(rng.integers(0, rng.integers(30, 1500), n)), unit="D")
    income, term = rng.lognormal(10.7, 0.5, n).round(-3), rng.choice([12, 24, 36, 60], n)
    amount = (income * rng.uniform(0.1, 0.8, n)).round(-2)
    columns = {"filed": (pd.Timestamp("2019-03-01") + days).astype(str), "income": income}
    columns |= {"application": 5001 + np.arange(n), "amount": amount, "term": term}
    return _finish(rng, columns, np.log(amount / income / term), rng.uniform(0.3, 1.2))


def seed_specimens(rng):
    """Seeds have strongly correlated measurements and are sorted by label, then numbered."""
    n = rng.integers(100, 801)
    size, spread = rng.normal(size=n), rng.uniform(0.03, 0.2)
    columns = {c: rng.lognormal(2 + size / 4, spread).round(1) for c in ["length", "width", "mass"]}
    table = _finish(rng, columns | {"ridges": rng.poisson(9, n)}, size, rng.uniform(0.1, 0.8))
    table = table.sort_values("label", kind="stable", ignore_index=True)
    return table.assign(no=np.arange(1, n + 1)) if rng.random() < 0.5 else table


def concrete_trials(rng):
    """Separate mixes use a few fixed settings and are sorted by one of the columns."""
    n = rng.integers(100, 801)
    cement, cure = 10 * rng.integers(22, 50, n), rng.choice([3, 7, 14, 28, 56, 90], n)
    water, stone = rng.integers(150, 215, n), rng.choice(["granite", "basalt", "gravel"], n)
    columns = {"cement": cement, "water": water, "curing": cure, "stone": stone}
    columns["sand"] = rng.normal(1350 - cement - water, 25).astype(int)
    score = cement / water * np.log1p(cure) + rng.uniform(0, 3) * (stone == "basalt")
    table = _finish(rng, columns, score, rng.uniform(0.1, 0.6))
    return table.sort_values(str(rng.choice(list(columns))), kind="stable", ignore_index=True)


def voice_recordings(rng):
    """Speakers are recorded several times, each with a distinctive voice and their own baseline."""
    n = rng.integers(100, 801)
    count = max(12, n // rng.integers(4, 21))
    who, traits = _groups(rng, count, n), rng.normal(size=(count, rng.integers(3, 8)))
    x = traits[who] + rng.normal(0, rng.uniform(0.15, 0.8), (n, traits.shape[1]))
    columns = {"ref": _codes(rng, count)[who]} | {f"f{j}": v.round(3) for j, v in enumerate(x.T)}
    score = x[:, 0] + rng.uniform(0.7, 2.5) * rng.normal(size=count)[who]
    return _dependent(rng, _finish(rng, columns, score, rng.uniform(0.1, 0.5)), who % 5, ["ref"])


def nested_herds(rng):
    """Cows live in pens within farms, and both levels shift their yield."""
    n, count = rng.integers(100, 801), rng.integers(8, 26)
    pen, feed = _groups(rng, 3 * count, n), rng.normal(size=n)
    farm = pen // 3
    columns = {"holding": _codes(rng, count)[farm], "bay": _codes(rng, 3 * count)[pen]}
    columns |= {"altitude": rng.integers(20, 900, count)[farm], "feed": (20 + 3 * feed).round(1)}
    columns["floor_area"] = rng.integers(40, 200, 3 * count)[pen]
    effect = rng.normal(size=count)[farm] + rng.normal(0, 0.5, 3 * count)[pen]
    table = _finish(rng, columns, feed + rng.uniform(0.3, 1.8) * effect, rng.uniform(0.1, 0.6))
    return _dependent(rng, table, farm % 5, ["holding", "bay"])


def assay_batches(rng):
    """Samples are processed in batches that shift the instrument's readings and the result."""
    n, count = rng.integers(100, 801), rng.integers(6, 26)
    batch, dose = _groups(rng, count, n), rng.normal(size=n)
    x = rng.normal(0, rng.uniform(1, 5), (rng.integers(2, 8), count))[:, batch]
    columns = {f"peak{j}": rng.normal(30 + v, 1).round(2) for j, v in enumerate(x)}
    columns |= {"dose": np.exp(dose / 2).round(2), "tag": _codes(rng, count)[batch]}
    score = dose + rng.uniform(0.2, 1.3) * rng.normal(size=count)[batch]
    return _dependent(rng, _finish(rng, columns, score, rng.uniform(0.1, 0.5)), batch % 5, ["tag"])


def river_readings(rng):
    """Dated river readings drift slowly, as does an unmeasured cause of the water's quality."""
    n, memory = rng.integers(100, 801), 1 - 10 ** rng.uniform(-2.3, -1.1)
    stamps = pd.date_range("2009-01-05", periods=n, freq=str(rng.choice(["D", "B", "W"])))
    names = ["flow", "warmth", "oxygen", "nitrate", "silt"][: rng.integers(3, 6)]
    columns = {c: (12 + 2 * _drift(rng, n, memory)).round(2) for c in names}
    score = columns["flow"] / 2 + rng.uniform(0.2, 1.6) * _drift(rng, n, memory)
    table = _finish(rng, {"taken": stamps.astype(str)} | columns, score, rng.uniform(0.15, 0.8))
    return _dependent(rng, table, np.arange(n) * 5 // n, ["taken"])


def furnace_log(rng):
    """A furnace wanders and wears, with only the row order or a counter to show the sequence."""
    n, memory = rng.integers(100, 801), 1 - 10 ** rng.uniform(-2.3, -1.1)
    marker, load = ["k"] if rng.random() < 0.5 else [], rng.normal(size=n)
    columns = {c: rng.integers(1, 5000) + np.cumsum(rng.integers(1, 3, n)) for c in marker}
    for j in range(rng.integers(2, 7)):
        columns[f"probe{j}"] = rng.normal(700 + 20 * _drift(rng, n, memory), 2).round(1)
    wear = _drift(rng, n, memory) + np.linspace(0, rng.uniform(0, 2), n)
    columns["load"] = (80 + 6 * load).astype(int)
    table = _finish(rng, columns, load + rng.uniform(0.6, 3) * wear, rng.uniform(0.1, 0.5))
    return _dependent(rng, table, np.arange(n) * 5 // n, marker)


INDEPENDENT = [health_survey, used_cars, loan_applications, seed_specimens, concrete_trials]
DEPENDENT = [voice_recordings, nested_herds, assay_batches, river_readings, furnace_log]
