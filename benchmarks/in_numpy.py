"""The NumPy peer: BLAS calls that work in place."""

from collections.abc import Callable

import numpy as np
from scipy.linalg.blas import get_blas_funcs
from scipy.special import expit
from work import Array, Draws, Predict, Work, logits, score, smooth, velocity_scales


def softmax(z: Array, out: Array) -> Array:
    np.exp(z - np.maximum.reduce(z, 1, keepdims=True), out)
    return np.divide(out, np.add.reduce(out, 1, keepdims=True), out)


FUNCTIONS: dict[str, Callable[..., Array]] = {
    "sigmoid": expit,
    "tanh": np.tanh,
    # A row of zeros is up to twice as quick as the number 0.
    "relu": lambda z, out=None: np.maximum(z, np.zeros(z.shape[1], z.dtype), out=out),
    "softmax": softmax,
}
BACKWARD: dict[str, Callable[[Array, Array], Array]] = {
    "sigmoid": lambda delta, a: np.multiply(delta, a - a * a, delta),
    "tanh": lambda delta, a: np.multiply(delta, 1 - a * a, delta),
    "relu": lambda delta, a: np.multiply(delta, a > 0, delta),
}


def warper(work: Work, dtype: type) -> Callable[[Array, Array], Array]:
    side, images, smoother = work.side, work.recipe.batch_size, work.smoother(dtype)
    width = side + 3  # with a border of zeros, on which all points outside land
    padded: Array = np.zeros((images, width, width), dtype)
    corners = [padded.ravel()[offset:] for offset in (0, 1, width, width + 1)]
    image, row, column = np.indices((images, side, side), dtype)
    grid, first = np.stack([column, row]) + 1, image * width**2

    def warp(x: Array, noise: Array) -> Array:
        padded[:, 1:-2, 1:-2] = x.reshape(-1, side, side)
        points = np.ascontiguousarray(smooth(noise.astype(dtype), smoother))
        points += grid
        whole = np.floor(points.clip(0, side + 1, points))
        points -= whole
        index = (whole[1] * width + whole[0] + first).astype(np.intp)
        a, b, c, d = (corner.take(index, mode="wrap") for corner in corners)
        for low, high, share in (a, b, points[0]), (c, d, points[0]), (a, c, points[1]):
            high -= low
            high *= share
            low += high
        return a.reshape(x.shape)

    return warp


def fit(work: Work, dtype: type) -> Predict:
    recipe, splits, layers, draws = work.recipe, work.arrays(dtype), work.start(dtype), Draws(work)
    x, y = splits[0]
    gemm, gemv, axpy = get_blas_funcs(("gemm", "gemv", "axpy"), (x,))
    activation, backward = FUNCTIONS[recipe.activation], BACKWARD[recipe.activation]
    functions = [activation] * len(recipe.hidden) + [FUNCTIONS[recipe.output]]
    steps = list(zip(layers, functions, strict=True))
    warp = warper(work, dtype) if recipe.elastic else None
    scales = velocity_scales(recipe.momentum, [v for layer in layers for v in layer[2:]])
    step, shrink, decay = work.step, work.shrink, 1 + work.shrink
    ones: Array = np.ones(recipe.batch_size, dtype)

    def descend(below: Array, error: Array, w: Array, b: Array) -> None:
        # Decay, gradient and step in one call. BLAS sees each matrix transposed.
        gemm(step, error.T, below.T, decay, w.T, 0, 1, 1)
        gemv(step, error.T, ones, 1.0, b, 0, 1, 0, 1, 0, 1)

    def coast(below: Array, error: Array, w: Array, b: Array, vw: Array, vb: Array) -> None:
        gemm(step / scale, error.T, below.T, 1.0, vw.T, 0, 1, 1)
        gemv(step / scale, error.T, ones, 1.0, vb, 0, 1, 0, 1, 0, 1)
        if shrink:
            axpy(w.ravel(), vw.ravel(), w.size, shrink / scale)
        axpy(vw.ravel(), w.ravel(), w.size, scale)
        axpy(vb, b, b.size, scale)

    update = coast if recipe.momentum else descend
    for batches in work.batches():
        for rows, scale in zip(batches, scales, strict=False):  # noqa: B007 (coast reads it)
            a = [warp(x.take(rows, 0), draws.noise()) if warp else x.take(rows, 0)]
            keep = draws.keep() if recipe.dropout else ()
            for layer, function in steps:
                z = a[-1].dot(layer[0])
                z += layer[1]
                function(z, z)
                if len(a) <= len(keep):
                    z *= keep[len(a) - 1]
                a.append(z)
            delta = a.pop() - y.take(rows, 0)
            for layer in reversed(layers):
                below, error = a.pop(), delta
                if a:
                    delta = backward(delta.dot(layer[0].T), below)
                    if keep and recipe.activation == "tanh":  # the others have no slope at 0
                        delta *= keep[len(a) - 1]
                update(below, error, *layer)
                if recipe.max_norm and layer is not layers[-1]:
                    lengths = np.sqrt(np.einsum("ij,ij->j", layer[0], layer[0]))
                    if lengths.max() > recipe.max_norm:
                        layer[0] *= recipe.max_norm / np.maximum(lengths, recipe.max_norm)
        for inputs, targets in splits if work.monitor else ():
            # On this many rows, exp is quicker than expit.
            quick = (lambda z: 1 / (1 + np.exp(-z))) if activation is expit else activation
            score(logits(layers, inputs, quick, recipe.dropout), targets, np)
    return lambda new: logits(layers, new, activation, recipe.dropout).argmax(1)
