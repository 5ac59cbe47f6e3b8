"""A user's data as labelled examples: those to learn from, and a test set if one is given."""

from pathlib import Path
from typing import NamedTuple

from overfitlab.core.errors import UserError
from overfitlab.data.read import containers, delimited, forms, labels
from overfitlab.data.read.table import Column, Matrix, Table, fold, listing, quote
from overfitlab.data.source import Source


class Labelled(NamedTuple):
    inputs: Table | Matrix
    label: Column
    files: list[Path]
    label_position: int | None = None  # among a table's columns


def read(source: Source, notes: list[str]) -> tuple[Labelled, Labelled | None]:
    path = Path(source.dataset).expanduser()
    form = forms.identify(path)
    test = None
    if isinstance(form, str):
        main = _from_file(path, form, source, notes)
    else:
        main = _from_arrays(form, forms.first_part(form, "train", ""))
        if form.has("test") and not source.test_dataset:
            test = _from_arrays(form, "test")
        if isinstance(form, containers.NpzFile) and form.unused:
            notes.append(
                f"Arrays of {path.name} that are not used: {listing(sorted(form.unused))}."
            )
    if source.test_dataset:
        path = Path(source.test_dataset).expanduser()
        form = forms.identify(path)
        if isinstance(form, str):
            test = _from_file(path, form, source, notes, like=main)
        else:
            test = _from_arrays(form, forms.first_part(form, "test", ""))
    return main, test


def _from_arrays(container: containers.IdxFolder | containers.NpzFile, part: str) -> Labelled:
    inputs, label = container.inputs(part), container.labels(part)
    if len(inputs.values) != len(label.cells):
        raise UserError(
            f"{inputs.file} has {len(inputs.values):,} rows, but {label.origin.file} has "
            f"{len(label.cells):,} labels. They must belong together, one label a row."
        )
    return Labelled(inputs, label, container.files)


def _from_file(
    path: Path, form: str, source: Source, notes: list[str], like: Labelled | None = None
) -> Labelled:
    if form == "idx":
        raise UserError(f"{path} is one IDX file. Name the folder that holds images and labels.")
    model = like.inputs if like and isinstance(like.inputs, Table) else None
    name = like.label.name if like and model and model.named else source.label
    label_names = [name] if name else list(labels.USUAL_NAMES)
    as_text = [*label_names, *source.categorical]
    expected = [*as_text, *source.ignore, *(model.names if model else [])]
    table = delimited.read(path, source, expected, as_text, notes)
    if like and model and not table.named and len(table.columns) == len(model.columns) + 1:
        label = table.columns[like.label_position or 0]
    else:
        label = labels.find(table, name, notes)
    if len(table.columns) < 2:
        raise UserError(f"{path} has no column besides the label {quote(label.name)}.")
    if fold(label.name) in map(fold, source.ignore + source.categorical):
        raise UserError(
            f"{quote(label.name)} is the label, so take it out of `ignore` and `categorical`. "
            "To make its values classes, set `task: classification`."
        )
    return Labelled(table.without(label), label, [path], table.names.index(label.name))
