"""The chapter's equations: feedforward, backpropagation and the regularized update.

A row of each matrix is one example, and a batch has m of them. An `elementwise` formula f(x, …)
is called as f(out, m, x, …), and fills the first m rows of `out`. A `rowwise` one updates its
first operand. The true weights are `scale`·w, so that weight decay changes one number.

tests/plain_network.py is the same mathematics in NumPy.
"""

from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled, kernel
from overfitlab.models.network.kernel.functions import sigmoid
from overfitlab.models.network.kernel.inputs import fetch_ahead, gather
from overfitlab.models.network.kernel.layers import (
    add_x_transposed_times_delta,
    delta_times_w_transposed,
    mask_of,
    x_times_w,
)
from overfitlab.models.network.kernel.matrices import add_rows, elementwise, one_hot, rowwise
from overfitlab.models.network.kernel.memory import Record
from overfitlab.models.network.kernel.vectors import times_sign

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


@rowwise
def weighted_input(xw: Any, b: Any, scale: float) -> Any:
    """z = x·w + b"""
    return scale * xw + b


@elementwise
def activation(z: Any) -> Any:
    """a = σ(z)"""
    return sigmoid(z)


@rowwise
def dropout(a: Any, mask: Any, _: float) -> Any:
    """One mask of zeros and ones serves the whole batch."""
    return a * mask


@elementwise
def output_error(a: Any, y: Any) -> Any:
    """BP1 under cross-entropy: δ = a − y."""
    return a - y


@elementwise
def times_sigmoid_prime(delta: Any, a: Any, scale: float) -> Any:
    """σ′(z) = a·(1 − a). A dropped unit has a = 0, so no error flows through it."""
    return scale * delta * a * (1.0 - a)


@elementwise
def l1_step(w: Any, shrink: float) -> Any:
    """w ← w − (ηλ/n)·sgn(w)"""
    return w - times_sign(shrink, w)


@elementwise
def l1_and_l2_step(b: Any, decay: float, shrink: float) -> Any:
    return decay * b - times_sign(shrink, b)


@elementwise
def times(x: Any, factor: float) -> Any:
    return factor * x


@kernel
def train_batches(
    layers: Array, data: Array, labels: Array, order: Array, masks: Array, rules: Array
) -> None:
    """One step of stochastic gradient descent for each mini-batch in `order`."""
    inputs, rule, batch_size = data[0], rules[0], layers[0].x.rows
    for batch, start in enumerate(range(0, len(order), batch_size)):
        rows = order[start : start + batch_size]
        fetch_ahead(inputs, order[start + batch_size : start + 2 * batch_size])
        feedforward(layers, inputs, rows, masks, batch)
        backpropagate(layers, labels, rows, rule)
        for depth in range(len(layers)):
            regularize(layers[depth], rule)
            descend(layers[depth], inputs, rows, rule.eta, depth == 0)


@compiled
def feedforward(layers: Array, inputs: Record, rows: Array, masks: Array, batch: int) -> None:
    """Carry a batch through the hidden layers, up to the output layer's z."""
    m = len(rows)
    gather(inputs, rows, layers[0].x)
    for depth in range(len(layers)):
        layer = layers[depth]
        x_times_w(layer, inputs, rows, depth == 0)
        weighted_input(layer.z, m, layer.b.address, layer.scale)
        if depth < len(layers) - 1:
            activation(layer.a, m, layer.z)
            if len(masks):
                dropout(layer.a, m, mask_of(masks, batch, layers, depth), 0.0)


@compiled
def backpropagate(layers: Array, labels: Array, rows: Array, rule: Record) -> None:
    """The error δ of every layer, from the last to the first."""
    m, output = len(rows), layers[-1]
    y = output.delta  # which has room for it until δ is known
    one_hot(y, labels, rows)
    activation(output.a, m, output.z)
    output_error(output.delta, m, output.a, y)
    if rule.quadratic:  # BP1 under the quadratic cost: δ = (a − y)·σ′(z)
        times_sigmoid_prime(output.delta, m, output.delta, output.a, 1.0)
    for depth in range(len(layers) - 1, 0, -1):  # BP2: the δ below is (δ·wᵀ)·σ′(z)
        layer, below = layers[depth], layers[depth - 1]
        delta_times_w_transposed(layer, below.delta, m)
        times_sigmoid_prime(below.delta, m, below.delta, below.a, layer.scale)


@compiled
def regularize(layer: Record, rule: Record) -> None:
    """L2: w ← (1 − ηλ/n)·w.  L1: w ← w − (ηλ/n)·sgn(w)."""
    w, decay, shrink = layer.w, 1.0 - rule.eta * rule.l2, rule.eta * rule.l1
    layer.scale *= decay
    if layer.scale < SMALLEST_SCALE:
        times(w, w.rows, w, layer.scale)
        layer.scale = 1.0
    if shrink:
        l1_step(w, w.rows, w, shrink / layer.scale)
    if rule.penalize_biases:
        l1_and_l2_step(layer.b, layer.b.rows, layer.b, decay, shrink)


@compiled
def descend(layer: Record, inputs: Record, rows: Array, eta: float, is_first: bool) -> None:
    """BP3 and BP4: b ← b − (η/m)·Σδ and w ← w − (η/m)·xᵀ·δ."""
    m, delta = len(rows), layer.delta
    times(delta, m, delta, -eta / m)
    add_rows(layer.b, delta, m)
    if layer.scale != 1.0:
        times(delta, m, delta, 1.0 / layer.scale)
    add_x_transposed_times_delta(layer, inputs, rows, is_first)
