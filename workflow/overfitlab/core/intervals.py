"""95% intervals from Student's t. One value gives none, rather than one of zero width."""

import math
from typing import NamedTuple

import pandas as pd
from scipy.special import stdtrit


class Interval(NamedTuple):
    mean: float
    low: float
    high: float
    seeds: int


def interval(values: pd.Series, of_one_run: bool = False) -> Interval:
    """Where the mean lies; or, `of_one_run`, where one more value would fall."""
    values = values.dropna()
    n, mean = len(values), float(values.mean())
    if n < 2:
        return Interval(mean, math.nan, math.nan, n)
    half = float(stdtrit(n - 1, 0.975) * values.std() * math.sqrt(of_one_run + 1 / n))
    return Interval(mean, mean - half, mean + half, n)


def paired(first: pd.DataFrame, second: pd.DataFrame, column: str) -> Interval:
    """Of first − second, between rows that share a seed."""
    return interval(first.set_index("seed")[column] - second.set_index("seed")[column])
