"""Dense matrix products. With the sparse ones, this is where nearly all the time goes.

Each element is summed term by term in index order. Lanes and blocks hold different elements,
never parts of one sum.
"""

from overfitlab.models.network.kernel.compiler import compiled
from overfitlab.models.network.kernel.memory import (
    BLOCK_COLUMNS,
    BLOCK_ROWS,
    FLOAT,
    Record,
    load_block,
    row,
)
from overfitlab.models.network.kernel.vectors import read, store, transpose_4_by_4

BLOCK_TERMS = 128  # so that a strip of the right-hand matrix stays in the fastest cache


@compiled
def add_product(
    out: Record, left: Record, transposed: bool, right: Record, rows: int, terms: int
) -> None:
    """out += left·right, or leftᵀ·right, over the first `rows` rows and `terms` terms."""
    down, along = (FLOAT, left.stride) if transposed else (left.stride, FLOAT)
    stride, right_stride = out.stride, right.stride
    for first in range(0, terms, BLOCK_TERMS):
        for top in range(0, rows, 2 * BLOCK_ROWS):
            for column in range(0, out.columns * FLOAT, BLOCK_COLUMNS * FLOAT):
                for i in range(top, min(top + 2 * BLOCK_ROWS, rows), BLOCK_ROWS):
                    at = row(out, i) + column
                    s0, s1 = load_block(at), load_block(at + stride)
                    s2, s3 = load_block(at + 2 * stride), load_block(at + 3 * stride)
                    s4 = load_block(at + 4 * stride)
                    x = left.address + i * down + first * along
                    y = row(right, first) + column
                    for _ in range(min(BLOCK_TERMS, terms - first)):
                        factor = load_block(y)
                        s0 = s0 + read(x) * factor
                        s1 = s1 + read(x + down) * factor
                        s2 = s2 + read(x + 2 * down) * factor
                        s3 = s3 + read(x + 3 * down) * factor
                        s4 = s4 + read(x + 4 * down) * factor
                        x, y = x + along, y + right_stride
                    store(at, s0)
                    store(at + stride, s1)
                    store(at + 2 * stride, s2)
                    store(at + 3 * stride, s3)
                    store(at + 4 * stride, s4)


@compiled
def transpose(matrix: Record, out: Record) -> None:
    """In squares of whole cache lines."""
    stride, out_stride = matrix.stride, out.stride
    for top in range(0, matrix.rows, 8):
        for j in range(0, matrix.columns, 4):
            for i in top, top + 4:
                source, target = row(matrix, i) + j * FLOAT, row(out, j) + i * FLOAT
                transpose_4_by_4(source, stride, target, out_stride)
