"""Opening a data file, gzipped or not, whatever its name says."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from overfitlab.core.errors import UserError

GZIP_MAGIC = b"\x1f\x8b"
DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, NotImplementedError)


@contextmanager
def open_unpacked(path: Path) -> Iterator[BinaryIO]:
    """Yield the file's unpacked bytes. A fault in reading them becomes a UserError."""
    try:
        with path.open("rb") as file:
            packed = file.peek(2).startswith(GZIP_MAGIC)
            yield cast(BinaryIO, gzip.GzipFile(fileobj=file)) if packed else file
    except DAMAGE as error:
        raise UserError(f"{path} is damaged or cut short ({error}). Copy it again.") from error
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror or error}.") from error
