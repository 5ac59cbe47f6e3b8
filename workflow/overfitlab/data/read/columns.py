"""Deciding what each column is for, and taking the same columns from another file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.data.encode import Encoder, Features
from overfitlab.data.read import cells, pixels
from overfitlab.data.read.table import Column, Matrix, Table, listing, positions, quote
from overfitlab.data.source import Source

ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*)|.*[a-z](Id|ID)")
COUNTER_NAME = re.compile(r"(?i)unnamed: \d+|index|idx|row|rownames|no\.?|nr\.?|#")
STRAY_FIX = "Correct or empty the cell, or list the column under `categorical` or `ignore`."
COLUMNS_AT_ONCE = 64


def has_id_name(name: str) -> bool:
    return bool(ID_NAME.fullmatch(name))


def describe(
    data: Table | Matrix, source: Source, for_classes: bool, notes: list[str]
) -> tuple[Encoder, Features]:
    """An encoder that knows the columns but is not yet fitted, and the features that it needs."""
    if isinstance(data, Matrix):
        if source.ignore or source.categorical:
            raise UserError(f"`ignore` and `categorical` apply to CSV files, not to {data.file}.")
        encoder = Encoder(columns=data.values.shape[1], image=data.image)
        features = Features(positions(data.values.shape[1]), data.values, {})
    else:
        encoder, features = _describe_table(data, source, for_classes, notes)
    if features.categories or not _are_pixels(features, encoder.image):
        return encoder, features
    side = pixels.square_side(len(features.names))
    encoder = replace(encoder, pixels=True, image=encoder.image or (side and (side, side)) or None)
    return encoder, features._replace(numbers=features.numbers.astype(np.uint8, copy=False))


def _are_pixels(features: Features, image: tuple[int, ...] | None) -> bool:
    if image and features.numbers.dtype == np.uint8:
        return True
    called_pixels = all(name.lower().startswith(("pixel", "px")) for name in features.names)
    suggested = bool(image) or called_pixels or pixels.could_be_image(len(features.names))
    return suggested and pixels.fill_the_byte_range(features.numbers)


def _describe_table(
    table: Table, source: Source, for_classes: bool, notes: list[str]
) -> tuple[Encoder, Features]:
    ignored = {table.require(name, "ignore").name for name in source.ignore}
    declared = {table.require(name, "categorical").name for name in source.categorical}
    dropped: dict[str, list[str]] = {}  # by reason
    numbers, categories, units = {}, {}, {}
    for column in table.columns:
        reason = None
        if column.name in ignored:
            reason = "as `ignore` asks"
        elif column.name in declared:
            categories[column.name] = cells.to_categories(column)
        elif _is_id(column, for_classes and column is table.columns[0] and len(table.columns) > 1):
            reason = "as IDs or row numbers"
        elif not column.is_text:
            numbers[column.name] = cells.finite(column, column.cells)
        elif (reading := cells.Reading(column)).is_meant_as_numbers():
            numbers[column.name] = cells.finite(column, reading.numbers(reading.unit, STRAY_FIX))
            if reading.unit:
                units[column.name] = reading.unit
        elif len(reading.texts) > max(cells.FEW, reading.counts[~reading.is_missing].sum() / 2):
            reason = "as text that seldom repeats, such as names or dates"
        else:
            categories[column.name] = cells.to_categories(column)
        if reason:
            dropped.setdefault(reason, []).append(column.name)
    notes += [f"Columns left out {reason}: {listing(names)}." for reason, names in dropped.items()]
    notes += [f"Column {quote(name)} is read as numbers in {unit}." for name, unit in units.items()]
    encoder = Encoder(
        columns=table.names,
        named=table.named,
        dropped=[name for names in dropped.values() for name in names],
        units=units,
        categories={name: [] for name in categories},
    )
    rows = len(table.columns[0].cells)
    return encoder, Features(list(numbers), _stack(list(numbers.values()), rows), categories)


def _is_id(column: Column, may_count_rows: bool) -> bool:
    """Row numbers would give the label away in a sorted file. As the x of a curve they are data."""
    is_called_id = has_id_name(column.name)
    if is_called_id or COUNTER_NAME.fullmatch(column.name):
        if not column.is_text and np.any(np.nan_to_num(column.cells) % 1):
            return False
        distinct = len(column.distinct()[0])
        if is_called_id or column.name.startswith("Unnamed"):
            return distinct > min(cells.FEW, len(column.cells) - 1)
        return distinct == len(column.cells)
    if column.is_text or not may_count_rows:
        return False
    return bool(np.all(np.diff(column.cells.astype(float)) == np.diff(column.rows).clip(max=1)))


def _stack(columns: list[NDArray[Any]], rows: int) -> NDArray[Any]:
    all_bytes = all(column.dtype == np.uint8 for column in columns)
    matrix = np.empty((rows, len(columns)), np.uint8 if all_bytes else np.float64)
    for start in range(0, len(columns), COLUMNS_AT_ONCE):  # one by one would thrash the CPU's cache
        group = slice(start, start + COLUMNS_AT_ONCE)
        matrix[:, group] = np.stack(columns[group]).T
    return matrix


def conform(data: Table | Matrix, encoder: Encoder) -> Features:
    """The encoder's features from another file, whose label column has been taken out."""
    features = _from_matrix(data, encoder) if isinstance(data, Matrix) else _by_name(data, encoder)
    if not encoder.pixels:
        return features
    if not pixels.are_bytes(features.numbers):
        values = features.numbers
        row, position = np.argwhere(~np.isin(values, np.arange(256)))[0]
        raise UserError(
            f"{data.file}: example {row + 1} has {values[row, position]:g} in column "
            f"{quote(features.names[position])}, but pixels must be whole numbers from 0 to 255, "
            "as in the training data."
        )
    return features._replace(numbers=features.numbers.astype(np.uint8, copy=False))


def _from_matrix(matrix: Matrix, encoder: Encoder) -> Features:
    if encoder.categories:
        raise UserError(f"{matrix.file} lacks the text columns {listing(encoder.categories)}.")
    if matrix.image and encoder.image and matrix.image != encoder.image:
        found, needed = (" × ".join(map(str, shape)) for shape in (matrix.image, encoder.image))
        raise UserError(f"{matrix.file} has images of {found}, but those trained on are {needed}.")
    return Features(
        _names_by_position(matrix.file, matrix.values.shape[1], encoder), matrix.values, {}
    )


def _by_name(table: Table, encoder: Encoder) -> Features:
    if not (table.named and encoder.named):
        columns = table.columns
        if len(columns) > len(encoder.names) and table.named:
            columns = [column for column in columns if not _is_id(column, False)]
        names = _names_by_position(table.file, len(columns), encoder)
        found = dict(zip(names, columns, strict=True))
    else:
        found = dict(_matches(table, [*encoder.numeric, *encoder.categories]))
    if absent := [name for name in [*encoder.numeric, *encoder.categories] if name not in found]:
        raise UserError(
            f"{table.file} has no column {listing(absent)}, which the training data had. "
            f"Its columns are {listing(table.names)}."
        )
    numbers = [
        cells.to_numbers(found[name], encoder.units.get(name, ""), "Correct or empty the cell.")
        for name in encoder.numeric
    ]
    categories = {name: cells.to_categories(found[name]) for name in encoder.categories}
    return Features(encoder.numeric, _stack(numbers, len(table.columns[0].cells)), categories)


def _matches(table: Table, names: Iterable[str]) -> Iterator[tuple[str, Column]]:
    wanted = set(names)
    exact = {column.name: column for column in table.columns if column.name in wanted}
    others = replace(table, columns=[c for c in table.columns if c.name not in wanted])
    for name in names:
        if column := exact.get(name) or others.find(name):
            yield name, column


def _names_by_position(file: str, width: int, encoder: Encoder) -> list[str]:
    if width == len(encoder.names):
        return encoder.names
    if encoder.pixels and width == len(encoder.numeric):
        return encoder.numeric
    raise UserError(
        f"{file} has {width:,} columns besides any label, but the training data had "
        f"{len(encoder.names):,}. Give it the same columns in the same order."
    )
