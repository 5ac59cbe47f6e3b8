"""Telling byte images from other numbers."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

SMALLEST_SIDE = 6
BRIGHT = 200  # counts and scores that merely fit in a byte seldom come this near its top


def are_bytes(values: NDArray[Any]) -> bool:
    if values.dtype == np.uint8:
        return True
    in_range = values.dtype.kind in "iuf" and values.min() >= 0 and values.max() <= 255
    return bool(in_range and np.array_equal(values, values.astype(np.uint8)))


def fill_the_byte_range(values: NDArray[Any]) -> bool:
    return bool(values.size and values.max() >= BRIGHT) and are_bytes(values)


def square_side(count: int) -> int | None:
    side = math.isqrt(count)
    return side if side * side == count and side >= SMALLEST_SIDE else None


def could_be_image(count: int) -> bool:
    """Whether so many values make a square image, grey or in three colours."""
    return bool(square_side(count) or (count % 3 == 0 and square_side(count // 3)))
