"""Encoding new rows as a saved model's training rows were encoded."""

import logging
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.data.encode import Encoder
from overfitlab.data.read import columns, containers, delimited, forms, idx, labels, limits
from overfitlab.data.read.table import Matrix, Table, listing
from overfitlab.data.source import Source

logger = logging.getLogger(__name__)


def read_features(
    path: Path,
    encoder: dict[str, Any],
    *,
    encoding: str | None = None,
    decimal: Literal[".", ","] | None = None,
    header: bool | None = None,
) -> NDArray[Any]:
    """A row of inputs for each row of data. What was skipped or filled in is logged."""
    fitted = Encoder.from_json(encoder)
    notes: list[str] = []
    form = forms.identify(path)
    data: Table | Matrix
    if not isinstance(form, str):
        data = form.inputs(forms.first_part(form, "test", "", "train"))
    elif form == "idx":
        data = containers.to_matrix(str(path), idx.read(path))
    else:
        source = Source(str(path), encoding=encoding, decimal=decimal, header=header)
        expected = [*fitted.names, *([fitted.label] if fitted.label else labels.USUAL_NAMES)]
        table = delimited.read(path, source, expected, fitted.categories, notes)
        if fitted.named and not (table.named or fitted.pixels or header is False):
            raise UserError(
                f"{path} has no header row with the columns {listing(fitted.names)}. "
                "Add one, or set `header` to false if its columns are in that order."
            )
        data = _without_label(table, fitted)
    features = columns.conform(data, fitted)
    limits.check(path, len(features.numbers) * fitted.inputs, limits.CELLS, "inputs after encoding")
    for note in notes + fitted.gaps(features, path.name):
        logger.warning(note)
    return fitted.apply(features, np.arange(len(features.numbers)))


def _without_label(table: Table, encoder: Encoder) -> Table:
    """Only columns that are matched by position need the label out of the way."""
    if (table.named and encoder.named) or len(table.columns) <= len(encoder.names):
        return table
    label = labels.evident(table)
    if label is None and encoder.label_position is not None:
        label = table.columns[encoder.label_position]
    if label is None and not table.named and len(table.columns) == len(encoder.names) + 1:
        raise UserError(
            f"{table.file} has one column more than the model takes, and it is not evident which. "
            "Delete the label column, or add a header row that calls it label."
        )
    return table.without(label)
