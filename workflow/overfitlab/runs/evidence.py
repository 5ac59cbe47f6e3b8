"""The files that a table or a figure is made from, each opened when it is first asked for."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array, read_arrays
from overfitlab.core.errors import UserError
from overfitlab.core.schema import COLUMNS, Metric
from overfitlab.core.tables import read_csv, stack, where
from overfitlab.data.facts import Facts
from overfitlab.data.folds import Folds
from overfitlab.runs.table import RUN_COLUMNS
from overfitlab.stats.predictions import Predictions, chosen_by_method, read_predictions
lazy from overfitlab.runs.outcomes import Evaluation, Outcome
lazy from overfitlab.stats.out_of_fold import OutOfFold  # with SciPy, which few stages need


class Evidence:
    def __init__(self, files: list[Path]) -> None:
        self.files, self.frames = files, dict[str, pd.DataFrame]()

    def table(self, name: str, **values: Any) -> pd.DataFrame:
        """The rows with these values, from all CSV files of that name."""
        if name not in self.frames:
            frames = [read_csv(file) for file in self.named(f"{name}.csv")]
            self.frames[name] = stack(
                frames or [pd.DataFrame(columns=COLUMNS.get(name, RUN_COLUMNS))]
            )
        return where(self.frames[name], **values)

    def named(self, name: str) -> list[Path]:
        return [file for file in self.files if file.name == name]

    @cached_property
    def facts(self) -> Facts:
        return Facts.load(*self.named("facts.json"))

    @cached_property
    def folds(self) -> Folds:
        return Folds(self.named("folds.npz")[0])

    @cached_property
    def predictions(self) -> list[Predictions]:
        return [one for file in self.named("predictions.npz") for one in read_predictions(file)]

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome.load(*self.named("outcome.json"))

    @cached_property
    def evaluations(self) -> dict[str, Evaluation]:
        return {one.name: one for one in map(Evaluation.load, self.named("evaluation.json"))}

    @cached_property
    def details(self) -> dict[str, Array]:
        return read_arrays(*self.named("details.npz"))

    def predictions_of(self, study: str, variant: str, rows: int) -> list[Predictions]:
        place = study, variant, rows
        return [one for one in self.predictions if (one.study, one.variant, one.n_train) == place]

    def chosen(self) -> dict[str, list[Predictions]]:
        """Each method's model of each fold."""
        found = chosen_by_method(self.predictions)
        if any(len(models) < self.facts.shape.folds for models in found.values()):
            raise UserError("Every method diverged. Lower `network.learning_rate`.")
        return found

    def test_rows(self, metric: Metric | None = None, view: str = "") -> OutOfFold:
        folds = Folds(self.folds.source, view) if view else self.folds
        metric = metric or self.facts.shape.metric_of_labels
        return out_of_fold(folds, metric, [folds.members(f, "test") for f in range(len(folds))])

    def detail(self, variant: str, rows: int, name: str) -> Array:
        """Empty if the run diverged."""
        return self.details.get(f"{variant}/{rows}/{name}", np.empty(0))


def out_of_fold(folds: Folds, metric: Metric, members: list[Array]) -> OutOfFold:
    """Of these rows of each fold."""
    rows, fold = np.concatenate(members), np.repeat(range(len(members)), list(map(len, members)))
    return OutOfFold(metric, folds.get("y")[rows], fold, folds.of_view("cluster")[rows])
