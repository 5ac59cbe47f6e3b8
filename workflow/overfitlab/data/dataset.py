"""From a source to encoded training, validation and test rows."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.core.files import sha256
from overfitlab.core.rows import Rows, standardized
from overfitlab.data import split
from overfitlab.data.encode import Encoder
from overfitlab.data.fetch import catalog
from overfitlab.data.read import columns, idx, limits
from overfitlab.data.read.table import Matrix, counted, listing
from overfitlab.data.source import SPLITS, Shape, Source

FEWEST_ROWS = 5


@dataclass(frozen=True)
class Prepared:
    splits: dict[str, Rows]  # not yet standardized; every prefix of "train" is a fair subset
    shape: Shape
    facts: dict[str, Any]  # for the report
    encoder: dict[str, Any]  # for features.read_features

    def rows(self, split: str) -> Rows:
        x, y = self.splits[split]
        return Rows(standardized(x.copy(), self.encoder["mean"], self.encoder["scale"]), y)

    train = cached_property(lambda self: self.rows("train"))
    validation = cached_property(lambda self: self.rows("validation"))
    test = cached_property(lambda self: self.rows("test"))


def prepare(source: Source, folder: Path | None = None) -> Prepared:
    """`folder` holds a named data set's IDX files; by default it is the cache."""
    if source.dataset in catalog.NAMED:
        return named_rows(source.dataset, folder or catalog.cache_folder(source.dataset))
    return own_rows(source)


def named_rows(name: str, folder: Path) -> Prepared:
    dataset = catalog.NAMED[name]
    shape = dataset.shape
    for file, expected in dataset.hashes.items():
        if not (folder / file).is_file() or sha256(folder / file) != expected:
            raise UserError(
                f"{folder / file} is missing, or is not {dataset.title}'s. "
                "Delete it and run again to fetch it."
            )

    def read(images: str, labels: str) -> Rows:
        x = idx.read(folder / images).reshape(-1, shape.inputs)
        return Rows(x, idx.read(folder / labels).astype(np.int64))

    pool = read(catalog.TRAIN_IMAGES, catalog.TRAIN_LABELS)
    parts = [
        pool.first(shape.train_rows),
        Rows(pool.x[shape.train_rows :], pool.y[shape.train_rows :]),
        read(catalog.TEST_IMAGES, catalog.TEST_LABELS),
    ]
    encoder = Encoder(columns=shape.inputs, pixels=True, image=shape.image)
    rows = sum(len(part.y) for part in parts)
    return _assemble(
        parts, encoder, list(dataset.classes), rows, dict(dataset.hashes), [], given_test=True
    )


def own_rows(source: Source) -> Prepared:
    from overfitlab.data.read import labelled, labels  # the named data sets need no CSV libraries

    notes: list[str] = []
    main, test = labelled.read(source, notes)
    are_images = isinstance(main.inputs, Matrix) and main.inputs.image is not None
    target = labels.fit(main.label, source.task, are_images, notes)

    def usable(given: labelled.Labelled) -> tuple[Any, NDArray[Any]]:
        y, keep = target.encode(given.label, notes)
        return given.inputs if keep.all() else given.inputs.take(keep), y

    inputs, y = usable(main)
    if len(y) < FEWEST_ROWS:
        raise UserError(f"{inputs.file} has {counted(len(y), 'row')}, too few to split. Add rows.")
    encoder, features = columns.describe(inputs, source, bool(target.classes), notes)
    if main.label_position is not None:
        encoder = replace(encoder, label=main.label.name, label_position=main.label_position)
    dealt = split.deal(y, 1 if test else 2, source.split_seed)
    encoder = encoder.fit(features, dealt[0], notes)
    if not encoder.inputs:
        raise UserError(f"{inputs.file} has no column left to learn from. {' '.join(notes)}")
    limits.check(inputs.file, len(y) * encoder.inputs, limits.CELLS, "inputs after encoding")
    notes += encoder.gaps(features, main.files[0].name)
    parts = [Rows(encoder.arrange(features, rows), y[rows]) for rows in dealt]
    if test:
        inputs, y = usable(test)
        features = columns.conform(inputs, encoder)
        notes += encoder.gaps(features, Path(inputs.file).name)
        parts.append(Rows(encoder.arrange(features, np.arange(len(y))), y))
        tested = set(y.tolist())
        if untested := [name for i, name in enumerate(target.classes) if i not in tested]:
            notes.append(f"The test set has no rows of the classes {listing(untested)}.")
    notes += _duplicates(*parts)

    given = [main, test] if test else [main]
    rows = sum(len(one.label.cells) for one in given)
    hashes = _hashes([file for one in given for file in one.files])
    notes = list(dict.fromkeys(notes))
    return _assemble(parts, encoder, target.classes, rows, hashes, notes, given_test=bool(test))


def _duplicates(train: Rows, validation: Rows, test: Rows) -> list[str]:
    seen = {hash(row.tobytes()) for row in train.x}
    in_validation, in_test = (
        sum(hash(row.tobytes()) in seen for row in part.x) for part in (validation, test)
    )
    if not in_validation + in_test:
        return []
    return [
        f"Duplicates across splits: {counted(in_validation, 'validation row')} and "
        f"{counted(in_test, 'test row')} have the same inputs as a training row. "
        "They are kept; if they are copies, the scores are too good."
    ]


def _hashes(files: list[Path]) -> dict[str, str]:
    hashes: dict[str, str] = {}
    for file in dict.fromkeys(files):  # train/data.csv and test/data.csv share a name
        hashes[f"{file.name} (test)" if file.name in hashes else file.name] = sha256(file)
    return hashes


def _assemble(
    parts: list[Rows],
    encoder: Encoder,
    classes: list[str],
    rows: int,
    hashes: dict[str, str],
    notes: list[str],
    *,
    given_test: bool,
) -> Prepared:
    train, validation, test = parts
    splits = dict(zip(SPLITS, parts, strict=True))
    shape = Shape(
        task="classification" if classes else "regression",
        train_rows=len(train.y),
        validation_rows=len(validation.y),
        test_rows=len(test.y),
        inputs=encoder.inputs,
        classes=len(classes),
        pixels=encoder.pixels,
        image=encoder.image if encoder.pixels or not encoder.dropped else None,
    )
    facts = {
        "rows": rows,
        "columns": len(encoder.numeric) + len(encoder.categories),
        "label": encoder.label,
        "classes": classes,
        "class_counts": {
            name: np.bincount(part.y, minlength=len(classes)).tolist() if classes else []
            for name, part in splits.items()
        },
        "given_test": given_test,
        "notes": notes,
        "numeric_inputs": len(encoder.numeric),
        "hashes": hashes,
    }
    return Prepared(splits, shape, facts, encoder.to_json())
