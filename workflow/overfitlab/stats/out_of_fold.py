"""Intervals for out-of-fold scores. docs/own-data.md has their simulated coverage.

A cluster is a set of rows that belong together: a group, a stretch of time, or else a single row.
An interval's variance has three parts: the sampling error of the tested clusters; an allowance for
the training rows that folds share; and how much more than that the folds differ.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from overfitlab.core.arrays import Array
from overfitlab.core.schema import Metric
from overfitlab.stats import metrics
from overfitlab.stats.intervals import TEST_TO_TRAINING
from overfitlab.stats.predictions import Predictions

RESAMPLES, MOST_CLUSTERS = 1000, 2000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class OutOfFold:
    """The test rows of all folds, one fold after another."""

    metric: Metric
    y: Array
    fold: Array
    cluster: Array

    @cached_property
    def strata(self) -> Array:
        return metrics.strata(self.metric, self.y)

    @cached_property
    def weights(self) -> Array:
        """Each row's share in the error."""
        counts = np.bincount(self.strata)
        return np.asarray(1 / (len(counts) * counts[self.strata]))

    @cached_property
    def cluster_weights(self) -> Array:
        return np.asarray(pd.Series(self.weights).groupby(self.cluster).sum())

    @property
    def clusters(self) -> float:
        """Their effective number: so many clusters of equal weight would be as informative."""
        return float(1 / (self.cluster_weights @ self.cluster_weights))

    @property
    def least_variance(self) -> float:
        """Of a percentage. A cluster that happens to have no error might have had some."""
        return 0.0 if self.metric == "rmse" else float(100 * self.cluster_weights.max() / 2) ** 2

    def losses(self, predicted: Array) -> Array:
        return metrics.losses(self.metric, self.y, predicted)

    def losses_by_seed(self, predictions: Iterable[Predictions]) -> Array:
        """On one split, a row for each seed. With folds, one row that has each fold's mean."""
        by_fold: dict[int, list[Array]] = {}
        for one in sorted(predictions, key=lambda one: (one.fold, one.seed)):
            own = metrics.losses(self.metric, self.y[self.fold == one.fold], one.under(self.metric))
            by_fold.setdefault(one.fold, []).append(own)
        if self.fold.max() == 0:
            return np.array(by_fold[0])
        return np.concatenate([np.mean(own, axis=0) for own in by_fold.values()])[None]

    def error(self, losses: Array) -> float:
        return metrics.mean(self.metric, self.y, losses)

    def score(self, error: float) -> float:
        return float(metrics.score(self.metric, error))

    def deviations(self, losses: Array) -> pd.DataFrame:
        means = np.bincount(self.strata, losses) / np.bincount(self.strata)
        deviation = self.weights * (losses - means[self.strata])
        places = {"fold": self.fold, "cluster": self.cluster}
        return pd.DataFrame(places | {"deviation": deviation, "weight": self.weights})

    def variance(
        self, losses: Array, of_seeds: tuple[float, int] = (0.0, 1)
    ) -> tuple[float, float]:
        """Of the error, with Satterthwaite's degrees of freedom.

        Where one split has several seeds, `of_seeds` has the variance of their mean, and its
        degrees of freedom.
        """
        rows, freedom = self.deviations(losses), max(self.clusters - 1, 1)
        squares = (rows.groupby("cluster")["deviation"].sum() ** 2).sum()
        sampling = squares * (freedom + 1) / freedom + self.least_variance
        of_models, models_freedom = of_seeds
        if self.fold.max():
            folds, cells = rows.groupby("fold").sum(), rows.groupby(["fold", "cluster"]).sum()
            expected = (cells["deviation"] ** 2).groupby(level=0).sum() / folds["weight"] ** 2
            excess = (folds["deviation"] / folds["weight"]).var() - expected.mean()
            of_models = max(excess, 0) / len(folds)
            models_freedom = min(len(folds), len(self.cluster_weights)) - 1
            sampling *= 1 + TEST_TO_TRAINING
        if not (total := sampling + of_models):
            return 0.0, freedom
        return total, total**2 / (sampling**2 / freedom + of_models**2 / models_freedom)

    def effective_rows(self, losses: Array) -> float:
        """So many independent rows would measure one model's error as well."""
        error, variance = self.error(losses), self.variance(losses)[0]
        # With more than five folds a cluster is tested several times, but it counts once.
        times_tested = len(set(zip(self.fold, self.cluster, strict=True))) / len(set(self.cluster))
        most = 1 / (self.weights @ self.weights) / times_tested
        if self.metric == "rmse":
            return float(min(2 * error**2 / variance, most) if variance else most)
        share = (error / 100 * self.clusters + 1) / (self.clusters + 2)
        return float(min(share * (1 - share) * 100**2 / variance, most))

    def estimate(self, losses: Array) -> Estimate:
        """The score, and its 95% interval: Wilson's for a share, and a bootstrap's for the RMSE."""
        error, (variance, freedom) = self.error(losses), self.variance(losses)
        t = stdtrit(freedom, 0.975)
        if self.metric == "rmse":
            low = error * math.exp(-t * math.sqrt(variance) / error) if error else 0.0
            high = error + max(t, self.upper_reach(losses)) * math.sqrt(variance)
            return Estimate(*map(self.score, (error, low, high)))
        n, p = self.effective_rows(losses), min(max(error / 100, 0), 1)
        half = t * math.sqrt(p * (1 - p) / n + t**2 / (4 * n**2))
        ends = (100 * (p + t**2 / (2 * n) + sign * half) / (1 + t**2 / n) for sign in (1, -1))
        return Estimate(*(self.score(min(max(e, 0), 100)) for e in (error, *ends)))

    def upper_reach(self, losses: Array) -> float:
        """How many standard errors the interval reaches upward, by a studentized bootstrap.

        Large errors are rare, so a sample usually has too few of them, and so do its resamples.
        To make up for that, this takes the 1% quantile rather than the 2.5% one.
        """
        buckets = np.unique(self.cluster, return_inverse=True)[1] % MOST_CLUSTERS
        sums = self.deviations(losses).groupby(buckets)["deviation"].sum().to_numpy()
        draws = np.random.RandomState(0).choice(sums, (RESAMPLES, len(sums)))
        varied = draws[np.ptp(draws, axis=1) > 0]
        t = varied.mean(axis=1) / varied.std(axis=1) * math.sqrt(len(sums) - 1)
        return float(-np.quantile(t, 0.01)) if len(t) else 0.0

    def gain(self, ours: Array, theirs: Array, comparisons: int = 1) -> Estimate:
        """How much better our score is, from losses with a row for each seed.

        By Bonferroni's rule, the intervals of so many comparisons hold together 95 times in 100.
        """
        differences = np.subtract(theirs, ours)
        seeds, by_seed = len(differences), differences @ self.weights
        of_seeds = (by_seed.var(ddof=1) / seeds, seeds - 1) if seeds > 1 else (0.0, 1)
        variance, freedom = self.variance(differences.mean(axis=0), of_seeds)
        half = stdtrit(freedom, 1 - 0.025 / comparisons) * math.sqrt(variance)
        factor = 0.01 if self.metric == "auc" else 1.0
        if self.metric == "rmse":  # since a − b = (a² − b²) / (a + b)
            scores = (self.score(self.error(np.mean(one, axis=0))) for one in (ours, theirs))
            factor = 2 / (sum(scores) or 1)
        return Estimate(*(float(factor * (by_seed.mean() + sign * half)) for sign in (0, -1, 1)))
