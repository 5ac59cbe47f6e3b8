"""A saved model: an .npz of plain arrays, one of which is JSON. docs/outputs.md has the format."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.core.files import atomic

FORMAT = 1


def save(
    path: Path, kind: str, arrays: Mapping[str, Any], facts: Mapping[str, Any], description: object
) -> None:
    about = {"format": FORMAT, "kind": kind, "description": description}
    about |= {key: facts[key] for key in ("label", "classes", "encoder")}
    with atomic(path) as temporary:
        np.savez(temporary, allow_pickle=False, about=np.bytes_(json.dumps(about)), **arrays)


@dataclass(frozen=True)
class SavedModel:
    about: dict[str, Any]
    arrays: dict[str, NDArray[Any]]

    def predict(self, x: NDArray[Any]) -> NDArray[Any]:
        """Class names, or numbers, for rows that the saved encoder has encoded."""
        if self.about["kind"] == "polynomial":
            from overfitlab.models.polynomial import Polynomial

            fields: dict[str, Any] = {k: v if v.ndim else v.item() for k, v in self.arrays.items()}
            return Polynomial(**fields).predict(x)

        from overfitlab.models.network.kernel.inputs import Inputs
        from overfitlab.models.network.predictor import Network

        depths = range(len(self.arrays) // 2)
        network = Network(*([self.arrays[f"{kind}{d}"] for d in depths] for kind in "wb"))
        return np.array(self.about["classes"], object)[network.predict(Inputs.of_rows(x))]


def load(path: Path) -> SavedModel:
    try:
        with np.load(path, allow_pickle=False) as file:
            arrays = dict(file)
        about = json.loads(arrays.pop("about").item())
        version = about["format"]
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
        raise UserError(f"{path} is not a whole model.npz from an overfitlab run.") from None
    if version != FORMAT:
        raise UserError(f"{path} has model format {version}, which needs a newer overfitlab.")
    return SavedModel(about, arrays)
