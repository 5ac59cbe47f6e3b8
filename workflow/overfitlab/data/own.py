"""A user's data, from its files to folds: what is learned from, and what must stay together."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.files import sha256
from overfitlab.core.messages import numbered, plural, quote, quoted
from overfitlab.core.schema import Metric
from overfitlab.data import dependence, leaks, scaling, split
from overfitlab.data.dataset import Prepared, assemble
from overfitlab.data.dependence import Dependence
from overfitlab.data.encode import Encoder, Features
from overfitlab.data.facts import Notes
from overfitlab.data.read import cells, columns, labelled, labels, limits
from overfitlab.data.source import Source
from overfitlab.data.transform import range_of

FEWEST_ROWS, SMALL_TABLE, FEW_GROUPS = 5, 20_000, 100
RARE = 1 / 5  # of the commonest class


def own_rows(source: Source) -> Prepared:
    notes = Notes()
    given = labelled.read(source, notes)
    main = given["train"]
    target, frames, targets, places = labels_of(given, source, notes)
    frame, y, file = frames["train"], targets["train"], main.inputs.attrs["file"]
    if len(y) < FEWEST_ROWS:
        raise UserError(f"{file} has {plural(len(y), 'row')}, too few to split.")

    aside = dependence.identifiers(frame, source)
    encoder, features = columns.describe(frame, source, bool(target.classes), aside, notes)
    if main.label_position is not None:
        encoder = replace(encoder, label=main.label.name, label_position=main.label_position)
    found = dependence.find(frame, features, y, source, aside)
    free, clusters = apart_from(frames, found, notes), found.clusters(frame, features)
    held_out = [part for part in ("validation", "test") if part not in given]
    folds = dealt(y[free], clusters[free], found, held_out, source)
    folds = [{part: free[rows] for part, rows in fold.items()} for fold in folds]

    kept = {columns.find(frame, name) for name in source.keep}
    wanted = kept | {columns.find(frame, name) for name in source.categorical}
    names = [name for name in found.columns(frame, features) if name not in wanted]
    encoder = left_out(encoder, names, columns.WHOSE_OR_WHEN, notes)
    untested = np.setdiff1d(free, folds[0].get("test", ()))
    checked = features.only(set() if encoder.pixels else encoder.inputs_from)
    restating, leaking = leaks.find(checked, y, clusters, untested)
    leaking += [name for name in restating if name in kept]
    restating = [name for name in restating if name not in kept]
    encoder = left_out(encoder, restating, "as they only restate the label", notes)

    features = features.only(encoder.inputs_from)
    fitted = [
        scaling.fitted(encoder, features, fold["train"], bool(target.classes)) for fold in folds
    ]
    remark_on_encoding(encoder, fitted[0], notes)
    if not all(used := [one.inputs_from for one in fitted]):
        raise UserError(f"{file} has no column left to learn from. {notes}")
    limits.check(file, len(y) * len(fitted[0].inputs), limits.CELLS, "inputs after encoding")

    parts = [features.only(set.union(*used))]
    for part, other in list(frames.items())[1:]:
        parts.append(columns.conform(other, fitted[0]))
        folds[0][part] = len(clusters) + np.arange(len(other))
        clusters = np.concatenate([clusters, clusters.max() + 1 + found.clusters(other, parts[-1])])
    for one, (part, table) in zip(parts, frames.items(), strict=True):
        fitted[0].remark(one, places[part], Path(table.attrs["file"]).name, notes)
    features, y = joined(parts), np.concatenate([*targets.values()])
    place, metric = np.concatenate([*places.values()]), metric_of(source, targets["train"])
    remark_on_rows(features, y, folds, place, notes)

    facts = {
        "rows": sum(len(one.label) for one in given.values()),
        "hashes": hashes_of(given),
        "given": list(given)[1:],
        "split_by": str(found),
        **vars(found),
        "groups": int(found.keys(frame).nunique()),
        "restating": restating,
        "notes": notes,
    }
    if not all(names - set(leaking) for names in used):  # nothing would be left without them
        leaking = []
    by_row = {"y": y, "place": place, "cluster": clusters}
    return assemble(features, by_row, folds, fitted, metric, target.classes, leaking, **facts)


def labels_of(
    given: dict[str, labelled.Labelled], source: Source, notes: Notes
) -> tuple[labels.Target, dict[str, pd.DataFrame], dict[str, Array], dict[str, Array]]:
    """The target, and of each part's usable rows the inputs, the labels and the row numbers."""
    wanted = {part: labels.of_classes(one.label, source, part) for part, one in given.items()}
    main, task = given["train"], "classification" if source.classes else source.task
    are_images = bool(main.inputs.attrs.get("image"))
    target = labels.fit(main.label.iloc[wanted["train"]], task, are_images, notes)
    frames, targets, places = {}, {}, {}
    for part, (inputs, label, *_) in given.items():
        targets[part], usable = target.encode(label.iloc[wanted[part]], wanted[part] + 1, notes)
        rows = wanted[part][usable]
        frames[part] = inputs if len(rows) == len(inputs) else inputs.iloc[rows]
        places[part] = rows + 1
    if source.classes:
        notes.add(f"Only the classes {quoted(target.classes)} are kept, as `classes` asks.")
    return target, frames, targets, places


def left_out(encoder: Encoder, names: list[str], why: str, notes: Notes) -> Encoder:
    if names := [name for name in dict.fromkeys(names) if name not in encoder.dropped]:
        notes.add(f"Columns left out {why}: {quoted(names)}.")
    return encoder.without(names)


def hashes_of(given: dict[str, labelled.Labelled]) -> dict[str, str]:
    hashes: dict[str, str] = {}  # train/data.csv and test/data.csv share a name
    for file, part in {file: part for part, one in given.items() for file in one.files}.items():
        hashes[f"{file.name} ({part})" if file.name in hashes else file.name] = sha256(file)
    return hashes


def apart_from(frames: dict[str, pd.DataFrame], found: Dependence, notes: Notes) -> Array:
    """The rows of the main table that share no group and no time with a given held-out set."""
    main, *others = frames.values()
    shared = np.zeros(len(main), bool)
    for other in others:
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
    return split.rotate(y, clusters, bool(found.time), held_out, folds, source.split_seed)


def metric_of(source: Source, y: Array) -> Metric:
    fitting: list[Metric] = ["rmse"] if y.dtype.kind == "f" else ["accuracy", "balanced-accuracy"]
    if source.metric == "auto":
        counts = np.bincount(y) if fitting[1:] else np.ones(1)
        return "balanced-accuracy" if counts.min() < RARE * counts.max() else fitting[0]
    if source.metric not in fitting:
        raise UserError(
            f"Config key `metric` has {source.metric}, but this target takes "
            f"{' or '.join(fitting)}."
        )
    return source.metric


def joined(parts: list[Features]) -> Features:
    if len(parts) == 1:
        return parts[0]
    categories = {n: np.concatenate([p.categories[n] for p in parts]) for n in parts[0].categories}
    return Features(parts[0].names, np.concatenate([part.numbers for part in parts]), categories)


def remark_on_encoding(before: Encoder, fitted: Encoder, notes: Notes) -> None:
    for name, values in fitted.categories.items():
        inputs = f"{len(values)} inputs: {quoted(values, 5)}"
        notes.add(f"Column {quote(name)} is one-hot encoded as {inputs}.", "encoding")
    if constant := fitted.dropped[len(before.dropped) :]:
        notes.add(
            f"Columns left out as empty or constant in the training rows: {quoted(constant)}."
        )
    if fitted.rooted:
        notes.add(f"Very long tails are drawn in by a fourth root: {quoted(fitted.rooted)}.")


def remark_on_rows(
    features: Features, y: Array, folds: list[split.Parts], rows: Array, notes: Notes
) -> None:
    copies = dependence.copies_of(features)
    seen = [f["test"][np.isin(copies[f["test"]], copies[f["train"]])] for f in folds]
    if count := len(np.unique(np.concatenate(seen))):
        notes.add(
            f"Duplicates across splits: {plural(count, 'row')} in all had the same inputs as a "
            "training row when tested. They are kept, as they seem to repeat by chance; if they "
            "are copies, the scores are too good."
        )
    trained = y[None, folds[0]["train"]]
    if y.dtype.kind == "f" and (far := range_of(trained)[0].is_outlier(y)).any():
        notes.add(
            f"The target is an outlier in {numbered(rows[far])} ({y[far][0]:g}). To fit and to "
            "choose, it is clipped to the nearer end of the range; in the test, it is not.",
            "target outlier",
        )
