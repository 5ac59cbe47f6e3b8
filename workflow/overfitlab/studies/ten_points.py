"""The ten points on which the chapter sets a line against a polynomial of degree 9."""

from collections.abc import Sequence
from fractions import Fraction

X = [Fraction(x) for x in ("0.7", "1.3", "1.9", "2.6", "2.9", "3.6", "3.8", "3.95", "4.4", "4.9")]
Y = [Fraction(y) for y in ("1.8", "2.2", "4", "5", "6.1", "7", "7.4", "8", "9.1", "10")]
LINE = [Fraction(0), Fraction(2), *[Fraction(0)] * 8]  # y = 2x
BEYOND = 6


def through_all() -> list[Fraction]:
    """Lagrange's polynomial, in exact arithmetic: its coefficients, from the constant up."""
    total = [Fraction(0)] * len(X)
    for x, y in zip(X, Y, strict=True):
        term = [y]
        for other in X:
            if other != x:  # times (t − other) / (x − other)
                pairs = zip([Fraction(0), *term], [*term, Fraction(0)], strict=True)
                term = [(lower - other * same) / (x - other) for lower, same in pairs]
        total = [a + b for a, b in zip(total, term, strict=True)]
    return total


def value(coefficients: Sequence[Fraction], x: Fraction | int) -> Fraction:
    return sum((c * x**power for power, c in enumerate(coefficients)), Fraction(0))
