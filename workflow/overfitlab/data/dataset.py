"""From a source to folds of training, validation and test rows."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.files import sha256
from overfitlab.core.schema import SPLITS, Metric
from overfitlab.data.encode import Encoder, Features
from overfitlab.data.facts import Facts
from overfitlab.data.fetch import catalog
from overfitlab.data.folds import FINAL, Columns
from overfitlab.data.read import idx
from overfitlab.data.source import Shape
from overfitlab.data.split import Parts


@dataclass(frozen=True)
class Prepared:
    arrays: dict[str, Array]  # as Folds describes them; every prefix of "train" is a fair subset
    facts: Facts
    encoder: dict[str, Any]  # of fold 0
    final_encoder: dict[str, Any]  # of all the rows that a saved model may learn from


class View(NamedTuple):
    """One way to split a table and to encode it."""

    cluster: Array
    folds: list[Parts]
    encoders: list[Encoder]  # one for each fold


def named_rows(name: str, folder: Path, only: Collection[str] = ()) -> Prepared:
    dataset = catalog.NAMED[name]
    for file, expected in dataset.hashes.items():
        if not (folder / file).is_file() or sha256(folder / file) != expected:
            raise UserError(
                f"{folder / file} is missing, or is not {dataset.title}'s. "
                "Delete it and run again to fetch it."
            )
    shape, (x, y, x_test, y_test) = dataset.shape, (idx.read(folder / f) for f in dataset.hashes)
    encoder = Encoder(columns=shape.inputs, pixels=True, image=shape.image)
    classes = [name for name in dataset.classes if name in only or not only]
    renumbered = np.array([classes.index(n) if n in classes else -1 for n in dataset.classes])
    labels = renumbered[np.concatenate([y, y_test])].astype(np.int64)
    kept = np.flatnonzero(labels >= 0)
    images = np.concatenate([x, x_test]).reshape(-1, shape.inputs)[kept]
    rows, ends = np.arange(len(kept)), np.searchsorted(kept, [shape.train_rows, len(y)])
    fold = dict(zip(SPLITS, np.split(rows, ends), strict=True))
    facts = {"rows": len(rows), "hashes": dict(dataset.hashes), "given": ["test"]}
    by_row = {"y": labels[kept], "place": kept % len(y) + 1}
    features = Features(encoder.names, images, {})
    views, final = {"": View(rows, [fold], [encoder])}, (rows[: ends[1]], encoder)
    return assemble(features, by_row, views, final, "accuracy", classes, **facts)


def assemble(
    features: Features,
    by_row: dict[str, Array],
    views: dict[str, View],
    final: tuple[Array, Encoder],
    metric: Metric,
    names: list[str],
    **facts: Any,
) -> Prepared:
    """The view "" is the main one. `names` are the classes', and `facts` are fields of Facts."""
    _, folds, (first, *_) = views[""]
    (codes, levels), classes, y = features.coded(), len(names), by_row["y"]
    arrays = {"numbers": features.numbers, "codes": codes, **by_row}
    arrays |= {"folds": np.array(len(folds)), "pixels": np.array(first.pixels)}
    kept = {*features.names, *levels}
    in_order = [name for name in first.names if name in kept]
    columns = Columns(in_order, features.names, {name: [*own] for name, own in levels.items()})
    arrays["columns"] = np.array(json.dumps(columns).encode())

    def add(prefix: str, parts: Parts, encoder: Encoder) -> None:
        own = {} if first.pixels else vars(encoder.transform(features.names, levels))
        arrays.update({f"{prefix}/{key}": array for key, array in (own | parts).items()})

    add(FINAL, {"train": final[0]}, final[1])
    for name, view in views.items():
        prefix = name and f"{name}/"
        arrays[f"{prefix}cluster"] = view.cluster
        for number, (fold, encoder) in enumerate(zip(view.folds, view.encoders, strict=True)):
            add(f"{prefix}{number}", fold, encoder)
    sizes = {split: round(np.mean([len(fold[split]) for fold in folds])) for split in SPLITS}
    shape = Shape(
        task="classification" if classes else "regression",
        train_rows=sizes["train"],
        validation_rows=sizes["validation"],
        test_rows=sizes["test"],
        inputs=len(first.inputs),
        classes=classes,
        pixels=first.pixels,
        image=first.image if first.pixels or not first.dropped else None,
        folds=len(folds),
        metric=metric,
        views=tuple(filter(None, views)),
        numeric=len(first.numeric),
    )
    counts = {s: np.bincount(y[folds[0][s]], minlength=classes).tolist() for s in SPLITS if classes}
    facts |= {"columns": len(first.inputs_from), "label": first.label, "class_counts": counts}
    found = Facts(shape=shape, classes=names, **facts)
    return Prepared(arrays, found, asdict(first), asdict(final[1]))
