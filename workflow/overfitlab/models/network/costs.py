"""Each row's cost and whether it is classed right, from the output layer's z."""

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import kernel
from overfitlab.models.network.kernel.functions import log, logistic, softplus
from overfitlab.models.network.kernel.memory import FLOAT, load, row, vectors
from overfitlab.models.network.kernel.vectors import read, store


@kernel
def most_active(matrices: Array, classes: Array) -> None:
    matrix = matrices[0]
    for example in range(len(classes)):
        z, best, highest = row(matrix, example), 0, -np.inf
        for j in range(matrix.columns):
            best = j if read(z + j * FLOAT) > highest else best
            highest = max(highest, read(z + j * FLOAT))
        classes[example] = best


@kernel
def sigmoid_costs(matrices: Array, labels: Array, quadratic: bool, costs: Array) -> None:
    """Cross-entropy, −Σ [y·ln a + (1 − y)·ln(1 − a)], or ½·Σ (y − a)². It overwrites z.

    Since 1 − σ(z) = σ(−z), negating z where y is 1 gives every term the form it has where y is 0.
    """
    matrix = matrices[0]
    address, columns = matrix.address, matrix.columns
    for example in range(len(labels)):
        z = row(matrix, example) + labels[example] * FLOAT
        store(z, -read(z))
    for i in vectors(matrix, len(labels)):
        if quadratic:
            a = logistic(load(address + i))
            store(address + i, 0.5 * a * a)
        else:
            store(address + i, softplus(load(address + i)))
    for example in range(len(labels)):
        z, cost = row(matrix, example), 0.0
        for j in range(columns):
            cost += read(z + j * FLOAT)
        costs[example] = cost


def softmax_costs(z: Array, a: Array, labels: Array, predicted: Array, quadratic: bool) -> Array:
    """The log-likelihood cost, −ln a of the true class, or ½·Σ (y − a)²."""
    rows, z, a = np.arange(len(labels)), np.asarray(z, float), np.asarray(a, float)
    if quadratic:
        a[rows, labels] -= 1
        return np.asarray(0.5 * np.square(a).sum(axis=1))
    # By way of the largest a, since that of the true class can round to 0.
    return np.asarray(z[rows, predicted] - z[rows, labels] - log(a[rows, predicted]))


@kernel
def tally(labels: Array, predicted: Array, costs: Array, weights: Array, by_class: Array) -> float:
    """The summed cost. Adds each class's rows, hits and cost to by_class."""
    total = 0.0
    for example in range(len(labels)):
        label, weight = labels[example], weights[example] if len(weights) else 1.0
        by_class[0, label] += weight
        if predicted[example] == label:
            by_class[1, label] += weight
        by_class[2, label] += weight * costs[example]
        total += weight * costs[example]
    return total
