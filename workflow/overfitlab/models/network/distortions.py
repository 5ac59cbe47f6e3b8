"""Fresh distortions of images: turned, scaled, moved, and warped by a smooth random field.

Each pixel of the new image is read from a displaced point of the old one, by bilinear
interpolation. Outside the old image, everything is zero.
"""

import math
from decimal import Decimal
from functools import partial

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled, inlined, kernel
from overfitlab.models.network.kernel.inputs import Inputs, gather
from overfitlab.models.network.kernel.layers import NO
from overfitlab.models.network.kernel.memory import (
    BLOCK_COLUMNS,
    FLOAT,
    MATRIX,
    PADDING,
    Record,
    allocate,
    blocks,
    clear,
    describe,
    load_block,
    row,
)
from overfitlab.models.network.kernel.products import add_product
from overfitlab.models.network.kernel.vectors import (
    at_least,
    at_most,
    for_vectors_of,
    integer_loader,
    picker,
    read,
    store,
    whole_part,
)
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import LEVELS, Streams

PARTS = (
    *("flat", "framed", "line", "columns"),
    *("noise", "across", "across_x", "across_y", "down", "along", "dx", "dy"),
)
ROOM = np.dtype([(name, MATRIX) for name in PARTS])
load_levels, corners = integer_loader(BLOCK_COLUMNS, 16), for_vectors_of(BLOCK_COLUMNS, picker)


def cos_and_sin(angle: Array) -> tuple[Array, Array]:
    """By their series, since the C library's differ in the last bit between CPUs."""
    cos = sinc = np.ones_like(angle)
    for k in range(30, 0, -2):
        cos = 1 - angle * angle / (k * (k - 1)) * cos
        sinc = 1 - angle * angle / (k * (k + 1)) * sinc
    return cos, angle * sinc


def smoothing(size: int, sigma: float) -> Array:
    """The matrix that convolves a line of pixels with a Gaussian whose weights sum to 1."""
    distances = range(max(size, math.ceil(9 * sigma)))  # further weights add nothing to the sum
    bell = [float((-((Decimal(d) / Decimal(sigma)) ** 2) / 2).exp()) for d in distances]
    places = np.arange(size)
    weights: Array = np.array(bell) / math.fsum(bell + bell[1:])
    return np.asarray(weights[abs(places[:, None] - places)])


class Distorter:
    def __init__(self, recipe: Recipe, image: tuple[int, ...], rows: int) -> None:
        """For up to this many images at a time, of (height, width) or (height, width, channels)."""
        self.recipe, (height, width, *_) = recipe, image
        self.cells = 2 * height * width if recipe.elastic else 0
        zeros = partial(allocate, precision=recipe.precision)
        flat, framed = zeros(1, math.prod(image)), zeros(height + 3, width + 3)
        line, columns = zeros(1, width), zeros(1, width)
        columns[:] = np.arange(width) - (width - 1) / 2  # from the middle
        noise, across = zeros(2 * height, width), zeros(2 * height, width)  # x above y
        down, along = zeros(height, height), zeros(width, width)
        if recipe.elastic:
            down[:] = recipe.elastic * smoothing(height, recipe.elastic_sigma)
            along[:] = smoothing(width, recipe.elastic_sigma)
        fields = zeros(height, width), zeros(height, width)
        self.parts = [flat, framed, line, columns]
        self.parts += [noise, across, across[:height], across[height:], down, along, *fields]
        self.room = np.array([tuple(map(describe, self.parts))], ROOM)
        self.noise = np.zeros((rows, self.cells + PADDING), np.uint16)
        self.out = Inputs(np.zeros((rows, math.prod(image)), recipe.precision))

    def __call__(self, inputs: Inputs, rows: Array, streams: Streams) -> Inputs:
        """The result's first rows hold the new images, until the next call."""
        recipe, draws = self.recipe, streams.for_images(len(rows), 4 + self.cells)
        turn, zoom, right, down = (draws[:, :4].T + 0.5) * (2 / LEVELS) - 1  # uniform in ±1
        cos, sin = cos_and_sin(turn * (recipe.rotation * math.pi / 180))
        size = 1 + recipe.zoom * zoom
        maps = np.column_stack([cos / size, sin / size, recipe.shift * right, recipe.shift * down])
        self.noise[: len(rows), : self.cells] = draws[:, 4:]
        data = inputs.records(precision := recipe.precision)
        distort[precision](self.room, data, rows, maps, self.noise, self.out.x)
        self.out.records(precision)["has_zeros"] = data["has_zeros"]
        return self.out


def distorted(recipe: Recipe, x: Array, image: tuple[int, ...], seed: int) -> Array:
    """Stored rows, as a training might see them."""
    return Distorter(recipe, image, len(x))(Inputs.of_rows(x), np.arange(len(x)), Streams(seed)).x


@kernel
def distort(rooms: Array, data: Array, rows: Array, maps: Array, noise: Array, out: Array) -> None:
    room = rooms[0]
    height, width = room.dx.rows, room.dx.columns
    channels = room.flat.columns // (height * width)
    step = channels * FLOAT  # from one pixel of a channel to the next
    for example in range(len(rows)):
        gather(data[0], rows[example : example + 1], room.flat)
        if noise.shape[1] > PADDING:
            elastic_field(room, noise[example].ctypes.data)
        for channel in range(channels):
            for y in range(height):  # into a frame of zeros
                source = room.flat.address + y * width * step + channel * FLOAT
                copy(row(room.framed, y + 1) + FLOAT, FLOAT, source, step, width)
            for y in range(height):
                resample(room, maps[example], y)
                target = out[example].ctypes.data + y * width * step + channel * FLOAT
                copy(target, step, room.line.address, FLOAT, width)


@inlined
def copy(target: int, target_step: int, source: int, source_step: int, count: int) -> None:
    """So many floats, which lie these many bytes apart."""
    done = 0
    if target_step == source_step == FLOAT:
        done = count - count % BLOCK_COLUMNS
        for i in range(0, done * FLOAT, BLOCK_COLUMNS * FLOAT):
            store(target + i, load_block(source + i))
    for i in range(done, count):
        store(target + i * target_step, read(source + i * source_step))


@compiled
def elastic_field(room: Record, noise: int) -> None:
    """dx and dy: uniform noise in ±1, smoothed along and then down the image, times α.

    `noise` is the address of integers of two bytes.
    """
    height, width = room.dx.rows, room.dx.columns
    for y in range(2 * height):
        target = row(room.noise, y)
        for j in blocks(room.noise):
            levels = load_levels(noise + 2 * (y * width + j // FLOAT))
            store(target + j, (levels + 0.5) * (2 / LEVELS) - 1.0)
    clear(room.across, 2 * height)
    add_product(room.across, room.noise, NO, room.along, 2 * height, width)
    for field, across in (room.dx, room.across_x), (room.dy, room.across_y):
        clear(field, height)
        add_product(field, room.down, NO, across, height, height)


@compiled
def resample(room: Record, affine: Array, y: int) -> None:
    """`line` ← row y of the new image."""
    height, width, framed = room.dx.rows, room.dx.columns, room.framed
    cos, sin, right, down = affine[0], affine[1], affine[2], affine[3]
    middle_x, middle_y = (width - 1) / 2, (height - 1) / 2
    dx, dy, v = row(room.dx, y), row(room.dy, y), y - middle_y
    start_x, start_y = middle_x + 1 + right - sin * v, middle_y + 1 + down + cos * v
    for j in blocks(room.line):
        u = load_block(room.columns.address + j)
        from_x = at_most(at_least(start_x + cos * u + load_block(dx + j), 0.0), width + 1.0)
        from_y = at_most(at_least(start_y + sin * u + load_block(dy + j), 0.0), height + 1.0)
        left, top = whole_part(from_x), whole_part(from_y)
        s, t = from_x - left, from_y - top
        a, b, c, d = corners(framed.address, framed.stride, top, left)
        upper, lower = a + s * (b - a), c + s * (d - c)
        store(room.line.address + j, upper + t * (lower - upper))
