"""exp and log from +, −, × and ÷ alone. The C library's differ in the last bit between CPUs."""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.precision import either
from overfitlab.models.network.kernel.vectors import (
    at_least,
    minus_abs,
    shift_into_exponent,
    where_negative,
)

LN2 = 0.6931471805599453
LN2_HEAD = either(0.6931471803691238, 0.693359375)  # k times this is exact
LN2_TAIL = either(1.9082149292705877e-10, LN2 - 0.693359375)
# Adding this rounds to an integer, and adds the exponent's bias.
ROUNDER = either(1.5 * 2**52 + 1023, 1.5 * 2**23 + 127)
# In float32, even the square of e to this power is a normal number. CPUs are slow with the others.
LOWEST_POWER = either(-700.0, -30.0)
HAS_FEW_DIGITS = either(False, True)  # for which a lower degree is enough


@register_jitable  # type: ignore[untyped-decorator]
def log_of_ratio(s: Any) -> Any:
    """ln((1 + s) / (1 − s)) for |s| ≤ 1/3, by its series; two sums at once halve the wait."""
    s2 = s * s
    s4 = s2 * s2
    even, odd = s4 * (1 / 29) + 1 / 25, s4 * (1 / 31) + 1 / 27
    for k in range(21, 0, -4):
        even, odd = s4 * even + 1 / k, s4 * odd + 1 / (k + 2)
    return 2.0 * s * (even + s2 * odd)


@compiled
def exp_of_minus_abs(z: Any) -> tuple[Any, Any]:
    """e^−|z| as a numerator and a denominator: 2^k times the Padé approximant of e^r."""
    x = at_least(minus_abs(z), LOWEST_POWER)
    rounded = x * (1 / LN2) + ROUNDER
    k = rounded - ROUNDER
    r = x - k * LN2_HEAD - k * LN2_TAIL
    r2 = r * r
    if HAS_FEW_DIGITS:
        even, odd = 12.0 * r2 + 120.0, (r2 + 60.0) * r
    else:
        even = ((r2 + 840.0) * r2 + 75600.0) * r2 + 665280.0
        odd = ((42.0 * r2 + 10080.0) * r2 + 332640.0) * r
    return shift_into_exponent(rounded) * (even + odd), even - odd


@compiled
def logistic(z: Any) -> Any:
    """σ(z) = 1 / (1 + e^−z), in a form that cannot overflow."""
    top, bottom = exp_of_minus_abs(z)
    return where_negative(z, top, bottom) / (top + bottom)


@compiled
def exp_of_negative(z: Any) -> Any:
    """e^z, for z ≤ 0."""
    top, bottom = exp_of_minus_abs(z)
    return top / bottom


@compiled
def softplus(z: Any) -> Any:
    """ln(1 + e^z), which is −ln(1 − σ(z))."""
    top, bottom = exp_of_minus_abs(z)
    return at_least(z, 0.0) + log_of_ratio(top / (top + 2.0 * bottom))


@register_jitable  # type: ignore[untyped-decorator]
def log_of_parts(mantissa: Any, exponent: Any) -> Any:
    """ln(mantissa·2^exponent), for the parts that frexp gives."""
    is_low = mantissa < 0.75
    mantissa = mantissa + is_low * mantissa
    return (exponent - is_low) * LN2 + log_of_ratio((mantissa - 1) / (mantissa + 1))


def log(x: Array) -> Array:
    return np.asarray(log_of_parts(*np.frexp(x)))
