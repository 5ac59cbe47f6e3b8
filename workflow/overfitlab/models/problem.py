"""One fold's rows, as a family of models is given them, and a model's errors on those."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.schema import SPLITS, Metric
from overfitlab.data.folds import FINAL, Folds, Turn
from overfitlab.data.rows import Rows, as_floats
from overfitlab.data.source import Shape
from overfitlab.data.transform import range_of
from overfitlab.stats import metrics

type Parameters = dict[str, Any]  # of one candidate, as JSON can hold them


class Model(Protocol):
    """One for classes also has scikit-learn's `predict_proba`."""

    def predict(self, x: Array, /) -> Array:
        """Class numbers, or amounts."""


class Fit(NamedTuple):
    """Its errors are mean costs: the log loss, or half the mean squared error."""

    model: Model
    parameters: Parameters
    train_error: float  # NaN unless it was at hand
    validation_error: float
    validation_losses: Array
    validation_outputs: Array


def outputs_of(model: Any, x: Array, classes: int) -> Array:
    """Amounts, or the probability of every class, even of one that the model has not seen."""
    if not classes:
        return np.asarray(model.predict(x))
    probabilities = np.zeros((len(x), classes))
    probabilities[:, getattr(model, "classes_", slice(None))] = model.predict_proba(x)
    return probabilities


@dataclass(frozen=True)
class Problem:
    train: Rows
    validation: Rows
    test: Rows
    metric: Metric = "rmse"
    offsets: tuple[float, ...] = (0.0,)  # what centring took from each input that is a number
    classes: int = 0
    image: tuple[int, ...] | None = None
    sources: Array | None = None  # the number of the column that each input comes from
    most_rows: int | None = None  # to learn from

    @staticmethod
    def of(folds: Folds, fold: Turn, shape: Shape, most_rows: int | None = None) -> Problem:
        """An outlier in the target is clipped where it would steer a fit or a choice, but never in
        the test rows."""
        train = folds.rows(fold, "train")
        validation, test = (
            train.first(0) if fold == FINAL else folds.rows(fold, split) for split in SPLITS[1:]
        )
        if not shape.classes:
            usual = range_of(train.y[None])[0]
            train, validation = (Rows(x, usual.clipped(y)) for x, y in (train, validation))
        offsets, image = tuple(folds.offsets(fold)), shape.image if shape.pixels else None
        about = shape.metric, offsets, shape.classes, image, folds.sources(fold), most_rows
        return Problem(train, validation, test, *about).first(most_rows or len(train.y))

    def first(self, rows: int) -> Problem:
        return replace(self, train=self.train.first(rows))

    def with_validation(self) -> Problem:
        """Once all is chosen, the validation rows are needed no more, and can be learned from."""
        both = Rows(*map(np.concatenate, zip(self.train, self.validation, strict=True)))
        train = both.first(self.most_rows or len(both.y))
        return replace(self, train=train, validation=self.validation.first(0))

    def with_inputs(self, change: Any) -> Problem:
        """The same, with `change` applied to the inputs that a model learns and stops by."""
        train, validation = (Rows(change(x), y) for x, y in (self.train, self.validation))
        return replace(self, train=train, validation=validation)

    def in_floats(self) -> Problem:
        return self.with_inputs(as_floats)

    @property
    def class_weights(self) -> Array | None:
        """Under balanced accuracy, the best label is the class that is most above its own share."""
        if self.metric != "balanced-accuracy":
            return None
        counts = np.bincount(self.train.y, minlength=self.classes)
        return np.where(counts > 0, len(self.train.y) / np.maximum(counts, 1), 0.0)

    def outputs(self, model: Model, x: Array) -> Array:
        return outputs_of(model, x, self.classes)

    def answers(self, outputs: Array) -> Array:
        return metrics.labels(outputs, self.class_weights) if self.classes else outputs

    def losses(self, y: Array, outputs: Array) -> Array:
        """Each row's error by the metric."""
        judged = outputs if self.metric == "auc" else self.answers(outputs)
        return metrics.losses(self.metric, y, judged)

    def error(self, model: Model, rows: Rows) -> float:
        return metrics.mean(self.metric, rows.y, self.losses(rows.y, self.outputs(model, rows.x)))

    def scored(
        self,
        model: Model,
        parameters: Parameters,
        train: Array | None = None,
        validation: Array | None = None,
    ) -> Fit:
        """`train` and `validation` are its outputs for those rows, if they are at hand."""
        if validation is None:
            validation = self.outputs(model, self.validation.x)
        train_error = math.nan if train is None else mean_of(metrics.costs(self.train.y, train))
        losses = metrics.costs(self.validation.y, validation)
        return Fit(model, parameters, train_error, mean_of(losses), losses, validation)


def mean_of(costs: Array) -> float:
    """A model that predicts no number is the worst of all."""
    return float(np.nan_to_num(metrics.mean("rmse", costs, costs), nan=math.inf, posinf=math.inf))
