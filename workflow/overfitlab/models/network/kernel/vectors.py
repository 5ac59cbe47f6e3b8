"""A Numba type for short vectors of float64, with the arithmetic of ordinary numbers.

Every operation works lane by lane and is rounded as IEEE 754 prescribes, and LLVM maps it to
whatever registers the CPU has. Nothing sums across lanes or fuses a multiply with an add, so the
machine cannot change a result.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

DOUBLE, BYTE, INT32, INT64 = ir.DoubleType(), ir.IntType(8), ir.IntType(32), ir.IntType(64)


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"Vector{lanes}")


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(DOUBLE, vector.lanes))


def instruction(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, *values)` callable from compiled code, with this signature."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(builder, *values)

        typed = result(*parameters), generate
        return intrinsic((lambda _, a: typed) if parameters else (lambda _: typed))

    return define


def lanewise(emit: Callable[..., Any]) -> Any:
    """Make `emit(builder, *vectors)` callable on any mix of vectors and numbers."""

    def typed(*operands: Any) -> Any:
        vector = next(kind for kind in operands if isinstance(kind, VectorType))

        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            spread = [v if v.type != DOUBLE else splat(builder, v, vector.lanes) for v in values]
            return emit(builder, *spread)

        return vector(*(kind if kind == vector else types.float64 for kind in operands)), generate

    typers = (lambda _, a: typed(a), lambda _, a, b: typed(a, b), lambda _, a, b, c: typed(a, b, c))
    return intrinsic(typers[emit.__code__.co_argcount - 2])


def splat(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(ir.Undefined)
    first = builder.insert_element(empty, value, INT32(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(INT32, lanes)(None))


def as_integers(builder: Any, vector: Any) -> Any:
    return builder.bitcast(vector, ir.VectorType(INT64, vector.type.count))


def pointer(builder: Any, address: Any, kind: Any) -> Any:
    return builder.inttoptr(address, kind.as_pointer())


def zeros(lanes: int) -> Any:
    """A function that gives a vector of this many zeros."""
    return instruction(VectorType(lanes))(lambda b: ir.VectorType(DOUBLE, lanes)(None))


def load_lanes(builder: Any, address: Any, lanes: int) -> Any:
    return builder.load(pointer(builder, address, ir.VectorType(DOUBLE, lanes)), align=8)


def loader(lanes: int) -> Any:
    """A function that reads a vector of this many lanes from an address."""
    return instruction(VectorType(lanes), types.int64)(lambda b, at: load_lanes(b, at, lanes))


def byte_loader(lanes: int) -> Any:
    """A function that reads this many bytes from an address, as a vector of floats."""

    def emit(b: Any, address: Any) -> Any:
        values = b.load(pointer(b, address, ir.VectorType(BYTE, lanes)), align=1)
        return b.uitofp(values, ir.VectorType(DOUBLE, lanes))

    return instruction(VectorType(lanes), types.int64)(emit)


def emit_transpose(_: Any, source: Any, stride: Any, target: Any, target_stride: Any) -> Any:
    """Copy four rows of four floats, as columns."""

    def generate(context: Any, b: Any, signature: Any, values: Any) -> None:
        def line(ends: Any, i: int) -> Any:
            start, step = ends
            return pointer(b, b.add(start, b.mul(step, INT64(i))), ir.VectorType(DOUBLE, 4))

        def mixed(x: Any, y: Any, *picks: int) -> Any:
            return b.shuffle_vector(x, y, ir.VectorType(INT32, 4)(list(picks)))

        r0, r1, r2, r3 = (b.load(line(values[:2], i), align=8) for i in range(4))
        for i in range(4):
            odd, half = i % 2, i // 2 * 2
            pairs = (mixed(*two, odd, odd + 4, odd + 2, odd + 6) for two in ((r0, r1), (r2, r3)))
            column = mixed(*pairs, half, half + 1, half + 4, half + 5)
            b.store(column, line(values[2:], i), align=8)

    return types.void(*[types.int64] * 4), generate


transpose_4_by_4 = intrinsic(emit_transpose)


def emit_store(_: Any, address: Any, value: Any) -> Any:
    """Write a vector or a number to an address."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[1], pointer(builder, values[0], values[1].type), align=8)

    return types.void(types.int64, value), generate


store = intrinsic(emit_store)


def reader(bits: int) -> Any:
    """A function that reads an unsigned integer of this many bits from an address."""
    return instruction(types.int64, types.int64)(
        lambda b, address: b.zext(b.load(pointer(b, address, ir.IntType(bits))), INT64)
    )


read_byte, read_word = reader(8), reader(64)
read = instruction(types.float64, types.int64)(lambda b, at: b.load(pointer(b, at, DOUBLE)))
lowest_bit = instruction(types.int64, types.int64)(lambda b, x: b.cttz(x, cgutils.true_bit))


@instruction(types.void, types.int64)
def prefetch(b: Any, address: Any) -> None:
    target = pointer(b, address, BYTE)
    signature = ir.FunctionType(ir.VoidType(), [target.type, INT32, INT32, INT32])
    function = cgutils.get_or_insert_function(b.module, signature, "llvm.prefetch.p0")
    b.call(function, [target, INT32(0), INT32(3), INT32(1)])  # to read, and keep close, data


@lanewise
def where_negative(b: Any, x: Any, then: Any, otherwise: Any) -> Any:
    return b.select(b.fcmp_ordered("<", x, x.type(None)), then, otherwise)


@lanewise
def if_positive(b: Any, x: Any, then: Any) -> Any:
    return b.select(b.fcmp_ordered(">", x, x.type(None)), then, x.type(None))


@lanewise
def times_sign(b: Any, size: Any, x: Any) -> Any:
    """size·sgn(x), with sgn(0) = 0."""
    bits = as_integers(b, x)  # a float has the sign of its bits, and these compare faster
    unless_negative = b.select(b.icmp_signed(">", bits, bits.type(None)), size, x.type(None))
    return b.select(b.icmp_signed("<", bits, bits.type(None)), b.fneg(size), unless_negative)


@lanewise
def at_least(b: Any, x: Any, bound: Any) -> Any:
    return b.select(b.fcmp_ordered("<", x, bound), bound, x)  # a NaN stays one


@lanewise
def shift_into_exponent(b: Any, x: Any) -> Any:
    """The float whose exponent field is the lowest bits of x."""
    return b.bitcast(b.shl(as_integers(b, x), splat(b, INT64(52), x.type.count)), x.type)


@lanewise
def minus_abs(b: Any, x: Any) -> Any:
    return b.bitcast(b.or_(as_integers(b, x), splat(b, INT64(-(2**63)), x.type.count)), x.type)


def define_operator(symbol: Any, opcode: str) -> None:
    operation = lanewise(lambda b, x, y: getattr(b, opcode)(x, y))

    @overload(symbol)
    def for_vectors(x, y):  # type: ignore[no-untyped-def]  # Numba wants the lambda's signature
        if isinstance(x, VectorType) or isinstance(y, VectorType):
            return lambda x, y: operation(x, y)
        return None


define_operator(operator.add, "fadd")
define_operator(operator.sub, "fsub")
define_operator(operator.mul, "fmul")
define_operator(operator.truediv, "fdiv")
