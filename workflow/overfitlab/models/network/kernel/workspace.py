"""A network's layers, as the compiled step sees them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.lists import ROOM
from overfitlab.models.network.kernel.memory import MATRIX, allocate, describe

FUNCTIONS = ("sigmoid", "tanh", "relu", "softmax", "linear")
SIGMOID, TANH, RELU, SOFTMAX, LINEAR = range(5)
WIDE, MANY = 256, 32  # units and examples, from which listing a batch's non-zero pixels pays

LAYER = np.dtype(
    [
        ("x", MATRIX),  # the layer's input, a row an example: the activations of the layer below
        ("w", MATRIX),  # (inputs, units)
        ("b", MATRIX),
        ("z", MATRIX),
        ("a", MATRIX),
        ("delta", MATRIX),
        ("spare", MATRIX),  # shaped like z
        ("w_transposed", MATRIX),
        ("v", MATRIX),  # the velocities of w and b, under momentum
        ("v_of_b", MATRIX),
        ("keep", MATRIX),  # dropout's masks for x: bytes, a row for each example to come, or none
        ("scale", np.float64),  # the true weights are scale·w
        ("v_scale", np.float64),  # and the true velocities v_scale·v
        ("function", np.int64),  # which makes a of z
        # These change only the speed.
        ("reads_in_place", np.int64),  # whether sparse pixels may stay where they lie, not in x
        ("x_has_zeros", np.int64),
        ("delta_has_zeros", np.int64),
        ("room", np.int64),  # the address of room for lists
    ]
)


class Workspace:
    """A network's parameters, and room for one batch to pass through it, in their precision."""

    def __init__(
        self,
        weights: Sequence[Array],
        biases: Sequence[Array],
        activation: str,
        output: str,
        batch_size: int,
    ) -> None:
        sizes = [len(weights[0]), *(w.shape[1] for w in weights)]
        self.precision = np.dtype(np.float32 if weights[0].dtype == np.float32 else np.float64)
        self.layers = layers = np.zeros(len(weights), LAYER)
        self.arrays: list[Array] = []  # which must outlive their addresses
        self.weights = self.add("w", *pairwise(sizes))
        self.biases = self.add("b", *((1, units) for units in sizes[1:]))
        for target, values in zip(self.weights + self.biases, [*weights, *biases], strict=True):
            target[:] = values
        for name in "z", "a", "delta", "spare":
            self.add(name, *((batch_size, units) for units in sizes[1:]))
        self.add("x", (batch_size, sizes[0]))
        layers["x"][1:] = layers["a"][:-1]
        self.add("w_transposed", (1, 1), *(w.T.shape for w in weights[1:]))
        self.room = np.empty(ROOM, np.uint8)
        layers["room"] = self.room.ctypes.data
        layers["scale"] = layers["v_scale"] = 1.0
        layers["function"] = FUNCTIONS.index(activation)
        layers["function"][-1] = FUNCTIONS.index(output)
        layers["reads_in_place"][0] = sizes[1] < WIDE or batch_size < MANY
        self.expect_hidden_zeros(activation == "relu")

    def add(self, name: str, *shapes: tuple[int, ...]) -> list[Array]:
        """Give each layer, from the first, a matrix of zeros in this field."""
        arrays = [allocate(rows, columns, self.precision) for rows, columns in shapes]
        field = self.layers[name]
        for depth, array in enumerate(arrays):
            field[depth] = describe(array)
        self.arrays += arrays
        return arrays

    def expect_hidden_zeros(self, many: bool) -> None:
        self.layers["x_has_zeros"][1:] |= many
        self.layers["delta_has_zeros"][:-1] |= many
