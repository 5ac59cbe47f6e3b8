"""How large polynomials get. The Snakefile imports this, so it stays free of NumPy."""

import math

HIGHEST_DEGREE, HIGHEST_FOR_CLASSES = 10, 3
MOST_CELLS = 50_000_000  # rows × terms
PENALTIES = (0.0, *(0.01 * 2**k for k in range(11)))  # the lecture's grid of λ


def count_terms(degree: int, numeric: int, inputs: int) -> int:
    """Products of the numeric inputs, and the one-hot ones as they are. The constant is no term."""
    return math.comb(numeric + degree, degree) - 1 + inputs - numeric if degree else 0


def most_terms(rows: int, classes: int) -> int:
    """The terms of all rows must fit in memory. For classes, each λ passes over them many times."""
    return MOST_CELLS // (rows * (5 * classes or 1))
