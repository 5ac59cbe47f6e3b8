"""Writing tables as CSV that is safe to open in a spreadsheet."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from overfitlab.files import atomic

if TYPE_CHECKING:
    import pandas as pd

FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
# Signed numbers, and labels such as "+" or "--", give a spreadsheet nothing to run.
HARMLESS = re.compile(r"[+-]((\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?%?|[+-]*)")


def write_csv(frame: "pd.DataFrame", target: Path | TextIO) -> None:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    safe = frame.rename(columns=_as_text)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind == "O":
            cells = frame.iloc[:, position].astype(object)
            changes = {
                cell: text for cell in cells.unique() if (text := _as_text(cell)) is not cell
            }
            if changes:
                safe.isetitem(position, cells.replace(changes))
    if isinstance(target, Path):
        with atomic(target) as temporary:
            safe.to_csv(temporary, index=False, lineterminator="\n", compression=None)
    else:
        safe.to_csv(target, index=False, lineterminator="\n")


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and FORMULA.match(cell) and not HARMLESS.fullmatch(cell):
        return f"'{cell}"
    return cell
