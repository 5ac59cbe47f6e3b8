"""Writing files whole or not at all, and telling when they have changed."""

import hashlib
import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a unique temporary path that becomes `path` if the block succeeds.

    Unique, because a job that outlives a killed driver may still be writing the same file.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".partial-{uuid.uuid4().hex}{path.suffix}")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(value: object) -> str:
    """A short name for anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@cache
def code_digest(*parts: str) -> str:
    """A digest of these files and folders of the package."""
    package = Path(__file__).parent
    found = [path for part in parts for path in (package / part, *(package / part).rglob("*"))]
    sources = [path for path in found if path.suffix in {".py", ".yaml", ".html", ".css", ".txt"}]
    return digest({path.relative_to(package).as_posix(): sha256(path) for path in sources})
