"""Polynomial regression: J = 1/2m·Σ(h − y)² + λ/2m·Σθ², with the constant term unpenalized.

For classes it is logistic regression on the same terms, with a column of θ for each class.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
lazy from sklearn.linear_model import LogisticRegression  # a second to import
lazy from sklearn.preprocessing import PolynomialFeatures

from overfitlab.core.arrays import Array
from overfitlab.data.rows import Rows, as_floats
from overfitlab.data.transform import blocks

MARGIN = 0.1  # of the training range, for which a guarded curve goes on beyond it
SKEW = 3  # how much further above its median than below it a column must reach, to have a tail
TALL = 2000  # rows, from which their matrix of products is decomposed in their place
UNSEEN = -30.0  # the logit of a class that has no training row


def terms(x: Array, degree: int, numeric: int) -> Array:
    """Products of the first `numeric` columns. The rest are one-hot, and enter as they are."""
    if degree <= 1:
        return x if degree else x[:, :0]
    if x.shape[1] == 1:  # a thousand small fits would spend their time in scikit-learn's checks
        return np.vander(x[:, 0], degree + 1, increasing=True)[:, 1:]
    products = PolynomialFeatures(degree, include_bias=False, order="F").fit_transform(
        x[:, :numeric]
    )
    return np.hstack([products, x[:, numeric:]]) if x.shape[1] > numeric else products


def no_array() -> Array:
    return np.empty(0)


@dataclass(frozen=True)
class Polynomial:
    degree: int
    numeric: int
    mean: Array = field(default_factory=no_array)  # of each term over the training rows
    scale: Array = field(default_factory=no_array)
    theta: Array = field(default_factory=no_array)
    constant: Any = 0.0  # a number, or one for each class
    # High powers run off where there is no data, so a guarded curve has bounds: two rows for its
    # inputs, and two values for its answer.
    bounds: Array = field(default_factory=no_array)
    answers: Array = field(default_factory=no_array)
    logged: Array = field(default_factory=no_array)  # inputs that enter as log(x − origin)
    origin: Array = field(default_factory=no_array)
    shift: Array = field(default_factory=no_array)  # undoes the centring of the first inputs

    def unscaled(self, x: Array) -> Array:
        x = as_floats(x)
        if len(self.shift):
            x = x + np.pad(self.shift, (0, x.shape[1] - len(self.shift)))
        if len(self.bounds):
            x = np.clip(x, *self.bounds)
        if len(self.logged):
            x[:, self.logged] = np.log(x[:, self.logged] - self.origin)
        return terms(x, self.degree, self.numeric)

    def design(self, x: Array) -> Array:
        return np.asarray((self.unscaled(x) - self.mean) / self.scale)

    def h(self, design: Array) -> Array:
        """Amounts, or probabilities."""
        h = design @ self.theta + self.constant
        if h.ndim == 2:
            return softmax(h)
        return np.asarray(np.clip(h, *self.answers) if len(self.answers) else h)

    def outputs(self, x: Array) -> Array:
        some_rows = blocks(len(x), len(self.theta))
        return np.concatenate([self.h(self.design(x[rows])) for rows in some_rows])

    predict_proba = outputs

    def predict(self, x: Array) -> Array:
        outputs = self.outputs(x)
        return outputs if outputs.ndim == 1 else outputs.argmax(axis=1)


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


def tails(x: Array, numeric: int) -> tuple[Array, Array]:
    """The columns with a long upper tail, and for each the origin that makes its log symmetric."""
    low, middle, high = np.quantile(as_floats(x[:, :numeric]), [0, 0.5, 1], axis=0)
    logged = np.flatnonzero((high - middle > SKEW * (middle - low)) & (middle > low))
    below, above = (middle - low)[logged], (high - middle)[logged]
    return logged, low[logged] - below**2 / (above - below)


def with_guards(model: Polynomial, rows: Rows, logs: bool) -> Polynomial:
    """Bounds a little beyond these rows. With `logs`, long-tailed columns enter as logarithms."""
    x, y = rows
    low, high = as_floats(x.min(axis=0)), as_floats(x.max(axis=0))
    bounds = np.array([low - MARGIN * (high - low), high + MARGIN * (high - low)])
    if model.degree <= 1:  # a line does not run off
        bounds[0], bounds[1] = -np.finfo(float).max, np.finfo(float).max
    elif y.dtype.kind == "f":
        model = replace(model, answers=np.array([y.min() - np.ptp(y) / 2, y.max() + np.ptp(y) / 2]))
    if logs:
        logged, origin = tails(x, model.numeric)
        bounds[0, logged] = (low[logged] + origin) / 2  # so that the logarithm always exists
        model = replace(model, logged=logged, origin=origin)
    return replace(model, bounds=bounds)


def with_terms(
    rows: Rows,
    degree: int,
    numeric: int = 1,
    guarded: bool = False,
    logs: bool = False,
    shift: Sequence[float] = (),
) -> tuple[Polynomial, Array]:
    """A polynomial that has all but its coefficients, and its standardized terms for these rows."""
    model = Polynomial(degree, numeric, shift=np.array(shift))
    if logs or (guarded and degree > 1):
        model = with_guards(model, rows, logs)
    unscaled = model.unscaled(rows.x)
    scale = np.where(np.ptp(unscaled, axis=0) > 0, unscaled.std(axis=0), 1)
    model = replace(model, mean=unscaled.mean(axis=0), scale=scale)
    design = unscaled - model.mean
    design /= scale
    return model, design


class Solver:
    """The minimum of J for any λ, from one singular value decomposition."""

    def __init__(self, rows: Rows, *form: Any) -> None:
        """`form` is what `with_terms` takes after the rows."""
        model, design = with_terms(rows, *form)
        self.model, self.design = replace(model, constant=float(rows.y.mean())), design
        centred = rows.y - rows.y.mean()
        if len(design) < max(TALL, design.shape[1]):
            u, s, vt = np.linalg.svd(design, full_matrices=False)
            keep = s > 1e-12 * s.max(initial=0)  # the rest is rounding, where terms repeat others
            self.s, self.v, self.projected = s[keep], vt[keep].T, (u.T @ centred)[keep]
        else:  # ten times as quick, for half the digits
            squares, v = np.linalg.eigh(design.T @ design)
            keep = squares > 1e-13 * squares.max(initial=0)
            self.s, self.v = np.sqrt(squares[keep]), v[:, keep]
            self.projected = self.v.T @ (design.T @ centred) / self.s

    def at(self, penalty: float) -> Polynomial:
        return replace(self.model, theta=self.v @ (self.s / (self.s**2 + penalty) * self.projected))


class LogisticSolver:
    """The same for classes, with the log loss in place of the squared error."""

    def __init__(self, classes: int, rows: Rows, *form: Any) -> None:
        (self.model, self.design), self.y = with_terms(rows, *form), rows.y
        self.counts = np.bincount(rows.y, minlength=classes)

    def at(self, penalty: float) -> Polynomial:
        seen = np.flatnonzero(self.counts)
        theta = np.zeros((self.design.shape[1], len(self.counts)))
        constant = np.full(len(self.counts), UNSEEN)
        constant[seen] = np.log(self.counts[seen] / len(self.y))
        if len(theta) and len(seen) > 1:
            fitted = LogisticRegression(alpha=penalty, tol=1e-3).fit(self.design, self.y)
            constant[seen], own = 0.0, seen[-len(fitted.coef_) :]  # of two, only the second has θ
            theta[:, own], constant[own] = fitted.coef_.T, fitted.intercept_
        return replace(self.model, theta=theta, constant=constant)
