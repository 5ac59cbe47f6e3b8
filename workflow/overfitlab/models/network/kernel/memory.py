"""How the kernels see arrays: as records of addresses, which cost nothing to pass around.

One compiled kernel then serves every depth and width. Python keeps the arrays alive.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.vectors import loader, store, zeros

Record = Any  # one element of a structured array, whose fields compiled code reads as attributes

FLOAT = 8  # bytes
CACHE_LINE = 64  # bytes
BLOCK_ROWS, BLOCK_COLUMNS = 5, 8  # of the product that is kept in registers
LANES = 16  # for work that is element by element

MATRIX = np.dtype([(field, np.int64) for field in ("address", "rows", "columns", "stride")])
LAYER = np.dtype(
    [
        ("x", MATRIX),  # the layer's input, a row an example: the activations of the layer below
        ("w", MATRIX),  # (inputs, units); the true weights are scale·w
        ("b", MATRIX),
        ("z", MATRIX),
        ("a", MATRIX),
        ("delta", MATRIX),
        ("w_transposed", MATRIX),
        ("scale", np.float64),
    ]
)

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


def padded(count: int, multiple: int) -> int:
    return -(-count // multiple) * multiple


def allocate(rows: int, columns: int) -> Array:
    """Zeros, aligned, and padded so that kernels may work in whole blocks past the edges."""
    stride = padded(columns, 32 if columns % 32 > 16 else BLOCK_COLUMNS)  # see add_sparse_product
    if stride % 64 == 0:  # or the rows would compete for the same few places in the cache
        stride += BLOCK_COLUMNS
    buffer = np.zeros((rows + BLOCK_ROWS) * stride + 2 * LANES)
    start = -buffer.ctypes.data % CACHE_LINE // FLOAT
    return buffer[start : start + rows * stride].reshape(rows, stride)[:, :columns]


def describe(array: Array) -> tuple[int, int, int, int]:
    """The MATRIX record of a two-dimensional array."""
    return array.ctypes.data, array.shape[0], array.shape[1], array.strides[0]


def as_record(array: Array) -> Array:
    return np.array([describe(array)], MATRIX)


class Workspace:
    """A network's parameters, and room for one batch to pass through it."""

    def __init__(self, sizes: Sequence[int], batch_size: int) -> None:
        self.weights = [allocate(inputs, units) for inputs, units in pairwise(sizes)]
        self.biases = [allocate(1, units) for units in sizes[1:]]
        self.arrays: list[Array] = []
        x = allocate(batch_size, sizes[0])
        layers: list[tuple[object, ...]] = []
        for w, b in zip(self.weights, self.biases, strict=True):
            z, a, delta = (allocate(batch_size, w.shape[1]) for _ in range(3))
            transposed = allocate(*w.T.shape) if layers else allocate(1, 1)
            self.arrays += [x, z, a, delta, transposed]
            layers.append((*map(describe, (x, w, b, z, a, delta, transposed)), 1.0))
            x = a
        self.layers = np.array(layers, LAYER)

    def load(self, weights: Sequence[Array], biases: Sequence[Array]) -> None:
        for target, values in zip(self.weights + self.biases, [*weights, *biases], strict=True):
            target[:] = values
