"""From what belongs together to the folds, and to the columns that may then be inputs."""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import plural, quote, quoted
from overfitlab.core.schema import NEW_ROWS, WITH_LEAKS, WITHOUT_LEAKS
from overfitlab.data import candidates, leaks, scaling, split
from overfitlab.data.dataset import View
from overfitlab.data.dependence import Dependence
from overfitlab.data.encode import Encoder, Features
from overfitlab.data.facts import Notes
from overfitlab.data.read import cells, columns
from overfitlab.data.source import Source

SMALL_TABLE, FEW_GROUPS = 20_000, 100
HELD_OUT = ("validation", "test")


class Plan(NamedTuple):
    found: Dependence
    cluster: Array
    folds: list[split.Parts]
    encoder: Encoder  # without the columns that the split goes by
    leaks: list[list[str]]  # each one's columns
    kept_leaks: list[list[str]]  # those that stay in: the doubtful ones, and what `keep` names
    notes: Notes

    @property
    def cautious(self) -> Encoder:
        return self.encoder.without([*chain(*self.leaks)])


def plan_for(
    frames: dict[str, pd.DataFrame], encoder: Encoder, features: Features, y: Array, source: Source
) -> Plan:
    found = candidates.find(frames["train"], features, y, source)
    plan = planned(frames, encoder, features, y, found, source)
    if plan.leaks:  # a leak makes every split look perfect, so it may have hidden the groups
        others = features.only(encoder.inputs_from - set(chain(*plan.leaks)))
        again = candidates.find(frames["train"], others, y, source)
        if again != found and not again.copies:
            return planned(frames, encoder, features, y, again, source)
    return plan


def planned(
    frames: dict[str, pd.DataFrame],
    encoder: Encoder,
    features: Features,
    y: Array,
    found: Dependence,
    source: Source,
) -> Plan:
    frame, notes = frames["train"], Notes()
    free = np.intersect1d(apart_from(frames, found, notes), with_a_group(frame, found, notes))
    cluster, held_out = found.clusters(frame, features), [p for p in HELD_OUT if p not in frames]
    folds = dealt(y[free], cluster[free], found, held_out, source)
    folds = [{part: free[rows] for part, rows in fold.items()} for fold in folds]

    wanted = columns.find_all(frame, source.keep + source.categorical)
    marks = dict.fromkeys(found.columns(frame, features))
    if names := [name for name in marks if name not in wanted and name not in encoder.dropped]:
        notes.add(f"Columns left out {columns.WHOSE_OR_WHEN}: {quoted(names)}.", "left out")
    encoder = encoder.without(names)
    untested = np.setdiff1d(free, folds[0].get("test", ()))
    checked = features.only(set() if encoder.pixels else encoder.inputs_from)
    every = leaks.find(checked, y, cluster, untested)
    asked = columns.find_all(frame, source.keep)
    left_out = [leak.columns for leak in every if leak.is_plain and not asked & set(leak.columns)]
    kept = [leak.columns for leak in every if leak.columns not in left_out]
    return Plan(found, cluster, folds, encoder, left_out, kept, notes)


def views_of(
    plan: Plan, frames: dict[str, pd.DataFrame], features: Features, y: Array, source: Source
) -> tuple[Features, dict[str, View]]:
    """The cautious view, under "", and the others that the user may have meant."""
    frame, features = frames["train"], features.only(plan.encoder.inputs_from)

    def view(blank: Encoder, cluster: Array, folds: list[split.Parts]) -> View:
        own, roots = features.only(blank.inputs_from), y.dtype.kind == "i"
        return View(cluster, folds, [scaling.fitted(blank, own, f["train"], roots) for f in folds])

    others = {}
    leaking = [*chain(*plan.leaks)]
    if leaking and all(columns.find(one, name) for one in frames.values() for name in leaking):
        others[WITH_LEAKS] = view(plan.encoder, plan.cluster, plan.folds)
    if plan.kept_leaks:
        without = plan.cautious.without([*chain(*plan.kept_leaks)])
        others[WITHOUT_LEAKS] = view(without, plan.cluster, plan.folds)
    if len(frames) == 1 and not candidates.is_intended(plan.found, frame, source):
        rows = np.arange(len(y))
        folds = split.rotate(y, rows, False, list(HELD_OUT), len(plan.folds), source.split_seed)
        features, blank = with_group_as_input(frame, features, plan.found, plan.cautious)
        others[NEW_ROWS] = view(blank, rows, folds)
    others = {name: v for name, v in others.items() if all(e.inputs_from for e in v.encoders)}
    return features, {"": view(plan.cautious, plan.cluster, plan.folds), **others}


def with_group_as_input(
    frame: pd.DataFrame, features: Features, found: Dependence, encoder: Encoder
) -> tuple[Features, Encoder]:
    if found.group in encoder.dropped and not (encoder.pixels or found.by_stem):
        name, codes = str(found.group), pd.factorize(found.keys(frame))[0].astype(str)
        features = features._replace(categories=features.categories | {name: codes.astype(object)})
        dropped = [other for other in encoder.dropped if other != name]
        encoder = replace(encoder, dropped=dropped, categories=encoder.categories | {name: []})
    return features, encoder


def with_a_group(frame: pd.DataFrame, found: Dependence, notes: Notes) -> Array:
    """A row of no known group may belong to any, and so can be neither trained on nor tested."""
    unknown = found.keys(frame).isna().to_numpy() & bool(found.group)
    if unknown.mean() > 0.2:
        raise cells.fault(
            frame[found.group],
            int(unknown.argmax()),
            f"names no group, and nor do {plural(unknown.sum() - 1, 'other cell')} of the column. "
            "Fill them in, or set `group: none` if the rows are independent.",
        )
    if unknown.any():
        rows = plural(unknown.sum(), "row")
        notes.add(f"Left out for want of a group: {rows} with no {quote(found.group)}.", "warning")
    return np.flatnonzero(~unknown)


def apart_from(frames: dict[str, pd.DataFrame], found: Dependence, notes: Notes) -> Array:
    """The rows of the main table that share no group and no time with a given held-out set."""
    main, *others = frames.values()
    shared = np.zeros(len(main), bool)
    for other in [] if found.by_order else others:
        times = found.times(other)
        ours, theirs = (found.keys(frame).map(cells.spelled) for frame in (main, other))
        overlap = ours.isin(set(theirs) - {""})
        overlap |= found.times(main).between(times.min(), times.max())
        file, key = Path(other.attrs["file"]).name, "group" if found.group else "time"
        whose = (
            f"{plural(overlap.sum(), 'row')} of the training data share their {found} with {file}"
        )
        if (shared := shared | overlap.to_numpy()).mean() > 0.5:
            raise UserError(
                f"{whose}, so its score would not hold for new ones. Split the files by that "
                f"column, or set `{key}: none` if the model is only ever to see these."
            )
        if overlap.any():
            notes.add(f"{whose}, and are left out.", "warning")
    return np.flatnonzero(~shared)


def dealt(
    y: Array, clusters: Array, found: Dependence, held_out: list[str], source: Source
) -> list[split.Parts]:
    clusters = np.unique(clusters, return_inverse=True)[1]
    count, folds = int(clusters.max()) + 1, source.folds
    if count <= len(held_out):
        raise UserError(
            f"Splitting by {found} needs {len(held_out) + 1} values, and there are {count}."
        )
    if len(held_out) < 2 and folds and folds > 1:
        raise UserError(
            "Config key `folds` rotates the split, but held-out rows are given. Remove it."
        )
    is_small = len(held_out) == 2 and (len(y) <= SMALL_TABLE or count <= FEW_GROUPS)
    folds = folds or (min(split.BLOCKS, count) if is_small else 1)
    return split.rotate(
        y, clusters, bool(found.time or found.by_order), held_out, folds, source.split_seed
    )
