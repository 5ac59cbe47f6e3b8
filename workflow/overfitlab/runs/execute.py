"""Training one run, and measuring the model that it returns."""

import math
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.schema import SPLITS
from overfitlab.data.folds import Folds
from overfitlab.data.rows import Rows
from overfitlab.data.source import Shape
from overfitlab.models.network.kernel.inputs import Inputs
from overfitlab.models.network.predictor import Examples
from overfitlab.models.network.streams import Streams
from overfitlab.models.network.trainer import Trainer, Training, relabelled
from overfitlab.runs import measures
from overfitlab.runs.bundle import Result
from overfitlab.runs.checkpoint import Checkpoints
from overfitlab.runs.run import EXPANSION, FILTERS, Run

FILTERS_KEPT = 6


def examples(rows: Rows) -> Examples:
    return Examples(Inputs.of_rows(rows.x), rows.y)


@dataclass
class Fold:
    """The rows that runs train on and are scored on."""

    pool: Rows  # a run of n rows trains on the first n
    held_out: Mapping[str, Examples]  # validation and test
    shape: Shape
    subset: Examples | None = None  # the last one used, since neighbouring runs share theirs

    @staticmethod
    def of(folds: Folds, shape: Shape, run: Run) -> Fold:
        pool, *others = (folds.rows(run.fold, split) for split in SPLITS)
        return Fold(pool, dict(zip(SPLITS[1:], map(examples, others), strict=True)), shape)

    def splits(self, run: Run) -> dict[str, Examples]:
        if run.with_validation:
            validation = self.held_out["validation"]
            x = np.concatenate([self.pool.x, validation.inputs.x])
            joined = Rows(x, np.concatenate([self.pool.y, validation.labels])).first(run.rows)
            return {"train": examples(joined), "test": self.held_out["test"]}
        rows = self.shape.rows_of(run.rows, len(self.pool.y))
        if self.subset is None or len(self.subset.labels) != rows:
            self.subset = examples(self.pool.first(rows))
        # The training scores are against the labels that the network is taught.
        taught = relabelled(self.subset, run.recipe, self.shape.classes, run.seed)
        return {"train": taught, **self.held_out}

    @cached_property
    def clean_and_disturbed(self) -> tuple[Inputs, Inputs]:
        inputs = self.held_out["validation"].inputs
        x = inputs.x[: measures.DISTURBED_ROWS]
        x = x if inputs.levels is None else inputs.levels[x]
        return Inputs(x), Inputs(measures.disturbed(x))

    def fit(
        self, runs: Mapping[Run, Collection[str]], checkpoints: Checkpoints | None = None
    ) -> list[list[Training]]:
        """For runs of one descent, with what to record: each one's members, unless it diverged."""
        run = next(iter(runs))
        splits = self.splits(run)
        fitted = splits["train"]
        if run.expand:
            fitted = examples(expanded(Rows(fitted.inputs.x, fitted.labels), run.expand))
        if run.recipe.overshoots(len(fitted.labels)):
            return [[] for _ in runs]
        fitted = fitted._replace(image=self.shape.image if self.shape.pixels else None)
        endings = []
        for recipe, record in ((run.recipe, record) for run, record in runs.items()):
            watched = {*record, "validation"} if recipe.watches_validation else record
            endings.append((recipe.patience, [name for name in splits if name in watched]))
        task = endings, run.recipe, fitted, self.shape.classes, self.streams_before(run), splits
        by_member = []
        for member in range(run.members):
            trainer = Trainer(*task)
            if checkpoints:
                checkpoints.finish(trainer, f"{run.key}-{member}")
            by_member.append(trainer.finish())
        by_run = zip(*by_member, strict=True)
        return [[] if any(t.diverged for t in members) else list(members) for members in by_run]

    def execute(
        self, runs: Mapping[Run, Collection[str]], checkpoints: Checkpoints
    ) -> list[Result]:
        started, trained = time.process_time(), zip(runs, self.fit(runs, checkpoints), strict=True)
        found = {run: self.outcome(run, members, runs[run]) for run, members in trained}
        seconds = (checkpoints.earlier_seconds + time.process_time() - started) / len(runs)
        return [Result(run, measured, seconds, arrays) for run, (measured, arrays) in found.items()]

    def outcome(
        self, run: Run, members: list[Training], record: Collection[str]
    ) -> tuple[dict[str, Any], dict[str, Array]]:
        if not members:
            return {"diverged": True, "epochs": 0}, {}
        first = members[0]
        found = {"diverged": False, "epochs": first.epochs, "best_epoch": first.returned_epoch}
        if len(members) > 1:
            return found | self.measure_average(run, members), {}
        scores, arrays = self.measure(run, first)
        if FILTERS in record:
            arrays[FILTERS] = first.network.weights[0].T[:FILTERS_KEPT].astype(np.float32)
        return found | scores, arrays

    def streams_before(self, run: Run) -> Streams:
        """The draws do not depend on the training, so earlier runs need not be repeated."""
        if run.after is None:
            return Streams(run.seed)
        streams, recipe = self.streams_before(run.after), run.after.recipe
        streams.start(
            [self.pool.x.shape[1], *recipe.hidden, self.shape.classes], recipe.init, recipe.init_sd
        )
        for _ in range(recipe.epochs):
            streams.shuffle(run.after.rows)
        return streams

    def measure_average(self, run: Run, trainings: list[Training]) -> dict[str, float]:
        found = {}
        for split, (inputs, labels, *_) in self.splits(run).items():
            votes = np.sum([member.network.outputs(inputs) for member in trainings], axis=0)
            correct = int(np.sum(votes.argmax(axis=1) == labels))
            found[f"{split}_accuracy"] = 100 * correct / len(labels)
        return found

    def measure(self, run: Run, training: Training) -> tuple[dict[str, float], dict[str, Array]]:
        network, costed = training.network, (run.recipe.cost, run.recipe.balanced)
        splits, found = self.splits(run), dict[str, float]()
        predicted = np.empty(len(splits["test"].labels), np.min_scalar_type(self.shape.classes))
        for split, rows in splits.items():
            if split == "test":
                score = network.score(rows, *costed, classes=predicted)
            elif known := training.scores.get(split):
                score = known[training.returned_epoch - 1]
            else:
                score = network.score(rows, *costed)
            found |= {f"{split}_{name}": value for name, value in score._asdict().items()}
        squares = measures.squares(network.weights)
        outputs = map(network.outputs, self.clean_and_disturbed)
        found |= measures.weight_measures(squares) | {
            "n_fitted": len(splits["train"].labels),
            "sensitivity": measures.mean_distance(*outputs),
        }
        arrays = {
            split: np.column_stack([scores, training.penalties])
            for split, scores in training.scores.items()
        }
        arrays["predicted"] = predicted
        arrays["weight_sizes"] = measures.shares_below(squares, measures.WEIGHT_SIZES)
        return found, arrays


def expanded(rows: Rows, how: str) -> Rows:
    """Each square image five times: as copies, or with its four shifts by one pixel."""
    side = math.isqrt(rows.x.shape[1])
    framed = np.pad(rows.x.reshape(-1, side, side), ((0, 0), (1, 1), (1, 1)))
    corners = [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)] if how == "shifted" else [(1, 1)] * EXPANSION
    x = np.concatenate([framed[:, top : top + side, left : left + side] for top, left in corners])
    return Rows(x.reshape(len(x), -1), np.tile(rows.y, EXPANSION))
