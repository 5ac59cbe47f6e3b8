"""Finding columns that give the target away, alone or up to three together."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.data.encode import Features

MOST_ROWS, FEWEST_PAIRS, MOST_TOGETHER = 5000, 20, 3
FEW_VALUES, MOST_TRIED = 12, 20  # of a column in a lookup, and the number of such columns
# The part of the target that may stay unexplained. For two even classes, 0.05 is about 99% right.
ALONE, BY_LOOKUP, BY_SUM = {"i": 0.05, "f": 0.01}, 0.02, 0.001
NEARLY = 2  # times ALONE: a sensor can be as good as that, so such a column is only pointed out
type Columns = Mapping[str, Array]


class Leak(NamedTuple):
    columns: list[str]
    is_plain: bool = True


def find(features: Features, y: Array, cluster: Array, rows: Array) -> list[Leak]:
    """Columns that are all that there is to learn from are no leak."""
    rows = np.random.RandomState(0).permutation(rows)[:MOST_ROWS]
    numbers = dict(zip(features.names, features.numbers[rows].T, strict=True))
    columns = numbers | dict(zip(features.categories, features.coded()[0][rows].T, strict=True))
    y, cluster = y[rows], cluster[rows]
    ranked = y if y.dtype.kind == "i" else np.searchsorted(np.sort(y), y).astype(float)  # for tails
    left = {name: unexplained(values, ranked, cluster) for name, values in columns.items()}
    limit = ALONE[y.dtype.kind]
    leaks = [Leak([name], left[name] < limit) for name in left if left[name] <= NEARLY * limit]
    if len(leaks) == len(columns):
        return []
    if len(leaks) > MOST_TOGETHER:  # an easy task, in which only the label's own copies leak
        return [leak for leak in leaks if left[leak.columns[0]] <= 1e-4]
    rest = [name for name in sorted(left, key=left.__getitem__) if left[name] > NEARLY * limit]
    for _ in range(MOST_TOGETHER):
        found = lookup({name: columns[name] for name in rest}, ranked, cluster)
        if y.dtype.kind == "f":
            amounts = {name: numbers[name] for name in rest if name in numbers}
            found = found or weighted_sum(amounts, y) or product(amounts, y)
        if not found or not (rest := [name for name in rest if name not in found]):
            break
        leaks.append(Leak([name for name in columns if name in found]))
    return leaks


def unexplained(values: Array, y: Array, cluster: Array) -> float:
    """How much neighbours in this column's order differ in y, against any two rows.

    Empty cells sort together. Rows of one cluster would agree for other reasons, and do not count.
    """
    order = np.argsort(values, kind="stable")
    apart = np.diff(cluster[order]) != 0
    steps = np.diff(y[order])[apart]
    if len(steps) < FEWEST_PAIRS or not np.ptp(y):
        return 1.0
    if y.dtype.kind == "f":
        return float(np.mean(steps**2) / (2 * y.var()))
    shares = np.bincount(y) / len(y)
    borders = np.count_nonzero(shares) - 1  # which even a perfect column has between the classes
    return float((np.count_nonzero(steps) - borders) / len(steps) / (1 - shares @ shares))


def lookup(columns: Columns, y: Array, cluster: Array) -> tuple[str, ...]:
    """Two or three columns of few values, each combination of which has a label of its own."""
    few = (name for name, values in columns.items() if len(pd.unique(values)) <= FEW_VALUES)
    codes = {name: pd.factorize(columns[name], use_na_sentinel=False)[0] for name in few}
    for count in range(2, MOST_TOGETHER + 1):
        for names in combinations(list(codes)[:MOST_TRIED], count):
            cell = np.ravel_multi_index([codes[name] for name in names], [FEW_VALUES] * count)
            if left_by_cells(cell, y) <= BY_LOOKUP and spans_clusters(cell, cluster):
                return names
    return ()


def left_by_cells(cell: Array, y: Array) -> float:
    """The error of guessing each label from the rest of its cell, against that of a constant."""
    others = np.bincount(cell)[cell] - 1
    if y.dtype.kind == "f":
        guesses = np.where(others, (np.bincount(cell, y)[cell] - y) / others.clip(1), y.mean())
        return float(np.mean((y - guesses) ** 2) / y.var()) if y.var() else 1.0
    pair, shares = cell * (y.max() + 1) + y, np.bincount(y) / len(y)
    agreeing = np.where(others, (np.bincount(pair)[pair] - 1) / others.clip(1), shares[y])
    return float(np.mean(1 - agreeing) / (1 - shares @ shares)) if np.ptp(y) else 1.0


def spans_clusters(cell: Array, cluster: Array) -> bool:
    """A cell that holds a single subject has one label for that reason alone."""
    return bool((pd.Series(cluster).groupby(cell).transform("nunique") > 1).mean() > 0.9)


def weighted_sum(columns: Columns, y: Array) -> tuple[str, ...]:
    """The largest terms of a linear fit, if they alone give the target almost exactly."""
    x = pd.DataFrame(dict(list(columns.items())[: min(len(y) // 4, 500)]), dtype=float)
    if x.shape[1] < 2 or len(y) < FEWEST_PAIRS:
        return ()
    x, y = ((x - x.mean()) / x.std()).replace([np.inf, -np.inf], np.nan), y - y.mean()
    sizes = pd.Series(np.abs(np.linalg.lstsq(x.fillna(0), y)[0]), x.columns)
    for count in range(2, MOST_TOGETHER + 1):
        terms = x[sizes.nlargest(count).index].dropna()
        design, known = np.column_stack([terms, np.ones(len(terms))]), y[terms.index]
        if len(terms) >= max(len(y) / 2, FEWEST_PAIRS):
            residuals = known - design @ np.linalg.lstsq(design, known)[0]
            # By the median too, since one huge row can make any fit look perfect.
            spread = np.median(np.abs(known - np.median(known)))
            typical = np.median(np.abs(residuals)) <= BY_SUM**0.5 * spread + 1e-9 * known.std()
            if typical and residuals.var() < BY_SUM * known.var():
                return tuple(terms.columns)
    return ()


def product(columns: Columns, y: Array) -> tuple[str, ...]:
    """A product or a ratio, such as the body mass index, is a sum of logarithms."""
    logs = {name: np.log(x.astype(float)) for name, x in columns.items() if not (x <= 0).any()}
    return weighted_sum(logs, np.log(y)) if y.min() > 0 else ()
