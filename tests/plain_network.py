"""The mathematics in plain NumPy, sharing no code with the package: the independent check."""

import random
from itertools import pairwise

import numpy as np
from scipy.special import expit


def start(seed, sizes, init):
    state = np.random.RandomState(seed)
    for _ in range(2 if init == "large" else 1):
        biases = [state.randn(units) for units in sizes[1:]]
        weights = [state.randn(units, inputs).T for inputs, units in pairwise(sizes)]
    return [w / np.sqrt(len(w)) if init == "scaled" else w for w in weights], biases


def orders(seed, n):
    state, order = random.Random(seed), list(range(n))
    while True:
        for i in reversed(range(1, n)):
            j = int(state.random() * (i + 1))
            order[i], order[j] = order[j], order[i]
        yield list(order)


def activations(weights, biases, x, masks=()):
    a = [x]
    for depth, (w, b) in enumerate(zip(weights, biases, strict=True)):
        a.append(expit(a[-1] @ w + b) * (masks[depth] if depth < len(masks) else 1))
    return a


def cost(weights, biases, x, labels, kind):
    a = activations(weights, biases, x)
    y = np.eye(len(biases[-1]))[labels]
    if kind == "quadratic":
        return 0.5 * np.sum((a[-1] - y) ** 2) / len(x)
    z = a[-2] @ weights[-1] + biases[-1]
    return np.sum(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)) / len(x)


def step(weights, biases, x, labels, recipe, n, masks):
    a = activations(weights, biases, x, masks)
    delta = a[-1] - np.eye(len(biases[-1]))[labels]
    if recipe.cost == "quadratic":
        delta *= a[-1] * (1 - a[-1])
    eta = recipe.learning_rate

    def penalized(v):
        return (1 - eta * recipe.l2 / n) * v - eta * recipe.l1 / n * np.sign(v)

    for depth in reversed(range(len(weights))):
        w, b, below = weights[depth], biases[depth], a[depth]
        weights[depth] = penalized(w) - eta * below.T @ delta / len(x)
        biases[depth] = (penalized(b) if recipe.penalize_biases else b) - eta * delta.mean(axis=0)
        delta = delta @ w.T * below * (1 - below)


def train(recipe, x, labels, classes, seed, next_masks, validation):
    """The weights to predict with, the biases, and the epoch that they are from."""
    weights, biases = start(seed, [x.shape[1], *recipe.hidden, classes], recipe.init)
    best, best_correct = None, -1
    for epoch, order in zip(range(1, recipe.epochs + 1), orders(seed, len(x)), strict=False):
        for first in range(0, len(x), recipe.batch_size):
            rows = order[first : first + recipe.batch_size]
            step(weights, biases, x[rows], labels[rows], recipe, len(x), next_masks())
        scaled = [weights[0], *((1 - recipe.dropout) * w for w in weights[1:])]
        z = activations(scaled, biases, validation[0])[-2] @ scaled[-1] + biases[-1]
        correct = np.sum(z.argmax(axis=1) == validation[1])
        if not recipe.patience or correct > best_correct:
            best, best_correct = (scaled, list(biases), epoch), correct
        elif epoch - best[2] >= recipe.patience:
            break
    return best
