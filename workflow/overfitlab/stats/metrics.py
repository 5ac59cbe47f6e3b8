"""Errors, scores and costs. Statistics go by the error, and the reader is shown the score.

metric               error                                           score
accuracy             the percentage of rows that are wrong           100 − error
balanced-accuracy    the mean of that over the classes               100 − error
auc                  the percentage of pairs that are ranked wrong   1 − error / 100
rmse                 half the mean squared error                     √(2 · error)

A model's *outputs* are its amounts, or a column of probabilities for each class.
"""

from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.schema import Metric

LEAST_PROBABILITY = 1e-6  # or one row that a model rules out would cost without limit


def losses(metric: Metric, y: Array, predicted: Array) -> Array:
    """Each row's own error. For the AUC, `predicted` has the probabilities."""
    if metric == "auc":
        return ranking_losses(y, predicted)
    return np.asarray((predicted - y) ** 2 / 2 if metric == "rmse" else 100.0 * (predicted != y))


def ranking_losses(y: Array, probabilities: Array) -> Array:
    """The error of the AUC, plus each row's influence on it, as DeLong's variance has that.

    So their mean is the error, and their spread gives its interval, as with any other metric.
    With several classes, the AUC is the mean for each class against the rest.
    """
    classes, own = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        return np.full(len(y), 50.0)
    errors, influence = [], np.zeros(len(y))
    for label in classes:
        scores, is_it = probabilities[:, label], y == label
        for side, sign in (is_it, 1), (~is_it, -1):
            others, ours = np.sort(sign * scores[~side]), sign * scores[side]
            below = (others.searchsorted(ours, "left") + others.searchsorted(ours, "right")) / 2
            wrong = 100 - 100 * below / len(others)
            influence[side] += (wrong - wrong.mean()) / len(wrong)
        errors.append(wrong.mean())
    counts = np.bincount(own)
    influence -= (np.bincount(own, influence) / counts)[own]
    return np.asarray(np.mean(errors) + influence * counts[own])


def costs(y: Array, outputs: Array) -> Array:
    """Each row's log loss, or half its squared error. Few rows measure these better than hits."""
    if outputs.ndim == 1:
        return losses("rmse", y, outputs)
    return np.asarray(-np.log(np.maximum(outputs[np.arange(len(y)), y], LEAST_PROBABILITY)))


def labels(probabilities: Array, class_weights: Any = None) -> Array:
    """The likeliest class, or the one whose probability is highest once it is weighted."""
    weighted = probabilities if class_weights is None else probabilities * class_weights
    return np.asarray(weighted.argmax(axis=1))


def strata(metric: Metric, y: Array) -> Array:
    """Numbers the sets of rows that count equally, however large they are."""
    if metric in ("balanced-accuracy", "auc"):
        return np.asarray(np.unique(y, return_inverse=True)[1])
    return np.zeros(len(y), np.intp)


def mean(metric: Metric, y: Array, values: Array) -> float:
    sets = strata(metric, y)
    return float(np.mean(np.bincount(sets, values) / np.bincount(sets)))


def error(metric: Metric, y: Array, predicted: Array) -> float:
    return mean(metric, y, losses(metric, y, predicted))


def score(metric: Metric, error: Any) -> Any:
    """Of one error, or of an array or a table of them."""
    if metric == "rmse":
        return np.sqrt(2 * error)
    return 1 - error / 100 if metric == "auc" else 100 - error
