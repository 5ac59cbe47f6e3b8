"""Memory and time to ask a scheduler for. docs/cluster.md sets them beside measurements."""

import math
from dataclasses import dataclass
from itertools import pairwise

from overfitlab.data.source import Shape
from overfitlab.planning.plan import Plan
from overfitlab.studies.entries import Context, Entry, choice_key
from overfitlab.studies.parts import PARTS
from overfitlab.studies.selection import SWEEPS, grid

SECONDS_PER_ROW, SECONDS_PER_ROW_AND_WEIGHT = 2e-7, 1.5e-10  # dense inputs, the slower kind
MEMORY_MARGIN, TIME_MARGIN = 1.5, 4


@dataclass(frozen=True)
class Need:
    megabytes: float
    seconds: float

    def mem_mb(self, attempt: int) -> int:
        return math.ceil(MEMORY_MARGIN * self.megabytes) << (attempt - 1)

    def runtime(self, attempt: int) -> int:
        return math.ceil(2 + TIME_MARGIN * self.seconds / 60) << (attempt - 1)


def data_megabytes(shape: Shape) -> float:
    rows = shape.train_rows + shape.validation_rows + shape.test_rows
    return rows * (8 + shape.inputs * (1 if shape.pixels else 8)) / 1e6


def of_rule(plan: Plan, rule: str) -> Need:
    data = data_megabytes(plan.shape)
    epochs = sum(s.epochs for s in plan.settings.subsets) * len(plan.settings.variants)
    millions = 2.2 * epochs * len(plan.config.seeds) / 1e6  # of rows in epochs.csv
    terms = plan.shape.train_rows * plan.config.polynomial.max_terms * 8 / 1e6  # megabytes
    terms = min(terms, 400) + data if plan.shape.task == "regression" else 0
    needs = {
        "read": Need(400 + 6 * data, 10 + data / 3),
        "copy": Need(200 + 2 * data, 5 + data / 50),
        "tables": Need(400 + 2 * data + 200 * millions, 20 + 15 * millions),
        "polynomial": Need(300 + 6 * terms, 10 + plan.config.polynomial.repeats / 5 + terms),
        "svm": Need(1200, 600),
    }
    return needs[rule]


def of_training(plan: Plan, part: str) -> Need:
    shape, settings = plan.shape, plan.settings
    dearest = {
        choice_key(sweep, subset.rows): max(grid(settings, sweep))
        for sweep in SWEEPS
        for subset in settings.subsets
    }
    entries = list(PARTS[part].entries(Context(settings, 0, dearest)))

    def weights(entry: Entry) -> int:
        sizes = [shape.inputs, *entry.run.recipe.hidden, shape.classes]
        return sum(inputs * units for inputs, units in pairwise(sizes))

    def seconds(entry: Entry) -> float:
        run = entry.run
        sizes = {"train": run.rows, "validation": shape.validation_rows, "test": shape.test_rows}
        rows = run.rows * run.members + sum(sizes[split] for split in entry.monitor) / 2
        per_row = SECONDS_PER_ROW + SECONDS_PER_ROW_AND_WEIGHT * weights(entry)
        return run.recipe.epochs * rows * per_row

    largest = max(map(weights, entries), default=0) * 8 / 1e6
    return Need(350 + 2 * data_megabytes(shape) + 12 * largest, 15 + sum(map(seconds, entries)))
