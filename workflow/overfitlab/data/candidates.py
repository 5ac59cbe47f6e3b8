"""Deciding how to split a table, by putting each way in which its rows may depend to the test."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.data.apart import MATTERS, MOST_COLUMNS, MOST_ROWS, QuickModel, Rise
from overfitlab.data.dependence import Dependence, copies_of
from overfitlab.data.encode import Features
from overfitlab.data.read import columns, dates
from overfitlab.data.source import Source

WHEN = re.compile(r"(?i)date|time|timestamp|datetime|year|quarter|week|day|period")
# With fewer groups, a column is more likely a kind of thing, which new rows will share.
FEWEST_GROUPS, FEWEST_IDS, FEWEST_SUBJECTS = 8, 5, 3
STRETCHES = 10  # of time


def find(frame: pd.DataFrame, features: Features, y: Array, source: Source) -> Dependence:
    """The simplest candidate whose error, with its rows apart, is about as high as any."""
    group, time = (columns.named_by(frame, source, key) for key in ("group", "time"))
    if group or time:
        groups = groups_in(frame) if source.group == "auto" else []
        meant = (c for c in groups if is_meant(c, frame) and c.group != time)
        return Dependence(group or next((c.group for c in meant), None), time=time)
    written = frame.select_dtypes(object).columns  # numbers among these are taken as they were read
    read = zip(features.names, features.numbers.T, strict=True)
    frame = frame.assign(**{name: values for name, values in read if name in written})
    copies = copies_of(features)
    if not (are_copies := has_copies(copies, features)):
        copies = np.arange(len(y))
    errors: dict[Dependence, float] = {}
    if (features.names or features.categories) and "auto" in (source.group, source.time):
        model, rows = QuickModel(features, y), np.unique(copies, return_index=True)[1]
        found = {c: tested(c, model, frame, features, rows) for c in simplest_first(frame, y)}
        tries = sum(1 for candidate, rise in found.items() if candidate.group and rise.error)
        for candidate, rise in found.items():
            if rise.is_clear(tries if candidate.group else 1) or is_named(candidate, frame):
                errors[candidate] = rise.error
    enough = max(errors.values(), default=0) / MATTERS
    best = next((candidate for candidate in errors if errors[candidate] >= enough), None)
    # A candidate that the config rules out still competes, or the next would only stand in for it.
    kept = columns.find_all(frame, source.keep)
    key = source.group if best and best.group else source.time
    if not best or key == "none" or (best.group or best.time) in kept:
        kept_group = best.group if best and best.group in kept else None
        return Dependence(copies=are_copies, kept_group=kept_group)
    return best


def simplest_first(frame: pd.DataFrame, y: Array) -> list[Dependence]:
    """Named groups, dates, other groups from the finest up, counters, and the file's order."""
    looked_at = [*texts_in(frame), *whole_numbers(frame), *filter(WHEN.fullmatch, frame)]
    dated = [name for name in dict.fromkeys(looked_at) if is_dated(frame, name)]
    groups = [c for c in groups_in(frame) if c.group not in dated]
    named = [candidate for candidate in groups if is_named(candidate, frame)]
    named.sort(key=lambda candidate: not is_meant(candidate, frame))
    others = [candidate for candidate in groups if candidate not in named]
    counters = [Dependence(time=name) for name in whole_numbers(frame) if counts(frame[name])]
    times = [Dependence(time=name) for name in dated]
    orders = [c for c in (*counters, Dependence(by_order=True)) if not sorts(c.times(frame), y)]
    return [*named, *times, *others, *orders]


def sorts(times: pd.Series, y: Array) -> bool:
    """Whether this order is simply that of the labels."""
    steps = np.diff(y[np.argsort(times.to_numpy(), kind="stable")])
    if y.dtype.kind == "i":
        return bool(np.count_nonzero(steps) < len(np.unique(y)))
    return bool((steps >= 0).all() or (steps <= 0).all())


def groups_in(frame: pd.DataFrame) -> list[Dependence]:
    """Codes that repeat, and the stems of those that do not. The finest come first."""
    texts = texts_in(frame)
    found = {}
    for name in [*texts, *whole_numbers(frame)]:
        for candidate in Dependence(name), Dependence(name, by_stem=True):
            sizes = candidate.keys(frame).value_counts()
            if sizes[sizes > 1].sum() >= 0.2 * len(frame):
                fewest = FEWEST_IDS if is_named(candidate, frame) else FEWEST_GROUPS
                is_full = len(sizes) >= fewest and sizes.sum() >= 0.8 * len(frame)
                if is_full or (len(sizes) >= FEWEST_SUBJECTS and is_meant(candidate, frame)):
                    found[candidate] = len(sizes)
                if len(sizes) < len(frame) / 2:
                    break
            if name not in texts:
                break
    return sorted(found, key=lambda candidate: -found[candidate])


def texts_in(frame: pd.DataFrame) -> list[str]:
    return list(frame.select_dtypes(object))[:MOST_COLUMNS]


def whole_numbers(frame: pd.DataFrame) -> Iterator[str]:
    if not frame.attrs.get("pixels"):
        head = frame.iloc[:1000].select_dtypes("number")
        yield from head.columns[~(head % 1 > 0).any()][:MOST_COLUMNS]


def counts(column: pd.Series) -> bool:
    """Whether each row has its own number, mostly one step from the last."""
    steps = np.diff(np.sort(column.dropna().to_numpy(float)))
    return bool(len(steps) and steps.all() and np.mean(steps == steps.min()) > 0.5)


def is_dated(frame: pd.DataFrame, name: str) -> bool:
    times = dates.from_parts(frame, name)
    if times is None and WHEN.fullmatch(name):
        numbers = pd.to_numeric(frame[name], "coerce")
        times = numbers if numbers.notna().mean() >= 0.9 else None
    if times is None:
        times = dates.as_times(frame[name])
    return times is not None and times.nunique() >= STRETCHES


def is_meant(found: Dependence, frame: pd.DataFrame) -> bool:
    """Whether a name such as `patient` shows that the model is meant for new ones."""
    return bool(found.group) and not found.by_stem and columns.says_whose(frame, str(found.group))


def is_named(found: Dependence, frame: pd.DataFrame) -> bool:
    is_id = columns.ID_NAME.fullmatch(found.group or "") and not found.by_stem
    return bool(is_id) or is_meant(found, frame)


def is_intended(found: Dependence, frame: pd.DataFrame, source: Source) -> bool:
    """If not, the user may just as well want to predict further rows of the same groups."""
    is_set = not {source.group, source.time} <= {"auto", "none"}
    if not (found.group or found.time or found.by_order):
        return True
    has_dates = found.time and is_dated(frame, found.time)
    return bool(is_set or has_dates or is_meant(found, frame))


def tested(
    candidate: Dependence, model: QuickModel, frame: pd.DataFrame, features: Features, rows: Array
) -> Rise:
    """On a sample of these rows that keeps groups, or runs of neighbours in time, together."""
    random = np.random.RandomState(0)
    if candidate.group:
        codes = pd.factorize(candidate.keys(frame), sort=True)[0]
        rows = rows[codes[rows] >= 0]
        groups = max(30, MOST_ROWS * (codes.max() + 1) // max(len(rows), 1))
        rows = rows[random.permutation(codes.max() + 1)[codes[rows]] < groups]
        rows = np.sort(random.permutation(rows)[:MOST_ROWS])
        cluster = codes[rows]
    else:
        rows = rows[np.argsort(candidate.times(frame).to_numpy()[rows], kind="stable")]
        runs = [run[: MOST_ROWS // STRETCHES] for run in np.array_split(rows, STRETCHES)]
        rows, cluster = np.concatenate(runs), np.repeat(range(STRETCHES), list(map(len, runs)))
    if len(rows) < 2 * STRETCHES or not np.ptp(cluster):
        return Rise()
    texts = {name: text[rows] for name, text in features.categories.items()}
    without = candidate.columns(frame.iloc[rows], features._replace(categories=texts))
    if candidate.group not in features.names:
        return model.rise(rows, cluster, without, np.zeros(len(rows)))
    # Pupils that are numbered school by school have two codes for much the same thing.
    codes = frame.iloc[rows][list(whole_numbers(frame))]
    with np.errstate(all="ignore"):
        alike = codes.rank().corrwith(codes[candidate.group].rank()).abs() > 0.99
    return model.rise(rows, cluster, [*without, *codes.columns[alike]], cluster)


def has_copies(copies: Array, features: Features) -> bool:
    """Rows of fine measurements do not repeat by chance, as rows of a few categories do."""
    counts = np.bincount(copies)
    if np.mean(counts > 1) < 0.05 or len(counts) < 10:
        return False
    return any(len(np.unique(values)) > len(counts) / 2 for values in features.numbers.T[:200])
