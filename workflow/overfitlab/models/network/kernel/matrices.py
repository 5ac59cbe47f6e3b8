"""Formulas of single numbers, applied to whole matrices. The address loops of a step live here."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.memory import (
    BLOCK_COLUMNS,
    FLOAT,
    LANES,
    Record,
    blocks,
    clear,
    load,
    load_block,
    row,
    vectors,
)
from overfitlab.models.network.kernel.vectors import (
    INT64,
    VectorType,
    for_vectors_of,
    integer_loader,
    load_lanes,
    read,
    store,
    zeros,
)

load_bytes, zero_block = integer_loader(BLOCK_COLUMNS, 8), zeros(BLOCK_COLUMNS)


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


def vectors_at(vector: VectorType) -> Any:
    """A function that replaces each address in a tuple by the vector at an offset from it."""

    def typed(_: Any, operands: Any, offset: Any) -> Any:
        is_address = [kind == types.int64 for kind in operands]
        result = types.Tuple([vector if found else types.float64 for found in is_address])

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            items = [
                load_lanes(builder, builder.add(item, arguments[1]), vector) if address else item
                for item, address in zip(
                    cgutils.unpack_tuple(builder, arguments[0]), is_address, strict=True
                )
            ]
            return context.make_tuple(builder, result, items)

        return result(operands, types.int64), generate

    return intrinsic(typed)


addresses, elements = intrinsic(address_of_each), for_vectors_of(LANES, vectors_at)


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


def pairwise_update(formula: Callable[..., tuple[Any, Any]]) -> Callable[..., None]:
    """Turn `f(x, y, …)`, which gives a new x and y, into one pass that updates both matrices."""
    of_vectors = compiled(formula)

    @compiled
    def apply(x: Record, y: Record, *numbers: float) -> None:
        first, second = x.address, y.address
        for i in vectors(x, x.rows):
            new_x, new_y = of_vectors(load(first + i), load(second + i), *numbers)
            store(first + i, new_x)
            store(second + i, new_y)

    return apply


def across_units(formula: Callable[[float, float], float]) -> Callable[..., None]:
    """`f(out, rows, x)`, which fills each row of `out` with x's row folded by this formula."""
    of_numbers = compiled(formula)

    @compiled
    def apply(out: Record, rows: int, x: Record) -> None:
        columns = x.columns  # and no padding
        for example in range(rows):
            source, target = row(x, example), row(out, example)
            result = read(source)
            for j in range(1, columns):
                result = of_numbers(result, read(source + j * FLOAT))
            for j in blocks(out):
                store(target + j, zero_block() + result)

    return apply


row_max = across_units(lambda most, x: x if x > most else most)
row_sum = across_units(lambda total, x: total + x)


@compiled
def times_masks(x: Record, rows: int, keep: Record, start: int) -> None:
    """x ← x·mask, for the masks from row `start` on."""
    for example in range(rows):
        at, mask = row(x, example), row(keep, start + example)
        for j in blocks(x):
            store(at + j, load_block(at + j) * load_bytes(mask + j // FLOAT))


@compiled
def times_weights(x: Record, weights: Array, rows: Array) -> None:
    """Multiply each row of a batch by its example's weight."""
    for example in range(len(rows)):
        at = row(x, example)
        for j in blocks(x):
            store(at + j, weights[rows[example]] * load_block(at + j))


@compiled
def squared_lengths(out: Record, w: Record) -> None:
    """The first row of `out` ← Σw² down each column."""
    total = out.address
    clear(out, min(1, out.rows))
    for i in range(w.rows):
        at = row(w, i)
        for j in blocks(w):
            weights = load_block(at + j)
            store(total + j, load_block(total + j) + weights * weights)


@compiled
def desired_outputs(y: Record, labels: Array, rows: Array, are_amounts: bool) -> None:
    """For each example, its amount, or else a row of zeros with a 1 at its class."""
    clear(y, len(rows))
    for example in range(len(rows)):
        label = labels[rows[example]]
        if are_amounts:
            store(row(y, example), label)
        else:
            store(row(y, example) + int(label) * FLOAT, 1.0)


@compiled
def add_rows(total: Record, matrix: Record, rows: int) -> None:
    """total += each of the matrix's first rows, in order."""
    address = total.address
    for j in blocks(total):
        running = load_block(address + j)
        for example in range(rows):
            running = running + load_block(row(matrix, example) + j)
        store(address + j, running)
