"""The first layer's two products for pixels, which visit only the non-zero ones.

The terms keep their index order, so the results are those of products.py, bit for bit. Both take
64 inputs at a time, whose weights then stay in the fastest cache while the whole batch visits them.
"""

from collections.abc import Callable
from typing import Any

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.inputs import WORD
from overfitlab.models.network.kernel.memory import FLOAT, Record, in_strips, row
from overfitlab.models.network.kernel.vectors import (
    loader,
    lowest_bit,
    prefetch,
    read,
    read_byte,
    read_word,
    store,
)


@compiled
def word_of(inputs: Record, example: int, word: int) -> tuple[int, int]:
    """Which of 64 inputs are not zero, and the address of their bytes."""
    return read_word(row(inputs.nonzero, example) + 8 * word), row(inputs.x, example) + word * WORD


def strip_of(lanes: Any) -> Callable[..., None]:
    """Both products, for a strip of this many units."""
    load = loader(lanes)

    @compiled
    def strip(
        column: int, inputs: Record, rows: Array, w: Record, batch: Record, update: bool
    ) -> None:
        levels, stride, last = inputs.levels, w.stride, len(rows) - 1
        for word in range(inputs.nonzero.stride // 8):
            weights = row(w, word * WORD) + column
            coming = word_of(inputs, rows[0], word)
            for example in range(last + 1):
                # Read one ahead, so that the CPU has it at hand when it misjudges a loop's end.
                (bits, codes), coming = coming, word_of(inputs, rows[min(example + 1, last)], word)
                prefetch(codes + 2 * WORD)
                if not bits:
                    continue
                at = row(batch, example) + column
                vector: Any = load(at)
                if update:
                    while bits:
                        i, bits = lowest_bit(bits), bits & (bits - 1)
                        x = read(levels + FLOAT * read_byte(codes + i))
                        store(weights + i * stride, load(weights + i * stride) + x * vector)
                else:
                    while bits:
                        i, bits = lowest_bit(bits), bits & (bits - 1)
                        x = read(levels + FLOAT * read_byte(codes + i))
                        vector = vector + x * load(weights + i * stride)
                    store(at, vector)

    return strip


add_strips = in_strips(strip_of)


@compiled
def add_sparse_product(inputs: Record, rows: Array, w: Record, batch: Record, update: bool) -> None:
    """batch += x·w, or as an update w += xᵀ·batch, where x holds these rows of the inputs."""
    add_strips(0, w.columns, inputs, rows, w, batch, update)
