"""Fresh distortions of images: turned, scaled, moved, and warped by a smooth random field.

Each pixel of the new image is read from a displaced point of the old one, by bilinear
interpolation. Outside the old image, everything is zero.
"""

import math
from decimal import Decimal
from functools import partial

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.models.network.kernel.compiler import compiled, kernel
from overfitlab.models.network.kernel.inputs import Inputs, gather
from overfitlab.models.network.kernel.layers import NO
from overfitlab.models.network.kernel.memory import (
    FLOAT,
    MATRIX,
    Record,
    allocate,
    clear,
    describe,
    row,
)
from overfitlab.models.network.kernel.products import add_product
from overfitlab.models.network.kernel.vectors import read, store
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import LEVELS, Streams

PARTS = ("flat", "noise", "across", "across_x", "across_y", "down", "along", "dx", "dy")
ROOM = np.dtype([(name, MATRIX) for name in PARTS])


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
        self.recipe, (height, width, channels) = recipe, (*image, 1)[:3]
        self.cells = 2 * height * width if recipe.elastic else 0
        zeros = partial(allocate, precision=recipe.precision)
        flat = zeros(1, math.prod(image))
        noise, across = zeros(2 * height, width), zeros(2 * height, width)  # x above y
        down, along = zeros(height, height), zeros(width, width)
        if recipe.elastic:
            down[:] = recipe.elastic * smoothing(height, recipe.elastic_sigma)
            along[:] = smoothing(width, recipe.elastic_sigma)
        fields = zeros(height, width), zeros(height, width)
        self.parts = flat, noise, across, across[:height], across[height:], down, along, *fields
        self.room = np.array([tuple(map(describe, self.parts))], ROOM)
        self.framed = np.zeros((height + 3, width + 3, channels), recipe.precision)
        self.out = Inputs(np.zeros((rows, math.prod(image)), recipe.precision))

    def __call__(self, inputs: Inputs, rows: Array, streams: Streams) -> Inputs:
        """The result's first rows hold the new images, until the next call."""
        recipe, draws = self.recipe, streams.for_images(len(rows), 4 + self.cells)
        turn, zoom, right, down = (draws[:, :4].T + 0.5) * (2 / LEVELS) - 1  # uniform in ±1
        cos, sin = cos_and_sin(turn * (recipe.rotation * math.pi / 180))
        size = 1 + recipe.zoom * zoom
        maps = np.column_stack([cos / size, sin / size, recipe.shift * right, recipe.shift * down])
        noise = np.ascontiguousarray(draws[:, 4:])
        data = inputs.records(precision := recipe.precision)
        distort[precision](self.room, data, rows, maps, noise, self.framed, self.out.x)
        self.out.records(precision)["has_zeros"] = data["has_zeros"]
        return self.out


def distorted(recipe: Recipe, x: Array, image: tuple[int, ...], seed: int) -> Array:
    """Stored rows, as a training might see them."""
    return Distorter(recipe, image, len(x))(Inputs.of_rows(x), np.arange(len(x)), Streams(seed)).x


@kernel
def distort(
    rooms: Array, data: Array, rows: Array, maps: Array, noise: Array, framed: Array, out: Array
) -> None:
    room, channels = rooms[0], framed.shape[2]
    height, width = room.dx.rows, room.dx.columns
    for example in range(len(rows)):
        gather(data[0], rows[example : example + 1], room.flat)
        line = width * channels * FLOAT
        for y in range(height):
            source = room.flat.address + y * line
            target = framed.ctypes.data + (y + 1) * framed.strides[0] + framed.strides[1]
            for i in range(0, line, FLOAT):
                store(target + i, read(source + i))
        if noise.shape[1]:
            elastic_field(room, noise[example])
        for channel in range(channels):
            resample(room, maps[example], framed, channel, out[example])


@compiled
def elastic_field(room: Record, noise: Array) -> None:
    """dx and dy: uniform noise in ±1, smoothed along and then down the image, times α."""
    height, width = room.dx.rows, room.dx.columns
    for y in range(2 * height):
        target, line = row(room.noise, y), noise[y * width :]
        for x in range(width):
            store(target + x * FLOAT, (line[x] + 0.5) * (2 / LEVELS) - 1)
    clear(room.across, 2 * height)
    add_product(room.across, room.noise, NO, room.along, 2 * height, width)
    for field, across in (room.dx, room.across_x), (room.dy, room.across_y):
        clear(field, height)
        add_product(field, room.down, NO, across, height, height)


@compiled
def resample(room: Record, affine: Array, framed: Array, channel: int, out: Array) -> None:
    height, width, channels = room.dx.rows, room.dx.columns, framed.shape[2]
    cos, sin, right, down = affine[0], affine[1], affine[2], affine[3]
    middle_x, middle_y = (width - 1) / 2, (height - 1) / 2
    corner, below, beside = (
        framed.ctypes.data + channel * FLOAT,
        framed.strides[0],
        channels * FLOAT,
    )
    for y in range(height):
        dx, dy, v = row(room.dx, y), row(room.dy, y), y - middle_y
        start_x, start_y = middle_x + 1 + right - sin * v, middle_y + 1 + down + cos * v
        target = out.ctypes.data + (y * width * channels + channel) * FLOAT
        for x in range(width):
            u = x - middle_x
            from_x = min(max(start_x + cos * u + read(dx + x * FLOAT), 0.0), width + 1.0)
            from_y = min(max(start_y + sin * u + read(dy + x * FLOAT), 0.0), height + 1.0)
            left, top = np.floor(from_x), np.floor(from_y)
            s, t = from_x - left, from_y - top
            at = corner + int(top * below + left * beside)
            upper = read(at) + s * (read(at + beside) - read(at))
            lower = read(at + below) + s * (read(at + below + beside) - read(at + below))
            store(target + x * beside, upper + t * (lower - upper))
