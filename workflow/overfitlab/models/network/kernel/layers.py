"""A layer's three matrix products, each by the quickest of three ways that give the same bits."""

from typing import cast

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled, inlined
from overfitlab.models.network.kernel.inputs import gather
from overfitlab.models.network.kernel.lists import add_listed_product
from overfitlab.models.network.kernel.memory import STRIP, Record, clear
from overfitlab.models.network.kernel.products import add_product, transpose
from overfitlab.models.network.kernel.sparse import add_sparse_product

# Numba would compile a function again for each plain True or False.
YES, NO = cast(bool, np.True_), cast(bool, np.False_)


@compiled
def lists_pay(has_zeros: int, out: Record, terms: int) -> bool:
    return bool(has_zeros and out.columns > STRIP and terms >= STRIP)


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
    elif lists_pay(layer.x_has_zeros, z, w.rows):
        add_listed_product(z, layer.x, NO, w, m, w.rows, layer.room)
    else:
        add_product(z, layer.x, NO, w, m, w.rows)


@inlined
def delta_times_w_transposed(layer: Record, out: Record, m: int) -> None:
    """out ← δ·wᵀ"""
    right = layer.w_transposed
    transpose(layer.w, right)
    clear(out, m)
    if lists_pay(layer.delta_has_zeros, out, right.rows):
        add_listed_product(out, layer.delta, NO, right, m, right.rows, layer.room)
    else:
        add_product(out, layer.delta, NO, right, m, right.rows)


@inlined
def add_x_transposed_times_delta(out: Record, layer: Record, inputs: Record, rows: Array) -> None:
    """out += xᵀ·δ"""
    if layer.reads_in_place and inputs.sparse:
        add_sparse_product(inputs, rows, out, layer.delta, YES)
    elif lists_pay(layer.x_has_zeros, out, len(rows)):
        add_listed_product(out, layer.x, YES, layer.delta, out.rows, len(rows), layer.room)
    else:
        add_product(out, layer.x, YES, layer.delta, out.rows, len(rows))
