"""Training one run and measuring the model that it returns."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from llvmlite.binding import get_host_cpu_name

from overfitlab.data.rows import Rows
from overfitlab.network.inputs import Inputs
from overfitlab.network.memory import Array
from overfitlab.network.model import Examples
from overfitlab.network.streams import Streams
from overfitlab.network.trainer import Training, train
from overfitlab.runs.measures import (
    DISTURBED_ROWS,
    balanced_accuracy,
    disturbed,
    mean_distance,
    weight_measures,
)
from overfitlab.runs.run import EXPANSION, Run
from overfitlab.runs.store import Result


def examples(rows: Rows) -> Examples:
    return Examples(Inputs.of_rows(rows.x), rows.y)


@dataclass
class Bench:
    """The rows that a job's runs are scored on."""

    held_out: Mapping[str, Examples]  # validation and test
    classes: int

    @cached_property
    def clean_and_disturbed(self) -> tuple[Inputs, Inputs]:
        inputs = self.held_out["validation"].inputs
        x = inputs.x[:DISTURBED_ROWS]
        x = x if inputs.levels is None else inputs.levels[x]
        return Inputs(x), Inputs(disturbed(x))

    def execute(self, run: Run, rows: Rows, monitor: tuple[str, ...], keep_model: bool) -> Result:
        started = time.process_time()
        measures: dict[str, Any] = {"diverged": True, "epochs": 0}
        arrays: dict[str, Array] = {}
        splits = {"train": examples(rows), **self.held_out}
        fitted = examples(expanded(rows, run.expand)) if run.expand else splits["train"]
        if not run.recipe.overshoots(len(fitted.labels)):
            watched = {*monitor, "validation"} if run.recipe.patience else monitor
            streams = self.streams_before(run, rows.x.shape[1])
            trainings = [
                train(run.recipe, fitted, self.classes, streams, {s: splits[s] for s in watched})
                for _ in range(run.members)
            ]
            if not any(training.diverged for training in trainings):
                measures, arrays = self.measure(run, trainings, splits, keep_model)
        effort = {"seconds": time.process_time() - started, "cpu": get_host_cpu_name()}
        return Result(run.key, measures, effort, arrays)

    def streams_before(self, run: Run, inputs: int) -> Streams:
        """The draws do not depend on the training, so earlier runs need not be repeated."""
        if run.after is None:
            return Streams(run.seed)
        streams, recipe = self.streams_before(run.after, inputs), run.after.recipe
        streams.start([inputs, *recipe.hidden, self.classes], recipe.init)
        for _ in range(recipe.epochs):
            streams.shuffle(run.after.rows)
        return streams

    def measure(
        self, run: Run, trainings: list[Training], splits: dict[str, Examples], keep_model: bool
    ) -> tuple[dict[str, Any], dict[str, Array]]:
        training, network = trainings[0], trainings[0].network
        measures: dict[str, Any] = {
            "diverged": False,
            "epochs": training.epochs,
            "best_epoch": training.returned_epoch,
        }
        if len(trainings) > 1:
            for split, (inputs, labels) in splits.items():
                votes = np.sum([member.network.outputs(inputs) for member in trainings], axis=0)
                correct = int(np.sum(votes.argmax(axis=1) == labels))
                measures[f"{split}_accuracy"] = 100 * correct / len(labels)
            return measures, {}

        for split, rows in splits.items():
            score = network.score(rows, run.recipe.cost)
            measures |= {f"{split}_accuracy": score.accuracy, f"{split}_cost": score.cost}
        predicted = network.predict(splits["test"].inputs)
        measures["test_balanced_accuracy"] = balanced_accuracy(splits["test"].labels, predicted)
        measures |= weight_measures(network.weights)
        measures["sensitivity"] = mean_distance(*map(network.outputs, self.clean_and_disturbed))
        arrays = {
            f"epochs/{split}": np.column_stack([scores, training.penalties])
            for split, scores in training.scores.items()
        }
        if keep_model:
            arrays["model/test_predictions"] = predicted.astype(np.int16)
            for depth, (w, b) in enumerate(zip(network.weights, network.biases, strict=True)):
                arrays |= {f"model/w{depth}": w.copy(), f"model/b{depth}": b.copy()}
        return measures, arrays


def expanded(rows: Rows, how: str) -> Rows:
    """Each square image five times: as copies, or with its four shifts by one pixel."""
    side = math.isqrt(rows.x.shape[1])
    framed = np.pad(rows.x.reshape(-1, side, side), ((0, 0), (1, 1), (1, 1)))
    corners = [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)] if how == "shifted" else [(1, 1)] * EXPANSION
    x = np.concatenate([framed[:, top : top + side, left : left + side] for top, left in corners])
    return Rows(x.reshape(len(x), -1), np.tile(rows.y, EXPANSION))
