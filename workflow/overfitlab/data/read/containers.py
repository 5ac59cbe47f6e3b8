"""Reading IDX folders and npz files into inputs and labels."""

import math
import tokenize
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.data.read import idx, limits
from overfitlab.data.read.table import Column, Matrix, Origin, listing
from overfitlab.data.read.unpack import open_unpacked

# The names of inputs and labels in an npz file, for each part; "" is a set that is not split.
NPZ_NAMES = {
    "train": [("x_train", "y_train"), ("train_images", "train_labels")],
    "test": [("x_test", "y_test"), ("test_images", "test_labels")],
    "": [("x", "y"), ("images", "labels"), ("data", "target")],
}


class IdxFolder:
    expected = (
        "IDX files named like train-images-idx3-ubyte and train-labels-idx1-ubyte, gzipped or not"
    )

    def __init__(self, path: Path) -> None:
        self.path = path
        self.files: list[Path] = []  # those that were read

    def has(self, part: str) -> bool:
        if not part and (self.has("train") or self.has("test")):
            return False
        return any(idx.find(self.path, part, kind) for kind in ("images", "labels"))

    def inputs(self, part: str) -> Matrix:
        return to_matrix(*self._read(part, "images"))

    def labels(self, part: str) -> Column:
        return _to_labels(*self._read(part, "labels"))

    def _read(self, part: str, kind: str) -> tuple[str, NDArray[Any]]:
        file = idx.find(self.path, part, kind)
        if file is None:
            what = f"{part} {kind}".strip()
            raise UserError(f"{self.path} has no file of {what}. It needs {self.expected}.")
        self.files.append(file)
        return str(file), idx.read(file)


class NpzFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.files = [path]
        with open_unpacked(path) as stream, zipfile.ZipFile(stream) as archive:
            members = [name for name in archive.namelist() if name.endswith(".npy")]
        if not members:
            raise UserError(
                f"{path} is a spreadsheet or a zip archive, not an npz file. "
                "Save the table as CSV, or unpack the archive."
            )
        self.members = {name.removesuffix(".npy").lower(): name for name in members}
        self.unused = set(self.members)
        self.expected = (
            "arrays named x and y, or x_train, y_train, x_test and y_test, "
            f"but it holds {listing(self.members)}"
        )

    def has(self, part: str) -> bool:
        return self._names(part) is not None

    def inputs(self, part: str) -> Matrix:
        return to_matrix(*self._read(part, 0))

    def labels(self, part: str) -> Column:
        return _to_labels(*self._read(part, 1))

    def _names(self, part: str) -> tuple[str, str] | None:
        return next((pair for pair in NPZ_NAMES[part] if self.members.keys() & pair), None)

    def _read(self, part: str, side: int) -> tuple[str, NDArray[Any]]:
        name = (self._names(part) or NPZ_NAMES[part][0])[side]
        if name not in self.members:
            raise UserError(f"{self.path} has no array {name}. It needs {self.expected}.")
        self.unused.discard(name)
        where = f"{self.path} ({name})"
        with open_unpacked(self.path) as stream, zipfile.ZipFile(stream) as archive:
            try:
                with archive.open(self.members[name]) as member:
                    _check_header(where, member)
                    member.seek(0)
                    return where, np.lib.format.read_array(member, allow_pickle=False)
            except (ValueError, RuntimeError, tokenize.TokenError) as error:
                raise UserError(f"{where} is damaged ({error}). Save it again.") from error


def _check_header(where: str, member: Any) -> None:
    npy = np.lib.format
    is_first_version = npy.read_magic(member) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(member)
    if dtype.hasobject:
        raise UserError(
            f"{where} holds pickled Python objects, which are not safe to load. "
            "Save it again after .astype(float), or .astype(str) for labels."
        )
    limits.check_shape(where, shape)
    limits.check(where, math.prod(shape) * dtype.itemsize, limits.ARRAY_BYTES, "unpacked bytes")


def to_matrix(where: str, values: NDArray[Any]) -> Matrix:
    if values.dtype.kind not in "biuf" or values.ndim == 0 or values.size == 0:
        raise UserError(
            f"{where} must hold a row of numbers for each example, but it is {values.dtype} "
            f"of shape {values.shape}. Save a table with text columns as CSV."
        )
    if values.ndim == 4 and values.shape[1] <= 4 < values.shape[3]:
        values = np.moveaxis(values, 1, 3)  # PyTorch has the channels first
    if values.ndim == 4 and values.shape[3] == 1:
        values = values[..., 0]
    image = values.shape[1:] if values.ndim in (3, 4) else None
    values = values.reshape(len(values), -1)
    if values.dtype.kind == "f" and np.isinf(values).any():
        row, column = np.argwhere(np.isinf(values))[0] + 1
        raise UserError(f"{where}, row {row}, column {column} is infinite. Use NaN for no value.")
    return Matrix(where, values, image)


def _to_labels(where: str, values: NDArray[Any]) -> Column:
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    elif values.ndim == 2 and values.dtype.kind in "biuf" and _is_one_hot(values):
        values = values.argmax(axis=1)
    if values.ndim != 1 or values.dtype.kind not in "biufSU":
        raise UserError(
            f"{where} must hold one label for each row, but it is {values.dtype} "
            f"of shape {values.shape}."
        )
    if values.dtype.kind == "S":
        values = np.char.decode(values, "utf-8", "backslashreplace")
    is_text = values.dtype.kind in "bU"
    cells = values.astype(str).astype(object) if is_text else values.astype(np.float64)
    return Column("label", cells, np.arange(len(cells)) + 1, Origin(where))


def _is_one_hot(values: NDArray[Any]) -> bool:
    return bool(np.all(np.count_nonzero(values, axis=1) == 1) and np.all(values.sum(axis=1) == 1))
