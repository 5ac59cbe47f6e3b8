"""The lecture's experiments, on draws from a known curve with known noise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.schema import POWERS
from overfitlab.data.rows import Rows
from overfitlab.models.polynomial.curve import Solver
from overfitlab.models.polynomial.search import error_of
from overfitlab.models.polynomial.size import HIGHEST_DEGREE
from overfitlab.models.polynomial.sweeps import Row, as_row, curve_rows, fitted, sweep
from overfitlab.models.problem import Problem
from overfitlab.stats.diagnosis import Reference

TRUE_DEGREE, NOISE = 3, 0.25
ROWS, PLENTY = 60, 2000  # before the 60/20/20 split
CURVE_SIZES = (12, 20, 36, 100, 300, 1200)
HUGE_PENALTY = 1000.0
# What the page's sliders can be set to, besides the degree and the CURVE_SIZES.
DRAWS, PENALTIES = 5, (0.0, 0.01, 0.1, 1.0, 10.0, 100.0, HUGE_PENALTY)


def curve(x: Array) -> Array:
    return np.asarray(4 * x**3 + x**2 - 3 * x)


@dataclass(frozen=True)
class Synthetic:
    seed: int
    noise: float = NOISE

    @property
    def reference(self) -> Reference:
        origin = "the error that the added noise alone makes"
        return Reference(self.noise**2 / 2, origin, None, 0.0, is_percent=False)

    def draw(self, repeat: int, rows: int, evenly: bool = False) -> Problem:
        """`evenly` spreads any number of first rows over the whole range, by the golden ratio."""
        random = np.random.default_rng([self.seed, repeat, rows])
        x = random.uniform(-1, 1, rows)
        if evenly:
            x = (x[0] + np.arange(rows) * (5**0.5 - 1)) % 2 - 1
        y = curve(x) + random.normal(0, self.noise, rows)
        parts = np.split(np.arange(rows), [rows * 3 // 5, rows * 4 // 5])
        train, validation, test = (Rows(x[part, None], y[part]) for part in parts)
        return Problem(train, validation, test)

    def fits(self, repeat: int, penalties: Sequence[float]) -> Iterator[Row]:
        few, plenty = self.draw(repeat, ROWS), self.draw(repeat, PLENTY)
        degrees = [fitted(few, degree, 0.0) for degree in range(1, HIGHEST_DEGREE + 1)]
        lambdas = [fitted(few, HIGHEST_DEGREE, penalty) for penalty in penalties]
        # Selection bias: the degree chosen properly, and the mistake of choosing on the test rows.
        for name, rows in ("validation", few.validation), ("test", few.test):
            fit = min(degrees, key=lambda fit: few.error(fit.model, rows))
            errors = {"validation": rows, "test": few.test, "fresh": plenty.train}
            columns = {f"{key}_error": few.error(fit.model, on) for key, on in errors.items()}
            yield as_row(few, fit, f"chosen-on-{name}", **columns)
        yield from sweep(few, "degree", degrees, min(degrees, key=error_of))
        yield from sweep(few, "lambda", lambdas, min(lambdas, key=error_of))
        for size in CURVE_SIZES:
            yield from curve_rows(plenty.first(size), size, HIGHEST_DEGREE)
        for variant, problem, degree, penalty in [
            ("huge-lambda", few, HIGHEST_DEGREE, HUGE_PENALTY),
            ("dozen-points", plenty.first(12), HIGHEST_DEGREE, 0.0),
            ("true-degree", plenty, TRUE_DEGREE, 0.0),
        ]:
            yield as_row(problem, fitted(problem, degree, penalty), variant)

    def states(self, draw: int) -> Iterator[Row]:
        """Every setting of the sliders, with its diagnosis and the coefficients of its curve."""
        plenty = self.draw(draw, PLENTY, evenly=True)
        for size, degree in product(CURVE_SIZES, range(1, HIGHEST_DEGREE + 1)):
            problem, place = plenty.first(size), {"draw": draw, "n_train": size, "degree": degree}
            solver, sizes = Solver(problem.train, degree), (size, len(problem.validation.y))
            for penalty in PENALTIES:
                model = solver.at(penalty)
                fit = problem.scored(model, {}, model.h(solver.design))
                found = self.reference.diagnose(fit.train_error, fit.validation_error, *sizes)
                slopes = model.theta / model.scale
                coefficients = [model.constant - slopes @ model.mean, *slopes]
                powers = dict(zip(POWERS, coefficients, strict=False))
                yield place | {"penalty": penalty} | found | powers
