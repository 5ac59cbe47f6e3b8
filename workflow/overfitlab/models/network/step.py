"""The chapter's equations: feedforward, backpropagation and the regularized update.

A row of each matrix is one example, and a batch has m of them. An `elementwise` formula f(x, …)
is called as f(out, m, x, …), and fills the first m rows of `out`. The other kinds update their
operands. The true weights are `scale`·w, so that weight decay changes one number, and the true
velocities are `v_scale`·v, so that friction does too. neurons.py has each f(z) and f′(z).

tests/plain_network.py is the same mathematics in NumPy.
"""

from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled, inlined, kernel
from overfitlab.models.network.kernel.inputs import fetch_ahead
from overfitlab.models.network.kernel.layers import (
    add_x_transposed_times_delta,
    delta_times_w_transposed,
    fill_x,
    x_times_w,
)
from overfitlab.models.network.kernel.matrices import (
    add_rows,
    desired_outputs,
    elementwise,
    pairwise_update,
    rowwise,
    squared_lengths,
    times_masks,
    times_weights,
)
from overfitlab.models.network.kernel.memory import FLOAT, Record
from overfitlab.models.network.kernel.precision import either
from overfitlab.models.network.kernel.vectors import if_positive, minus_abs, read, store, times_sign
from overfitlab.models.network.kernel.workspace import LINEAR
from overfitlab.models.network.neurons import activate, times_derivative

RULE = np.dtype(
    [
        ("eta", np.float64),
        ("mu", np.float64),
        ("l1", np.float64),  # λ/n
        ("l2", np.float64),  # λ/n
        ("max_norm", np.float64),  # 0 for none
        ("quadratic", np.int64),
        ("penalize_biases", np.int64),
    ]
)
SMALLEST_SCALE = either(1e-30, 1e-9)  # so that the square of a stored weight does not overflow
TINY = either(1e-200, 1e-25)  # below which a number is 0, since CPUs are slow with smaller ones


@rowwise
def weighted_input(xw: Any, b: Any, scale: float) -> Any:
    """z = x·w + b"""
    return scale * xw + b


@elementwise
def output_error(a: Any, y: Any) -> Any:
    """BP1: δ = a − y, for sigmoids under cross-entropy, for softmax under log-likelihood, and for
    a linear output under the quadratic cost."""
    return a - y


@elementwise
def l1_step(target: Any, w: Any, shrink: float) -> Any:
    """Take (ηλ/n)·sgn(w) from w, or from its velocity."""
    return target - times_sign(shrink, w)


@elementwise
def l1_and_l2_step(b: Any, decay: float, shrink: float) -> Any:
    return decay * b - times_sign(shrink, b)


@pairwise_update
def momentum_step(w: Any, v: Any, decay: float, v_scale: float) -> tuple[Any, Any]:
    """v ← v − (ηλ/n)·w, which is L2's part of the gradient, and then w ← w + v."""
    v = v - decay * w
    return w + v_scale * v, v


@elementwise
def times(x: Any, factor: float) -> Any:
    return factor * x


@elementwise
def slowed(v: Any, factor: float) -> Any:
    return if_positive(-TINY - minus_abs(factor * v), factor * v)


@rowwise
def shortened(w: Any, factor: Any, _: float) -> Any:
    return factor * w


@kernel
def train_batches(
    layers: Array, data: Array, labels: Array, weights: Array, order: Array, rules: Array
) -> None:
    """One step of stochastic gradient descent for each mini-batch in `order`."""
    inputs, rule, batch_size = data[0], rules[0], layers[0].x.rows
    for start in range(0, len(order), batch_size):
        rows = order[start : start + batch_size]
        fetch_ahead(inputs, order[start + batch_size : start + 2 * batch_size])
        feedforward(layers, inputs, rows, start)
        backpropagate(layers, labels, weights, rows, rule, start)
        for depth in range(len(layers)):
            layer = layers[depth]
            if rule.mu:
                descend_with_momentum(layer, inputs, rows, rule)
            else:
                regularize(layer, rule)
                descend(layer.w, layer.b, layer, inputs, rows, rule.eta, layer.scale)
            if rule.max_norm and depth < len(layers) - 1:
                limit_lengths(layer, rule.max_norm)


@compiled
def feedforward(layers: Array, inputs: Record, rows: Array, start: int) -> None:
    """Carry a batch through the hidden layers, up to the output layer's z."""
    m = len(rows)
    fill_x(layers[0], inputs, rows)
    for depth in range(len(layers)):
        layer = layers[depth]
        if layer.keep.rows:  # dropout
            times_masks(layer.x, m, layer.keep, start)
        x_times_w(layer, inputs, rows)
        weighted_input(layer.z, m, layer.b.address, layer.scale)
        if depth < len(layers) - 1:
            activate(layer, m)


@inlined
def backpropagate(
    layers: Array, labels: Array, weights: Array, rows: Array, rule: Record, start: int
) -> None:
    """The error δ of every layer, from the last to the first."""
    m, output = len(rows), layers[-1]
    y = output.delta  # which has room for it until δ is known
    desired_outputs(y, labels, rows, output.function == LINEAR)
    activate(output, m)
    output_error(output.delta, m, output.a, y)
    if rule.quadratic:  # BP1 under the quadratic cost: δ = (a − y)·f′(z)
        times_derivative(output, m, 1.0)
    if len(weights):
        times_weights(output.delta, weights, rows)
    for depth in range(len(layers) - 1, 0, -1):  # BP2: the δ below is (δ·wᵀ)·f′(z)
        layer, below = layers[depth], layers[depth - 1]
        delta_times_w_transposed(layer, below.delta, m)
        times_derivative(below, m, layer.scale)
        if layer.keep.rows:  # no error flows through a dropped unit
            times_masks(below.delta, m, layer.keep, start)


@inlined
def regularize(layer: Record, rule: Record) -> None:
    """L2: w ← (1 − ηλ/n)·w.  L1: w ← w − (ηλ/n)·sgn(w)."""
    w, decay, shrink = layer.w, 1.0 - rule.eta * rule.l2, rule.eta * rule.l1
    layer.scale *= decay
    if layer.scale < SMALLEST_SCALE:
        times(w, w.rows, w, layer.scale)
        layer.scale = 1.0
    if shrink:
        l1_step(w, w.rows, w, w, shrink / layer.scale)
    if rule.penalize_biases:
        l1_and_l2_step(layer.b, layer.b.rows, layer.b, decay, shrink)


@compiled
def descend(
    w: Record, b: Record, layer: Record, inputs: Record, rows: Array, eta: float, scale: float
) -> None:
    """BP3 and BP4: b ← b − (η/m)·Σδ and w ← w − (η/m)·xᵀ·δ."""
    m, delta = len(rows), layer.delta
    times(delta, m, delta, -eta / m)
    add_rows(b, delta, m)
    if scale != 1.0:
        times(delta, m, delta, 1.0 / scale)
    add_x_transposed_times_delta(w, layer, inputs, rows)


@inlined
def descend_with_momentum(layer: Record, inputs: Record, rows: Array, rule: Record) -> None:
    """v ← μv − η∇C, and then w ← w + v."""
    layer.v_scale *= rule.mu
    if layer.v_scale < SMALLEST_SCALE:
        for v in layer.v, layer.v_of_b:
            slowed(v, v.rows, v, layer.v_scale)
        layer.v_scale = 1.0
    eta = rule.eta / layer.v_scale
    descend(layer.v, layer.v_of_b, layer, inputs, rows, eta, 1.0)
    move(layer.w, layer.v, layer.v_scale, eta, rule)
    move(layer.b, layer.v_of_b, layer.v_scale, eta if rule.penalize_biases else 0.0, rule)


@compiled
def move(w: Record, v: Record, v_scale: float, eta: float, rule: Record) -> None:
    if eta * rule.l1:
        l1_step(v, v.rows, v, w, eta * rule.l1)
    momentum_step(w, v, eta * rule.l2, v_scale)


@inlined
def limit_lengths(layer: Record, max_norm: float) -> None:
    """Max-norm: a unit whose incoming weights are longer than c has them multiplied by c/‖w‖."""
    factors, too_long = layer.spare.address, False
    squared_lengths(layer.spare, layer.w)
    for at in range(factors, factors + layer.w.columns * FLOAT, FLOAT):
        length = layer.scale * np.sqrt(read(at))
        # An overflow must show as divergence, and not quietly set the weights to 0.
        store(at, max_norm / max(length, max_norm) if length < np.inf else np.nan)
        too_long |= length > max_norm
    if too_long:
        shortened(layer.w, layer.w.rows, factors, 0.0)
