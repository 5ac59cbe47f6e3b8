"""A Numba type for short vectors of floats, with the arithmetic of ordinary numbers.

Every operation works lane by lane and is rounded as IEEE 754 prescribes, and LLVM maps it to
whatever registers the CPU has. Nothing sums across lanes or fuses a multiply with an add, so the
machine cannot change a result.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from overfitlab.models.network.kernel.precision import by_precision, resolved

DOUBLE, BYTE, INT32, INT64 = ir.DoubleType(), ir.IntType(8), ir.IntType(32), ir.IntType(64)
type Precision = np.dtype[Any]


def element(precision: Precision) -> Any:
    return DOUBLE if precision == np.float64 else ir.FloatType()


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int, precision: Precision) -> None:
        self.lanes, self.precision = lanes, precision
        super().__init__(f"Vector{lanes}_{precision.name}")

    @property
    def piece(self) -> VectorType:
        """LLVM is quick only with a power of two of lanes, so 24 lanes are three pieces of 8."""
        return VectorType(self.lanes & -self.lanes, self.precision)

    @property
    def machine(self) -> Any:
        if self.piece == self:
            return ir.VectorType(element(self.precision), self.lanes)
        return ir.ArrayType(self.piece.machine, self.lanes // self.piece.lanes)


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.machine)


def for_vectors_of(lanes: Any, make: Callable[[VectorType], Any]) -> Any:
    """What `make` gives for a vector of so many lanes, in each precision."""
    return by_precision(lambda precision: make(VectorType(resolved(lanes, precision), precision)))


def narrowed(builder: Any, number: Any, precision: Precision) -> Any:
    """A single number is always a float64, until it meets a vector or is stored."""
    return builder.fptrunc(number, element(precision))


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
            if vector.piece == vector:
                return emit(builder, *(as_vector(builder, value, vector) for value in values))
            pieces = zip(*(pieces_of(builder, value, vector) for value in values), strict=True)
            return cgutils.pack_array(builder, [emit(builder, *each) for each in pieces])

        return vector(*(kind if kind == vector else types.float64 for kind in operands)), generate

    typers = (lambda _, a: typed(a), lambda _, a, b: typed(a, b), lambda _, a, b, c: typed(a, b, c))
    return intrinsic(typers[emit.__code__.co_argcount - 2])


def splat(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(ir.Undefined)
    first = builder.insert_element(empty, value, INT32(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(INT32, lanes)(None))


def as_vector(builder: Any, value: Any, vector: VectorType) -> Any:
    if value.type != DOUBLE:
        return value
    return splat(builder, narrowed(builder, value, vector.precision), vector.lanes)


def pieces_of(builder: Any, value: Any, vector: VectorType) -> Any:
    if value.type == DOUBLE:
        return [as_vector(builder, value, vector.piece)] * vector.machine.count
    return cgutils.unpack_tuple(builder, value, vector.machine.count)


def as_integers(builder: Any, vector: Any) -> Any:
    kind = INT64 if vector.type.element == DOUBLE else INT32
    return builder.bitcast(vector, ir.VectorType(kind, vector.type.count))


def pointer(builder: Any, address: Any, kind: Any) -> Any:
    return builder.inttoptr(address, kind.as_pointer())


def zeros(lanes: Any) -> Any:
    """A function that gives a vector of this many zeros."""
    return for_vectors_of(lanes, lambda vector: instruction(vector)(lambda b: vector.machine(None)))


def load_lanes(builder: Any, address: Any, vector: VectorType) -> Any:
    return builder.load(pointer(builder, address, vector.machine), align=vector.precision.itemsize)


def loader(lanes: Any) -> Any:
    """A function that reads a vector of this many lanes from an address."""

    def make(vector: VectorType) -> Any:
        return instruction(vector, types.int64)(lambda b, at: load_lanes(b, at, vector))

    return for_vectors_of(lanes, make)


def integer_loader(lanes: Any, bits: int) -> Any:
    """A function that reads so many unsigned integers from an address, as a vector of floats."""

    def make(vector: VectorType) -> Any:
        def emit(b: Any, address: Any) -> Any:
            integers = ir.VectorType(ir.IntType(bits), vector.lanes)
            return b.uitofp(b.load(pointer(b, address, integers), align=1), vector.machine)

        return instruction(vector, types.int64)(emit)

    return for_vectors_of(lanes, make)


def picker(vector: VectorType) -> Any:
    """A function that gives each lane the 2 × 2 floats that start at its row and column.

    The matrix is an address and a stride. Rows and columns are vectors of whole numbers.
    """
    size, kind = vector.precision.itemsize, element(vector.precision)

    def generate(context: Any, b: Any, signature: Any, values: Any) -> Any:
        address, stride, rows, columns = values
        integers = ir.VectorType(INT32, vector.lanes)
        strides, sizes = (splat(b, n, vector.lanes) for n in (b.trunc(stride, INT32), INT32(size)))
        down, along = b.fptosi(rows, integers), b.fptosi(columns, integers)
        offsets = b.add(b.mul(down, strides), b.mul(along, sizes))
        corners = [vector.machine(ir.Undefined)] * 4
        for lane in map(INT32, range(vector.lanes)):
            upper = b.add(address, b.zext(b.extract_element(offsets, lane), INT64))
            lines = upper, b.add(upper, stride)
            places = [b.add(line, INT64(beside)) for line in lines for beside in (0, size)]
            corners = [
                b.insert_element(corner, b.load(pointer(b, place, kind)), lane)
                for corner, place in zip(corners, places, strict=True)
            ]
        return context.make_tuple(b, signature.return_type, corners)

    typed = types.UniTuple(vector, 4)(types.int64, types.int64, vector, vector), generate
    return intrinsic(lambda _, address, stride, rows, columns: typed)


def transposer(four: VectorType) -> Any:
    """A function that copies four rows of four floats, as columns."""

    def generate(context: Any, b: Any, signature: Any, values: Any) -> None:
        def line(ends: Any, i: int) -> Any:
            start, step = ends
            return pointer(b, b.add(start, b.mul(step, INT64(i))), four.machine)

        def mixed(x: Any, y: Any, *picks: int) -> Any:
            return b.shuffle_vector(x, y, ir.VectorType(INT32, 4)(list(picks)))

        r0, r1, r2, r3 = (b.load(line(values[:2], i), align=4) for i in range(4))
        for i in range(4):
            odd, half = i % 2, i // 2 * 2
            pairs = (mixed(*two, odd, odd + 4, odd + 2, odd + 6) for two in ((r0, r1), (r2, r3)))
            column = mixed(*pairs, half, half + 1, half + 4, half + 5)
            b.store(column, line(values[2:], i), align=4)

    typed = types.void(*[types.int64] * 4), generate
    return intrinsic(lambda _, source, stride, target, target_stride: typed)


transpose_4_by_4 = for_vectors_of(4, transposer)


@by_precision
def store(precision: Precision) -> Any:
    """A function that writes a vector or a number to an address."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address, value = values
        value = narrowed(builder, value, precision) if value.type == DOUBLE else value
        builder.store(value, pointer(builder, address, value.type), align=precision.itemsize)

    return intrinsic(lambda _, address, value: (types.void(types.int64, value), generate))


@by_precision
def read(precision: Precision) -> Any:
    """A function that reads one float from an address."""
    return instruction(types.float64, types.int64)(
        lambda b, at: b.fpext(b.load(pointer(b, at, element(precision))), DOUBLE)
    )


def reader(bits: int) -> Any:
    """A function that reads an unsigned integer of this many bits from an address."""
    return instruction(types.int64, types.int64)(
        lambda b, address: b.zext(b.load(pointer(b, address, ir.IntType(bits))), INT64)
    )


read_byte, read_word = reader(8), reader(64)
read_bits = by_precision(lambda precision: reader(8 * precision.itemsize))  # of one float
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
def at_most(b: Any, x: Any, bound: Any) -> Any:
    return b.select(b.fcmp_ordered(">", x, bound), bound, x)


@lanewise
def whole_part(b: Any, x: Any) -> Any:
    return b.sitofp(b.fptosi(x, ir.VectorType(INT32, x.type.count)), x.type)


@lanewise
def shift_into_exponent(b: Any, x: Any) -> Any:
    """The float whose exponent field is the lowest bits of x."""
    bits = as_integers(b, x)
    mantissa = bits.type.element(52 if x.type.element == DOUBLE else 23)
    return b.bitcast(b.shl(bits, splat(b, mantissa, x.type.count)), x.type)


@lanewise
def minus_abs(b: Any, x: Any) -> Any:
    bits = as_integers(b, x)
    sign = bits.type.element(-(2 ** (bits.type.element.width - 1)))
    return b.bitcast(b.or_(bits, splat(b, sign, x.type.count)), x.type)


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
