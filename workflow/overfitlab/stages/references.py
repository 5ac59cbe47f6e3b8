"""Fit the reference models, which a user's own is set beside."""

import warnings
from pathlib import Path

from overfitlab.data.facts import Facts
from overfitlab.data.folds import Folds
from overfitlab.models.family import REFERENCES, family_named
from overfitlab.models.problem import Problem
from overfitlab.stats.predictions import write_predictions


def references(facts: Path, folds: Path, predictions: Path, rows: int) -> None:
    # These speak of unfinished or lopsided fits, which the validation rows judge.
    warnings.simplefilter("ignore", UserWarning)
    warnings.simplefilter("ignore", RuntimeWarning)
    shape, cells, found = Facts.load(facts).shape, Folds(folds), []
    for fold in range(shape.folds):
        problem = Problem.of(cells, fold, shape, rows).in_floats()
        for name in (name for name in REFERENCES if family_named(name).suits(shape)):
            # From rows that all have one label, any model learns a constant.
            family = family_named(name if len(set(problem.train.y)) > 1 else "constant")
            place = {"method": name, "variant": name, "n_train": rows, "fold": fold}
            chosen = family.choose(family.search(problem))
            found.append(family.predictions(problem, chosen, **place))
    write_predictions(predictions, found)
