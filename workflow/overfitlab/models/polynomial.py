"""Polynomial regression: J = 1/2m·Σ(h − y)² + λ/2m·Σθ², with the constant term unpenalized."""

import math
from dataclasses import dataclass

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.rows import Rows


def terms(x: Array, degree: int, numeric: int) -> Array:
    """Products of the first `numeric` columns. The rest are one-hot, and enter as they are."""
    if degree == 1:
        return x
    from sklearn.preprocessing import PolynomialFeatures

    products = PolynomialFeatures(degree, include_bias=False).fit_transform(x[:, :numeric])
    return np.hstack([products, x[:, numeric:]])


def count_terms(inputs: int, degree: int, numeric: int) -> int:
    return math.comb(numeric + degree, degree) - 1 + inputs - numeric


def as_floats(x: Array) -> Array:
    return x / 256 if x.dtype == np.uint8 else x


@dataclass(frozen=True)
class Polynomial:
    degree: int
    numeric: int
    mean: Array  # of each term over the training rows, as is the scale
    scale: Array
    theta: Array
    constant: float

    def predict(self, x: Array) -> Array:
        standardized = (terms(as_floats(x), self.degree, self.numeric) - self.mean) / self.scale
        return np.asarray(standardized @ self.theta + self.constant)

    def error(self, rows: Rows) -> float:
        """Without the penalty."""
        return float(np.mean((self.predict(rows.x) - rows.y) ** 2) / 2)


def fit(rows: Rows, degree: int, penalty: float, numeric: int = 1) -> Polynomial:
    # These take a second to import, and several jobs load this module without fitting.
    from sklearn.linear_model import LinearRegression, Ridge
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler()
    standardized = scaler.fit_transform(terms(as_floats(rows.x), degree, numeric))
    # Ridge is unstable at λ = 0, and the default tol would drop what degree 10 needs.
    solver = Ridge(penalty) if penalty else LinearRegression(tol=1e-12)
    solver.fit(standardized, rows.y)
    return Polynomial(degree, numeric, scaler.mean_, scaler.scale_, solver.coef_, solver.intercept_)
