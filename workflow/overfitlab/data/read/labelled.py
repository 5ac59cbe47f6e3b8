"""A user's files as tables, and as labelled examples for each part of the data that they give."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from overfitlab.core.errors import UserError
from overfitlab.core.messages import quote, quoted
from overfitlab.data.facts import Notes
from overfitlab.data.read import cells, containers, delimited, forms, labels, tidy, typed
from overfitlab.data.source import Source


class Labelled(NamedTuple):
    inputs: pd.DataFrame
    label: pd.Series
    files: list[Path]
    label_position: int | None = None  # among a table's columns


def table(
    path: Path,
    source: Source,
    names: Collection[str],
    classes: Collection[str],
    ids: Collection[str],
    notes: Notes,
    to_predict: bool = False,
) -> pd.DataFrame:
    """`names` help to find the header. The columns in `classes` and `ids` keep their spelling."""
    match forms.identify(path):
        case "workbook":
            sheet = typed.workbook(path, source, names)
        case "parquet":
            sheet = typed.parquet(path, source)
        case "arff":
            sheet = typed.arff(path, source)
        case "idx":
            raise UserError(
                f"{path} is one IDX file. Name the folder that holds images and labels."
            )
        case _:
            sheet = delimited.Delimited(path, source, notes).read(names, [*classes, *ids])
    frame = tidy.tidied(sheet, source.decimal, classes, notes, to_predict)
    if sheet.commas_are_unsure and not (source.decimal or to_predict):
        settled = {*map(cells.fold, source.categorical + source.ignore)}
        if source.task == "classification":
            settled |= {*map(cells.fold, classes)}
        cells.refuse_lists(frame, settled)
    return frame


def read(source: Source, notes: Notes) -> dict[str, Labelled]:
    """Under "train" the rows to split, and any given "validation" and "test" rows."""
    given: dict[str, Labelled] = {}
    for key, name in source.files.items():
        path, part = Path(name).expanduser(), key.removesuffix("dataset").strip("_") or "train"
        if forms.identify(path) not in ("folder", "npz"):
            given[part] = from_table(path, source, notes, given.get("train"))
            continue
        container = containers.Container(path)
        given[part] = from_arrays(container, container.first(part, ""))
        for other in ("validation", "test") if part == "train" else ():
            if other in container.parts and f"{other}_dataset" not in source.files:
                given[other] = from_arrays(container, other)
        if container.unused and part == "train":
            notes.add(f"Arrays of {path.name} that are not used: {quoted(container.unused)}.")
    return given


def from_arrays(container: containers.Container, part: str) -> Labelled:
    inputs = containers.to_frame(*container.array(part, 0))
    label = containers.to_labels(*container.array(part, 1))
    if len(inputs) != len(label):
        raise UserError(
            f"{inputs.attrs['file']} has {len(inputs):,} rows, but {label.attrs['file']} has "
            f"{len(label):,} labels. They must belong together, one label a row."
        )
    return Labelled(inputs, label, container.files)


def from_table(path: Path, source: Source, notes: Notes, like: Labelled | None) -> Labelled:
    is_named = like is not None and like.inputs.attrs["named"]
    name = like.label.name if like and is_named else source.label
    classes = [*([name] if name else labels.USUAL_NAMES), *source.categorical]
    expected = [*classes, *source.ignore, *(like.inputs.columns if like else ())]
    frame = table(path, source, expected, classes, [source.group], notes)
    if like and not frame.attrs["named"] and frame.shape[1] == like.inputs.shape[1] + 1:
        name = frame.columns[like.label_position or 0]
    else:
        name = labels.find(frame, name, notes)
    if frame.shape[1] < 2:
        raise UserError(f"{path} has no column besides the label {quote(name)}.")
    if cells.fold(name) in map(cells.fold, source.ignore + source.categorical + source.keep):
        raise UserError(
            f"{quote(name)} is the label, so take it out of `ignore`, `keep` and `categorical`. "
            "To make its values classes, set `task: classification`."
        )
    return Labelled(frame.drop(columns=name), frame[name], [path], frame.columns.get_loc(name))
