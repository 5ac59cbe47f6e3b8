"""What is measured of a trained network besides its accuracy and cost."""

import math

import numpy as np

from overfitlab.core.arrays import Array

NEAR_ZERO = 0.01  # L1 makes weights hover around zero, so sparsity needs a threshold
WEIGHT_SIZES = np.logspace(-6, 1.5, 76)
DISTURBANCE, DISTURBED_ROWS = 0.05, 500


def squares(weights: list[Array]) -> Array:
    """Of all weights, in rising order."""
    return np.sort(np.concatenate([np.square(w, dtype=float).ravel() for w in weights]))


def shares_below(squares: Array, sizes: Array) -> Array:
    return 100 * np.searchsorted(squares, sizes * sizes) / len(squares)


def weight_measures(squares: Array) -> dict[str, float]:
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
