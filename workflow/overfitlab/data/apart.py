"""The one test of dependence: does the error rise when rows that belong together are kept apart?

A quick model predicts each cluster of rows from all other rows. Then it does the same for stand-in
clusters of the same sizes, whose rows are dealt at random. If the first error is clearly higher,
the model had been recognizing the cluster, and a random split would flatter it.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr
from sklearn.ensemble import ExtraTreesRegressor

from overfitlab.core.arrays import Array
from overfitlab.data.encode import Features
from overfitlab.data.split import strata_of

MOST_ROWS, MOST_COLUMNS, MOST_LEVELS = 600, 100, 32  # beyond which a sample is taken
MATTERS = 1.1  # a smaller ratio of two errors is not worth another kind of split
BANDS = 5  # of a continuous target
RIDGE, NEIGHBOURHOOD = 0.1, 10  # the quick model's penalty, and the rows that count as near


class Rise(NamedTuple):
    error: float = 0.0  # with the clusters apart, as a share of that of a constant
    ratio: float = 1.0  # of that error to the one with their stand-ins
    p_value: float = 1.0

    def is_clear(self, tries: int) -> bool:
        """Among so many candidates of its kind, one would otherwise pass by chance."""
        return self.ratio > MATTERS and self.p_value < 0.05 / tries


class QuickModel:
    """Kernel ridge regression on ranks: a linear trend, and what is left from the nearest rows.

    It needs no refitting to leave a cluster out, so dozens of candidates take a second or two.
    """

    def __init__(self, features: Features, y: Array) -> None:
        step, self.y, self.texts = 1 + len(features.names) // 1000, y, set(features.categories)
        self.columns = dict(zip(features.names[::step], features.numbers.T[::step], strict=True))
        self.columns |= {name: pd.factorize(text)[0] for name, text in features.categories.items()}
        # Columns count as much as a forest finds them useful, or noise would hide the others.
        rows = np.random.RandomState(0).permutation(len(y))[:MOST_ROWS]
        x = ranks(np.column_stack([column[rows] for column in self.columns.values()]))
        forest = ExtraTreesRegressor(20, max_features=0.5, random_state=0)
        with np.errstate(invalid="ignore"):  # if no column is of any use
            importances = forest.fit(x, targets(y[rows]).squeeze()).feature_importances_
        importances = np.nan_to_num(importances, nan=1).clip(0)
        self.weights = pd.Series(importances, list(self.columns)).nlargest(MOST_COLUMNS)

    def rise(self, rows: Array, cluster: Array, without: Collection[str], amount: Array) -> Rise:
        """Judged by all columns but `without`. `amount` has the codes, if they are numbers."""
        x, y = self.inputs(rows, without), targets(self.y[rows])
        products = x @ x.T
        lengths = products.diagonal()
        distances = np.sqrt(np.maximum(lengths[:, None] + lengths - 2 * products, 0))
        strata, trend = strata_of(self.y[rows], BANDS), ranks(amount)
        if not can_recognize(distances, cluster) or is_measured(trend, distances, cluster, strata):
            return Rise()
        near = min(NEIGHBOURHOOD, len(rows) - 1)
        reach = np.median(np.partition(distances, near, axis=1)[:, near]) or 1
        # A few values cannot show that they are amounts, so a plain trend in them is allowed for.
        kernel = 1 + trend @ trend.T + products + np.exp(-distances / reach)
        inverse = np.linalg.inv(kernel + RIDGE * np.eye(len(rows)))
        # Stand-ins keep their cluster's mix of labels, so a file sorted by label shows no rise.
        stand_ins = pd.Series(cluster).groupby(strata).transform(shuffled)
        apart, at_random = (errors(inverse, y, own) for own in (cluster, stand_ins.to_numpy()))
        error, usual, constant = (float(np.linalg.norm(one)) for one in (apart, at_random, y))
        power = 2 if self.y.dtype.kind == "i" else 1  # a share of wrong rows goes with the square
        ratios = (error / (constant or 1)) ** power, (error / usual) ** power
        return Rise(*ratios, p_value(apart - at_random, cluster))

    def inputs(self, rows: Array, without: Collection[str]) -> Array:
        weights, parts = self.weights.drop(list(without), errors="ignore"), []
        numbers = weights[~weights.index.isin(self.texts)]
        values = np.reshape([self.columns[name][rows] for name in numbers.index], (-1, len(rows)))
        for name, weight in weights.drop(numbers.index).items():
            parts.append(np.sqrt(weight) * one_hot(self.columns[name][rows]))
        x = np.hstack([ranks(values.T) * np.sqrt(numbers.to_numpy()), *parts])
        return np.asarray((x - x.mean(axis=0)) / np.sqrt(weights.sum() or 1))


def ranks(x: Array) -> Array:
    """Of each column, standardized. An empty cell ranks lowest."""
    ranked = pd.DataFrame(x).rank(na_option="top")
    return np.asarray(((ranked - ranked.mean()) / ranked.std()).fillna(0), float)


def one_hot(values: Array) -> Array:
    codes = pd.factorize(values)[0] % MOST_LEVELS
    return np.asarray(np.eye(codes.max() + 1)[codes])


def targets(y: Array) -> Array:
    """A column for each class, or the ranks of an amount, which no outlier can swamp."""
    columns = one_hot(y) if y.dtype.kind == "i" else ranks(y)
    return np.asarray(columns - columns.mean(axis=0))


def shuffled(values: pd.Series) -> Array:
    return np.random.RandomState(len(values)).permutation(values.to_numpy())


def can_recognize(distances: Array, cluster: Array) -> bool:
    """Whether a row's nearest neighbour is of its own cluster far more often than by chance.

    If not, the other columns know nothing of the clusters, whatever effect those have on the label.
    """
    count, same = len(cluster), cluster[:, None] == cluster
    others = distances + np.diag(np.full(count, np.inf))
    nearest = others <= others.min(axis=1, keepdims=True) + 1e-6
    hits = ((nearest & same).sum(axis=1) / nearest.sum(axis=1)).sum()
    by_chance = (same.sum() - count) / (count - 1)
    return bool(hits > max(1.5 * by_chance, by_chance + 4 * np.sqrt(by_chance)))


def is_measured(values: Array, distances: Array, cluster: Array, strata: Array) -> bool:
    """Whether rows that are alike have similar values, as with an age and not with a code.

    Codes may have been handed out class by class. Then only their order within a class counts.
    """
    own = values.ravel()
    within = own - pd.Series(own).groupby(strata).transform("mean").to_numpy()
    own = within if within.var() < own.var() / 2 else own
    nearest = np.where(cluster[:, None] == cluster, np.inf, distances).argmin(axis=1)
    correlation = own @ own[nearest] / (np.linalg.norm(own) * np.linalg.norm(own[nearest]) + 1e-9)
    return bool(correlation > max(0.2, 2 / np.sqrt(len(np.unique(cluster)))))


def errors(inverse: Array, y: Array, cluster: Array) -> Array:
    """Each row's, as if the model had been fitted without its cluster."""
    coefficients, residuals = inverse @ y, np.empty_like(y)
    for rows in pd.Series(cluster).groupby(cluster).indices.values():
        residuals[rows] = np.linalg.solve(inverse[np.ix_(rows, rows)], coefficients[rows])
    predicted = np.clip(y - residuals, y.min(axis=0), y.max(axis=0))
    return np.asarray(np.linalg.norm(y - predicted, axis=1) + 1e-9)


def p_value(rises: Array, cluster: Array) -> float:
    """By Student's t over the clusters, so that one or two odd ones are not enough."""
    sums = pd.Series(rises - rises.mean()).groupby(cluster).sum()
    spread = np.sqrt(len(sums) * sums.var()) + 1e-9
    return float(stdtr(len(sums) - 1, -rises.sum() / spread))
