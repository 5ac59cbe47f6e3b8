"""Dealing rows into training, validation and test parts, stratified and seeded."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

HELD_OUT_SHARE = 0.2
ROWS_OF_A_BAND = 5  # the fewest that 60/20/20 divides


def deal(y: NDArray[Any], held_out_parts: int, seed: int) -> list[NDArray[np.intp]]:
    """Row numbers for training, then for each held-out part.

    The result depends on which rows share a class, but not on the classes' names or order.
    """
    shuffled = np.random.RandomState(seed).permutation(len(y))  # a stream that NumPy keeps fixed
    strata = (y if y.dtype.kind == "i" else _bands(y))[shuffled]
    counts = np.bincount(strata)
    rank = np.empty(len(y), np.intp)  # of each row within its stratum
    rank[np.argsort(strata, kind="stable")] = np.concatenate([np.arange(n) for n in counts])
    held_out = np.maximum(1, np.round(counts * HELD_OUT_SHARE)).astype(np.intp)
    part = rank // held_out[strata]

    # Spreading each stratum evenly over the order makes every prefix stratified.
    training = part >= held_out_parts
    place = (rank - held_out_parts * held_out[strata] + 0.5)[training]
    place /= (counts - held_out_parts * held_out)[strata[training]]
    train = shuffled[training][np.argsort(place, kind="stable")]
    return [train, *(np.sort(shuffled[part == index]) for index in range(held_out_parts))]


def _bands(y: NDArray[Any]) -> NDArray[np.intp]:
    """Strata for a continuous target: up to ten bands of neighbouring values."""
    fives = max(1, len(y) // ROWS_OF_A_BAND)
    five = np.minimum(np.arange(len(y)) // ROWS_OF_A_BAND, fives - 1)
    bands = np.empty(len(y), np.intp)
    bands[np.argsort(y, kind="stable")] = five * min(10, fives) // fives
    return bands
