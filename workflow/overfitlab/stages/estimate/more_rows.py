"""Learning curves and validation curves, and what twice the rows would gain."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.runs.evidence import Evidence
from overfitlab.runs.outcomes import Evaluation
from overfitlab.stats.forecast import doubling_gain
from overfitlab.stats.out_of_fold import Estimate, OutOfFold


class Point(NamedTuple):
    rows: float  # learned from, as a mean over the folds
    train_error: float
    losses: Array


def points_of(evidence: Evidence, method: str) -> list[Point]:
    """From the most rows down, by halves, as far as every fold has a model."""
    tested = evidence.test_rows(evidence.facts.shape.metric)
    own = sorted((p for p in evidence.predictions if p.method == method), key=lambda p: -p.n_train)
    by_fold = ([p for p in own if p.fold == fold] for fold in range(evidence.facts.shape.folds))
    points = []
    for models in zip(*by_fold, strict=False):
        rows, train_error = np.mean([(one.n_train, one.train_error) for one in models], axis=0)
        points.append(Point(rows, train_error, tested.losses_by_seed(models)))
    return points


def forecast(points: list[Point], tested: OutOfFold, rows: int) -> Estimate:
    """By the last two doublings, since one alone is mostly noise."""
    if len(points) < 3:
        return Estimate(math.nan, math.nan, math.nan)
    most, _, fewer, *_ = points
    gain = tested.gain(most.losses, fewer.losses)
    left = abs(tested.score(0) - tested.estimate(most.losses[0]).value)
    return doubling_gain(gain, fewer.rows, most.rows, rows, left)


def curve_rows(
    curves: Mapping[str, list[Point]], evaluations: Mapping[str, Evaluation], tested: OutOfFold
) -> Iterator[tuple[Any, ...]]:
    """Learning curves are of the test rows. A grid's, which is chosen by, is of validation rows."""
    for method, points in curves.items():
        for rows, train_error, losses in reversed(points):
            scores = tested.score(train_error), *tested.estimate(losses[0])
            yield method, "rows", round(rows), *scores, None
    for name, evaluation in evaluations.items():
        for key, sweep in evaluation.sweeps.items():
            for value, *errors in sweep:
                is_best = value == evaluation.settings[key]
                yield name, key, str(value), *map(tested.score, errors), None, None, is_best
