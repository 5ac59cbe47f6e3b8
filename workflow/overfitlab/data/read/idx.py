"""IDX, the format of MNIST: a type code, the dimensions, then the values, all big-endian."""

import re
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overfitlab.core.errors import UserError
from overfitlab.data.read import limits
from overfitlab.data.read.unpack import open_unpacked

TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}
PART_NAMES = {"train": "train|training", "test": "t10k|test|testing"}
READ_BYTES = 1 << 24  # gzip copies whatever is asked for at once


def read(path: Path) -> NDArray[Any]:
    with open_unpacked(path) as file:
        magic = file.read(4)
        is_idx = len(magic) == 4 and magic[:2] == b"\0\0" and magic[2] in TYPES and magic[3]
        if not is_idx or len(sizes := file.read(4 * magic[3])) < 4 * magic[3]:
            raise UserError(f"{path} is not an IDX file: it starts with {magic!r}. Copy it again.")
        shape = struct.unpack(f">{magic[3]}I", sizes)
        limits.check_shape(path, shape)
        if 0 in shape or len(shape) > 4:
            raise UserError(f"{path} has the dimensions {shape}, so it holds no images or labels.")
        values = np.empty(shape, TYPES[magic[2]])
        space = values.reshape(-1).view(np.uint8)
        found = 0
        while block := file.read(min(READ_BYTES, space.size - found)):
            space[found : found + len(block)] = np.frombuffer(block, np.uint8)
            found += len(block)
        if found < space.size or file.read(1):
            raise UserError(
                f"{path} is {'shorter' if found < space.size else 'longer'} than its header says "
                f"({' × '.join(map(str, shape))} values). Copy or write it again."
            )
    return values


def to_bytes(values: NDArray[np.uint8]) -> bytes:
    return struct.pack(f">4B{values.ndim}I", 0, 0, 8, values.ndim, *values.shape) + values.tobytes()


def find(folder: Path, part: str, kind: str) -> Path | None:
    """The file of "images" or "labels" for the part "train" or "test", or "" for an unsplit set."""
    prefix = rf"(.*[-_.])?({PART_NAMES[part]})[-_.]" if part else "(.*[-_.])?"
    pattern = re.compile(rf"(?!\.){prefix}{kind}([-_.]idx\d?([-_.]\w+?)?)?(\.gz)?", re.IGNORECASE)
    # Some archives put each file in a folder of the same name.
    candidates = sorted([*folder.glob("*"), *folder.glob("*idx*/*")])
    found = [path for path in candidates if pattern.fullmatch(path.name) and path.is_file()]
    # Spellings of one name are copies of one file, such as a .gz beside what it unpacked to.
    if len({re.sub(r"\.gz$|[-_.]", "", path.name.lower()) for path in found}) > 1:
        raise UserError(
            f"{folder} holds several sets of {kind}: {', '.join(path.name for path in found)}. "
            "Put the one to use in a folder of its own."
        )
    return found[0] if found else None
