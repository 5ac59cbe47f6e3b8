"""A layer's three matrix products, each by the quickest of three ways that give the same bits."""

from typing import cast

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import inlined
from overfitlab.models.network.kernel.inputs import gather
from overfitlab.models.network.kernel.lists import add_listed_product
from overfitlab.models.network.kernel.memory import STRIP, Record, clear
from overfitlab.models.network.kernel.products import add_product, transpose
from overfitlab.models.network.kernel.sparse import add_sparse_product

# Numba would compile a function again for each plain True or False.
YES, NO = cast(bool, np.True_), cast(bool, np.False_)
FEWEST_TERMS = 32


@inlined
def add_quickest_product(
    out: Record,
    left: Record,
    has_zeros: int,
    transposed: bool,
    right: Record,
    rows: int,
    terms: int,
    room: int,
) -> None:
    """Listing the non-zero terms of `left` pays only if the product is wide and long."""
    if has_zeros and out.columns > STRIP and terms >= FEWEST_TERMS:
        add_listed_product(out, left, transposed, right, rows, terms, room)
    else:
        add_product(out, left, transposed, right, rows, terms)


@inlined
def fill_x(layer: Record, inputs: Record, rows: Array) -> None:
    """The first layer's x ← these rows of the inputs."""
    if not (layer.reads_in_place and inputs.sparse):
        layer.x_has_zeros = inputs.has_zeros
        gather(inputs, rows, layer.x)


@inlined
def x_times_w(layer: Record, inputs: Record, rows: Array) -> None:
    """z ← x·w"""
    z, w, m = layer.z, layer.w, len(rows)
    clear(z, m)
    if layer.reads_in_place and inputs.sparse:
        add_sparse_product(inputs, rows, w, z, NO)
    else:
        add_quickest_product(z, layer.x, layer.x_has_zeros, NO, w, m, w.rows, layer.room)


@inlined
def delta_times_w_transposed(layer: Record, out: Record, m: int) -> None:
    """out ← δ·wᵀ"""
    right = layer.w_transposed
    transpose(layer.w, right)
    clear(out, m)
    has_zeros = layer.delta_has_zeros
    add_quickest_product(out, layer.delta, has_zeros, NO, right, m, right.rows, layer.room)


@inlined
def add_x_transposed_times_delta(out: Record, layer: Record, inputs: Record, rows: Array) -> None:
    """out += xᵀ·δ"""
    if layer.reads_in_place and inputs.sparse:
        add_sparse_product(inputs, rows, out, layer.delta, YES)
    else:
        x, has_zeros = layer.x, layer.x_has_zeros
        add_quickest_product(out, x, has_zeros, YES, layer.delta, out.rows, len(rows), layer.room)
