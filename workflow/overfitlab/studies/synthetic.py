"""The lecture's experiments, on draws from a known curve with known noise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.diagnosis import Reference
from overfitlab.core.rows import Rows
from overfitlab.studies.regression import Fit, Problem
from overfitlab.studies.settings import HIGHEST_DEGREE

TRUE_DEGREE, NOISE = 3, 0.25
ROWS, PLENTY = 60, 2000  # before the 60/20/20 split
CURVE_SIZES = (12, 20, 36, 100, 300, 1200)
HUGE_PENALTY = 1000.0


def curve(x: Array) -> Array:
    return np.asarray(4 * x**3 + x**2 - 3 * x)


@dataclass(frozen=True)
class Synthetic:
    seed: int
    noise: float = NOISE

    @property
    def reference(self) -> Reference:
        return Reference(
            self.noise**2 / 2,
            "the error that the added noise alone makes",
            True,
            0.0,
            is_percent=False,
        )

    def draw(self, repeat: int, rows: int) -> Problem:
        random = np.random.default_rng([self.seed, repeat, rows])
        x = random.uniform(-1, 1, rows)
        y = curve(x) + random.normal(0, self.noise, rows)
        parts = np.split(np.arange(rows), [rows * 3 // 5, rows * 4 // 5])
        train, validation, test = (Rows(x[part, None], y[part]) for part in parts)
        return Problem(train, validation, test, repeat)

    def fits(self, repeat: int, penalties: Sequence[float]) -> Iterator[Fit]:
        few, plenty = self.draw(repeat, ROWS), self.draw(repeat, PLENTY)
        degrees = few.degrees(HIGHEST_DEGREE)
        lambdas = few.penalties(HIGHEST_DEGREE, penalties)
        few.choose(lambdas)
        yield from selection_bias(few, degrees, fresh=plenty.train)
        yield from (*degrees, *lambdas)
        yield from plenty.learning_curves(CURVE_SIZES, HIGHEST_DEGREE)
        yield few.fit("huge-lambda", HIGHEST_DEGREE, HUGE_PENALTY)
        yield plenty.first(12).fit("dozen-points", HIGHEST_DEGREE, 0.0)
        yield plenty.fit("true-degree", TRUE_DEGREE, 0.0)


def selection_bias(problem: Problem, degrees: list[Fit], fresh: Rows) -> Iterator[Fit]:
    """The degree chosen properly, and the mistake of choosing it on the test rows."""
    on_test = [fit | {"validation_error": fit["model"].error(problem.test)} for fit in degrees]
    for name, candidates in ("validation", degrees), ("test", on_test):
        chosen = problem.choose(candidates)
        columns = {"variant": f"chosen-on-{name}", "sweep": None, "value": None}
        yield chosen | columns | {"fresh_error": chosen["model"].error(fresh)}
