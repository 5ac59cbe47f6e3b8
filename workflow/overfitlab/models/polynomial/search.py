"""Polynomials as a family of models, whose degree and λ are chosen together."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.data.source import Shape
from overfitlab.models.contest import Remedy
from overfitlab.models.family import Exported, SavedFamily, while_improving
from overfitlab.models.polynomial.curve import LogisticSolver, Polynomial, Solver, tails
from overfitlab.models.polynomial.size import count_terms, most_terms
from overfitlab.models.problem import Fit, Parameters, Problem
from overfitlab.stats.choice import tied_with_best

LOGISTIC_PENALTIES = (300.0, 100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1, 0.01)
MOST_TERMS = 1500  # of a polynomial that is given one more degree as a remedy


def solver_of(problem: Problem, parameters: Parameters) -> Solver | LogisticSolver:
    """A `plain` polynomial is the lecture's: powers of the columns as given, with no guards."""
    is_plain, logs = parameters["plain"], parameters.get("logs", False)
    shift = problem.offsets if is_plain else ()
    task = problem.train, parameters["degree"], len(problem.offsets), not is_plain, logs, shift
    return LogisticSolver(problem.classes, *task) if problem.classes else Solver(*task)


class Polynomials(SavedFamily):
    title = "a polynomial"

    def suits(self, shape: Shape) -> bool:
        """For classes, one of degree 1 would be the linear model again."""
        return not shape.classes or max(self.contest.degrees) > 1

    def fit(self, problem: Problem, parameters: Parameters) -> Polynomial:
        return solver_of(problem, parameters).at(parameters["penalty"])

    def constant(self, problem: Problem) -> Fit:
        parameters = {"degree": 0, "logs": False, "plain": self.contest.is_plain, "penalty": 0.0}
        model = self.fit(problem, parameters)
        return problem.scored(model, parameters, model.outputs(problem.train.x))

    def over_penalties(self, problem: Problem, degree: int, logs: bool = False) -> list[Fit]:
        shared = {"degree": degree, "logs": logs, "plain": self.contest.is_plain}
        solver = solver_of(problem, shared)
        designs = solver.design, solver.model.design(problem.validation.x)

        def at(penalty: float) -> Fit:
            model = solver.at(penalty)
            return problem.scored(model, shared | {"penalty": penalty}, *map(model.h, designs))

        if problem.classes:  # each λ takes a fit of its own
            return while_improving(map(at, LOGISTIC_PENALTIES))
        fits = [at(penalty) for penalty in sorted(self.contest.penalties)]
        # While the largest λ is the best, twice that is tried, until it leaves only a constant.
        while fits[1:] and min(fits, key=error_of) is fits[-1]:
            if (penalty := fits[-1].parameters["penalty"]) >= 1000 * len(problem.train.y):
                break
            fits.append(at(2 * penalty))
        return fits

    def search(self, problem: Problem) -> list[Fit]:
        """Every degree at every λ."""
        may_log = not (self.contest.is_plain or problem.classes)
        has_tails = may_log and len(tails(problem.train.x, len(problem.offsets))[0]) > 0
        fits = []
        for degree in self.contest.degrees:
            fits += self.over_penalties(problem, degree)
            if has_tails:
                fits += self.over_penalties(problem, degree, logs=True)
        return fits

    def choose(self, fits: Sequence[Fit]) -> Fit:
        constants = [fit for fit in fits if not fit.parameters["degree"]]
        curves = [fit for fit in fits if fit.parameters["degree"]]
        return super().choose([*constants, best_curve(curves)] if curves else constants)

    def remedied(self, problem: Problem, parameters: Parameters, remedy: Remedy) -> Parameters:
        degree, (rows, inputs) = parameters["degree"], problem.train.x.shape
        if remedy != "more-terms":
            return super().remedied(problem, parameters, remedy) if degree else parameters
        terms = count_terms(degree + 1, len(problem.offsets), inputs)
        if degree and terms > min(MOST_TERMS, most_terms(rows, problem.classes)):
            return parameters
        return parameters | {"degree": degree + 1, "penalty": parameters["penalty"] or 0.01}

    def describe(self, parameters: Parameters) -> str:
        if not parameters["degree"]:
            return "a constant"
        logs = ", with long-tailed columns as logarithms" if parameters["logs"] else ""
        return f"degree {parameters['degree']} with λ = {parameters['penalty']:g}{logs}"

    def export(self, model: Polynomial) -> Exported:
        return asdict(model), {}

    def open(
        self, arrays: Mapping[str, Array], about: Mapping[str, Any], inputs: int
    ) -> Polynomial:
        fields: dict[str, Any] = {name: a if a.ndim else a.item() for name, a in arrays.items()}
        model = Polynomial(**fields)
        terms = count_terms(model.degree, model.numeric, inputs)
        outputs = (len(about["classes"]),) if about["classes"] else ()
        shapes = [np.shape(fields[name]) for name in ("mean", "scale", "theta", "constant")]
        if shapes != [(terms,), (terms,), (terms, *outputs), outputs]:
            raise ValueError(f"its arrays are not those of {terms} terms")
        with np.errstate(all="ignore"):
            if not np.isfinite(model.outputs(np.zeros((1, inputs)))).all():
                raise ValueError("it predicts no number")
        return model


def form_of(fit: Fit) -> tuple[int, bool]:
    return fit.parameters["degree"], fit.parameters["logs"]


def error_of(fit: Fit) -> float:
    return fit.validation_error


def best_curve(fits: Sequence[Fit]) -> Fit:
    """The simplest form within a standard error of the best, each at its own best λ.

    Of many candidates on few rows, an erratic one would otherwise often win by chance.
    """
    bests = [min(own, key=error_of) for _, own in groupby(fits, form_of)]
    lowest = min(bests, key=error_of).validation_losses
    errors = [standard_error(fit.validation_losses - lowest) for fit in bests]
    return bests[tied_with_best([*map(error_of, bests)], np.array(errors))[0]]


def standard_error(differences: Array) -> float:
    """The largest is left out: a single huge loss would raise this as much as it does the mean."""
    spread = np.sort(differences)[:-1].std() if len(differences) > 1 else 0.0
    return float(spread / math.sqrt(len(differences)))
