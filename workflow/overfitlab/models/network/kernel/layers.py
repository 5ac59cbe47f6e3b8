"""A layer's three matrix products. The first layer skips the zeros of sparse inputs."""

from typing import cast

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.memory import FLOAT, Record, clear, row
from overfitlab.models.network.kernel.products import add_product, transpose
from overfitlab.models.network.kernel.sparse import add_sparse_product

# Numba would compile a function again for each plain True or False.
YES, NO = cast(bool, np.True_), cast(bool, np.False_)


@compiled
def x_times_w(layer: Record, inputs: Record, rows: Array, is_first: bool) -> None:
    """z ← x·w"""
    clear(layer.z, len(rows))
    if is_first and inputs.sparse:
        add_sparse_product(inputs, rows, layer.w, layer.z, NO)
    else:
        add_product(layer.z, layer.x, NO, layer.w, len(rows), layer.w.rows)


@compiled
def delta_times_w_transposed(layer: Record, out: Record, m: int) -> None:
    """out ← δ·wᵀ"""
    transpose(layer.w, layer.w_transposed)
    clear(out, m)
    add_product(out, layer.delta, NO, layer.w_transposed, m, layer.w.columns)


@compiled
def add_x_transposed_times_delta(
    layer: Record, inputs: Record, rows: Array, is_first: bool
) -> None:
    """w += xᵀ·δ"""
    if is_first and inputs.sparse:
        add_sparse_product(inputs, rows, layer.w, layer.delta, YES)
    else:
        add_product(layer.w, layer.x, YES, layer.delta, layer.w.rows, len(rows))


@compiled
def mask_of(masks: Array, batch: int, layers: Array, depth: int) -> int:
    """The address of a layer's dropout mask, in a row that holds those of all layers."""
    address = row(masks[0], batch)
    for below in range(depth):
        address += layers[below].a.columns * FLOAT
    return address
