"""The product for a left-hand matrix that is mostly zeros, as ReLU and dropout leave theirs.

It first lists the entries that are not zero, and then visits only those. The terms keep their index
order, so the results are those of products.py, bit for bit.
"""

from collections.abc import Callable
from typing import Any

from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.memory import CACHE_LINE, FLOAT, Record, in_strips, row
from overfitlab.models.network.kernel.vectors import (
    loader,
    prefetch,
    read,
    read_bits,
    read_word,
    store,
)

# A tile is worked at a time. A strip of the right-hand matrix then stays in the fastest cache, and
# the CPU learns the lengths of the lists, which come again for each strip.
ROWS, TERMS = 128, 64
ENTRY = 16  # bytes: a value, and the address of the right-hand row that it multiplies
ROOM = ROWS * 8 + (ROWS * TERMS + 1) * ENTRY  # where each row's list ends, and then the lists


def strip_of(lanes: Any) -> Callable[..., None]:
    load = loader(lanes)

    @compiled
    def strip(
        column: int, room: int, out: int, stride: int, rows: int, right: int, step: int, terms: int
    ) -> None:
        entry = room + ROWS * 8
        for i in range(rows):
            at, end = out + i * stride + column, read_word(room + 8 * i)
            for ahead in range(lanes * FLOAT, 2 * lanes * FLOAT, CACHE_LINE):  # the next strip
                prefetch(at + ahead)
                prefetch(right + min(i, terms - 1) * step + column + ahead)
            if entry == end:
                continue
            total: Any = load(at)
            while entry < end:
                total = total + read(entry) * load(read_word(entry + 8) + column)
                entry += ENTRY
            store(at, total)

    return strip


add_strips = in_strips(strip_of)


@compiled
def add_listed_product(
    out: Record, left: Record, transposed: bool, right: Record, rows: int, terms: int, room: int
) -> None:
    """out += left·right, or leftᵀ·right, over the first `rows` rows and `terms` terms."""
    down, along = (FLOAT, left.stride) if transposed else (left.stride, FLOAT)
    step = right.stride
    for top in range(0, rows, ROWS):
        height = min(ROWS, rows - top)
        for first in range(0, terms, TERMS):
            count, entry, start = min(TERMS, terms - first), room + ROWS * 8, row(right, first)
            for i in range(height):
                source = left.address + (top + i) * down + first * along
                for term in range(count):  # without a branch, which the CPU could not foresee
                    bits = read_bits(source + term * along)
                    store(entry, bits)
                    store(entry + 8, start + term * step)
                    # The next entry overwrites a zero. The shift drops the sign, as −0 is one too.
                    entry += ENTRY * (bits << (65 - 8 * FLOAT) != 0)
                store(room + 8 * i, entry)
            add_strips(0, out.columns, room, row(out, top), out.stride, height, start, step, count)
