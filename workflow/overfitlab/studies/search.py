"""Choosing a polynomial for a user's columns: its degree and its λ together."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.folds import Folds
from overfitlab.core.rows import Rows
from overfitlab.core.transform import range_of
from overfitlab.data.source import SPLITS, Shape
from overfitlab.models.polynomial import tails
from overfitlab.studies.regression import Fit, Problem


def problem_of(
    folds: Folds, fold: int, shape: Shape, rows: int, is_fixed: bool, without_suspects: bool = False
) -> Problem:
    """A wild target is tamed where it would steer a fit or a choice, but never in the test.

    A degree that `is_fixed` is the lecture's: powers of the columns as given, with no guard.
    """
    train, validation, test = (folds.rows(fold, split, without_suspects) for split in SPLITS)
    tamed = range_of(train.y[None])[0].tamed
    train, validation = (Rows(x, tamed(y)) for x, y in (train, validation))
    train, offsets = (
        train.first(shape.rows_of(rows, len(train.y))),
        folds.offsets(fold, without_suspects),
    )
    shift = tuple(offsets) if is_fixed else ()
    return Problem(train, validation, test, 0, len(offsets), fold, not is_fixed, shift)


def over_penalties(
    problem: Problem, degree: int, logs: bool, grid: Sequence[float]
) -> Iterator[Fit]:
    """While the largest λ is the best, twice that is tried, until it leaves only a constant."""
    (_, y), (x, held_out) = problem.train, problem.validation
    solver = problem.solver(degree, logs)
    design, penalties, errors = solver.model.design(x), sorted(grid), []
    for penalty in penalties:
        model = solver.at(penalty)
        losses = (model.h(design) - held_out) ** 2 / 2
        errors.append(losses.mean())
        yield {
            "degree": degree,
            "penalty": penalty,
            "logs": logs,
            "train_error": np.mean((model.h(solver.design) - y) ** 2) / 2,
            "validation_error": errors[-1],
            "model": model,
            "losses": losses,
        }
        is_edge = len(errors) == len(penalties) > 1 and np.argmin(errors) == len(errors) - 1
        penalties += [2 * penalty] * bool(is_edge and penalty < 1000 * len(y))


def search(problem: Problem, degrees: Sequence[int], grid: Sequence[float]) -> list[Fit]:
    """Each degree at its best λ, every λ at the chosen degree, and a constant. One is `winner`."""
    has_tails = problem.guarded and len(tails(problem.train.x, problem.numeric)[0]) > 0
    tried = [
        list(over_penalties(problem, d, logs, grid))
        for d in degrees
        for logs in (False, True)[: 1 + has_tails]
    ]
    bests = [min(fits, key=error) for fits in tried]
    # Of many candidates on few rows, a wild one often wins by luck. So the simplest wins a tie.
    lowest = min(bests, key=error)
    number, chosen = next(
        (i, f) for i, f in enumerate(bests) if is_tied(f["losses"] - lowest["losses"])
    )
    (constant,) = over_penalties(problem, 0, False, [0.0])
    winner = chosen if error(chosen) < error(constant) else constant
    for fit in chosen, constant:
        fit["test_error"] = fit["model"].error(problem.test)
    by_degree = {fit["degree"]: fit for fit in sorted(bests, key=error, reverse=True)}
    by_degree[chosen["degree"]] = chosen
    return [
        *(
            by_degree[d] | {"variant": f"degree={d}", "sweep": "degree", "value": d}
            for d in degrees
        ),
        *(
            fit
            | {
                "variant": f"lambda={fit['penalty']!r}",
                "sweep": "lambda",
                "value": fit["penalty"],
                "winner": fit is winner,
            }
            for fit in tried[number]
        ),
        constant | {"variant": "constant", "winner": constant is winner},
    ]


def error(fit: Fit) -> float:
    return float(fit["validation_error"])


def is_tied(differences: Array) -> bool:
    """Within a standard error, but for the largest loss: alone, it would always be within one."""
    spread = np.sort(differences)[:-1].std() if len(differences) > 1 else 0.0
    return bool(differences.mean() <= spread / math.sqrt(len(differences)))


def winner_of(fits: list[Fit]) -> Fit:
    return next(fit for fit in fits if fit.get("winner"))


def line(problem: Problem, grid: Sequence[float]) -> Fit:
    return min(over_penalties(problem, 1, False, grid), key=error)
