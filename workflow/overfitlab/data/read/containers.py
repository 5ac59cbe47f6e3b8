"""IDX folders and npz files: arrays of inputs and labels, for each part of the data."""

import math
import tokenize
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import quoted
from overfitlab.data.read import idx, limits
from overfitlab.data.read.tidy import positions
from overfitlab.data.read.unpack import open_unpacked

PARTS = {"train": ["train"], "validation": ["val", "valid", "validation"], "test": ["test"]}
# The names of inputs and labels in an npz file; the part "" is a set that is not split.
NPZ_NAMES = {"": [("x", "y"), ("images", "labels"), ("data", "target")]} | {
    part: [pair for w in words for pair in [(f"x_{w}", f"y_{w}"), (f"{w}_images", f"{w}_labels")]]
    for part, words in PARTS.items()
}
KINDS = ("images", "labels")


class Container:
    def __init__(self, path: Path) -> None:
        self.path, self.files = path, [] if path.is_dir() else [path]
        self.needs = "IDX files named like train-images-idx3-ubyte and train-labels-idx1-ubyte"
        self.unused: dict[str, str] = {}  # an npz file's members
        if path.is_dir():
            found = {p: [idx.find(path, p, kind) for kind in KINDS] for p in ("train", "test")}
            if not any(map(any, found.values())):
                found = {"": [idx.find(path, "", kind) for kind in KINDS]}
            self.parts = {p: [f and str(f) for f in pair] for p, pair in found.items() if any(pair)}
            return
        with open_unpacked(path) as stream, zipfile.ZipFile(stream) as archive:
            self.unused = {n.removesuffix(".npy").lower(): n for n in archive.namelist()}
        self.needs = f"arrays named x and y, or x_train and y_train; it holds {quoted(self.unused)}"
        pairs = ((part, pair) for part in NPZ_NAMES for pair in NPZ_NAMES[part][::-1])
        self.parts = {part: list(pair) for part, pair in pairs if self.unused.keys() & pair}

    def first(self, *parts: str) -> str:
        for part in parts:
            if part in self.parts:
                return part
        raise UserError(f"{self.path} needs {self.needs}.")

    def array(self, part: str, side: int) -> tuple[str, Array]:
        name = self.parts[part][side]
        if name and self.path.is_dir():
            self.files.append(Path(name))
            return name, idx.read(Path(name))
        if name not in self.unused:
            what = f"array {name}" if name else " ".join(f"file of {part} {KINDS[side]}".split())
            raise UserError(f"{self.path} has no {what}. It needs {self.needs}.")
        where = f"{self.path} ({name})"
        with open_unpacked(self.path) as stream, zipfile.ZipFile(stream) as archive:
            try:
                return where, read_member(where, archive, self.unused.pop(str(name)))
            except (ValueError, RuntimeError, tokenize.TokenError) as error:
                raise UserError(f"{where} is damaged ({error}). Save it again.") from error


def read_member(where: str, archive: zipfile.ZipFile, name: str) -> Array:
    npy = np.lib.format
    with archive.open(name) as member:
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
        member.seek(0)
        return npy.read_array(member, allow_pickle=False)


def to_frame(where: str, values: Array) -> pd.DataFrame:
    """With each image flattened to a row."""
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
    kind = np.int8 if values.dtype == bool else values.dtype.newbyteorder("=")
    values = values.reshape(len(values), -1).astype(kind, copy=False)
    frame = pd.DataFrame(values, range(1, len(values) + 1), positions(values.shape[1]), copy=False)
    frame.attrs = {"file": where, "named": False, "is_array": True, "image": image}
    return frame


def to_labels(where: str, values: Array) -> pd.Series:
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    elif values.ndim == 2 and np.isin(values, (0, 1)).all() and (values.sum(axis=1) == 1).all():
        values = values.argmax(axis=1)
    if values.ndim != 1 or values.dtype.kind not in "biufSU":
        raise UserError(
            f"{where} must hold one label for each row, but it is {values.dtype} "
            f"of shape {values.shape}."
        )
    if values.dtype.kind == "S":
        values = np.char.decode(values, "utf-8", "backslashreplace")
    is_text = values.dtype.kind in "bU"
    values = values.astype(str if is_text else float)
    labels = pd.Series(values, range(1, len(values) + 1), object if is_text else float, "label")
    labels.attrs = {"file": where}
    return labels
