"""The mean, or each class's share. A model that cannot beat this has learned nothing."""

from overfitlab.data.source import Shape
from overfitlab.models.polynomial.search import Polynomials
from overfitlab.models.problem import Fit, Parameters, Problem


class Constant(Polynomials):
    title = "a constant"

    def suits(self, shape: Shape) -> bool:
        return True

    def search(self, problem: Problem) -> list[Fit]:
        return [self.constant(problem)]

    def describe(self, parameters: Parameters) -> str:
        return ""
