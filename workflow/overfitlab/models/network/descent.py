"""A network in training: it feeds an epoch's rows, masks and distortions to the step."""

import math
from collections.abc import Sequence

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.distortions import Distorter
from overfitlab.models.network.kernel.memory import describe
from overfitlab.models.network.kernel.workspace import Workspace
from overfitlab.models.network.predictor import Examples, Network
from overfitlab.models.network.recipe import LastLayer, Recipe
from overfitlab.models.network.schedule import Schedule
from overfitlab.models.network.step import RULE, TINY, train_batches
from overfitlab.models.network.streams import Streams

WORK_PER_CALL = 2**28  # rows × weights. Between calls, Python can act on Ctrl-C.
CELLS_PER_CALL = 2**18  # of masks and distorted images, which then stay in the cache
MANY_DROPPED = 0.4  # from this share on, skipping the dropped units pays


class Descent:
    def __init__(
        self, recipe: Recipe, examples: Examples, weights: Sequence[Array], biases: Sequence[Array]
    ) -> None:
        self.recipe, self.examples, self.n = recipe, examples, len(examples.labels)
        if recipe.overshoots(self.n):
            raise ValueError(
                f"learning_rate × λ must be below the number of training rows, {self.n}. "
                "Lower l1, l2 or learning_rate."
            )
        self.batch_size, self.schedule = min(recipe.batch_size, self.n), Schedule()
        self.output: LastLayer = "linear" if examples.are_amounts else recipe.output
        self.labels = examples.labels.astype(np.float64)  # so that one compiled step serves both
        weights = [np.asarray(w, recipe.precision) for w in weights]
        space = Workspace(weights, biases, recipe.activation, self.output, self.batch_size)
        space.expect_hidden_zeros(recipe.dropout >= MANY_DROPPED)
        space.layers["reads_in_place"] &= not recipe.input_dropout
        self.workspace = space
        self.state = [*space.weights, *space.biases]  # all that one epoch hands to the next
        if recipe.momentum:
            self.state += space.add("v", *(w.shape for w in space.weights))
            self.state += space.add("v_of_b", *(b.shape for b in space.biases))
            self.state.append(space.layers["v_scale"])
        penalties = recipe.l1 / self.n, recipe.l2 / self.n, recipe.max_norm or 0
        flags = recipe.cost == "quadratic" and not examples.are_amounts, recipe.penalize_biases
        self.rule = np.array([(0, 0, *penalties, *flags)], RULE)
        self.rows_per_call = self.batch_size * self.batches_per_call()
        self.distorter = None
        if recipe.distorts:
            if not examples.image:
                raise ValueError("Distortions are for images.")
            self.distorter = Distorter(recipe, examples.image, min(self.rows_per_call, self.n))

    def batches_per_call(self) -> int:
        recipe, weights = self.recipe, self.workspace.weights
        cells = sum(recipe.hidden) if recipe.dropout else 0
        if recipe.distorts or recipe.input_dropout:
            cells += len(weights[0])
        rows = min(WORK_PER_CALL // sum(w.size for w in weights), CELLS_PER_CALL // (cells or 1))
        return min(max(rows // self.batch_size, 1), 2000)

    def epoch(self, streams: Streams) -> None:
        layers, order = self.workspace.layers, streams.shuffle(self.n)
        precision = self.workspace.precision
        self.rule["eta"], self.rule["mu"] = self.schedule.rate_and_momentum(self.recipe)
        for start in range(0, self.n, self.rows_per_call):
            inputs, labels, weights = self.examples.inputs, self.labels, self.examples.weights
            rows = order[start:][: self.rows_per_call]
            if self.distorter:
                inputs, labels = self.distorter(inputs, rows, streams), labels[rows]
                weights, rows = weights[rows] if len(weights) else weights, np.arange(len(rows))
            masks = self.masks(streams, len(rows))
            for depth, keep in masks.items():
                layers["keep"][depth] = describe(keep)
            data = inputs.records(precision)
            train_batches[precision](layers, data, labels, weights, rows, self.rule)
        if self.recipe.l2:
            for w, scale in zip(self.workspace.weights, layers["scale"], strict=True):
                w *= float(scale)
                if precision == np.float32:  # whose range an unused weight soon decays out of
                    w[np.abs(w) < TINY[precision]] = 0
            layers["scale"] = 1.0

    def masks(self, streams: Streams, rows: int) -> dict[int, Array]:
        """By the depth of the layer whose input they cover."""
        recipe, masks = self.recipe, {}
        batch = self.batch_size if recipe.dropout_masks == "batch" else 0
        if recipe.input_dropout:
            inputs = [len(self.workspace.weights[0])]
            masks[0] = streams.masks("inputs", rows, inputs, recipe.input_dropout, batch)
        if recipe.dropout and recipe.hidden:
            keep = streams.masks("hidden", rows, recipe.hidden, recipe.dropout, batch)
            masks |= enumerate(np.split(keep, np.cumsum(recipe.hidden)[:-1], axis=1), 1)
        return masks

    def network(self) -> Network:
        """A copy to predict with: every unit present, its outgoing weights scaled."""
        recipe, (first, *outgoing) = self.recipe, self.workspace.weights
        first = (1.0 - recipe.input_dropout) * first if recipe.input_dropout else first
        weights = [first, *((1.0 - recipe.dropout) * w for w in outgoing)]
        *hidden, last = self.workspace.biases
        if recipe.balanced:
            last = last - self.examples.prior(last.size, recipe.output)
        return Network(weights, [*hidden, last], recipe.activation, self.output)

    def penalty(self) -> float:
        """λ/n·Σ|w| + λ/2n·Σw², with n the number of training rows."""
        recipe, workspace = self.recipe, self.workspace
        arrays = workspace.weights + (workspace.biases if recipe.penalize_biases else [])
        l1 = math.fsum(np.abs(w).sum(dtype=float) for w in arrays) if recipe.l1 else 0.0
        l2 = math.fsum(np.square(w, dtype=float).sum() for w in arrays) if recipe.l2 else 0.0
        return (recipe.l1 * l1 + recipe.l2 * l2 / 2) / self.n
