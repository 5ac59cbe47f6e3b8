"""The rows that a network reads: dense numbers, or bytes that stand for 256 levels."""

from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled, kernel
from overfitlab.models.network.kernel.memory import (
    CACHE_LINE,
    FLOAT,
    LANES,
    MATRIX,
    Record,
    describe,
    load,
    row,
)
from overfitlab.models.network.kernel.vectors import prefetch, read, read_byte, store

WORD = 64  # inputs that one word of `nonzero` covers
MOST_FILLED = 0.8  # with more non-zero bytes than this, skipping the zeros gains nothing
CHUNK = 2**18  # cells converted at a time

INPUTS = np.dtype(
    [
        ("x", MATRIX),
        ("levels", np.int64),  # the address of what each byte stands for; 0 if x holds floats
        ("nonzero", MATRIX),  # a bit for each input
        ("sparse", np.int64),  # whether to use those bits
        ("has_zeros", np.int64),  # whether most inputs are zero
    ]
)


class Inputs:
    """Both forms give the same bits, since adding a product with zero changes no sum."""

    def __init__(self, x: Array, levels: Array | None = None) -> None:
        kind = np.float32 if x.dtype == np.float32 else np.float64
        self.x: Array = np.ascontiguousarray(x, kind if levels is None else np.uint8)
        self.levels, self.converted = levels, dict[Any, tuple[Array, Array]]()
        filled = 1.0 if levels is None else np.count_nonzero(x) / max(x.size, 1)
        self.sparse = sparse = filled < MOST_FILLED
        self.nonzero = np.zeros((len(x) if sparse else 0, -(-x.shape[1] // WORD) * 8), np.uint8)
        if sparse:
            bits = np.packbits(self.x, axis=1, bitorder="little")
            self.nonzero[:, : bits.shape[1]] = bits

    def records(self, precision: Any) -> Array:
        """For the kernels of this precision."""
        if (precision := np.dtype(precision)) not in self.converted:
            floats = np.asarray(self.x if self.levels is None else self.levels, precision)
            x, address = (floats, 0) if self.levels is None else (self.x, floats.ctypes.data)
            fields = describe(x), address, describe(self.nonzero), self.sparse, self.sparse
            self.converted[precision] = np.array([fields], INPUTS), floats  # which must live on
        return self.converted[precision][0]

    def __len__(self) -> int:
        return len(self.x)

    @staticmethod
    def of_rows(x: Array) -> Inputs:
        """Stored rows, in which a byte stands for byte / 256."""
        return Inputs(x, np.arange(256) / 256 if x.dtype == np.uint8 else None)

    @staticmethod
    def of_numbers(x: Array) -> Inputs:
        """Any numbers, as they are. Those that are exactly scaled bytes take the quicker path."""
        kind = x.dtype if x.dtype.kind == "f" else np.dtype(np.float64)
        for divisor in (1, 256, 255):
            levels = (np.arange(256, dtype=kind) / divisor).astype(np.float64)
            codes = x if x.dtype == np.uint8 else as_bytes(x, levels)
            if codes is not None:
                return Inputs(codes, levels)
        return Inputs(x)


def as_bytes(x: Array, levels: Array) -> Array | None:
    codes = np.empty(x.shape, np.uint8)
    step = max(1, CHUNK // x.shape[1])
    for start in range(0, len(x), step):
        numbers = np.ascontiguousarray(x[start : start + step], np.float64)
        if not encode[float](numbers.ctypes.data, levels, codes[start : start + step].ravel()):
            return None
    return codes


@kernel
def encode(numbers: int, levels: Array, codes: Array) -> bool:
    divisor, wrong = 1 / levels[1], 0
    for i in range(len(codes)):
        codes[i] = np.int32(min(255.0, max(0.0, read(numbers + i * FLOAT) * divisor + 0.5)))
    for i in range(len(codes)):
        wrong += levels[codes[i]] != read(numbers + i * FLOAT)
    return wrong == 0


@compiled
def gather(inputs: Record, rows: Array, batch: Record) -> None:
    """Copy rows into the batch, as floats."""
    levels, columns = inputs.levels, inputs.x.columns
    for example in range(len(rows)):
        source, target = row(inputs.x, rows[example]), row(batch, example)
        if levels:
            for i in range(columns):
                store(target + i * FLOAT, read(levels + FLOAT * read_byte(source + i)))
        else:
            whole = columns - columns % LANES
            for i in range(0, whole * FLOAT, LANES * FLOAT):
                store(target + i, load(source + i))
            for i in range(whole * FLOAT, columns * FLOAT, FLOAT):
                store(target + i, read(source + i))


@compiled
def fetch_ahead(inputs: Record, rows: Array) -> None:
    """Shuffled rows defeat the CPU's own prefetching."""
    for example in range(len(rows)):
        start = row(inputs.x, rows[example])
        # The sparse product fetches the rest as it goes, which is in time if the batch is long.
        lines = 16 // len(rows) if inputs.sparse else 32
        for offset in range(0, min(inputs.x.stride, lines * CACHE_LINE) + CACHE_LINE, CACHE_LINE):
            prefetch(start + offset)
        if inputs.sparse:
            start = row(inputs.nonzero, rows[example])
            for offset in range(0, inputs.nonzero.stride + CACHE_LINE, CACHE_LINE):
                prefetch(start + offset)
