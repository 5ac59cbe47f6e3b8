"""A user's scikit-learn estimator, put through a fold as our own families are."""

import pickle
import pkgutil
import runpy
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import Pipeline

from overfitlab.core.arrays import Array
from overfitlab.data.folds import FINAL, Folds
from overfitlab.data.rows import Rows, as_floats, typed_classes
from overfitlab.models.competition import Competition, undisturbed
from overfitlab.models.contest import ESTIMATORS, Estimator
from overfitlab.models.heat import CURVE, TRAINING_ROWS_SCORED, curve_sizes
from overfitlab.models.problem import Parameters, Problem
from overfitlab.stats import metrics
from overfitlab.stats.predictions import Predictions


class Candidate(NamedTuple):
    parameters: Parameters
    train_error: float
    validation_error: float


def build(wanted: Estimator) -> Any:
    """`file.py:name`, `module:name` or `module.name`, of a class, a function or an estimator."""
    file, _, name = wanted.path.rpartition(":")
    for folder in ".", Path(file).parent if file.endswith(".py") else ".":
        if (place := str(Path(folder).absolute())) not in sys.path:
            sys.path.append(place)
    if wanted.path.endswith(".pickle"):  # as overfitlab.study passes an estimator on
        found = pickle.loads(Path(wanted.path).read_bytes())
    elif not file.endswith(".py"):
        found = pkgutil.resolve_name(wanted.path)
    elif (found := runpy.run_path(file).get(name)) is None:
        raise ImportError(f"{Path(file).name} defines no {name}")
    is_made = hasattr(found, "fit") and not isinstance(found, type)
    model = clone(found).set_params(**wanted.params) if is_made else found(**wanted.params)
    # Unseeded, it would give other numbers each time.
    unseeded = (
        k for k, v in model.get_params().items() if k.endswith("random_state") and v is None
    )
    return model.set_params(**dict.fromkeys(unseeded, 0))


def as_read(folds: Folds, rows: Array) -> pd.DataFrame:
    """The columns that our own models may use, before any scaling or one-hot encoding."""
    columns, numbers = folds.columns, as_floats(folds.get("numbers")[rows])
    table = pd.DataFrame(numbers, columns=columns.numbers)
    for codes, (name, texts) in zip(
        folds.get("codes")[rows].T, columns.levels.items(), strict=True
    ):
        table[name] = pd.Series([text or None for text in texts], dtype="str").take(codes).values
    used = {columns.names[source] for source in folds.sources(FINAL)}
    return table[[name for name in columns.in_order if name in used]]


@dataclass(frozen=True)
class Trial:
    """Its problems have row numbers in place of inputs, which `inputs` turns into a table."""

    model: Any
    classes: Array
    inputs: Callable[[Array], Any]

    def fit(self, rows: Rows, parameters: Parameters) -> Any:
        model = clone(self.model).set_params(**clone(parameters, safe=False))
        return model.fit(self.inputs(rows.x), self.classes[rows.y] if len(self.classes) else rows.y)

    def predict(self, model: Any, x: Array) -> Array:
        answers = np.asarray(model.predict(self.inputs(x))).reshape(len(x))
        if len(self.classes):
            answers = pd.Index(self.classes).get_indexer(answers)
        if not np.isfinite(answers).all() or (len(self.classes) and answers.min() < 0):
            raise ValueError("it predicts something that is no label")
        return np.asarray(answers)

    def scores(self, model: Any, x: Array) -> Array:
        """A column for each class, to rank the rows by. Empty if the model has only labels."""
        method = getattr(model, "predict_proba", None) or getattr(model, "decision_function", None)
        if not (method and len(self.classes)):
            return np.empty(0)
        own, found = method(self.inputs(x)), np.zeros((len(x), len(self.classes)))
        places = pd.Index(self.classes).get_indexer(model.classes_)
        found[:, places] = own if own.ndim == 2 else np.column_stack([-own, own])
        return found

    def error(self, problem: Problem, model: Any, rows: Rows) -> float:
        judged = (self.scores if problem.metric == "auc" else self.predict)(model, rows.x)
        if not len(judged):
            raise ValueError("the AUC needs predict_proba or decision_function")
        return metrics.error(problem.metric, rows.y, judged)

    def train_error(self, problem: Problem, model: Any) -> float:
        return self.error(problem, model, problem.train.first(TRAINING_ROWS_SCORED))

    def search(self, problem: Problem, grid: dict[str, list[Any]]) -> list[Candidate]:
        """A setting that fails is passed over, unless all do."""
        found, faults = [], []
        for parameters in ParameterGrid(grid):
            try:
                model = self.fit(problem.train, parameters)
                errors = (
                    self.train_error(problem, model),
                    self.error(problem, model, problem.validation),
                )
                found.append(Candidate(parameters, *errors))
            except Exception as fault:
                faults.append(fault)
        if not found:
            raise faults[0]
        return found


def in_fold(
    wanted: Estimator, competition: Competition, names: list[str], fold: int
) -> tuple[list[Predictions], list[Candidate], bool]:
    """Its predictions, its candidates, and whether it was given the columns as they were read.

    A pipeline may prepare them itself. One that fails on them gets our inputs, as others do.
    """
    with undisturbed():
        warnings.simplefilter("ignore", FutureWarning)  # which every single fit would repeat
        model, encoded, folds = build(wanted), competition.problem(fold), competition.folds
        if is_regressor(model) if names else is_classifier(model):
            kinds = ("a regressor", "has classes") if names else ("a classifier", "is continuous")
            raise ValueError("it is {}, and the target {}".format(*kinds))
        sets = {split: getattr(encoded, split) for split in ("train", "validation", "test")}
        members = np.concatenate([folds.members(fold, s)[: len(r.y)] for s, r in sets.items()])
        places = np.split(np.arange(len(members)), np.cumsum([len(r.y) for r in sets.values()]))
        numbered = {s: Rows(own, r.y) for (s, r), own in zip(sets.items(), places, strict=False)}
        problem, classes = replace(encoded, **numbered), typed_classes(names)  # type: ignore[arg-type]
        x = as_floats(np.concatenate([rows.x for rows in sets.values()]))
        trials = [Trial(model, classes, x.__getitem__)]
        if isinstance(model, Pipeline):
            trials.insert(0, Trial(model, classes, as_read(folds, members).take))
        faults = []
        for trial in trials:
            try:
                candidates = trial.search(problem, wanted.grid)
                found = tested(trial, problem, candidates, wanted.name, fold, competition)
                return found, candidates, trial is not trials[-1]
            except Exception as fault:
                faults.append(fault)
        raise faults[0]


def tested(
    trial: Trial,
    problem: Problem,
    candidates: list[Candidate],
    name: str,
    fold: int,
    competition: Competition,
) -> list[Predictions]:
    """The best candidate on all its rows, and then on fewer."""
    best = min(candidates, key=lambda candidate: candidate.validation_error)
    larger = problem.with_validation() if competition.contest.refit else problem

    def on(rows: Problem) -> Predictions:
        model = trial.fit(rows.train, best.parameters)
        return Predictions(
            method=name,
            study=ESTIMATORS if rows is larger else CURVE,
            variant=name,
            n_train=len(rows.train.y),
            fold=fold,
            parameters={},
            setting="",
            is_chosen=rows is larger,
            train_error=trial.train_error(rows, model),
            validation_error=best.validation_error,
            predicted=trial.predict(model, problem.test.x),
            probabilities=trial.scores(model, problem.test.x),
        )

    found = [on(larger)]
    with suppress(Exception):  # it may need more rows than these, and its curve then ends
        for size in curve_sizes(len(larger.train.y), problem.classes):
            found.append(on(problem.first(size)))
    return found
