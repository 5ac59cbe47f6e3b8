"""What is measured of a trained network besides its accuracy and cost."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

NEAR_ZERO = 0.01  # L1 makes weights hover around zero, so sparsity needs a threshold
DISTURBANCE, DISTURBED_ROWS = 0.05, 500


def balanced_accuracy(labels: Array, predicted: Array) -> float:
    rows, correct = np.bincount(labels), np.bincount(labels, predicted == labels)
    return float(100 * np.mean(correct[rows > 0] / rows[rows > 0]))


def weight_measures(weights: list[Array]) -> dict[str, float]:
    squares = np.sort(np.concatenate([np.square(w).ravel() for w in weights]))
    largest = squares[-max(1, len(squares) // 100) :]
    return {
        "weight_rms": math.sqrt(squares.mean()),
        "near_zero_share": float(100 * np.mean(squares < NEAR_ZERO * NEAR_ZERO)),
        "largest_share": float(100 * largest.sum() / (squares.sum() or 1)),
    }


def disturbed(x: Array) -> Array:
    """Every input nudged at random, and in the same way for every run."""
    return x + DISTURBANCE * (2 * np.random.RandomState(0).random_sample(x.shape) - 1)


def mean_distance(first: Array, second: Array) -> float:
    return float(np.sqrt(np.square(first - second).sum(axis=1)).mean())
