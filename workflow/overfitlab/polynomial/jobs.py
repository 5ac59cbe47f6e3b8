"""The polynomial study's two forms: on synthetic data, and on a user's columns."""

import json
from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from overfitlab import saved
from overfitlab.data.export import write_csv
from overfitlab.data.rows import Rows
from overfitlab.layout import Layout
from overfitlab.polynomial import synthetic
from overfitlab.polynomial.model import Array, count_terms
from overfitlab.polynomial.problem import COLUMNS, HIGHEST_DEGREE, Fit, Problem
from overfitlab.studies.selection import curve_sizes

MOST_CELLS = 50_000_000  # rows × terms
SHUFFLES = 5  # of the training rows, for the learning curves of a small table


def write(layout: Layout, fits: list[Fit], series: dict[str, tuple[Array, Array]]) -> None:
    write_csv(pd.DataFrame(fits, columns=COLUMNS), layout.table("polynomial"))
    points = [pd.DataFrame({"series": k, "x": x.ravel(), "y": y}) for k, (x, y) in series.items()]
    write_csv(pd.concat(points), layout.table("polynomial_points"))


def on_synthetic_data(layout: Layout, seed: int, repeats: int, penalties: list[float]) -> None:
    source = synthetic.Synthetic(seed)
    fits = [fit for repeat in range(repeats) for fit in source.fits(repeat, penalties)]
    first, x = source.draw(0, synthetic.ROWS), np.linspace(-1, 1, 201)[:, None]
    lambdas = first.penalties(HIGHEST_DEGREE, penalties)
    shown = {"smallest": lambdas[0], "chosen": first.choose(lambdas), "largest": lambdas[-1]}
    series = {name: (x, fit["model"].predict(x)) for name, fit in shown.items()}
    write(layout, fits, {"train": first.train, "truth": (x, synthetic.curve(x[:, 0]))} | series)


def on_own_data(
    layout: Layout, rows: int, seed: int, max_terms: int, penalties: list[float]
) -> None:
    facts = json.loads(layout.data("facts.json").read_bytes())
    train, numeric = Rows.load(layout.subset(rows)), facts["numeric_inputs"]
    validation, test = (Rows.load(layout.held_out(split)) for split in ("validation", "test"))
    problem = Problem(train, validation, test, numeric=numeric)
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

    write(layout, fits, {"test": (test.y, winner["model"].predict(test.x))})
    description = {"degree": winner["degree"], "penalty": winner["penalty"], "n_train": rows}
    saved.save(layout / "model.npz", "polynomial", asdict(winner["model"]), facts, description)
