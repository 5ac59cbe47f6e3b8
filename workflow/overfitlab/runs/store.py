"""A run's result, as a file of its own and inside a job's bundle."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.files import atomic


@dataclass(frozen=True)
class Result:
    key: str
    measures: dict[str, Any]  # columns of runs.csv
    effort: dict[str, Any]  # seconds and CPU, which stay out of the tables
    # "epochs/<split>" holds accuracy, cost and penalty; a kept model adds "model/..."
    arrays: dict[str, NDArray[Any]]

    def covers(self, monitor: Iterable[str], model: bool = False) -> bool:
        needed = {f"epochs/{split}" for split in monitor} | ({"model/w0"} if model else set())
        return needed <= self.arrays.keys() or bool(self.measures["diverged"])

    def model(self) -> dict[str, NDArray[Any]]:
        kept = (name for name in self.arrays if name.startswith("model/"))
        return {name.removeprefix("model/"): self.arrays[name] for name in kept}

    def to_bytes(self) -> bytes:
        file, about = io.BytesIO(), json.dumps([self.key, self.measures, self.effort]).encode()
        np.savez(file, allow_pickle=False, about=np.bytes_(about), **self.arrays)
        return file.getvalue()

    @staticmethod
    def from_bytes(content: bytes) -> "Result":
        arrays = dict(np.load(io.BytesIO(content)))
        key, measures, effort = json.loads(arrays.pop("about").item())
        return Result(key, measures, effort, arrays)


def save(result: Result, folder: Path) -> None:
    with atomic(folder / f"{result.key}.npz") as temporary:
        temporary.write_bytes(result.to_bytes())


def find(key: str, folder: Path) -> Result | None:
    try:
        return Result.from_bytes((folder / f"{key}.npz").read_bytes())
    except (FileNotFoundError, zipfile.BadZipFile, EOFError, ValueError, KeyError):
        return None  # a damaged file counts as a missing one


def write_bundle(path: Path, results: Iterable[Result]) -> None:
    with atomic(path) as temporary, zipfile.ZipFile(temporary, "w") as bundle:
        for number, result in enumerate(results):
            bundle.writestr(f"{number}-{result.key}.npz", result.to_bytes())


def read_bundle(path: Path) -> Iterator[Result]:
    with zipfile.ZipFile(path) as bundle:
        for name in bundle.namelist():
            yield Result.from_bytes(bundle.read(name))
