"""Do things that are given a probability of 30% happen three times in ten?"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.stats.out_of_fold import OutOfFold

MOST_BINS, ROWS_OF_A_BIN = 10, 30


def reliability(tested: OutOfFold, probabilities: Array) -> Iterator[tuple[float, ...]]:
    """Bins of rows, in percent: their mean probability, the share that came true, its interval.

    Of two classes it is the rarer one's probability, and of more that of the likeliest.
    """
    y, classes = tested.y, probabilities.shape[1]
    rarer = np.full(len(y), np.bincount(y, minlength=classes).argmin())
    named = rarer if classes == 2 else probabilities.argmax(axis=1)
    said = probabilities[np.arange(len(y)), named]
    count = np.clip(len(y) // ROWS_OF_A_BIN, 2, MOST_BINS)
    bins = np.searchsorted(np.quantile(said, np.arange(1, count) / count), said)
    for rows in (bins == number for number in np.unique(bins)):
        own = replace(tested, metric="accuracy", y=y[rows], cluster=tested.cluster[rows])
        own = replace(own, fold=0 * tested.fold[rows])
        yield 100 * said[rows].mean(), *own.estimate(own.losses(named[rows])), rows.sum()
