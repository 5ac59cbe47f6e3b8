"""Which columns a model relies on: what happens when one is shuffled among held-out rows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.data.rows import as_floats
from overfitlab.models.problem import Model, Problem
from overfitlab.stats import metrics

FEWEST_COLUMNS, MOST_COLUMNS = 10, 100  # that are shuffled
MOST_CELLS = 50_000_000  # that the model is shown in all, which bounds the time on a wide table
ROWS_TO_RANK = 100
PREDICTIONS, FEWEST_ROWS = 40_000, 1000  # over all folds and columns; and for each column


class Shuffles(NamedTuple):
    rows: Array  # some of the validation rows, by their places among those
    losses: Array
    by_column: dict[int, Array]  # their losses when that column is shuffled


def shuffled(problem: Problem, x: Array, columns: Iterable[int], repeats: int) -> Iterator[Array]:
    """For each column, so many copies of x in which its cells have changed rows."""
    random, stacked = np.random.RandomState(0), np.tile(x, (repeats, 1))
    order = np.concatenate([random.permutation(len(x)) for _ in range(repeats)])
    for column in columns:
        inputs = np.flatnonzero(problem.sources == column)
        kept, stacked[:, inputs] = stacked[:, inputs], x[:, inputs][order]
        yield stacked
        stacked[:, inputs] = kept


def reliance(problem: Problem, model: Model) -> dict[int, float]:
    """How far each column moves the outputs. It reads no label, so the same rows can then judge
    a model that has only the leading columns."""
    assert problem.sources is not None
    columns, x = np.unique(problem.sources).tolist(), problem.validation.x
    is_wide = len(columns) > MOST_COLUMNS
    x = x[np.random.RandomState(0).permutation(len(x))[: ROWS_TO_RANK * (10 if is_wide else 1)]]
    outputs = problem.outputs(model, x)
    if not is_wide:
        others = (problem.outputs(model, one) for one in shuffled(problem, x, columns, 1))
        moved = [float(np.mean(np.square(other - outputs))) for other in others]
        return dict(zip(columns, moved, strict=True))
    # Too many to shuffle, so each is judged by the variance that a line through it explains.
    centred = as_floats(x) - as_floats(x).mean(axis=0)
    covariances = centred.T @ (outputs - outputs.mean(axis=0)).reshape(len(x), -1)
    explained = np.square(covariances).sum(axis=1) / (np.square(centred).sum(axis=0) + 1e-12)
    return dict(
        zip(columns, np.bincount(problem.sources, explained)[columns].tolist(), strict=True)
    )


def losses_when_shuffled(
    problem: Problem, model: Model, ranking: dict[int, float], folds: int
) -> Shuffles:
    x, y = problem.validation
    predictions = min(PREDICTIONS, MOST_CELLS // x.shape[1]) // folds
    wanted = max(FEWEST_ROWS // folds, predictions // min(len(ranking), MOST_COLUMNS))
    rows = sample(metrics.strata(problem.metric, y), wanted)
    count = np.clip(MOST_CELLS // (folds * len(rows) * x.shape[1]), FEWEST_COLUMNS, MOST_COLUMNS)
    columns = sorted(ranking, key=lambda column: -ranking[column])[:count]
    x, y = x[rows], y[rows]
    repeats, found = int(np.clip(predictions // (len(columns) * len(rows)), 1, 5)), {}
    for column, copies in zip(columns, shuffled(problem, x, columns, repeats), strict=True):
        each = np.split(problem.outputs(model, copies), repeats)
        found[column] = np.mean([problem.losses(y, outputs) for outputs in each], axis=0)
    return Shuffles(rows, problem.losses(y, problem.outputs(model, x)), found)


def sample(strata: Array, wanted: int) -> Array:
    """As many from each stratum, so that a rare class keeps its rows."""
    order, each = (
        np.random.RandomState(0).permutation(len(strata)),
        max(wanted // (strata.max() + 1), 2),
    )
    return np.sort(
        np.concatenate([order[strata[order] == s][:each] for s in range(strata.max() + 1)])
    )
