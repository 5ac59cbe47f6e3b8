"""What more rows would gain, going by a learning curve.

Above its floor, an error tends to fall as a power of the number of rows: n^−b. A few noisy points
cannot fix b, so the range takes in every b from a slow fall to the quickest that is usual.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.stats.out_of_fold import Estimate, OutOfFold
from overfitlab.stats.predictions import Predictions

SLOWEST, USUAL, QUICKEST = 0.1, 0.5, 1.0


class Point(NamedTuple):
    rows: float  # learned from, as a mean over the folds
    train_error: float
    losses: Array


def carried_forward(
    gain: Estimate, past: tuple[float, float], ahead: tuple[float, float]
) -> Estimate:
    """The gain between the two sizes `ahead`, if that between the two `past` ones was `gain`."""

    def share(b: float) -> float:
        return float((ahead[0] ** -b - ahead[1] ** -b) / (past[0] ** -b - past[1] ** -b))

    ends = [end * share(b) for end in (gain.low, gain.high) for b in (SLOWEST, QUICKEST)]
    return Estimate(gain.value * share(USUAL), min(ends), max(ends))


@dataclass(frozen=True)
class LearningCurve:
    tested: OutOfFold
    points: list[Point]  # from the most rows down, by halves

    @staticmethod
    def of(predictions: Iterable[Predictions], tested: OutOfFold) -> LearningCurve:
        """Of one method, as far down as every fold has a model."""
        own, points = sorted(predictions, key=lambda one: -one.n_train), []
        by_fold = ([one for one in own if one.fold == fold] for fold in np.unique(tested.fold))
        for models in zip(*by_fold, strict=False):
            rows, train_error = np.mean([(one.n_train, one.train_error) for one in models], axis=0)
            points.append(Point(rows, train_error, tested.losses_by_seed(models)))
        return LearningCurve(tested, points)

    def gain(self, rows: float, more: float) -> Estimate:
        """By the last two doublings, since one alone is mostly noise. It cannot pass perfection."""
        if len(self.points) < 3:
            return Estimate(math.nan, math.nan, math.nan)
        most, _, fewer, *_ = self.points
        past = self.tested.gain(most.losses, fewer.losses)
        left = abs(self.tested.score(0) - self.tested.score(self.tested.error(most.losses[0])))
        ahead = carried_forward(past, (fewer.rows, most.rows), (rows, more))
        return Estimate(*(min(one, left) for one in ahead))

    def estimate(self, rows: int) -> Estimate:
        """For a model that learns from more rows than the tested ones did, and so may do better.

        The interval reaches further on that side, by the most that the further rows may gain.
        """
        value, low, high = self.tested.estimate(self.points[0].losses[0])
        further = max(0.0, self.gain(self.points[0].rows, rows).high)  # and 0 for a NaN
        if self.tested.metric == "rmse":
            return Estimate(value, max(low - further, 0.0), high)
        return Estimate(value, low, min(high + further, self.tested.score(0)))
