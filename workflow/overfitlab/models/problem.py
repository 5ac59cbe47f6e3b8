"""One fold's rows, as a family of models is given them, and a model's errors on those."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from overfitlab.core.arrays import Array
from overfitlab.core.schema import SPLITS, Metric
from overfitlab.data.folds import Folds
from overfitlab.data.rows import Rows, as_floats
from overfitlab.data.source import Shape
from overfitlab.data.transform import range_of
from overfitlab.stats import metrics

type Parameters = dict[str, Any]  # of one candidate, as JSON can hold them


class Model(Protocol):
    def predict(self, x: Array, /) -> Array:
        """Class numbers, or amounts."""


class Fit(NamedTuple):
    model: Model
    parameters: Parameters
    train_error: float
    validation_error: float
    validation_losses: Array


@dataclass(frozen=True)
class Problem:
    train: Rows
    validation: Rows
    test: Rows
    metric: Metric = "rmse"
    offsets: tuple[float, ...] = (0.0,)  # what centring took from each input that is a number
    classes: int = 0
    image: tuple[int, ...] | None = None

    @staticmethod
    def of(folds: Folds, fold: int, shape: Shape, rows: int) -> Problem:
        """An outlier in the target is clipped where it would steer a fit or a choice, but never in
        the test rows."""
        train, validation, test = (folds.rows(fold, split) for split in SPLITS)
        if not shape.classes:
            usual = range_of(train.y[None])[0]
            train, validation = (Rows(x, usual.clipped(y)) for x, y in (train, validation))
        train = train.first(shape.rows_of(rows, len(train.y)))
        offsets, image = folds.offsets(fold), shape.image if shape.pixels else None
        return Problem(train, validation, test, shape.metric, tuple(offsets), shape.classes, image)

    @property
    def class_weight(self) -> str | None:
        """For scikit-learn."""
        return "balanced" if self.metric == "balanced-accuracy" else None

    def first(self, rows: int) -> Problem:
        return replace(self, train=self.train.first(rows))

    def in_floats(self) -> Problem:
        sets = self.train, self.validation, self.test
        train, validation, test = (Rows(as_floats(x), y) for x, y in sets)
        return replace(self, train=train, validation=validation, test=test)

    def error(self, model: Model, rows: Rows) -> float:
        return metrics.error(self.metric, rows.y, model.predict(rows.x))

    def scored(self, model: Model, parameters: Parameters, *predicted: Array) -> Fit:
        """`predicted` are its predictions for the training and validation rows, if at hand."""
        train, validation = predicted or map(model.predict, (self.train.x, self.validation.x))
        train_error = metrics.error(self.metric, self.train.y, train)
        losses = metrics.losses(self.metric, self.validation.y, validation)
        validation_error = metrics.mean(self.metric, self.validation.y, losses)
        return Fit(model, parameters, train_error, validation_error, losses)
