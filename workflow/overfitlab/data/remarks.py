"""Notes on a prepared table: how it was encoded, and rows that deserve a look."""

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.messages import numbered, plural, quote, quoted
from overfitlab.data import dependence, split
from overfitlab.data.encode import Encoder, Features
from overfitlab.data.facts import Notes
from overfitlab.data.transform import range_of


def on_encoding(before: Encoder, fitted: Encoder, notes: Notes) -> None:
    for name, values in fitted.categories.items():
        inputs = f"{len(values)} inputs: {fitted.shown(name, values)}"
        notes.add(f"Column {quote(name)} is one-hot encoded as {inputs}.", "encoding")
    if constant := fitted.dropped[len(before.dropped) :]:
        notes.add(
            f"Columns left out as empty or constant in the training rows: {quoted(constant)}.",
            "left out",
        )
    if fitted.rooted:
        notes.add(f"Very long tails are drawn in by a fourth root: {quoted(fitted.rooted)}.")


def on_rows(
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
    if (far := outliers_of(y, folds)).any():
        notes.add(
            f"The target is an outlier in {numbered(rows[far])} ({y[far][0]:g}). To fit and to "
            "choose, it is clipped to the nearer end of the range; in the test, it is not.",
            "target outlier",
        )


def outliers_of(y: Array, folds: list[split.Parts]) -> Array:
    if y.dtype.kind != "f":
        return np.zeros(len(y), bool)
    return range_of(y[None, folds[0]["train"]])[0].is_outlier(y)
