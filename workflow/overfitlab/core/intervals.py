"""95% intervals from Student's t. One value gives none, rather than one of zero width."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

TEST_TO_TRAINING = 20 / 60


class Interval(NamedTuple):
    mean: float
    low: float
    high: float
    seeds: int


def interval(values: pd.Series) -> Interval:
    """Where the mean lies."""
    values = values.dropna()
    n, mean = len(values), float(values.mean())
    if n < 2:
        return Interval(mean, math.nan, math.nan, n)
    half = float(stdtrit(n - 1, 0.975) * values.std() / math.sqrt(n))
    return Interval(mean, mean - half, mean + half, n)


def prediction(values: pd.Series, best_of: int = 1) -> Interval:
    """Where one more value would fall, or the best of several more, if values are normal."""
    values = values.dropna()
    n, mean = len(values), float(values.mean())
    if n < 2:
        return Interval(mean, math.nan, math.nan, n)
    low, high = (mean + float(values.std()) * reach for reach in deviations(n, best_of))
    return Interval(mean, low, high, n)


@cache
def deviations(n: int, best_of: int) -> tuple[float, float]:
    """How far the interval's ends lie from the mean of n values, in their standard deviations."""
    if best_of == 1:
        half = float(stdtrit(n - 1, 0.975) * math.sqrt(1 + 1 / n))
        return -half, half
    random, draws = np.random.RandomState(0), 400_000  # there is no closed form
    error = random.normal(size=(draws, best_of)).max(axis=1) - random.normal(size=draws) / n**0.5
    low, high = np.quantile(
        error / np.sqrt(random.chisquare(n - 1, draws) / (n - 1)), [0.025, 0.975]
    )
    return float(low), float(high)


def across_splits(values: pd.Series, luck_of_rows: float) -> Interval:
    """Of values by seed and fold, with the luck of the rows as well.

    Folds share training rows, for which Nadeau and Bengio widen the interval. One split cannot
    show that luck, so its variance is given.
    """
    folds, mean = values.groupby(level="fold").mean(), float(values.mean())
    if len(folds) > 1:
        count, variance = len(folds), folds.var() * (1 / len(folds) + TEST_TO_TRAINING)
    else:
        count, variance = len(values), values.var() / len(values) + luck_of_rows
    half = float(stdtrit(count - 1, 0.975) * math.sqrt(variance))
    return Interval(mean, mean - half, mean + half, len(values))


def paired(first: pd.DataFrame, second: pd.DataFrame, column: str) -> Interval:
    """Of first − second, between rows that share a seed."""
    return interval(first.set_index("seed")[column] - second.set_index("seed")[column])
