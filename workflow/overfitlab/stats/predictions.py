"""Held-out predictions, in the one form that every family of models writes."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array, read_arrays, write_arrays
from overfitlab.core.schema import Metric

ARRAYS = ("predicted", "probabilities")
NO_CLASS = -1  # what a diverged run predicts, so that it gets every row wrong


@dataclass(frozen=True, kw_only=True)
class Predictions:
    """What one fitted model predicts for the test rows of its fold."""

    method: str  # its row of headline.csv, such as its family, or one of the VIEWS
    study: str = ""  # these five are as in runs.csv
    variant: str
    n_train: int
    fold: int
    seed: int = 0
    parameters: dict[str, Any]  # with which its family fits the same model again
    setting: str  # those in words
    is_chosen: bool  # on validation rows, among the method's models of this fold
    train_error: float | None  # None if it diverged
    validation_error: float | None
    predicted: Array
    probabilities: Array = field(default_factory=lambda: np.empty(0))  # or other scores, to rank by

    def under(self, metric: Metric) -> Array:
        return self.probabilities if metric == "auc" else self.predicted


def chosen_by_method(predictions: Iterable[Predictions]) -> dict[str, list[Predictions]]:
    """Each method's chosen models, fold by fold. A fold in which all diverged has none."""
    found: dict[str, list[Predictions]] = {}
    for one in predictions:
        own = found.setdefault(one.method, [])
        if one.is_chosen:
            own.append(one)
    return {name: sorted(own, key=lambda one: one.fold) for name, own in found.items()}


def joined(predictions: Sequence[Predictions]) -> Array:
    return np.concatenate([np.empty(0, int), *(one.predicted for one in predictions)])


def stacked(predictions: Sequence[Predictions]) -> Array:
    return np.concatenate([one.probabilities for one in predictions])


def write_predictions(path: Path, predictions: Sequence[Predictions]) -> None:
    about = [{k: v for k, v in vars(one).items() if k not in ARRAYS} for one in predictions]
    arrays = {f"{i}/{k}": getattr(one, k) for i, one in enumerate(predictions) for k in ARRAYS}
    write_arrays(path, arrays | {"about": np.bytes_(json.dumps(about))})


def read_predictions(path: Path) -> list[Predictions]:
    arrays = read_arrays(path)
    return [
        Predictions(**one | {name: arrays[f"{number}/{name}"] for name in ARRAYS})
        for number, one in enumerate(json.loads(arrays["about"].item()))
    ]
