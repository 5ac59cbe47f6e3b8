"""Formulas of single numbers, applied to whole matrices. The address loops of a step live here."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.memory import (
    FLOAT,
    LANES,
    Record,
    blocks,
    clear,
    load_block,
    row,
    vectors,
)
from overfitlab.models.network.kernel.vectors import INT64, VectorType, load_lanes, store


def address_of_each(_: Any, operands: Any) -> Any:
    """A tuple of matrices and numbers, with each matrix replaced by its address."""
    is_matrix = [isinstance(kind, types.Record) for kind in operands]
    result = types.Tuple([types.int64 if matrix else types.float64 for matrix in is_matrix])

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = [  # the address is a matrix's first field
            builder.load(builder.bitcast(item, INT64.as_pointer())) if matrix else item
            for item, matrix in zip(
                cgutils.unpack_tuple(builder, arguments[0]), is_matrix, strict=True
            )
        ]
        return context.make_tuple(builder, result, items)

    return result(operands), generate


def vector_of_each(_: Any, operands: Any, offset: Any) -> Any:
    """A tuple of addresses and numbers, with each address replaced by the vector at this offset."""
    is_address = [kind == types.int64 for kind in operands]
    result = types.Tuple([VectorType(LANES) if found else types.float64 for found in is_address])

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = [
            load_lanes(builder, builder.add(item, arguments[1]), LANES) if address else item
            for item, address in zip(
                cgutils.unpack_tuple(builder, arguments[0]), is_address, strict=True
            )
        ]
        return context.make_tuple(builder, result, items)

    return result(operands, types.int64), generate


addresses, elements = intrinsic(address_of_each), intrinsic(vector_of_each)


def elementwise(formula: Callable[..., Any]) -> Callable[..., None]:
    """Turn `f(x, …)` into `f(out, rows, x, …)`, which sets the first rows of `out` to f(x, …).

    Each operand is a number, or a matrix shaped like `out`.
    """
    of_vectors = compiled(formula)

    @compiled
    def apply(out: Record, rows: int, *operands: Any) -> None:
        target, sources = out.address, addresses(operands)
        for i in vectors(out, rows):
            store(target + i, of_vectors(*elements(sources, i)))

    return apply


def rowwise(formula: Callable[[Any, Any, float], Any]) -> Callable[..., None]:
    """Turn `f(x, v, k)` into `f(x, rows, v, k)`, which updates x. One row v serves all of its rows.

    v is given by its address, and k is a number.
    """
    of_vectors = compiled(formula)

    @compiled
    def apply(x: Record, rows: int, v: int, k: float) -> None:
        for example in range(rows):
            at = row(x, example)
            for j in blocks(x):
                store(at + j, of_vectors(load_block(at + j), load_block(v + j), k))

    return apply


@compiled
def one_hot(y: Record, labels: Array, rows: Array) -> None:
    """A row of zeros for each example, with a 1 at its label."""
    clear(y, len(rows))
    for example in range(len(rows)):
        store(row(y, example) + labels[rows[example]] * FLOAT, 1.0)


@compiled
def add_rows(total: Record, matrix: Record, rows: int) -> None:
    """total += each of the matrix's first rows, in order."""
    address = total.address
    for j in blocks(total):
        running = load_block(address + j)
        for example in range(rows):
            running = running + load_block(row(matrix, example) + j)
        store(address + j, running)
