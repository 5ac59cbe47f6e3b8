"""Fit the polynomials: to synthetic data, or to a user's columns."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.files import read_json, write_json
from overfitlab.core.rows import Rows
from overfitlab.core.tables import write_csv
from overfitlab.core.versions import versions_of
from overfitlab.models.polynomial import count_terms
from overfitlab.studies import synthetic
from overfitlab.studies.headers import COLUMNS
from overfitlab.studies.regression import HIGHEST_DEGREE, Fit, Problem
from overfitlab.studies.selection import curve_sizes

MOST_CELLS = 50_000_000  # rows × terms
SHUFFLES = 5  # of the training rows, for the learning curves of a small table
Outcome = tuple[list[Fit], dict[str, tuple[Array, Array]]]  # the fits, and points to plot


def regress(
    fits: Path,
    points: Path,
    effort: Path,
    seed: int,
    penalties: list[float],
    rows: int,
    repeats: int,
    max_terms: int,
    facts: Path | None = None,
    splits: list[Path] | None = None,
) -> None:
    if facts and splits:
        train, validation, test = map(Rows.load, splits)
        numeric = read_json(facts)["numeric_inputs"]
        problem = Problem(train.first(rows), validation, test, numeric=numeric)
        found, series = on_own_data(problem, seed, max_terms, penalties)
    else:
        found, series = on_synthetic_data(seed, repeats, penalties)
    write_csv(pd.DataFrame(found, columns=COLUMNS["polynomial"]), fits)
    lines = [pd.DataFrame({"series": k, "x": x.ravel(), "y": y}) for k, (x, y) in series.items()]
    write_csv(pd.concat(lines), points)
    versions = versions_of("numpy", "scipy", "scikit-learn")
    write_json(effort, {"seconds": {}, "machines": [{"versions": versions}]})


def on_synthetic_data(seed: int, repeats: int, penalties: list[float]) -> Outcome:
    source = synthetic.Synthetic(seed)
    fits = [fit for repeat in range(repeats) for fit in source.fits(repeat, penalties)]
    first, x = source.draw(0, synthetic.ROWS), np.linspace(-1, 1, 201)[:, None]
    lambdas = first.penalties(HIGHEST_DEGREE, penalties)
    shown = {"smallest": lambdas[0], "chosen": first.choose(lambdas), "largest": lambdas[-1]}
    series = {name: (x, fit["model"].predict(x)) for name, fit in shown.items()}
    return fits, {"train": first.train, "truth": (x, synthetic.curve(x[:, 0]))} | series


def on_own_data(problem: Problem, seed: int, max_terms: int, penalties: list[float]) -> Outcome:
    train, validation, test = problem.train, problem.validation, problem.test
    rows, numeric = len(train.y), problem.numeric
    terms = {d: count_terms(train.x.shape[1], d, numeric) for d in range(2, HIGHEST_DEGREE + 1)}
    allowed = [d for d in terms if numeric and terms[d] <= min(max_terms, MOST_CELLS / rows)]
    highest = max(allowed, default=1)

    degrees = problem.degrees(highest)
    lambdas = problem.penalties(problem.choose(degrees)["degree"], penalties)
    winner = problem.choose(lambdas)
    mean = replace(winner["model"], theta=0 * winner["model"].theta, constant=train.y.mean())
    errors = {"train_error": train, "validation_error": validation, "test_error": test}
    constant = winner | {"variant": "constant", "sweep": None, "value": None, "degree": 0}
    fits = [*degrees, *lambdas, constant | {k: mean.error(part) for k, part in errors.items()}]
    for repeat in range(SHUFFLES if rows * terms.get(highest, 1) < MOST_CELLS / 50 else 1):
        order = np.random.default_rng([seed, repeat]).permutation(rows)
        shuffled = replace(problem, train=Rows(train.x[order], train.y[order]), repeat=repeat)
        fits += shuffled.learning_curves(curve_sizes(10, rows), highest)
    return fits, {"test": (test.y, winner["model"].predict(test.x))}
