"""How near the trainer's products come to what a core can do, in float32 multiply-adds.

The ceiling is NumPy's BLAS on large matrices. The other rows are what one layer does to a batch.
"""

import os
import timeit
from collections.abc import Callable

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
os.environ.pop("OPENBLAS_CORETYPE", None)

import numba
import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel import lists, products
from overfitlab.models.network.kernel.memory import allocate, as_record

RANDOM = np.random.default_rng(0)
DENSE, LISTED = products.add_product["float32"], lists.add_listed_product["float32"]


@numba.njit
def multiply(out: Array, left: Array, right: Array, room: Array, skips_zeros: bool) -> None:
    rows, terms = left[0].rows, left[0].columns
    if skips_zeros:
        LISTED(out[0], left[0], False, right[0], rows, terms, room.ctypes.data)
    else:
        DENSE(out[0], left[0], False, right[0], rows, terms)


def matrix(rows: int, columns: int, filled: float = 1.0) -> Array:
    values = allocate(rows, columns, "float32")
    values[:] = RANDOM.random(values.shape) * (RANDOM.random(values.shape) < filled)
    return values


def report(name: str, work: Callable[[], object], multiply_adds: int) -> None:
    seconds = min(timeit.repeat(work, number=5, repeat=100)) / 5
    print(f"{name:50} {multiply_adds / seconds / 1e9:5.1f} a nanosecond")


def compare(rows: int, terms: int, columns: int, filled: float) -> None:
    out, left, right = matrix(rows, columns), matrix(rows, terms, filled), matrix(terms, columns)
    records, room = list(map(as_record, (out, left, right))), np.empty(lists.ROOM, np.uint8)
    name = f"{rows} × {terms} × {columns}, {filled:.0%} not zero"
    needed = np.count_nonzero(left) * columns
    report(f"{name}: ours", lambda: multiply(*records, room, filled < 1), needed)
    report(f"{name}: BLAS", lambda: np.matmul(left, right, out), needed)


if __name__ == "__main__":
    large = matrix(500, 500)
    report("the ceiling", lambda: large @ large, 500**3)
    compare(200, 128, 128, 1.0)
    compare(100, 800, 800, 0.2)
