"""Put one of the user's estimators through the folds. If it fails, that costs no other result."""

import re
import traceback
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from overfitlab.core.errors import UserError
from overfitlab.data.facts import Facts
from overfitlab.data.folds import Folds
from overfitlab.models.competition import Competition
from overfitlab.models.contest import Contest, Estimator
from overfitlab.models.users import Candidate, build, in_fold
from overfitlab.runs.outcomes import Evaluation
from overfitlab.stats.predictions import write_predictions


def evaluate(
    facts: Path,
    folds: Path,
    predictions: Path,
    evaluation: Path,
    estimator: Estimator,
    contest: Contest,
    threads: int = 1,
) -> None:
    data = Facts.load(facts)
    task = partial(as_text, one_fold, estimator, folds, data, contest)
    try:
        # In processes of their own, since the user's code may crash one.
        with ProcessPoolExecutor(threads, get_context("fork")) as apart:
            found = apart.map(task, range(data.shape.folds))
            tested, candidates, own_inputs = zip(*found, strict=True)
            best, sweeps = validation_curves(estimator, candidates)
            description = apart.submit(as_text, described, estimator, best).result()
    except (UserError, BrokenProcessPool) as error:
        cause = (
            error if isinstance(error, UserError) else "its process crashed, or ran out of memory"
        )
        write_predictions(predictions, [])
        Evaluation(estimator.name, failure=str(cause)).save(evaluation)
    else:
        write_predictions(predictions, [one for fold in tested for one in fold])
        Evaluation(estimator.name, "", best, description, all(own_inputs), sweeps).save(evaluation)


def as_text(function: Callable[..., Any], *arguments: Any) -> Any:
    """Whatever the user's code raises goes whole to the log, and as one line to the page."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        print(traceback.format_exc(), flush=True)
        line = next(iter(str(error).strip().splitlines()), "")
        line = re.sub(r"(?<![\w.])/(?:[^/\s'\"]+/)+", "", line)  # the page names no folder
        raise UserError(f"{type(error).__name__}: {line[:300].rstrip('.')}") from None


def one_fold(estimator: Estimator, folds: Path, facts: Facts, contest: Contest, fold: int) -> Any:
    return in_fold(estimator, Competition(Folds(folds), facts.shape, contest), facts.classes, fold)


def described(estimator: Estimator, settings: dict[str, Any]) -> str:
    text = repr(build(estimator).set_params(**settings))
    return " ".join(re.sub(r" at 0x\w+", "", text).split())


def validation_curves(
    estimator: Estimator, folds: tuple[list[Candidate], ...]
) -> tuple[dict[str, Any], dict[str, list[tuple[Any, float, float]]]]:
    """The setting with the lowest mean validation error, and each key's values around it."""
    means = []
    for candidate in folds[0]:
        own = [one[1:] for fold in folds for one in fold if one.parameters == candidate.parameters]
        if len(own) >= len(folds):
            means.append(Candidate(candidate.parameters, *np.mean(own, axis=0).tolist()))
    if not means:
        raise UserError("no setting of its grid works in every fold")
    best = min(means, key=lambda one: one.validation_error).parameters
    sweeps = {
        key: [
            (one.parameters[key], *one[1:])
            for one in means
            if one.parameters | {key: best[key]} == best
        ]
        for key in estimator.grid
    }
    return best, sweeps
