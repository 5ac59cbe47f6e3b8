"""From a source to folds of training, validation and test rows."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.files import sha256
from overfitlab.data.encode import Encoder, Features
from overfitlab.data.fetch import catalog
from overfitlab.data.read import idx
from overfitlab.data.source import SPLITS, Metric, Shape
from overfitlab.data.split import Parts


@dataclass(frozen=True)
class Prepared:
    arrays: dict[str, Array]  # as Folds describes them; every prefix of "train" is a fair subset
    shape: Shape
    facts: dict[str, Any]  # for the report
    encoder: dict[str, Any]  # of fold 0, whose model is saved


def named_rows(name: str, folder: Path) -> Prepared:
    dataset = catalog.NAMED[name]
    for file, expected in dataset.hashes.items():
        if not (folder / file).is_file() or sha256(folder / file) != expected:
            raise UserError(
                f"{folder / file} is missing, or is not {dataset.title}'s. "
                "Delete it and run again to fetch it."
            )
    shape, (x, y, x_test, y_test) = dataset.shape, (idx.read(folder / f) for f in dataset.hashes)
    encoder = Encoder(columns=shape.inputs, pixels=True, image=shape.image)
    features = Features(encoder.names, np.concatenate([x, x_test]).reshape(-1, shape.inputs), {})
    rows = np.arange(len(y) + len(y_test))
    fold = dict(zip(SPLITS, np.split(rows, [shape.train_rows, len(y)]), strict=True))
    facts = {"rows": len(rows), "classes": list(dataset.classes), "hashes": dict(dataset.hashes)}
    facts |= {"given": ["test"], "split_by": "rows", "dependence": {}, "notes": []}
    facts |= {"restating": [], "suspects": []}
    labels = np.concatenate([y, y_test]).astype(np.int64)
    return assemble(features, labels, rows % len(y) + 1, rows, [fold], [encoder], "accuracy", facts)


def assemble(
    features: Features,
    y: Array,
    place: Array,
    unit: Array,
    folds: list[Parts],
    encoders: list[Encoder],
    metric: Metric,
    facts: dict[str, Any],
) -> Prepared:
    (codes, levels), first, classes = features.coded(), encoders[0], len(facts["classes"])
    arrays = {"numbers": features.numbers, "codes": codes, "y": y, "place": place, "unit": unit}
    arrays |= {"folds": np.array(len(folds)), "pixels": np.array(first.pixels)}
    for number, (fold, encoder) in enumerate(zip(folds, encoders, strict=True)):
        own = {} if first.pixels else vars(encoder.transform(features.names, levels))
        own = own | fold | {"suspect": np.isin(encoder.inputs, facts["suspects"])}
        arrays |= {f"{number}/{name}": array for name, array in own.items()}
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
        has_suspects=bool(facts["suspects"]),
        numeric=len(first.numeric),
    )
    counts = {s: np.bincount(y[folds[0][s]], minlength=classes).tolist() for s in SPLITS if classes}
    about = {"columns": len(first.inputs_from), "label": first.label, "class_counts": counts}
    return Prepared(arrays, shape, facts | about, asdict(first))
