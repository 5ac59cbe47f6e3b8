"""A trained network: its outputs, its accuracy and its cost."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.costs import most_active, sigmoid_costs, softmax_costs, tally
from overfitlab.models.network.kernel.compiler import kernel
from overfitlab.models.network.kernel.functions import log
from overfitlab.models.network.kernel.inputs import Inputs, fetch_ahead
from overfitlab.models.network.kernel.memory import (
    allocate,
    as_record,
    describe,
    load,
    row,
    vectors,
)
from overfitlab.models.network.kernel.vectors import store
from overfitlab.models.network.kernel.workspace import WIDE, Workspace
from overfitlab.models.network.neurons import activate
from overfitlab.models.network.recipe import Activation, Cost, LastLayer, Output
from overfitlab.models.network.step import feedforward

SLICE = 2000  # rows


class Examples(NamedTuple):
    inputs: Inputs
    labels: Array  # classes as int64, from 0; or amounts as float64
    weights: Array = np.empty(0)  # how much each row counts, with a mean of 1; empty if all alike
    image: tuple[int, ...] | None = None  # a row's (height, width) or (height, width, channels)

    @property
    def are_amounts(self) -> bool:
        return self.labels.dtype.kind == "f"

    def prior(self, classes: int, output: Output) -> Array:
        """What the classes' sizes add to the outputs' z: log-odds, or under softmax log-shares."""
        n = len(self.labels)
        counts = np.bincount(self.labels, self.weights if len(self.weights) else None, classes)
        others = n if output == "softmax" else n - counts
        return np.where(counts > 0, log((counts + 0.5) / (others + 0.5)), 0.0)


class Score(NamedTuple):
    accuracy: float  # percent
    cost: float  # without the penalty: the mean over rows or, if balanced, over classes
    balanced_accuracy: float  # the mean over the classes that have rows

    def merit(self, balanced: bool) -> float:
        """What early stopping and the on-stall schedule want high. Amounts have no accuracy."""
        accuracy = self.balanced_accuracy if balanced else self.accuracy
        return -self.cost if math.isnan(accuracy) else accuracy


class Network:
    def __init__(
        self,
        weights: Sequence[Array],
        biases: Sequence[Array],
        activation: Activation = "sigmoid",
        output: LastLayer = "sigmoid",
    ) -> None:
        self.activation, self.output = activation, output
        batch_size = 30 if weights[0].shape[1] < WIDE else 100
        self.workspace = Workspace(weights, biases, activation, output, batch_size)
        self.weights, self.precision = self.workspace.weights, self.workspace.precision
        self.biases = [b[0] for b in self.workspace.biases]

    def slices(self, inputs: Inputs) -> Iterator[tuple[Array, Array]]:
        """Row numbers and the output layer's z, some rows at a time in one reused buffer."""
        if inputs.x.shape[1] != len(self.weights[0]):
            raise ValueError(f"Expected {len(self.weights[0])} inputs, got {inputs.x.shape[1]}.")
        z = allocate(min(SLICE, len(inputs)), len(self.biases[-1]), self.precision)
        data = inputs.records(self.precision)
        for start in range(0, len(inputs), SLICE):
            rows = np.arange(start, min(start + SLICE, len(inputs)))
            feed_rows[self.precision](self.workspace.layers, data, rows, as_record(z))
            yield rows, z[: len(rows)]

    def predict(self, inputs: Inputs) -> Array:
        if self.output == "linear":
            return self.outputs(inputs)[:, 0]
        return np.concatenate([z.argmax(axis=1) for _, z in self.slices(inputs)])

    def outputs(self, inputs: Inputs) -> Array:
        """The output layer's activations."""
        return np.concatenate([self.activations(z) for _, z in self.slices(inputs)])

    def activations(self, z: Array) -> Array:
        layer = self.workspace.layers[-1:].copy()
        a, spare = (allocate(len(z), z.shape[1], self.precision) for _ in range(2))
        layer["z"], layer["a"], layer["spare"] = describe(z), describe(a), describe(spare)
        activate_all[self.precision](layer)
        return np.asarray(a, float)

    def probabilities(self, inputs: Inputs) -> Array:
        """The outputs; sigmoids are divided by their sum. The predicted class has the highest."""
        return np.concatenate([self.shares(z) for _, z in self.slices(inputs)])

    def shares(self, z: Array) -> Array:
        if self.output == "softmax":
            shares = self.activations(z)
        else:
            logs = -np.logaddexp(0, -z, dtype=float)  # σ(z) itself can round to 0 for every class
            shares = np.exp(logs - logs.max(axis=1, keepdims=True))
            shares /= shares.sum(axis=1, keepdims=True)
        best = np.arange(len(z)), z.argmax(axis=1)  # or to 1 for several
        shares[best] = np.where(
            shares.argmax(axis=1) == best[1], shares[best], np.nextafter(shares.max(axis=1), 1)
        )
        return np.asarray(shares)

    def score(
        self, examples: Examples, cost: Cost, balanced: bool = False, classes: Array | None = None
    ) -> Score:
        """`classes` is filled with each row's predicted class, which saves a second pass."""
        if self.output == "linear":
            costs = 0.5 * np.square(self.predict(examples.inputs) - examples.labels)
            weights = examples.weights if len(examples.weights) else 1.0
            return Score(math.nan, math.fsum(weights * costs) / len(costs), math.nan)
        total, by_class = 0.0, np.zeros((3, len(self.biases[-1])))
        for rows, z in self.slices(examples.inputs):
            labels, matrix = examples.labels[rows], as_record(z)
            predicted, costs = np.empty_like(labels), np.empty(len(rows))
            most_active[self.precision](matrix, predicted)
            if classes is not None:
                classes[rows] = predicted
            if self.output == "softmax":
                costs = softmax_costs(
                    z, self.activations(z), labels, predicted, cost == "quadratic"
                )
            else:
                sigmoid_costs[self.precision](matrix, labels, cost == "quadratic", costs)
            total += tally[float](labels, predicted, costs, examples.weights[rows[0] :], by_class)
        counts, correct, costs = by_class[:, by_class[0] > 0]
        accuracy = float(100 * correct.sum() / counts.sum())
        mean_cost = (
            math.fsum(costs / counts) / len(counts) if balanced else total / len(examples.labels)
        )
        return Score(accuracy, mean_cost, float(100 * np.mean(correct / counts)))


@kernel
def feed_rows(layers: Array, data: Array, order: Array, out: Array) -> None:
    inputs, z, batch_size = data[0], layers[-1].z, layers[0].x.rows
    for start in range(0, len(order), batch_size):
        rows = order[start : start + batch_size]
        fetch_ahead(inputs, order[start + batch_size : start + 2 * batch_size])
        feedforward(layers, inputs, rows, start)
        source, target = z.address, row(out[0], start)
        for i in vectors(z, len(rows)):
            store(target + i, load(source + i))


@kernel
def activate_all(layers: Array) -> None:
    activate(layers[0], layers[0].z.rows)
