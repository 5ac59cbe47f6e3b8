"""Memory and time to ask a scheduler for. docs/cluster.md sets them beside measurements."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from overfitlab.core.files import stamps
from overfitlab.core.messages import plural
from overfitlab.data.source import Shape
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.polynomial.size import MOST_CELLS
from overfitlab.studies.declare import Entry
from overfitlab.studies.design import Design

SECONDS_PER_ROW = 1.6e-7
SECONDS_PER_WEIGHT = {False: 1.5e-10, True: 5e-11}  # and row; pixels and ReLUs are mostly zero
SECONDS_PER_OUTPUT = 4e-9  # and row, for its exponential
SECONDS_PER_PASS = 3e-10  # over a weight, which momentum and max-norm each make for a batch
SECONDS_PER_DISTORTED_PIXEL = 1.5e-8
FLOAT32_SHARE = 0.5  # of those times
PACKED = (".gz", ".npz", ".xlsx", ".xlsm", ".ods", ".parquet", ".pq")
MEMORY_MARGIN, TIME_MARGIN = 1.5, 4
MOST_GROWTH = 4
URGENT = 10**6  # a priority above that of any training
CONTEST_MEGABYTES = 6000


def growth(attempt: int) -> int:
    """Without a bound, a much-retried job would soon ask for more than any node or queue has."""
    return min(1 << (attempt - 1), MOST_GROWTH)


class Need(NamedTuple):
    megabytes: float
    seconds: float

    def mem_mb(self, attempt: int) -> int:
        return math.ceil(MEMORY_MARGIN * self.megabytes) * growth(attempt)

    def runtime(self, attempt: int) -> int:
        return math.ceil(2 + TIME_MARGIN * self.seconds / 60) * growth(attempt)


def weights(shape: Shape, entry: Entry) -> int:
    sizes = [shape.inputs, *entry.run.recipe.hidden, shape.classes]
    return sum(inputs * units for inputs, units in pairwise(sizes))


def seconds_per_row(shape: Shape, recipe: Recipe) -> float:
    sizes = [i * o for i, o in pairwise([shape.inputs, *recipe.hidden, shape.classes])]
    is_sparse = [shape.pixels, *[recipe.activation == "relu"] * len(recipe.hidden)]
    if recipe.hidden:
        is_sparse[-1] = False  # the output layer takes about as long as a dense one
    products = sum(size * SECONDS_PER_WEIGHT[s] for size, s in zip(sizes, is_sparse, strict=True))
    passes = sum(1 for needs_one in (recipe.momentum, recipe.max_norm) if needs_one)
    updates = passes * SECONDS_PER_PASS * sum(sizes) / recipe.batch_size
    distortion = SECONDS_PER_DISTORTED_PIXEL * shape.inputs if recipe.distorts else 0
    work = SECONDS_PER_OUTPUT * shape.classes + products + updates + distortion
    return SECONDS_PER_ROW + work * (FLOAT32_SHARE if recipe.precision == "float32" else 1)


def seconds(shape: Shape, entry: Entry) -> float:
    run = entry.run
    sizes = {"train": run.rows, "validation": shape.validation_rows, "test": shape.test_rows}
    rows = run.rows * run.members + sum(sizes.get(split, 0) for split in entry.record) / 2
    shared = 0.3 if run.recipe.patience else 1  # it ends early, or shares another run's epochs
    return run.recipe.epochs * rows * seconds_per_row(shape, run.recipe) * shared


def data_megabytes(shape: Shape) -> float:
    return sum(shape.sizes) * (8 + shape.inputs * (1 if shape.pixels else 8)) / 1e6


def for_reading(files: Sequence[Path]) -> Need:
    """By the files' size, since their shape is not known yet. Packed ones may grow fivefold."""
    found = stamps(*files)
    size = sum(n * (5 if name.lower().endswith(PACKED) else 1) for name, n, _ in found) / 1e6
    return Need(600 + 12 * size, 10 + size)


def for_training(shape: Shape, entries: Sequence[Entry]) -> Need:
    largest = max(weights(shape, entry) * entry.run.members for entry in entries) * 8 / 1e6
    work = sum(seconds(shape, entry) for entry in entries)
    return Need(350 + 3 * data_megabytes(shape) + 12 * largest, 15 + work)


def for_tables(design: Design) -> Need:
    curves = sum(e.run.recipe.epochs * len(e.record) for _, e in design.outline)
    millions = curves * max(len(design.seeds), design.shape.folds) / 1e6  # of rows in epochs.csv
    return Need(400 + data_megabytes(design.shape) + 200 * millions, 20 + 15 * millions)


def per_thread(shape: Shape) -> Need:
    """For one fold of the contest: copies of its inputs, a polynomial's terms, and networks."""
    cells = sum(shape.sizes) * shape.inputs
    terms = min(shape.train_rows * 500, MOST_CELLS)
    weights = 128 * shape.inputs
    megabytes = (
        8 * (5 * cells + 4 * terms + 12 * weights + 10 * sum(shape.sizes) * shape.classes) / 1e6
    )
    return Need(50 + megabytes, 10 + 1e-5 * cells * min(max(shape.classes / 2, 1), 10))


def contest_threads(shape: Shape) -> int:
    """As many as have work, and fit in the memory of a laptop."""
    busy = shape.folds if shape.folds > 1 else 4
    return max(1, min(busy, int(CONTEST_MEGABYTES / per_thread(shape).megabytes)))


def for_contest(shape: Shape) -> Need:
    megabytes, seconds = per_thread(shape)
    return Need(
        500 + contest_threads(shape) * megabytes, seconds * shape.folds * (1 + len(shape.views))
    )


def forecast(design: Design, cores: int) -> str:
    """For a run that takes a while, if nothing of it is stored yet."""
    work = 0.0
    for name, part in design.training.items():
        runs = {e.run.descent: e for p, e in design.outline if p is part}
        work += len(design.repeats(name)) * sum(seconds(design.shape, e) for e in runs.values())
    minutes = (work / cores + 20) / 60
    if minutes < 1.5:
        return ""
    return f"From the start, this takes about {minutes:.0f} minutes on {plural(cores, 'core')}."


def for_one_fit(design: Design) -> Need:
    """The polynomials of a user's data, or the model to save."""
    megabytes, seconds = per_thread(design.shape)
    needs = [for_training(design.shape, [entry]) for _, entry in design.outline]
    if design.has_headline:
        needs.append(Need(500 + megabytes, seconds * design.shape.folds))
    return max(needs)
