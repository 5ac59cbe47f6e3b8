"""A trained network: its outputs, its accuracy and its cost."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import kernel
from overfitlab.models.network.kernel.functions import sigmoid, softplus
from overfitlab.models.network.kernel.inputs import Inputs, fetch_ahead
from overfitlab.models.network.kernel.memory import (
    FLOAT,
    Workspace,
    allocate,
    as_record,
    load,
    row,
    vectors,
)
from overfitlab.models.network.kernel.vectors import read, store
from overfitlab.models.network.recipe import Cost
from overfitlab.models.network.step import activation, feedforward

BATCH, SLICE = 20, 2000  # rows


class Examples(NamedTuple):
    inputs: Inputs
    labels: Array  # int64, from 0


class Score(NamedTuple):
    accuracy: float  # percent
    cost: float  # without the penalty: the mean over rows or, if balanced, over classes
    balanced_accuracy: float  # the mean over the classes that have rows


class Network:
    def __init__(self, weights: Sequence[Array], biases: Sequence[Array]) -> None:
        self.workspace = Workspace([len(weights[0]), *(w.shape[1] for w in weights)], BATCH)
        self.workspace.load(weights, biases)
        self.weights = self.workspace.weights
        self.biases = [b[0] for b in self.workspace.biases]

    def slices(self, inputs: Inputs) -> Iterator[tuple[Array, Array]]:
        """Row numbers and the output layer's z, some rows at a time in one reused buffer."""
        if inputs.x.shape[1] != len(self.weights[0]):
            raise ValueError(f"Expected {len(self.weights[0])} inputs, got {inputs.x.shape[1]}.")
        z = allocate(min(SLICE, len(inputs)), len(self.biases[-1]))
        for start in range(0, len(inputs), SLICE):
            rows = np.arange(start, min(start + SLICE, len(inputs)))
            feed_rows(self.workspace.layers, inputs.records, rows, as_record(z))
            yield rows, z[: len(rows)]

    def predict(self, inputs: Inputs) -> Array:
        return np.concatenate([z.argmax(axis=1) for _, z in self.slices(inputs)])

    def outputs(self, inputs: Inputs) -> Array:
        """The output layer's activations."""
        parts = []
        for _, z in self.slices(inputs):
            apply_sigmoid(as_record(z))
            parts.append(z.copy())
        return np.concatenate(parts)

    def probabilities(self, inputs: Inputs) -> Array:
        """The outputs, divided by their sum. The predicted class has the highest."""
        z = np.concatenate([z.copy() for _, z in self.slices(inputs)])
        logs = -np.logaddexp(0, -z)  # σ(z) itself can round to 0 for every class
        shares = np.exp(logs - logs.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        best = np.arange(len(z)), z.argmax(axis=1)  # or to 1 for several
        shares[best] = np.where(
            shares.argmax(axis=1) == best[1], shares[best], np.nextafter(shares.max(axis=1), 1)
        )
        return np.asarray(shares)

    def score(self, examples: Examples, cost: Cost, balanced: bool = False) -> Score:
        total, by_class = 0.0, np.zeros((3, len(self.biases[-1])))
        for rows, z in self.slices(examples.inputs):
            total += judge(as_record(z), examples.labels[rows], cost == "quadratic", by_class)
        counts, correct, costs = by_class[:, by_class[0] > 0]
        accuracy = 100 * int(correct.sum()) / len(examples.labels)
        mean_cost = (
            math.fsum(costs / counts) / len(counts) if balanced else total / len(examples.labels)
        )
        return Score(accuracy, mean_cost, float(100 * np.mean(correct / counts)))


@kernel
def feed_rows(layers: Array, data: Array, order: Array, out: Array) -> None:
    inputs, z = data[0], layers[-1].z
    for start in range(0, len(order), BATCH):
        rows = order[start : start + BATCH]
        fetch_ahead(inputs, order[start + BATCH : start + 2 * BATCH])
        feedforward(layers, inputs, rows, out[:0], start)  # with no dropout masks
        source, target = z.address, row(out[0], start)
        for i in vectors(z, len(rows)):
            store(target + i, load(source + i))


@kernel
def apply_sigmoid(matrices: Array) -> None:
    activation(matrices[0], matrices[0].rows, matrices[0])


@kernel
def judge(matrices: Array, labels: Array, quadratic: bool, by_class: Array) -> float:
    """The summed cost of z, which it overwrites. Adds each class's rows, hits and cost to by_class.

    Cross-entropy is −Σ [y·ln a + (1 − y)·ln(1 − a)], and the quadratic cost ½·Σ (y − a)².
    Since 1 − σ(z) = σ(−z), negating z where y is 1 gives every term the form it has where y is 0.
    """
    matrix, total = matrices[0], 0.0
    address, columns = matrix.address, matrix.columns
    for example in range(len(labels)):
        z, best, highest = row(matrix, example), 0, -np.inf
        for j in range(columns):
            best = j if read(z + j * FLOAT) > highest else best
            highest = max(highest, read(z + j * FLOAT))
        by_class[0, labels[example]] += 1
        by_class[1, labels[example]] += best == labels[example]
        store(z + labels[example] * FLOAT, -read(z + labels[example] * FLOAT))
    for i in vectors(matrix, len(labels)):
        if quadratic:
            a = sigmoid(load(address + i))
            store(address + i, 0.5 * a * a)
        else:
            store(address + i, softplus(load(address + i)))
    for example in range(len(labels)):
        z, cost = row(matrix, example), 0.0
        for j in range(columns):
            cost += read(z + j * FLOAT)
        total += cost
        by_class[2, labels[example]] += cost
    return total
