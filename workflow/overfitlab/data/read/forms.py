"""Telling the forms of a user's data apart, by content rather than by name."""

from pathlib import Path
from typing import Literal

from overfitlab.core.errors import UserError
from overfitlab.data.read import containers, idx
from overfitlab.data.read.unpack import open_unpacked

OTHER_FORMS = {
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"PAR1": "a Parquet file",
    b"\x93NUMPY": "a single array (.npy)",
    b"\x89HDF": "an HDF5 file",
    b"\x80\x02": "a pickle",
    b"\x80\x03": "a pickle",
    b"\x80\x04": "a pickle",
    b"\x80\x05": "a pickle",
    b"BZh9": "packed with bzip2",
    b"\xfd7zXZ": "packed with xz",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
}


def identify(path: Path) -> containers.IdxFolder | containers.NpzFile | Literal["csv", "idx"]:
    if path.is_dir():
        return containers.IdxFolder(path)
    if not path.exists():
        raise UserError(f"{path} does not exist (looked in {path.absolute().parent}).")
    with open_unpacked(path) as stream:
        start = stream.read(16)
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return containers.NpzFile(path)
    for magic, form in OTHER_FORMS.items():
        if start.startswith(magic):
            raise UserError(f"{path} is {form}. Save the data as CSV, or with numpy.savez.")
    return "idx" if idx.is_idx(start) else "csv"


def first_part(container: containers.IdxFolder | containers.NpzFile, *parts: str) -> str:
    for part in parts:
        if container.has(part):
            return part
    raise UserError(f"{container.path} needs {container.expected}.")
