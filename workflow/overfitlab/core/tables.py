"""Tables of results: looking things up in them, and writing CSV that a spreadsheet can't run."""

import csv
import re
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import pandas as pd

from overfitlab.core.files import atomic, reading

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# A spreadsheet may start a new cell at any of these, whatever the quotes say.
BREAK = re.compile(r"(?<=[;\t\r\n])(?=[ \"]*[=+\-@＝＋－＠])")
# Signed numbers, and labels such as "+" or "--", give a spreadsheet nothing to run.
HARMLESS = re.compile(r"[+-]((\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?%?|[+-]*)")
TEXT_COLUMNS = (
    *("study", "variant", "baseline", "id", "statement", "run", "hidden", "published", "setting"),
    "method",
)


def read_csv(path: Path) -> pd.DataFrame:
    kinds = dict.fromkeys(TEXT_COLUMNS, "str")
    if path.stem == "epochs":  # which can have millions of rows
        kinds = dict.fromkeys(("study", "variant", "split"), "category")
    if path.stem == "classes":
        kinds = {"class": "str"}
    if path.stem == "model_curves":  # a grid's values may be anything
        kinds |= {"sweep": "str", "value": "str"}
    with reading(path), path.open("rb") as file:
        file.seek(max(path.stat().st_size - 1, 0))
        if file.read() != b"\n":
            raise ValueError("It is cut short.")
        # A user's experiment may be called NA.
        return pd.read_csv(path, dtype=kinds, keep_default_na=False, na_values=[""])


def stack(frames: list[pd.DataFrame]) -> pd.DataFrame:
    """An empty table has no column types, and would spoil those of the others."""
    return pd.concat([frame for frame in frames if len(frame)] or frames[:1], ignore_index=True)


def where(frame: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows whose columns have these values. A list stands for any of its items."""
    wanted = (frame[k].isin(v if isinstance(v, list) else [v]) for k, v in values.items())
    return frame[np.all([*wanted], axis=0)] if values else frame


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows with None for a missing value, which templates can test for."""
    rows = frame.to_numpy(object, na_value=None).tolist()
    return [dict(zip(frame.columns, row, strict=True)) for row in rows]


def write_csv(frame: pd.DataFrame, target: Path | TextIO) -> None:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    safe, texts = frame.rename(columns=_as_text), list(frame.columns)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind == "O":
            cells = frame.iloc[:, position].astype(object)
            texts += (distinct := list(cells.unique()))
            if changes := {cell: _as_text(cell) for cell in distinct if _as_text(cell) is not cell}:
                safe.isetitem(position, cells.replace(changes))
    has_return = any(isinstance(text, str) and "\r" in text for text in texts)  # it would go bare
    options = {"index": False, "lineterminator": "\n", "compression": None}
    options["quoting"] = csv.QUOTE_NONNUMERIC if has_return else csv.QUOTE_MINIMAL
    if isinstance(target, Path):
        with atomic(target) as temporary:
            safe.to_csv(temporary, **options)
    else:
        safe.to_csv(target, **options)


def _as_text(cell: object) -> object:
    if not isinstance(cell, str) or HARMLESS.fullmatch(cell):
        return cell
    text = ("'" if FORMULA.match(cell) else "") + BREAK.sub("'", cell)
    return cell if text == cell else text
