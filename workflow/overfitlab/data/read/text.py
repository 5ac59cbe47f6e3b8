"""A text file of any size, as blocks of lines."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from overfitlab.core.errors import UserError
from overfitlab.data.read import limits
from overfitlab.data.read.table import quote
from overfitlab.data.read.unpack import open_unpacked

# A table has too few letters to tell one legacy code page from another, so only one is offered.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
BLOCK_CHARACTERS = 1 << 20


@contextmanager
def open_text(path: Path, encoding: str | None, notes: list[str]) -> Iterator[TextIO]:
    with open_unpacked(path) as stream:
        if not encoding:
            sample = stream.read(2 * BLOCK_CHARACTERS)  # past max_bytes, which may cut a character
            stream.seek(0)
            found = chardet.detect(sample, max_bytes=BLOCK_CHARACTERS, include_encodings=ENCODINGS)
            encoding = str(found["encoding"]).replace("ascii", "utf-8")
            if "utf" not in encoding.lower():
                notes.append(
                    f"{path.name} was read as {encoding}. If names look wrong, set `encoding`."
                )
        try:
            file = io.TextIOWrapper(stream, encoding)
        except LookupError as error:
            raise UserError(f"`encoding`: {quote(encoding)} is unknown. Try utf-8.") from error
        try:
            with file:
                yield file
        except UnicodeError as error:
            raise UserError(
                f"{path} is not {encoding} text. Save it as CSV in UTF-8, "
                "or set `encoding` (for example to cp1252 or shift_jis)."
            ) from error


def blocks(path: Path, file: TextIO) -> Iterator[list[str]]:
    """Lists of lines that end outside quotes."""
    is_first = True
    while text := file.read(BLOCK_CHARACTERS):
        parts, quotes, size = [text], text.count('"'), 0
        # A lone quote, as in 5", never closes: so the search for its partner is bounded.
        while not parts[-1].endswith("\n") or (quotes % 2 and size < BLOCK_CHARACTERS):
            line = file.readline(limits.LINE_CHARACTERS + 1)
            limits.check(path, len(line), limits.LINE_CHARACTERS, "characters in one line")
            if not line:
                break
            parts.append(line)
            quotes += line.count('"')
            size += len(line)
        text = "".join(parts)
        if "\0" in text:
            raise UserError(f"{path} is binary or damaged, not text. Save it as CSV in UTF-8.")
        yield io.StringIO(text.removeprefix("\ufeff") if is_first else text).readlines()
        is_first = False


def check_size(path: Path, width: int) -> None:
    """A pass over the bytes, many times as quick as parsing, so that a refusal comes early."""
    size = lines = 0
    with open_unpacked(path) as stream:
        while block := stream.read(BLOCK_CHARACTERS):
            size += len(block)
            lines += block.count(b"\n") or block.count(b"\r")
            limits.check_shape(path, (lines, width))
            limits.check(path, size, limits.CSV_BYTES, "unpacked bytes")
