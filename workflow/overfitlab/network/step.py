"""The chapter's equations: feedforward, backpropagation and the regularized update.

A row of each matrix is one example. `load` and `store` move a vector of neighbouring numbers
from and to an address, and the arithmetic between them is that of a single number.
"""

from typing import cast

import numpy as np

from overfitlab.network.compiler import compiled, kernel
from overfitlab.network.functions import sigmoid
from overfitlab.network.inputs import fetch_ahead, gather
from overfitlab.network.memory import (
    FLOAT,
    Array,
    Record,
    blocks,
    clear,
    load,
    load_block,
    row,
    vectors,
)
from overfitlab.network.products import add_product, transpose
from overfitlab.network.sparse import add_sparse_product
from overfitlab.network.vectors import read, store, times_sign

RULE = np.dtype(
    [
        ("eta", np.float64),
        ("l1", np.float64),  # λ/n
        ("l2", np.float64),  # λ/n
        ("quadratic", np.int64),
        ("penalize_biases", np.int64),
    ]
)
SMALLEST_SCALE = 1e-30
# Numba would compile a function again for each plain True or False.
YES, NO = cast(bool, np.True_), cast(bool, np.False_)


@kernel
def train_batches(
    layers: Array, data: Array, labels: Array, order: Array, masks: Array, rules: Array
) -> None:
    """One step of stochastic gradient descent for each mini-batch in `order`."""
    inputs, rule, output, batch_size = data[0], rules[0], layers[-1], layers[0].x.rows
    for batch, start in enumerate(range(0, len(order), batch_size)):
        rows = order[start : start + batch_size]
        m = len(rows)
        fetch_ahead(inputs, order[start + m : start + 2 * m])

        feedforward(layers, inputs, rows, row(masks[0], batch) if len(masks) else 0)
        activate(output, m)
        output_error(output, labels, rows, rule)
        for depth in range(len(layers) - 1, 0, -1):
            backpropagate(layers[depth], layers[depth - 1], m)
        for depth in range(len(layers)):
            regularize(layers[depth], rule)
            descend(layers[depth], inputs, rows, rule.eta, depth == 0 and inputs.sparse != 0)


@compiled
def feedforward(layers: Array, inputs: Record, rows: Array, mask: int) -> None:
    """Carry a batch through the hidden layers, up to the output layer's z."""
    gather(inputs, rows, layers[0].x)
    for depth in range(len(layers)):
        layer = layers[depth]
        weighted_input(layer, inputs, rows, depth == 0 and inputs.sparse != 0)
        if depth < len(layers) - 1:
            activate(layer, len(rows))
            if mask:
                drop_out(layer, len(rows), mask)
                mask += layer.a.columns * FLOAT


@compiled
def weighted_input(layer: Record, inputs: Record, rows: Array, sparse: bool) -> None:
    """z = x·w + b"""
    b, scale = layer.b.address, layer.scale
    clear(layer.z, len(rows))
    if sparse:
        add_sparse_product(inputs, rows, layer.w, layer.z, NO)
    else:
        add_product(layer.z, layer.x, NO, layer.w, len(rows), layer.w.rows)
    for example in range(len(rows)):
        z = row(layer.z, example)
        for j in blocks(layer.z):
            store(z + j, scale * load_block(z + j) + load_block(b + j))


@compiled
def activate(layer: Record, m: int) -> None:
    """a = σ(z)"""
    z, a = layer.z.address, layer.a.address
    for i in vectors(layer.z, m):
        store(a + i, sigmoid(load(z + i)))


@compiled
def drop_out(layer: Record, m: int, mask: int) -> None:
    """a ← a·mask, with one mask of zeros and ones for the whole batch."""
    for example in range(m):
        a = row(layer.a, example)
        for j in blocks(layer.a):
            store(a + j, load_block(a + j) * load_block(mask + j))


@compiled
def output_error(layer: Record, labels: Array, rows: Array, rule: Record) -> None:
    """BP1: δ = a − y under cross-entropy, and (a − y)·σ′(z) under the quadratic cost."""
    a, delta = layer.a.address, layer.delta.address
    for i in vectors(layer.a, len(rows)):
        store(delta + i, load(a + i))
    for example in range(len(rows)):
        target = row(layer.delta, example) + labels[rows[example]] * FLOAT  # where y is 1
        store(target, read(target) - 1.0)
    if rule.quadratic:
        times_sigmoid_prime(layer, len(rows), 1.0)


@compiled
def backpropagate(layer: Record, below: Record, m: int) -> None:
    """BP2: the error of the layer below is (δ·wᵀ)·σ′(z)."""
    transpose(layer.w, layer.w_transposed)
    clear(below.delta, m)
    add_product(below.delta, layer.delta, NO, layer.w_transposed, m, layer.w.columns)
    times_sigmoid_prime(below, m, layer.scale)


@compiled
def times_sigmoid_prime(layer: Record, m: int, scale: float) -> None:
    """σ′(z) = a·(1 − a). A dropped unit has a = 0, so no error flows through it."""
    a, delta = layer.a.address, layer.delta.address
    for i in vectors(layer.a, m):
        store(delta + i, scale * load(delta + i) * load(a + i) * (1.0 - load(a + i)))


@compiled
def regularize(layer: Record, rule: Record) -> None:
    """L2: w ← (1 − ηλ/n)·w.  L1: w ← w − (ηλ/n)·sgn(w)."""
    decay, shrink = 1.0 - rule.eta * rule.l2, rule.eta * rule.l1
    layer.scale *= decay  # all weights decay alike, so one running factor stands for them
    if layer.scale < SMALLEST_SCALE:
        penalize(layer.w, layer.scale, 0.0)
        layer.scale = 1.0
    if shrink:
        w, size = layer.w.address, shrink / layer.scale
        for i in vectors(layer.w, layer.w.rows):
            store(w + i, load(w + i) - times_sign(size, load(w + i)))
    if rule.penalize_biases:
        penalize(layer.b, decay, shrink)


@compiled
def penalize(matrix: Record, decay: float, shrink: float) -> None:
    v = matrix.address
    for i in vectors(matrix, matrix.rows):
        store(v + i, decay * load(v + i) - times_sign(shrink, load(v + i)))


@compiled
def descend(layer: Record, inputs: Record, rows: Array, eta: float, sparse: bool) -> None:
    """BP3 and BP4: b ← b − (η/m)·Σδ and w ← w − (η/m)·xᵀ·δ, for a batch of m."""
    m, b, unscale = len(rows), layer.b.address, 1.0 / layer.scale
    for j in blocks(layer.b):
        biases = load_block(b + j)
        for example in range(m):
            delta = row(layer.delta, example)
            step = (-eta / m) * load_block(delta + j)
            biases = biases + step
            store(delta + j, unscale * step)
        store(b + j, biases)
    if sparse:
        add_sparse_product(inputs, rows, layer.w, layer.delta, YES)
    else:
        add_product(layer.w, layer.x, YES, layer.delta, layer.w.rows, m)
