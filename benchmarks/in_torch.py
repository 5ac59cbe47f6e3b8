"""The PyTorch peer. Written out by hand, it is several times quicker than autograd here."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor, from_numpy
from work import Array, Draws, Predict, Work, logits, score, smooth, velocity_scales

FUNCTIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "sigmoid": torch.sigmoid_,
    "tanh": torch.tanh_,
    "relu": torch.relu_,
    "softmax": partial(torch.softmax, dim=1),
}
BACKWARD: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "sigmoid": torch.ops.aten.sigmoid_backward.default,
    "tanh": torch.ops.aten.tanh_backward.default,
    "relu": lambda delta, a: torch.ops.aten.threshold_backward.default(delta, a, 0),
}


def warper(work: Work, dtype: type) -> Callable[[Tensor, Array], Tensor]:
    side, smoother = work.side, from_numpy(work.smoother(dtype))
    unit = 2 / (side - 1)  # grid_sample's image runs from −1 to 1
    grid = from_numpy(np.indices((side, side), dtype)[::-1, None] * unit - 1)
    points = grid.repeat(1, work.recipe.batch_size, 1, 1)

    def warp(x: Tensor, noise: Array) -> Tensor:
        torch.add(grid, smooth(from_numpy(noise).to(x), smoother), alpha=unit, out=points)
        images, places = x.view(-1, 1, side, side), points.permute(1, 2, 3, 0)
        return torch.nn.functional.grid_sample(images, places, align_corners=True).view_as(x)

    return warp


@torch.inference_mode()
def fit(work: Work, dtype: type) -> Predict:
    torch.set_num_threads(1)
    recipe, draws = work.recipe, Draws(work)
    splits = [[from_numpy(array) for array in split] for split in work.arrays(dtype)]
    # Lengths are quick to take only if each unit's weights lie together.
    start = work.start(dtype, "F" if recipe.max_norm else "C")
    layers = [[from_numpy(array) for array in layer] for layer in start]
    x, y = splits[0]
    activation, backward = FUNCTIONS[recipe.activation], BACKWARD[recipe.activation]
    functions = [activation] * len(recipe.hidden) + [FUNCTIONS[recipe.output]]
    steps = list(zip(layers, functions, strict=True))
    warp = warper(work, dtype) if recipe.elastic else None
    scales = velocity_scales(recipe.momentum, [v for layer in start for v in layer[2:]])
    step, shrink, ones = work.step, work.shrink, x.new_ones(recipe.batch_size)

    def descend(below: Tensor, error: Tensor, w: Tensor, b: Tensor) -> None:
        w.addmm_(below.T, error, beta=1 + shrink, alpha=step)
        b.addmv_(error.T, ones, alpha=step)

    def coast(below: Tensor, error: Tensor, w: Tensor, b: Tensor, vw: Tensor, vb: Tensor) -> None:
        vw.addmm_(below.T, error, alpha=step / scale)
        if shrink:
            vw.add_(w, alpha=shrink / scale)
        w.add_(vw, alpha=scale)
        b.add_(vb.addmv_(error.T, ones, alpha=step / scale), alpha=scale)

    update = coast if recipe.momentum else descend
    for batches in work.batches():
        for rows, scale in zip(from_numpy(batches), scales, strict=False):  # noqa: B007 (for coast)
            a = [warp(x.index_select(0, rows), draws.noise()) if warp else x.index_select(0, rows)]
            keep = [from_numpy(k.view(np.uint8)) for k in draws.keep()] if recipe.dropout else ()
            for layer, function in steps:
                z = function(torch.addmm(layer[1], a[-1], layer[0]))
                a.append(z.mul_(keep[len(a) - 1]) if len(a) <= len(keep) else z)
            delta = a.pop().sub_(y.index_select(0, rows))
            for layer in reversed(layers):
                below, error = a.pop(), delta
                if a:
                    delta = backward(delta.mm(layer[0].T), below)
                    if keep and recipe.activation == "tanh":  # the others have no slope at 0
                        delta.mul_(keep[len(a) - 1])
                update(below, error, *layer)
                if recipe.max_norm and layer is not layers[-1]:
                    lengths = torch.linalg.vector_norm(layer[0], dim=0)
                    if lengths.max() > recipe.max_norm:
                        layer[0].mul_(recipe.max_norm / lengths.clamp_(min=recipe.max_norm))
        for inputs, targets in splits if work.monitor else ():
            score(logits(layers, inputs, activation, recipe.dropout), targets, torch)
    return lambda new: (
        logits(layers, torch.tensor(new).to(x), activation, recipe.dropout).argmax(1).numpy()
    )
