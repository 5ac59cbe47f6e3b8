"""One source for float64 and float32.

Whatever differs between them, such as the size of a number or a compiled function, is a
`ByPrecision`. Before a function is compiled for one precision, each such name in it is given its
value for that precision. Nothing is made for a precision until it is used.
"""

from collections.abc import Callable
from functools import cache
from types import CellType, FunctionType
from typing import Any

import numpy as np


class ByPrecision:
    def __init__(self, make: Callable[[np.dtype[Any]], Any]) -> None:
        self.make = cache(make)

    def __getitem__(self, precision: Any) -> Any:
        return self.make(np.dtype(precision))


def by_precision(make: Callable[[np.dtype[Any]], Any]) -> Any:
    """Typed as anything, since compiled code uses it as the thing that it stands for."""
    return ByPrecision(make)


def either(float64: float, float32: float) -> Any:
    return ByPrecision(lambda precision: float64 if precision == np.float64 else float32)


def resolved(value: Any, precision: np.dtype[Any]) -> Any:
    return value[precision] if isinstance(value, ByPrecision) else value


def specialized(function: Any, precision: np.dtype[Any]) -> Any:
    """A copy of the function whose names have their values for this precision."""
    names = function.__globals__
    used = {k: resolved(names[k], precision) for k in function.__code__.co_names if k in names}
    cells = (CellType(resolved(c.cell_contents, precision)) for c in function.__closure__ or ())
    copy = FunctionType(function.__code__, names | used, closure=tuple(cells))
    # Numba names its machine code, and the files of its cache, after this.
    copy.__qualname__ = f"{function.__qualname__}_{precision.name}"
    return copy
