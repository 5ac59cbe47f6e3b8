"""How the kernels see arrays: as records of addresses, which cost nothing to pass around.

One compiled kernel then serves every depth and width. Python keeps the arrays alive.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.precision import by_precision, either
from overfitlab.models.network.kernel.vectors import loader, store, zeros

type Record = (
    Any  # one element of a structured array, whose fields compiled code reads as attributes
)

FLOAT = either(8, 4)  # bytes
CACHE_LINE = 64  # bytes
# These fill the same registers in either precision.
BLOCK_ROWS, BLOCK_COLUMNS = 5, either(8, 16)  # of the product that is kept in registers
STRIP = either(32, 64)  # four blocks: the columns of a sparse product that are kept in registers
LANES = either(16, 32)  # for work that is element by element
PADDING = 16  # rows or numbers that a kernel may touch past the end of a matrix

MATRIX = np.dtype([(field, np.int64) for field in ("address", "rows", "columns", "stride")])

load, load_block, zero = loader(LANES), loader(BLOCK_COLUMNS), zeros(LANES)


@compiled
def row(matrix: Record, index: int) -> int:
    """The address of a row."""
    return int(matrix.address + index * matrix.stride)


@compiled
def vectors(matrix: Record, rows: int) -> range:
    """The offset of every vector in the first rows."""
    return range(0, rows * matrix.stride, LANES * FLOAT)


@compiled
def blocks(matrix: Record) -> range:
    """The offset of every block of columns in one row."""
    return range(0, matrix.columns * FLOAT, BLOCK_COLUMNS * FLOAT)


@compiled
def clear(matrix: Record, rows: int) -> None:
    address = matrix.address
    for i in vectors(matrix, rows):
        store(address + i, zero())


def lanes_of(blocks: int) -> Any:
    return by_precision(lambda precision: blocks * BLOCK_COLUMNS[precision])


def in_strips(strip_of: Callable[[Any], Callable[..., None]]) -> Callable[..., None]:
    """`f(first, last, …)`, which covers those columns with strips as wide as they allow.

    `strip_of(lanes)` gives the function for one strip, which takes the strip's offset in a row.
    """
    one, two, three, four = map(strip_of, map(lanes_of, (1, 2, 3, 4)))

    @compiled
    def cover(first: int, last: int, *operands: Any) -> None:
        for column in range(first, last, STRIP):
            if last - column > 3 * BLOCK_COLUMNS:
                four(column * FLOAT, *operands)
            elif last - column > 2 * BLOCK_COLUMNS:
                three(column * FLOAT, *operands)
            elif last - column > BLOCK_COLUMNS:
                two(column * FLOAT, *operands)
            else:
                one(column * FLOAT, *operands)

    return cover


def padded(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple


def allocate(rows: int, columns: int, precision: Any) -> Array:
    """Zeros, aligned, and padded so that kernels may work in whole blocks past the edges."""
    block, lanes, strip = BLOCK_COLUMNS[precision], LANES[precision], STRIP[precision]
    stride = padded(columns, block)
    if stride % (2 * strip) == 0:  # or the rows would compete for the same few places in the cache
        stride += block
    buffer = np.zeros((rows + PADDING) * stride + 2 * lanes, precision)
    start = -buffer.ctypes.data % CACHE_LINE // buffer.itemsize
    return buffer[start : start + rows * stride].reshape(rows, stride)[:, :columns]


def describe(array: Array) -> tuple[int, int, int, int]:
    """The MATRIX record of a two-dimensional array."""
    return array.ctypes.data, array.shape[0], array.shape[1], array.strides[0]


def as_record(array: Array) -> Array:
    return np.array([describe(array)], MATRIX)
