"""Logistic regression for classes, and ridge regression for amounts."""

from typing import Any

lazy from sklearn.linear_model import LogisticRegression

from overfitlab.models.family import Family
from overfitlab.models.polynomial.search import Polynomials
from overfitlab.models.polynomial.size import PENALTIES
from overfitlab.models.problem import Fit, Parameters, Problem


class Linear(Family):
    title = "a linear model"
    about = "The linear model is logistic or ridge regression, with a λ chosen on validation rows."

    def candidates(self, problem: Problem) -> list[Parameters]:
        return [{"penalty": penalty} for penalty in (100.0, 10.0, 1.0, 0.1)]

    def fit(self, problem: Problem, parameters: Parameters) -> Any:
        model = LogisticRegression(alpha=parameters["penalty"], class_weight=problem.class_weight)
        return model.fit(*problem.train)

    def search(self, problem: Problem) -> list[Fit]:
        if problem.classes:
            return super().search(problem)
        return list(Polynomials(grid=PENALTIES).over_penalties(problem, degree=1))
