"""Logistic regression for classes, and ridge regression for amounts: polynomials of degree 1."""

from overfitlab.data.source import Shape
from overfitlab.models.polynomial.search import Polynomials
from overfitlab.models.problem import Fit, Parameters, Problem


class Linear(Polynomials):
    title = "a linear model"

    def suits(self, shape: Shape) -> bool:
        return True

    def search(self, problem: Problem) -> list[Fit]:
        return list(self.over_penalties(problem, degree=1))

    def describe(self, parameters: Parameters) -> str:
        is_line = parameters["degree"] == 1
        return f"λ = {parameters['penalty']:g}" if is_line else super().describe(parameters)
