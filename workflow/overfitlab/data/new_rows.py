"""Rows to predict, encoded as a saved model's training rows were."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import quoted
from overfitlab.data.encode import Encoder
from overfitlab.data.facts import Notes
from overfitlab.data.read import columns, containers, forms, idx, labelled, labels, limits
from overfitlab.data.source import Source

FAR = 0.5  # of a column's training range, beyond it


def read(source: Source, encoder: Encoder, ids: Collection[str], notes: Notes) -> pd.DataFrame:
    path = Path(source.dataset)
    if (form := forms.identify(path)) in ("folder", "npz"):
        container = containers.Container(path)
        return containers.to_frame(*container.array(container.first("test", "", "train"), 0))
    if form == "idx":
        return containers.to_frame(str(path), idx.read(path))
    expected = [*encoder.names, *([encoder.label] if encoder.label else labels.USUAL_NAMES)]
    frame = labelled.table(path, source, expected, encoder.categories, ids, notes, True)
    if encoder.named and not (frame.attrs["named"] or encoder.pixels or source.header is False):
        raise UserError(
            f"{path} has no header row with the columns {quoted(encoder.names)}. "
            "Add one, or set `header` to false if its columns are in that order."
        )
    return frame


def encode(frame: pd.DataFrame, encoder: Encoder, notes: Notes) -> Array:
    file = frame.attrs["file"]
    if frame.empty:
        raise UserError(f"{file} has no rows to predict.")
    features = columns.conform(without_label(frame, encoder), encoder)
    limits.check(file, len(frame) * len(encoder.inputs), limits.CELLS, "inputs after encoding")
    encoder.remark(features, np.arange(len(frame)) + 1, Path(file).name, notes, FAR)
    if encoder.pixels:
        return features.numbers
    codes, levels = features.coded()
    return encoder.transform(features.names, levels).apply(
        features.numbers, codes, np.arange(len(frame))
    )


def without_label(frame: pd.DataFrame, encoder: Encoder) -> pd.DataFrame:
    """Only columns that are matched by position need the label out of the way."""
    is_named, extra = frame.attrs["named"], frame.shape[1] - len(encoder.names)
    if (is_named and encoder.named) or extra <= 0 or frame.attrs.get("is_array"):
        return frame
    label = labels.evident(frame)
    if label is None and encoder.label_position is not None:
        label = frame.columns[encoder.label_position]
    if label is None and not is_named and extra == 1:
        raise UserError(
            f"{frame.attrs['file']} has one column more than the model takes, and it is not "
            "evident which. Delete the label column, or add a header row that calls it label."
        )
    return frame.drop(columns=label or [])
