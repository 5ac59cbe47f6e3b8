"""The JAX peer: one compiled scan over many batches, which reuses the weights' memory.

XLA flushes denormals to zero, so velocities that die away cost nothing.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from work import Draws, Predict, Work, logits, score, smooth

from overfitlab.models.network.recipe import Recipe

jax.config.update("jax_enable_x64", True)

ROWS_AT_ONCE = 1000  # for which masks and noise are drawn
BACKWARD = {
    "sigmoid": lambda delta, a: delta * a * (1 - a),
    "tanh": lambda delta, a: delta * (1 - a * a),
    "relu": lambda delta, a: jnp.where(a > 0, delta, 0),
}


def warp(x: Any, noise: Any, smoother: Any) -> Any:
    side = len(smoother)
    width = side + 3  # with a border of zeros, on which all points outside land
    padded = jnp.pad(x.reshape(-1, side, side), ((0, 0), (1, 2), (1, 2))).ravel()
    image, row, column = jnp.indices((len(x), side, side), x.dtype)
    field = smooth(noise.astype(x.dtype), smoother)
    points = (field + jnp.stack([column, row]) + 1).clip(0, side + 1)
    whole = jnp.floor(points)
    across, down = points - whole
    index = ((image * width + whole[1]) * width + whole[0]).astype(jnp.uint32)
    a, b, c, d = (padded[index + offset] for offset in (0, 1, width, width + 1))
    top, bottom = a + (b - a) * across, c + (d - c) * across
    return (top + (bottom - top) * down).reshape(x.shape)


def limit(w: Any, max_norm: float) -> Any:
    lengths = jnp.sqrt((w * w).sum(0))
    return w * (max_norm / jnp.maximum(lengths, max_norm))


@partial(jax.jit, static_argnums=(0, 1, 2), donate_argnums=3)
def train(
    recipe: Recipe, step: float, shrink: float, layers: Any, x: Any, y: Any, smoother: Any, run: Any
) -> Any:
    # For narrow layers in small batches, weights stored as (units, inputs) are up to 30% quicker.
    flipped = 1 < recipe.batch_size <= 16 and max(recipe.hidden, default=0) <= 64
    flip = partial(jax.tree.map, lambda array: array.T if flipped else array)

    def one_batch(layers: Any, batch: Any) -> Any:
        rows, keep, noise = batch
        a = [warp(x[rows], noise, smoother) if recipe.elastic else x[rows]]
        for index, (w, b, *_) in enumerate(flip(layers)):
            name = recipe.activation if index < len(recipe.hidden) else recipe.output
            z = getattr(jax.nn, name)(a[-1] @ w + b)
            a.append(z * keep[index] if index < len(keep) else z)
        delta, updated = (a.pop() - y[rows]) * step, []
        for w, b, *velocities in reversed(layers):
            below = a.pop()
            dw, db = delta.T @ below if flipped else below.T @ delta, delta.sum(0)
            delta = BACKWARD[recipe.activation](delta @ flip(w).T, below)
            if a and keep and recipe.activation == "tanh":  # the others have no slope at 0
                delta *= keep[len(a) - 1]
            if velocities:
                dw = recipe.momentum * velocities[0] + (dw + shrink * w if shrink else dw)
                db = recipe.momentum * velocities[1] + db
                w, velocities = w + dw, [dw, db]
            else:
                w = (1 + shrink) * w + dw
            w = flip(limit(flip(w), recipe.max_norm)) if recipe.max_norm and updated else w
            updated.append([w, b + db, *velocities])
        return updated[::-1], None

    return flip(jax.lax.scan(one_batch, flip(layers), run)[0])


@partial(jax.jit, static_argnums=0)
def evaluate(recipe: Recipe, layers: Any, x: Any, y: Any) -> Any:
    return score(logits(layers, x, getattr(jax.nn, recipe.activation), recipe.dropout), y, jnp)


def fit(work: Work, dtype: type) -> Predict:
    recipe, draws = replace(work.recipe, epochs=1), Draws(work)  # one compilation for any epochs
    splits, layers = jax.device_put((work.arrays(dtype), work.start(dtype)))
    smoother = jax.device_put(work.smoother(dtype)) if recipe.elastic else None
    runs = -(-len(work.y) // ROWS_AT_ONCE) if recipe.dropout or recipe.elastic else 1
    for batches in work.batches():
        for rows in np.array_split(batches, runs):
            keep = draws.keep(len(rows)) if recipe.dropout else []
            run = rows, keep, draws.noise(len(rows)) if recipe.elastic else None
            layers = train(recipe, work.step, work.shrink, layers, *splits[0], smoother, run)
        for split in splits if work.monitor else ():
            jax.block_until_ready(evaluate(recipe, layers, *split))
    jax.block_until_ready(layers)
    activation = getattr(jax.nn, recipe.activation)
    return lambda new: np.asarray(logits(layers, new, activation, recipe.dropout)).argmax(1)
