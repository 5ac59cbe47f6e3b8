"""The learning rate and the momentum of each epoch."""

import math
from dataclasses import dataclass

from overfitlab.models.network.recipe import Recipe

FIRST_MOMENTUM = 0.5  # of a ramp
LAST_SHARE = 1 / 128  # of the first rate. An on-stall schedule that has fallen to this ends the run


@dataclass
class Schedule:
    epochs: int = 0  # done
    share: float = 1.0  # of the first rate. A running product, since pow() differs between CPUs
    waited: int = 0  # epochs since the last fall or, on-stall, since a new best if that is later
    best_accuracy: float = -math.inf

    def rate_and_momentum(self, recipe: Recipe) -> tuple[float, float]:
        eta, mu = recipe.learning_rate * self.share, recipe.momentum
        if recipe.momentum_ramp:
            first = min(FIRST_MOMENTUM, mu)
            mu = first + (mu - first) * min(1, self.epochs / recipe.momentum_ramp)
            eta *= 1 - mu
        return eta, mu

    def end_epoch(self, recipe: Recipe, validation_accuracy: float) -> None:
        self.epochs, self.waited = self.epochs + 1, self.waited + 1
        if recipe.schedule == "on-stall" and validation_accuracy > self.best_accuracy:
            self.best_accuracy, self.waited = validation_accuracy, 0
        if recipe.schedule != "constant" and self.waited >= recipe.schedule_epochs:
            self.share, self.waited = self.share * recipe.schedule_factor, 0

    def is_over(self, recipe: Recipe) -> bool:
        has_run_down = recipe.schedule == "on-stall" and self.share <= LAST_SHARE
        return has_run_down or self.epochs >= recipe.epochs
