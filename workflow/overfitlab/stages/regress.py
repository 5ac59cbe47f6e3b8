"""Fit the polynomials: to synthetic data, or to a user's columns."""

from pathlib import Path

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.files import write_json
from overfitlab.core.schema import COLUMNS
from overfitlab.core.tables import write_csv
from overfitlab.core.versions import versions_of
from overfitlab.data.facts import Facts
from overfitlab.data.folds import Folds
from overfitlab.data.source import Shape
from overfitlab.models.contest import Contest
from overfitlab.models.polynomial.search import Polynomials
from overfitlab.models.polynomial.sweeps import Row, curve_rows, search_rows
from overfitlab.models.problem import Problem
from overfitlab.studies import synthetic
from overfitlab.studies.selection import curve_sizes

# The rows of polynomial.csv, and the points to plot.
type Results = tuple[list[Row], dict[str, tuple[Array, Array]]]


def regress(
    fits: Path,
    points: Path,
    effort: Path,
    seed: int,
    penalties: list[float],
    rows: int,
    repeats: int,
    contest: Contest | None,
    facts: Path | None = None,
    folds: Path | None = None,
) -> None:
    if facts and folds and contest:
        found, series = on_own_data(
            Polynomials(contest), Folds(folds), Facts.load(facts).shape, rows
        )
    else:
        found, series = on_synthetic_data(seed, repeats, penalties)
    write_csv(pd.DataFrame(found, columns=COLUMNS["polynomial"]), fits)
    lines = [pd.DataFrame({"series": k, "x": x.ravel(), "y": y}) for k, (x, y) in series.items()]
    write_csv(pd.concat(lines), points)
    versions = versions_of("numpy", "scikit-learn")
    write_json(effort, {"seconds": {}, "machines": [{"versions": versions}]})


def on_synthetic_data(seed: int, repeats: int, penalties: list[float]) -> Results:
    source, x = synthetic.Synthetic(seed), np.linspace(-1, 1, 201)[:, None]
    draws = [list(source.fits(repeat, penalties)) for repeat in range(repeats)]
    lambdas = [row for row in draws[0] if row.get("sweep") == "lambda"]
    chosen = next(row for row in lambdas if "test_error" in row)
    shown = {"smallest": lambdas[0], "chosen": chosen, "largest": lambdas[-1]}
    series = {"train": source.draw(0, synthetic.ROWS).train, "truth": (x, synthetic.curve(x[:, 0]))}
    series |= {name: (x, row["model"].predict(x)) for name, row in shown.items()}
    rows = [row | {"seed": repeat, "fold": 0} for repeat, own in enumerate(draws) for row in own]
    return rows, series


def on_own_data(family: Polynomials, folds: Folds, shape: Shape, rows: int) -> Results:
    table, predicted = list[Row](), []
    for fold in range(len(folds)):
        problem = Problem.of(folds, fold, shape, family.contest.rows)
        winner = family.choose(fits := [family.constant(problem), *family.search(problem)])
        predicted.append(winner.model.predict(problem.test.x))
        # Folds differ a little in size, and the table has their means.
        columns = {"n_validation": shape.validation_rows, "seed": 0, "fold": fold}
        table += [row | columns | {"n_train": rows} for row in search_rows(problem, fits, winner)]
        for size in curve_sizes(min(10, rows // 4 + 1), rows):
            fewer = problem if size == rows else problem.first(size)
            points = curve_rows(fewer, size, max(family.contest.degrees), family.contest.is_plain)
            table += [row | columns for row in points]
    return table, {"test": (folds.get("y")[folds.tested()], np.concatenate(predicted))}
