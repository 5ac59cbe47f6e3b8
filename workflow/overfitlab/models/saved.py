"""A saved model: an .npz of plain arrays, one of which is JSON. docs/outputs.md has the format."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array, write_arrays
from overfitlab.core.errors import UserError

FORMAT = 3


def save(path: Path, arrays: Mapping[str, Any], about: Mapping[str, Any]) -> None:
    text = json.dumps({"format": FORMAT, **about})
    has_text = any(name.endswith("trees") for name in arrays)  # weights would hardly shrink
    write_arrays(path, {"about": np.bytes_(text), **arrays}, compress=has_text)


def load(path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
    try:
        with np.load(path, allow_pickle=False) as file:
            arrays = dict(file)
        about = json.loads(arrays.pop("about").item())
        version = int(about["format"])
    except ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error:
        raise UserError(f"{path} is not a whole model.npz from an overfitlab run.") from None
    if version > FORMAT:
        raise UserError(f"{path} has model format {version}, which needs a newer overfitlab.")
    return about, arrays


def upgraded(about: dict[str, Any]) -> dict[str, Any]:
    """What a file of any earlier format says, as today's format would say it."""
    if about["format"] == 1:
        # Its units were sigmoids, it clipped no outlier, and it read the codes 01 and 1 as one.
        mean, scale = (np.array(about["encoder"][key]) for key in ("mean", "scale"))
        ranges = {"low": mean - 3 * scale, "high": mean + 3 * scale, "reach": 0 * mean + 1e300}
        encoder = about["encoder"] | {key: values.tolist() for key, values in ranges.items()}
        encoder["merges_codes"] = True
        about = about | {"activation": "sigmoid", "output": "sigmoid", "encoder": encoder}
    # Format 3 adds kinds of model, and keys that an older file simply lacks.
    return about | {"format": FORMAT}
