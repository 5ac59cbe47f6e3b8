"""The one trainer: epochs of stochastic gradient descent, with scoring and early stopping."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.functions import log
from overfitlab.models.network.kernel.memory import MATRIX, Workspace, as_record
from overfitlab.models.network.predictor import Examples, Network, Score
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.step import RULE, train_batches
from overfitlab.models.network.streams import Streams

WORK_PER_CALL = 2**28  # rows × weights. Between calls, Python can act on Ctrl-C.


class Descent:
    """A network in training."""

    def __init__(
        self, recipe: Recipe, examples: Examples, weights: Sequence[Array], biases: Sequence[Array]
    ) -> None:
        self.recipe, self.examples, self.n = recipe, examples, len(examples.labels)
        if recipe.overshoots(self.n):
            raise ValueError(
                f"learning_rate × λ must be below the number of training rows, {self.n}. "
                "Lower l1, l2 or learning_rate."
            )
        sizes = [len(weights[0]), *(w.shape[1] for w in weights)]
        self.batch_size = min(recipe.batch_size, self.n)
        self.workspace = Workspace(sizes, self.batch_size)
        self.workspace.load(weights, biases)
        rule = recipe.learning_rate, recipe.l1 / self.n, recipe.l2 / self.n
        self.rule = np.array([(*rule, recipe.cost == "quadratic", recipe.penalize_biases)], RULE)

    def epoch(self, streams: Streams) -> None:
        recipe, layers, (inputs, labels) = self.recipe, self.workspace.layers, self.examples
        order = streams.shuffle(self.n)
        work_per_batch = self.batch_size * sum(w.size for w in self.workspace.weights)
        step = self.batch_size * min(max(WORK_PER_CALL // work_per_batch, 1), 2000)
        for start in range(0, self.n, step):
            rows, masks = order[start : start + step], np.empty(0, MATRIX)
            if recipe.dropout and recipe.hidden:
                batches = math.ceil(len(rows) / self.batch_size)
                keep = streams.masks(batches, recipe.hidden, recipe.dropout)
                masks = as_record(keep)
            train_batches(layers, inputs.records, labels, rows, masks, self.rule)
        if recipe.l2:
            for w, scale in zip(self.workspace.weights, layers["scale"], strict=True):
                w *= scale
            layers["scale"] = 1.0

    def network(self) -> Network:
        """A copy to predict with: every hidden unit present, its outgoing weights scaled."""
        first, *outgoing = self.workspace.weights
        kept = 1.0 - self.recipe.dropout
        *hidden, last = self.workspace.biases
        if self.recipe.balanced:  # an output is the log-odds of its class; take away the prior's
            counts = np.bincount(self.examples.labels, minlength=last.size)
            last = last - np.where(counts > 0, log((counts + 0.5) / (self.n - counts + 0.5)), 0.0)
        return Network([first, *(kept * w for w in outgoing)], [*hidden, last])

    def penalty(self) -> float:
        """λ/n·Σ|w| + λ/2n·Σw², with n the number of training rows."""
        recipe, workspace = self.recipe, self.workspace
        arrays = workspace.weights + (workspace.biases if recipe.penalize_biases else [])
        l1 = math.fsum(np.abs(w).sum() for w in arrays) if recipe.l1 else 0.0
        l2 = math.fsum(np.square(w).sum() for w in arrays) if recipe.l2 else 0.0
        return (recipe.l1 * l1 + recipe.l2 * l2 / 2) / self.n


@dataclass
class Training:
    network: Network
    patience: int | None
    watched: Collection[str]  # the rows to score after each epoch
    balanced: bool = False
    epochs: int = 0  # trained
    returned_epoch: int = 0  # the one that `network` is from
    scores: dict[str, list[Score]] = field(default_factory=dict)  # of monitored rows, by epoch
    penalties: list[float] = field(default_factory=list)
    best_accuracy: float = -math.inf

    def add_epoch(
        self, epoch: int, network: Network, scores: Mapping[str, Score], penalty: float
    ) -> None:
        """Keep the latest network or, with early stopping, the best on validation data."""
        self.epochs = epoch
        self.penalties.append(penalty)
        for name in self.watched:
            self.scores.setdefault(name, []).append(scores[name])
        if self.patience:
            score = scores["validation"]
            accuracy = score.balanced_accuracy if self.balanced else score.accuracy
            if accuracy <= self.best_accuracy:
                return
            self.best_accuracy = accuracy
        self.network, self.returned_epoch = network, epoch

    @property
    def has_stopped(self) -> bool:
        return self.patience is not None and self.epochs - self.returned_epoch >= self.patience

    @property
    def diverged(self) -> bool:
        # Beyond this size, squares overflow; a NaN fails the comparison too.
        arrays = self.network.weights + self.network.biases
        return not all(np.abs(array).max() < 1e150 for array in arrays)


def train(
    recipe: Recipe,
    examples: Examples,
    classes: int,
    streams: Streams,
    monitored: Mapping[str, Examples],
) -> Training:
    """Train, scoring `monitored` after each epoch. Early stopping reads its "validation" alone."""
    ending = recipe.patience, list(monitored)
    return train_with_each([ending], recipe, examples, classes, streams, monitored)[0]


@np.errstate(over="ignore", invalid="ignore")  # a diverged run is reported as such
def train_with_each(
    endings: Sequence[tuple[int | None, Collection[str]]],
    recipe: Recipe,
    examples: Examples,
    classes: int,
    streams: Streams,
    monitored: Mapping[str, Examples],
) -> list[Training]:
    """A training for each patience and its watched rows. One descent serves them all."""
    sizes = [examples.inputs.x.shape[1], *recipe.hidden, classes]
    descent = Descent(recipe, examples, *streams.start(sizes, recipe.init))
    trainings = [Training(descent.network(), *ending, recipe.balanced) for ending in endings]
    for epoch in range(1, recipe.epochs + 1):
        if not (going := [training for training in trainings if not training.has_stopped]):
            break
        descent.epoch(streams)
        watched = {name for training in going for name in training.watched}
        if watched or epoch == recipe.epochs:
            network, penalty = descent.network(), descent.penalty()
            scores = {
                name: network.score(monitored[name], recipe.cost, recipe.balanced)
                for name in watched
            }
            for training in going:
                training.add_epoch(epoch, network, scores, penalty)
    return trainings
