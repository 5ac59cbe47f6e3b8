"""The one trainer: epochs of stochastic gradient descent, with scoring and early stopping."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from overfitlab.models.network.descent import Descent
from overfitlab.models.network.predictor import Examples, Network, Score
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import Streams, noisy_labels

OVERFLOW = 1e150  # beyond which a weight's square overflows
RUNAWAY = 1e4  # ReLUs that blow up mostly die, so their weights stop far short of overflow
type Ending = tuple[int | None, Collection[str]]  # a Training's `patience` and `watched`


@dataclass
class Training:
    network: Network
    patience: int | None
    watched: Collection[str]  # the rows to score after each epoch
    epochs: int = 0  # trained
    returned_epoch: int = 0  # the one that `network` is from
    scores: dict[str, list[Score]] = field(default_factory=dict)  # of monitored rows, by epoch
    penalties: list[float] = field(default_factory=list)
    best_accuracy: float = -math.inf

    def add_epoch(
        self,
        epoch: int,
        network: Network,
        scores: Mapping[str, Score],
        penalty: float,
        accuracy: float,
    ) -> None:
        """Keep the latest network or, with early stopping, the best by validation `accuracy`."""
        self.epochs = epoch
        self.penalties.append(penalty)
        for name in self.watched:
            self.scores.setdefault(name, []).append(scores[name])
        if self.patience:
            if accuracy <= self.best_accuracy:
                return
            self.best_accuracy = accuracy
        self.network, self.returned_epoch = network, epoch

    @property
    def has_stopped(self) -> bool:
        return self.patience is not None and self.epochs - self.returned_epoch >= self.patience

    @property
    def diverged(self) -> bool:
        network = self.network
        is_unbounded = network.activation == "relu" and len(network.weights) > 1
        largest = RUNAWAY if is_unbounded else OVERFLOW  # a NaN fails the comparison too
        return not all(
            float(np.abs(array).max()) < largest for array in network.weights + network.biases
        )


class Trainer:
    """A training for each ending. One descent serves them all."""

    def __init__(
        self,
        endings: Sequence[Ending],
        recipe: Recipe,
        examples: Examples,
        classes: int,
        streams: Streams,
        monitored: Mapping[str, Examples],
    ) -> None:
        self.recipe, self.streams, self.monitored = recipe, streams, monitored
        sizes = [examples.inputs.x.shape[1], *recipe.hidden, classes or 1]
        self.descent = Descent(recipe, examples, *streams.start(sizes, recipe.init, recipe.init_sd))
        self.trainings = [Training(self.descent.network(), *ending) for ending in endings]

    @property
    def going(self) -> list[Training]:
        is_over = self.descent.schedule.is_over(self.recipe)
        return [] if is_over else [t for t in self.trainings if not t.has_stopped]

    @np.errstate(over="ignore", invalid="ignore")  # a diverged run is reported as such
    def epoch(self) -> None:
        recipe, descent, going = self.recipe, self.descent, self.going
        descent.epoch(self.streams)
        epoch, accuracy = descent.schedule.epochs + 1, math.nan
        watched = {name for training in going for name in training.watched}
        if watched or epoch == recipe.epochs:
            network, penalty = descent.network(), descent.penalty()
            scores = {
                name: network.score(self.monitored[name], recipe.cost, recipe.balanced)
                for name in watched
            }
            if score := scores.get("validation"):
                accuracy = score.merit(recipe.balanced)
            for training in going:
                training.add_epoch(epoch, network, scores, penalty, accuracy)
        descent.schedule.end_epoch(recipe, accuracy)

    def finish(self) -> list[Training]:
        while self.going:
            self.epoch()
        return self.trainings


def relabelled(examples: Examples, recipe: Recipe, classes: int, seed: int) -> Examples:
    labels = noisy_labels(examples.labels, classes, recipe.label_noise, seed)
    return examples._replace(labels=labels)


def train(
    recipe: Recipe,
    examples: Examples,
    classes: int,
    streams: Streams,
    monitored: Mapping[str, Examples],
) -> Training:
    """Train, scoring `monitored` after each epoch. Only its "validation" has a say in anything.

    Amounts have 0 classes.
    """
    examples = relabelled(examples, recipe, classes, streams.seed)
    ending = recipe.patience, list(monitored)
    return Trainer([ending], recipe, examples, classes, streams, monitored).finish()[0]
