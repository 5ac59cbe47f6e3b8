"""The mathematics in plain NumPy, sharing no code with the package: the independent check."""

import random
from itertools import pairwise

import numpy as np
from scipy import ndimage
from scipy.special import expit, log_softmax, softmax

FUNCTIONS = {
    "sigmoid": expit,
    "tanh": np.tanh,
    "relu": lambda z: np.maximum(z, 0),
    "softmax": lambda z: softmax(z, axis=1),
}
DERIVATIVES = {
    "sigmoid": lambda z: expit(z) * expit(-z),
    "tanh": lambda z: 1 - np.tanh(z) ** 2,
    "relu": lambda z: z > 0,
}


def start(seed, sizes, init, sd=None):
    state = np.random.RandomState(seed)
    for _ in range(2 if init == "large" and not sd else 1):
        biases = [state.randn(units) for units in sizes[1:]]
        weights = [state.randn(units, inputs).T for inputs, units in pairwise(sizes)]
    if sd:
        return [sd * w for w in weights], [0 * b for b in biases]
    return [w / np.sqrt(len(w)) if init == "scaled" else w for w in weights], biases


def orders(seed, n):
    state, order = random.Random(seed), list(range(n))
    while True:
        for i in reversed(range(1, n)):
            j = int(state.random() * (i + 1))
            order[i], order[j] = order[j], order[i]
        yield list(order)


def feedforward(recipe, weights, biases, x, masks=None):
    """Each layer's input, after dropout, and its z."""
    xs, zs = [], []
    for depth, (w, b) in enumerate(zip(weights, biases, strict=True)):
        xs.append(x * masks[depth] if masks else x)
        zs.append(xs[-1] @ w + b)
        x = FUNCTIONS[recipe.activation](zs[-1])
    return xs, zs


def costs(recipe, z, labels):
    if labels.dtype.kind == "f":
        return 0.5 * (z[:, 0] - labels) ** 2
    y = np.eye(z.shape[1])[labels]
    if recipe.cost == "quadratic":
        return 0.5 * np.sum((FUNCTIONS[recipe.output](z) - y) ** 2, axis=1)
    if recipe.output == "softmax":
        return -np.sum(y * log_softmax(z, axis=1), axis=1)
    return np.sum(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z), axis=1)


def output_error(recipe, z, labels):
    if labels.dtype.kind == "f":
        return z - labels[:, None]
    a = FUNCTIONS[recipe.output](z)
    delta = a - np.eye(a.shape[1])[labels]
    if recipe.cost == "quadratic" and recipe.output == "softmax":
        return np.array([(np.diag(p) - np.outer(p, p)) @ e for p, e in zip(a, delta, strict=True)])
    return delta * a * (1 - a) if recipe.cost == "quadratic" else delta


def gradient(recipe, weights, biases, x, labels, row_weights, masks, n):
    """Of the penalized cost: for each weight matrix, then for each bias vector."""
    xs, zs = feedforward(recipe, weights, biases, x, masks)
    delta = output_error(recipe, zs[-1], labels)
    delta = delta * row_weights[:, None] / len(x)

    def of_penalty(w):
        return (recipe.l2 * w + recipe.l1 * np.sign(w)) / n

    of_weights, of_biases = [], []
    for depth in reversed(range(len(weights))):
        of_weights.insert(0, xs[depth].T @ delta + of_penalty(weights[depth]))
        of_biases.insert(0, delta.sum(axis=0) + recipe.penalize_biases * of_penalty(biases[depth]))
        if depth:
            slope = DERIVATIVES[recipe.activation](zs[depth - 1])
            delta = delta @ weights[depth].T * slope * masks[depth]
    return of_weights + of_biases


def distort(recipe, image, uniforms):
    """One image of (height, width, channels). The uniforms, in ±1, are four and then the fields."""
    angle, size = np.radians(recipe.rotation * uniforms[0]), 1 + recipe.zoom * uniforms[1]
    middle = (np.array(image.shape[1::-1]) - 1)[:, None, None] / 2
    places = np.indices(image.shape[:2])[::-1] - middle  # x, then y
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    places = np.tensordot(turn / size, places, 1) + middle
    places += recipe.shift * uniforms[2:4, None, None]
    if recipe.elastic:
        noise, sigma = uniforms[4:].reshape(places.shape), recipe.elastic_sigma
        smooth = ndimage.gaussian_filter(noise, (0, sigma, sigma), mode="constant", truncate=10)
        places += recipe.elastic * smooth
    planes = np.moveaxis(image, 2, 0)
    read = [ndimage.map_coordinates(p, places[::-1], order=1, mode="grid-constant") for p in planes]
    return np.stack(read, axis=2)


def train(recipe, x, labels, classes, seed, validation, draws=None, row_weights=None):
    """The weights to predict with, the biases, and the epoch that they are from.

    `draws(rows)` gives a batch's masks, and its images' uniforms and shape.
    """
    n, sizes = len(x), [x.shape[1], *recipe.hidden, classes or 1]
    weights, biases = start(seed, sizes, recipe.init, recipe.init_sd)
    row_weights = np.ones(n) if row_weights is None else row_weights
    velocities = [0 * array for array in weights + biases]
    best, best_correct, best_epoch, falls = None, -np.inf, 0, [0]
    for epoch, order in zip(range(1, recipe.epochs + 1), orders(seed, n), strict=False):
        eta, mu = recipe.learning_rate * recipe.schedule_factor ** len(falls[1:]), recipe.momentum
        if recipe.momentum_ramp:
            mu = np.interp(epoch - 1, [0, recipe.momentum_ramp], [min(0.5, mu), mu])
            eta *= 1 - mu
        for first in range(0, n, recipe.batch_size):
            rows = order[first : first + recipe.batch_size]
            batch, masks = x[rows], [1] * len(weights)
            if draws:
                masks, uniforms, shape = draws(len(rows))
            if recipe.rotation or recipe.zoom or recipe.shift or recipe.elastic:
                pairs = zip(batch.reshape(-1, *shape), uniforms, strict=True)
                batch = np.array([distort(recipe, *pair).ravel() for pair in pairs])
            task = batch, labels[rows], row_weights[rows], masks, n
            slopes = gradient(recipe, weights, biases, *task)
            for w, v, slope in zip(weights + biases, velocities, slopes, strict=True):
                v[:] = mu * v - eta * slope
                w += v
            for w in weights[:-1] if recipe.max_norm else ():
                w /= np.maximum(1, np.linalg.norm(w, axis=0) / recipe.max_norm)

        kept = [1 - recipe.input_dropout, *[1 - recipe.dropout] * len(recipe.hidden)]
        scaled = [share * w for share, w in zip(kept, weights, strict=True)]
        z = feedforward(recipe, scaled, biases, validation[0])[1][-1]
        hits = z.argmax(axis=1) == validation[1] if classes else -costs(recipe, z, validation[1])
        if (correct := np.sum(hits)) > best_correct:
            best_correct, best_epoch = correct, epoch
        if not recipe.patience or best_epoch == epoch:
            best = scaled, [b.copy() for b in biases], epoch
        since = {"constant": epoch, "by-epoch": falls[-1], "on-stall": max(falls[-1], best_epoch)}
        if epoch - since[recipe.schedule] >= recipe.schedule_epochs:
            falls.append(epoch)
        has_run_down = recipe.schedule_factor ** len(falls[1:]) <= 1 / 128
        if recipe.schedule == "on-stall" and has_run_down:
            break
        if recipe.patience and epoch - best_epoch >= recipe.patience:
            break
    return best
