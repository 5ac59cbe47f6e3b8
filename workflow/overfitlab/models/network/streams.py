"""A run's random draws. Each kind has its own stream, so the variants of a seed stay paired.

The first two streams are those of the chapter's scripts, which makes their runs repeatable.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import kernel
from overfitlab.models.network.kernel.functions import log
from overfitlab.models.network.kernel.memory import BLOCK_COLUMNS
from overfitlab.models.network.recipe import Init

PAIRS_AT_ONCE = 2**15  # so that a wide layer needs no large temporaries


class Streams:
    def __init__(self, seed: int) -> None:
        self.for_weights = np.random.RandomState(seed)
        self.for_order = np.random.RandomState([seed])  # as Python's random.seed(seed)
        self.for_dropout = np.random.RandomState([seed, 1])
        self.spare_normals = np.empty(0)
        self.order = np.empty(0, np.int64)
        self.fresh = True

    def normals(self, count: int) -> Array:
        """RandomState's standard normals (the polar method), but with our own logarithm."""
        parts, found = [self.spare_normals], len(self.spare_normals)
        while found < count:
            pairs = min((count - found) // 2 + 16, PAIRS_AT_ONCE)
            x, y = (2.0 * self.for_weights.random_sample((pairs, 2)) - 1.0).T
            radius = x * x + y * y
            inside = (radius > 0) & (radius < 1)
            x, y, radius = x[inside], y[inside], radius[inside]
            factor = np.sqrt(-2.0 * log(radius) / radius)
            parts.append(np.column_stack([factor * y, factor * x]).ravel())
            found += len(parts[-1])
        drawn = np.concatenate(parts)
        self.spare_normals = drawn[count:].copy()
        return drawn[:count]

    def start(self, sizes: Sequence[int], init: Init) -> tuple[list[Array], list[Array]]:
        """Starting weights, shaped (inputs, units), and biases."""
        # The chapter's scripts build a network, then overwrite it to get the large weights.
        for _ in range(2 if init == "large" and self.fresh else 1):
            biases = [self.normals(units) for units in sizes[1:]]
            weights = [self.normals(i * o).reshape(o, i).T for i, o in pairwise(sizes)]
        self.fresh = False
        if init == "scaled":
            weights = [w / np.sqrt(len(w)) for w in weights]
        return weights, biases

    def shuffle(self, rows: int) -> Array:
        """The next epoch's order: the last one's, reshuffled as Python 2 did it."""
        if len(self.order) != rows:
            self.order = np.arange(rows)
        swap_down(self.order, self.for_order.random_sample(rows - 1))
        return self.order

    def masks(self, batches: int, hidden: Sequence[int], dropout: float) -> Array:
        """For each batch, 0 for a dropped hidden unit and 1 for a kept one."""
        uniforms = self.for_dropout.random_sample((batches, sum(hidden) + len(hidden)))
        keep = np.zeros((batches + BLOCK_COLUMNS, sum(hidden)))  # kernels read a little further
        choose_units(keep, uniforms, np.array(hidden), float(dropout))
        return keep[:batches]


@kernel
def swap_down(order: Array, uniforms: Array) -> None:
    for draw in range(len(uniforms)):
        i = len(order) - 1 - draw
        j = int(uniforms[draw] * (i + 1))
        order[i], order[j] = order[j], order[i]


@kernel
def choose_units(keep: Array, uniforms: Array, hidden: Array, dropout: float) -> None:
    for batch in range(len(uniforms)):
        unit = 0
        for layer in range(len(hidden)):
            # Rounding at random makes the share right on average, as prediction assumes.
            to_drop = int(dropout * hidden[layer] + uniforms[batch, -1 - layer])
            for left in range(hidden[layer], 0, -1):
                dropped = uniforms[batch, unit] * left < to_drop
                keep[batch, unit] = 1.0 - dropped
                to_drop -= dropped
                unit += 1
