"""What a layer makes of its weighted input z, and how an error passes back through that.

Each derivative is written in terms of the activation a, which is at hand.
"""

from typing import Any

from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.functions import exp_of_negative, logistic
from overfitlab.models.network.kernel.matrices import elementwise, row_max, row_sum
from overfitlab.models.network.kernel.memory import Record
from overfitlab.models.network.kernel.vectors import at_least, if_positive
from overfitlab.models.network.kernel.workspace import LINEAR, RELU, SIGMOID, TANH


@elementwise
def sigmoid(z: Any) -> Any:
    """σ(z) = 1 / (1 + e^−z)"""
    return logistic(z)


@elementwise
def times_sigmoid_prime(error: Any, a: Any, scale: float) -> Any:
    return scale * error * a * (1.0 - a)


@elementwise
def tanh(z: Any) -> Any:
    return 2.0 * logistic(2.0 * z) - 1.0


@elementwise
def times_tanh_prime(error: Any, a: Any, scale: float) -> Any:
    return scale * error * (1.0 - a * a)


@elementwise
def relu(z: Any) -> Any:
    """max(0, z)"""
    return at_least(z, 0.0)


@elementwise
def times_relu_prime(error: Any, a: Any, scale: float) -> Any:
    return if_positive(a, scale * error)


@elementwise
def identity(z: Any) -> Any:
    return z


@elementwise
def exp_of_difference(z: Any, largest: Any) -> Any:
    return exp_of_negative(z - largest)


@elementwise
def quotient(x: Any, y: Any) -> Any:
    return x / y


@elementwise
def product(x: Any, y: Any) -> Any:
    return x * y


@elementwise
def times_softmax_prime(error: Any, a: Any, weighted_mean: Any, scale: float) -> Any:
    """Each output depends on every z: ∂a_j/∂z_k is a_j·(1 − a_j) if j = k, or else −a_j·a_k."""
    return scale * a * (error - weighted_mean)


@compiled
def activate(layer: Record, m: int) -> None:
    """a ← f(z)"""
    a, z, spare = layer.a, layer.z, layer.spare
    if layer.function == SIGMOID:
        sigmoid(a, m, z)
    elif layer.function == TANH:
        tanh(a, m, z)
    elif layer.function == RELU:
        relu(a, m, z)
    elif layer.function == LINEAR:  # the one output of a regression
        identity(a, m, z)
    else:  # softmax: a = e^z / Σe^z. Taking the largest z from each keeps the powers small.
        row_max(spare, m, z)
        exp_of_difference(a, m, z, spare)
        row_sum(spare, m, a)
        quotient(a, m, a, spare)


@compiled
def times_derivative(layer: Record, m: int, scale: float) -> None:
    """δ ← scale·δ·f′(z)"""
    delta, a, spare = layer.delta, layer.a, layer.spare
    if layer.function == SIGMOID:
        times_sigmoid_prime(delta, m, delta, a, scale)
    elif layer.function == TANH:
        times_tanh_prime(delta, m, delta, a, scale)
    elif layer.function == RELU:
        times_relu_prime(delta, m, delta, a, scale)
    else:
        product(spare, m, delta, a)
        row_sum(spare, m, spare)
        times_softmax_prime(delta, m, delta, a, spare, scale)
