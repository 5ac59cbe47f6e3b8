"""Networks as a family of models.

A candidate's parameters are a `recipe` and a `seed`. One of our own also has `visits`, the rows
that it sees in all, from which its epochs follow. The others are runs of a study, made again.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from pydantic import TypeAdapter

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.models.contest import FOR_TABLES, Remedy
from overfitlab.models.family import Exported, SavedFamily, changed_penalty, while_improving
from overfitlab.models.network.recipe import Activation, LastLayer, Recipe
from overfitlab.models.problem import Fit, Parameters, Problem
lazy from overfitlab.models.network.kernel.inputs import Inputs  # Numba is slow to import
lazy from overfitlab.models.network.predictor import Examples, Network
lazy from overfitlab.models.network.streams import Streams
lazy from overfitlab.models.network.trainer import train

RECIPE = TypeAdapter(Recipe)
PENALTIES = (16.0, 4.0, 1.0, 0.25)
LEAST_DECAY = 1e-4  # λ/n, below which one penalty is much like another
VISITS, FEWEST_EPOCHS, MOST_EPOCHS = 300_000, 5, 80
LAST_SHARE = 0.02  # of the first learning rate
RETRIES = 8


def softly_clipped(x: Array) -> Array:
    """Within ±3, so that a far value cannot swamp the other inputs. Pixels have none."""
    return x if x.dtype == np.uint8 else np.asarray(x / np.sqrt(1 + np.square(x / 3)))


class Layers(NamedTuple):
    """A trained network as plain arrays, which can be copied and pickled."""

    weights: list[Array]
    biases: list[Array]
    activation: Activation
    output: LastLayer
    clips: bool = False
    epochs: int = 0  # that these weights had

    def given(self, x: Array) -> tuple[Network, Inputs]:
        return Network(*self[:4]), Inputs.of_rows(softly_clipped(x) if self.clips else x)

    def predict(self, x: Array) -> Array:
        return Network.predict(*self.given(x))

    def predict_proba(self, x: Array) -> Array:
        return Network.probabilities(*self.given(x))


class Networks(SavedFamily):
    title = "a network"

    def candidates(self, problem: Problem) -> Iterator[Parameters]:
        rows, inputs = problem.train.x.shape
        # Many inputs that move together make the cost steep.
        rate = round(min(0.05, 0.6 / math.sqrt(inputs)), 4)
        for l2 in PENALTIES:
            if l2 == PENALTIES[0] or l2 >= LEAST_DECAY * rows:
                recipe = dict(FOR_TABLES) | {"learning_rate": rate, "l2": l2} | self.contest.network
                yield {"recipe": recipe, "seed": self.contest.seed, "visits": VISITS}

    def search(self, problem: Problem) -> list[Fit]:
        if selected := self.contest.selected:
            model = self.fit(problem, selected)
            return [problem.scored(model, selected | {"stopped": model.epochs})]
        candidates = self.candidates(problem)
        return while_improving(problem.scored(self.fit(problem, one), one) for one in candidates)

    def fit(self, problem: Problem, parameters: Parameters) -> Layers:
        """A rate at which training diverges is quartered, until it no longer does."""
        clips, y = "visits" in parameters, problem.train.y
        problem = problem.with_inputs(softly_clipped) if clips else problem
        recipe, has_validation = recipe_for(problem, parameters), len(problem.validation.y) > 0
        mean, scale = (0, 1) if problem.classes else (y.mean(), y.std() or 1)
        fitted, validation = (
            Examples(
                Inputs.of_rows(x), y if problem.classes else (y - mean) / scale, image=problem.image
            )
            for x, y in (problem.train, problem.validation if has_validation else problem.train)
        )
        watched = {"validation": validation} if recipe.watches_validation else {}
        for _ in range(RETRIES):
            if not recipe.overshoots(len(y)):
                streams = Streams(parameters["seed"])
                training = train(recipe, fitted, problem.classes, streams, watched)
                if not training.diverged:
                    break
            recipe = replace(recipe, learning_rate=recipe.learning_rate / 4)
        else:
            raise UserError("The network diverged at every rate. Lower `network.learning_rate`.")
        net = training.network
        # It predicts in float64, since a large mean would swallow the digits of a float32.
        (*weights, w), (*biases, b) = (
            [np.asarray(array, float) for array in arrays] for arrays in (net.weights, net.biases)
        )
        if not problem.classes:
            w, b = scale * w, scale * b + mean
        elif recipe.balanced:  # back to the classes' true shares
            b = b + fitted.prior(problem.classes, recipe.output)
        about = net.activation, net.output, clips, training.returned_epoch
        return Layers([*weights, w], [*biases, b], *about)

    def remedied(self, problem: Problem, parameters: Parameters, remedy: Remedy) -> Parameters:
        recipe = RECIPE.validate_python(parameters["recipe"])
        change: Parameters = {"hidden": [2 * units for units in recipe.hidden]}
        if remedy != "more-terms":
            name = "l1" if recipe.l1 else "l2"
            change = {name: changed_penalty(getattr(recipe, name), remedy)}
        return parameters | {"recipe": parameters["recipe"] | change}

    def describe(self, parameters: Parameters) -> str:
        recipe = RECIPE.validate_python(parameters["recipe"])
        layers = " + ".join(map(str, recipe.hidden)) or "no"
        extras = {"L1 λ": recipe.l1, "L2 λ": recipe.l2, "dropout": recipe.dropout}
        used = [f"{name} = {value:g}" for name, value in extras.items() if value]
        return ", ".join([f"{layers} hidden units", *used])

    def export(self, model: Layers) -> Exported:
        arrays: dict[str, Any] = {}
        for depth, (w, b) in enumerate(zip(model.weights, model.biases, strict=True)):
            arrays |= {f"w{depth}": w, f"b{depth}": b}
        about: dict[str, Any] = {"activation": model.activation, "output": model.output}
        return arrays, about | {"clips": True} if model.clips else about

    def open(self, arrays: Mapping[str, Array], about: Mapping[str, Any], inputs: int) -> Layers:
        depths = range((len(arrays) + 1) // 2)
        weights, biases = ([arrays[f"{kind}{depth}"] for depth in depths] for kind in "wb")
        for w, b in zip(weights, biases, strict=True):
            if w.shape != (inputs, *b.shape) or b.ndim != 1 or not b.size:
                raise ValueError(f"weights of shape {w.shape} follow {inputs} values")
            inputs = len(b)
        if not weights or inputs != (len(about["classes"]) or 1):
            raise ValueError(f"it has {inputs} outputs for {len(about['classes'])} classes")
        units = about["activation"], about["output"], about.get("clips", False)
        checked = TypeAdapter(tuple[Activation, LastLayer, bool]).validate_python(units)
        return Layers(weights, biases, *checked)


def recipe_for(problem: Problem, parameters: Parameters) -> Recipe:
    recipe = RECIPE.validate_python(parameters["recipe"])
    if "visits" in parameters:
        epochs = int(
            np.clip(parameters["visits"] // len(problem.train.y), FEWEST_EPOCHS, MOST_EPOCHS)
        )
        # Rounded, since a power differs in its last bit between CPUs.
        factor = parameters["recipe"].get("schedule_factor", round(LAST_SHARE ** (1 / epochs), 6))
        return replace(recipe, epochs=epochs, schedule_factor=factor)
    if len(problem.validation.y):
        return recipe
    return replace(recipe, epochs=parameters["stopped"], patience=None)
