"""From cells to a model's inputs, by what was learned from the training rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array

BLOCK_CELLS = 1 << 20


class Range(NamedTuple):
    """Of a column's ordinary values. A cell more than `reach` outside it is wild."""

    low: Array
    high: Array
    reach: Array

    def wild(self, x: Array) -> Array:
        return np.asarray((x < self.low - self.reach) | (x > self.high + self.reach))

    def tamed(self, x: Array) -> Array:
        """A wild cell counts as the nearer end of the range."""
        return (
            np.where(wild, np.clip(x, self.low, self.high), x)
            if (wild := self.wild(x)).any()
            else x
        )


def range_of(ordered: Array) -> Range:
    """Of one sorted column. It grows from the bulk outward, until a gap is wider than its reach."""
    n = len(ordered)
    quartile, median, upper = ordered[[n // 4, n // 2, 3 * n // 4]]
    most_wild = min(max(3, n // 50), n // 10)
    low, high = ordered[most_wild], ordered[-1 - most_wild]
    # In a long tail, a value many times the one before is no surprise.
    times = 20 if max(high - median, median - low) > 3 * (upper - quartile) else 2
    if max(ordered[-1] - high, low - ordered[0]) <= times * (high - low):
        low, high, most_wild = ordered[0], ordered[-1], 0
    for above, below in zip(ordered[n - most_wild :], ordered[:most_wild][::-1], strict=True):
        reach = times * (high - low) or np.inf
        high = above if above <= high + reach else high
        low = below if below >= low - reach else low
    return Range(low, high, times * (high - low))


def fourth_root(x: Array, low: Array) -> Array:
    """Draws in a long tail as a logarithm would, but with the same bits on any CPU."""
    return np.asarray(np.sqrt(np.sqrt(np.maximum(x - low, 0))))


@dataclass(frozen=True)
class Transform:
    columns: Array  # the positions of the numbers that are used; the next six have an item for each
    low: Array
    high: Array
    reach: Array
    rooted: Array
    mean: Array
    scale: Array
    hot: Array  # a row for each one-hot input: the position of its column of codes, and its code

    def unscaled(self, numbers: Array) -> Array:
        x = numbers.take(self.columns, axis=1).astype(np.float64, copy=False)
        x = Range(self.low, self.high, self.reach).tamed(x)
        x[:, self.rooted] = fourth_root(x[:, self.rooted], self.low[self.rooted])
        return x

    def apply(self, numbers: Array, codes: Array, rows: Array) -> Array:
        """The standardized numbers, then the one-hot inputs."""
        x = np.empty((len(rows), len(self.columns) + len(self.hot)))
        for block in blocks(len(rows), x.shape[1]):
            standardized = (self.unscaled(numbers[rows[block]]) - self.mean) / self.scale
            standardized[np.isnan(standardized)] = 0.0  # an empty cell gets the training mean
            hot = codes[rows[block]][:, self.hot[:, 0]] == self.hot[:, 1]
            x[block] = np.hstack([standardized, hot])
        return x


def blocks(rows: int, width: int) -> list[slice]:
    """So that no step needs a second copy of a large table."""
    step = max(1, BLOCK_CELLS // max(1, width))
    return [slice(start, start + step) for start in range(0, rows, step)]
