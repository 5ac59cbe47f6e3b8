"""A user's data, from its files to folds: what is learned from, and what must stay together."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.files import sha256
from overfitlab.core.messages import plural, quoted
from overfitlab.core.schema import SPLITS, WITH_LEAKS, Metric
from overfitlab.data import dealing, remarks, scaling
from overfitlab.data.dataset import Prepared, assemble
from overfitlab.data.encode import Features
from overfitlab.data.facts import Notes
from overfitlab.data.read import columns, labelled, labels, limits, missing
from overfitlab.data.source import Source

FEWEST_ROWS = 5
RARE = 1 / 5  # of the commonest class


def own_rows(source: Source) -> Prepared:
    notes = Notes()
    given = labelled.read(source, notes)
    target, frames, targets, places = labels_of(given, source, notes)
    main, frame, y = given["train"], frames["train"], targets["train"]
    if len(y) < FEWEST_ROWS:
        raise UserError(f"{frame.attrs['file']} has {plural(len(y), 'row')}, too few to split.")
    features, plan = read_and_plan(frames, y, source, notes)
    notes += plan.notes
    if main.label_position is not None:
        label = {"label": main.label.name, "label_position": main.label_position}
        plan = plan._replace(encoder=replace(plan.encoder, **label))
    features, views = dealing.views_of(plan, frames, features, y, source)
    found = plan.found
    first = views[""].encoders[0]
    remarks.on_encoding(plan.cautious, first, notes)
    if not all(one.inputs for one in views[""].encoders):
        raise UserError(f"{frame.attrs['file']} has no column left to learn from. {notes}")
    limits.check(
        frame.attrs["file"], len(y) * len(first.inputs), limits.CELLS, "inputs after encoding"
    )

    parts = [features.only({n for v in views.values() for e in v.encoders for n in e.inputs_from})]
    cluster, widest = plan.cluster, views.get(WITH_LEAKS, views[""]).encoders[0]
    for part, other in list(frames.items())[1:]:
        parts.append(columns.conform(other, widest))
        plan.folds[0][part] = len(cluster) + np.arange(len(other))
        cluster = np.concatenate([cluster, cluster.max() + 1 + found.clusters(other, parts[-1])])
        views = {name: view._replace(cluster=cluster) for name, view in views.items()}
    for one, (part, table) in zip(parts, frames.items(), strict=True):
        first.remark(one, places[part], Path(table.attrs["file"]).name, notes)
    features, metric = joined(parts), metric_of(source, y)
    by_row = {"y": np.concatenate([*targets.values()]), "place": np.concatenate([*places.values()])}
    remarks.on_rows(
        features.only(first.inputs_from), by_row["y"], plan.folds, by_row["place"], notes
    )

    vouched = columns.find_all(frame, source.keep)
    facts = {
        "rows": sum(len(one.label) for one in given.values()),
        "hashes": hashes_of(given),
        "given": list(given)[1:],
        "split_by": str(found),
        **vars(found),
        "groups": int(found.keys(frame).nunique()),
        "leaks": plan.leaks,
        "kept_leaks": plan.kept_leaks,
        "doubts_leaks": any(not vouched & set(leak) for leak in plan.kept_leaks),
        "notes": notes,
    }
    facts["outliers"] = by_row["y"][remarks.outliers_of(by_row["y"], plan.folds)].tolist()
    learned = np.concatenate([plan.folds[0][s] for s in SPLITS if s != "test" or s not in given])
    read = {*features.names, *features.categories}
    blank = plan.cautious.without(sorted(plan.cautious.inputs_from - read))
    final = scaling.fitted(blank, features.only(blank.inputs_from), learned, bool(target.classes))
    return assemble(features, by_row, views, (learned, final), metric, target.classes, **facts)


def read_and_plan(
    frames: dict[str, pd.DataFrame], y: Array, source: Source, notes: Notes
) -> tuple[Features, dealing.Plan]:
    encoder, features = columns.describe(frames["train"], source, y.dtype.kind == "i", notes)
    frames["train"].attrs["pixels"] = encoder.pixels
    plan = dealing.plan_for(frames, encoder, features, y, source)
    if (codes := plan.found.kept_group) and codes in features.names:  # they are no amounts
        source = replace(source, categorical=(*source.categorical, codes))
        return read_and_plan(frames, y, source, notes)
    return features, plan


def labels_of(
    given: dict[str, labelled.Labelled], source: Source, notes: Notes
) -> tuple[labels.Target, dict[str, pd.DataFrame], dict[str, Array], dict[str, Array]]:
    """The target, and of each part's usable rows the inputs, the labels and the row numbers."""
    gaps = labels.gaps_in(given["train"].label, source, notes)
    given = {
        part: one._replace(
            inputs=missing.all_emptied(one.inputs, source.missing),
            label=missing.emptied(one.label, gaps),
        )
        for part, one in given.items()
    }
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


def hashes_of(given: dict[str, labelled.Labelled]) -> dict[str, str]:
    hashes: dict[str, str] = {}  # train/data.csv and test/data.csv share a name
    for file, part in {file: part for part, one in given.items() for file in one.files}.items():
        hashes[f"{file.name} ({part})" if file.name in hashes else file.name] = sha256(file)
    return hashes


def metric_of(source: Source, y: Array) -> Metric:
    fitting: list[Metric] = (
        ["rmse"] if y.dtype.kind == "f" else ["accuracy", "balanced-accuracy", "auc"]
    )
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
