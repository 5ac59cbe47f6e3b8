"""A run's random draws. Each kind has its own stream, so the variants of a seed stay paired.

The first two streams are those of the chapter's scripts, which makes their runs repeatable.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import kernel
from overfitlab.models.network.kernel.functions import log_of_parts
from overfitlab.models.network.kernel.memory import PADDING
from overfitlab.models.network.recipe import Init

PAIRS_AT_ONCE = 2**15  # so that a wide layer needs no large temporaries
LEVELS = 2**16


class Streams:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.for_weights = np.random.RandomState(seed)
        self.for_order = np.random.RandomState([seed])  # as Python's random.seed(seed)
        self.spare_normals = np.empty(0)
        self.order = np.empty(0, np.int64)
        self.fresh = True

    @cached_property  # since seeding takes longer than an epoch on a small table
    def for_dropout(self) -> dict[str, np.random.RandomState]:
        numbers = {"hidden": 1, "inputs": 3}
        return {kind: np.random.RandomState([self.seed, n]) for kind, n in numbers.items()}

    @cached_property
    def in_bulk(self) -> dict[str, np.random.PCG64]:
        """For a draw for each unit or pixel of each example, which needs a quicker generator."""
        kinds = "hidden", "inputs", "images"
        return {kind: np.random.PCG64([self.seed, n]) for n, kind in enumerate(kinds)}

    def normals(self, count: int) -> Array:
        """RandomState's standard normals (the polar method), but with our own logarithm."""
        parts, found = [self.spare_normals], len(self.spare_normals)
        while found < count:
            pairs = min((count - found) // 2 + 16, PAIRS_AT_ONCE)
            uniforms = self.for_weights.random_sample(2 * pairs)
            parts.append(uniforms[: make_normal[float](uniforms)])
            found += len(parts[-1])
        drawn = np.concatenate(parts)
        self.spare_normals = drawn[count:].copy()
        return drawn[:count]

    def start(
        self, sizes: Sequence[int], init: Init, sd: float | None = None
    ) -> tuple[list[Array], list[Array]]:
        """Starting weights, shaped (inputs, units), and biases."""
        # The chapter's scripts build a network, then overwrite it to get the large weights.
        for _ in range(2 if init == "large" and self.fresh and not sd else 1):
            biases = [self.normals(units) for units in sizes[1:]]
            weights = [self.normals(i * o).reshape(o, i).T for i, o in pairwise(sizes)]
        self.fresh = False
        if sd:
            return [sd * w for w in weights], [np.zeros_like(b) for b in biases]
        if init == "scaled":
            weights = [w / np.sqrt(len(w)) for w in weights]
        return weights, biases

    def shuffle(self, rows: int) -> Array:
        """The next epoch's order: the last one's, reshuffled as Python 2 did it."""
        if len(self.order) != rows:
            self.order = np.arange(rows)
        swap_down[float](self.order, self.for_order.random_sample(rows - 1))
        return self.order

    def masks(self, kind: str, rows: int, widths: Sequence[int], share: float, batch: int) -> Array:
        """For the "inputs" or "hidden" units of each example: 0 if dropped, and 1 if kept.

        The examples of a `batch` share a mask, which drops the share exactly. With a `batch` of 0,
        each unit of each example is dropped by itself.
        """
        stream, units = self.for_dropout[kind], sum(widths)
        keep = np.zeros((rows + PADDING, units), np.uint8)  # kernels read a little further
        if batch:
            uniforms = stream.random_sample((-(-rows // batch), units + len(widths)))
            choose_units[float](keep[:rows], uniforms, np.array(widths), float(share), batch)
        else:
            draws = whole_numbers(self.in_bulk[kind], rows, units)
            np.greater_equal(draws, round(share * LEVELS), out=keep[:rows].view(bool))
        return keep[:rows]

    def for_images(self, rows: int, each: int) -> Array:
        return whole_numbers(self.in_bulk["images"], rows, each)

    @property
    def state(self) -> dict[str, Any]:
        """All that decides the draws to come, in JSON's types."""
        return {
            "twisters": [
                [np.asarray(part).tolist() for part in t.get_state()] for t in self.twisters
            ],
            "in_bulk": {kind: stream.state for kind, stream in self.in_bulk.items()},
            "spare_normals": self.spare_normals.tolist(),
            "order": self.order.tolist(),
        }

    def restore(self, state: Mapping[str, Any]) -> None:
        for twister, saved in zip(self.twisters, state["twisters"], strict=True):
            twister.set_state(tuple(saved))
        for kind, stream in self.in_bulk.items():
            stream.state = state["in_bulk"][kind]
        self.spare_normals, self.order = np.array(state["spare_normals"]), np.array(state["order"])

    @property
    def twisters(self) -> list[np.random.RandomState]:
        return [self.for_weights, self.for_order, *self.for_dropout.values()]


def noisy_labels(labels: Array, classes: int, share: float, seed: int) -> Array:
    """A draw may hit the true label. Within a seed, a larger share keeps a smaller one's draws."""
    if not share:
        return labels
    random = np.random.RandomState([seed, 4])
    places, drawn = random.permutation(len(labels)), random.randint(classes, size=len(labels))
    return np.where(places < round(share * len(labels)), drawn, labels)


def whole_numbers(stream: np.random.BitGenerator, rows: int, each: int) -> Array:
    """Uniform below LEVELS. A row's numbers do not depend on how many rows are drawn at once."""
    return np.asarray(stream.random_raw((rows, -(-each // 4)))).view("<u2")[:, :each]


@kernel
def make_normal(draws: Array) -> int:
    """A pair of uniforms inside the circle gives two normals, which go to the front of `draws`."""
    found = 0
    for i in range(0, len(draws), 2):
        x, y = 2.0 * draws[i] - 1.0, 2.0 * draws[i + 1] - 1.0
        radius = x * x + y * y
        if 0 < radius < 1:
            factor = math.sqrt(-2.0 * log_of_parts(*math.frexp(radius)) / radius)
            draws[found], draws[found + 1] = factor * y, factor * x
            found += 2
    return found


@kernel
def swap_down(order: Array, uniforms: Array) -> None:
    for draw in range(len(uniforms)):
        i = len(order) - 1 - draw
        j = int(uniforms[draw] * (i + 1))
        order[i], order[j] = order[j], order[i]


@kernel
def choose_units(keep: Array, uniforms: Array, widths: Array, share: float, size: int) -> None:
    for batch in range(len(uniforms)):
        unit, first = 0, batch * size
        for layer in range(len(widths)):
            # Rounding at random makes the share right on average, as prediction assumes.
            to_drop = int(share * widths[layer] + uniforms[batch, -1 - layer])
            for left in range(widths[layer], 0, -1):
                dropped = uniforms[batch, unit] * left < to_drop
                for example in range(first, min(first + size, len(keep))):
                    keep[example, unit] = not dropped
                to_drop -= dropped
                unit += 1
