"""Digests of the package's code, which tell Snakemake what an edit makes stale."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from overfitlab.core.files import digest, sha256
from overfitlab.core.paths import PACKAGE

DATA_SUFFIXES = {".yaml", ".html", ".css", ".js", ".txt"}
# The package imports its own modules in this one form. Parsing every file would be far slower.
IMPORT = re.compile(r"from overfitlab((?:\.\w+)*) import (\([^)]*\)|[^#\n]*)")
NAMED = re.compile(r'"overfitlab((?:\.\w+)+):(\w+)"')  # to be imported by pkgutil.resolve_name


@cache
def code_digest(*parts: str) -> str:
    """A digest of these files and folders of the package, and of all that they depend on."""
    return digest({file.relative_to(PACKAGE).as_posix(): hashed(file) for file in closure(*parts)})


hashed = cache(sha256)


def closure(*parts: str) -> set[Path]:
    waiting = []
    for part in parts:
        path = PACKAGE / part
        if not (files := [path] if path.is_file() else list(path.rglob("*.py"))):
            raise FileNotFoundError(f"The package has no source in {part}.")
        waiting += files
    found: set[Path] = set()
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += needed_by(file)
    return found


@cache
def needed_by(file: Path) -> list[Path]:
    """What a module imports, and the packages around it, each with its data files.

    The top package is left out. It holds only the version and the public names, and a release
    that leaves the trainer alone should train nothing again.
    """
    if file.suffix != ".py":
        return []
    packages = [folder / "__init__.py" for folder in file.parents if PACKAGE in folder.parents]
    data = data_files(file.parent) if file.name == "__init__.py" else []
    return [*imported_by(file), *packages, *data]


def imported_by(file: Path) -> Iterator[Path]:
    text = file.read_text(encoding="utf-8")
    for module, names in IMPORT.findall(text) + NAMED.findall(text):
        source = PACKAGE.joinpath(*module.split("."))
        for path in (
            source,
            *(source / name for name in re.findall(r"\w+", names) if source.is_dir()),
        ):
            candidates = [path.with_suffix(".py"), path / "__init__.py"] if path != PACKAGE else []
            yield from filter(Path.is_file, candidates)


def data_files(folder: Path) -> Iterator[Path]:
    """Those of a package, such as its templates, and not those of the packages within it."""
    for path in folder.iterdir():
        if path.suffix in DATA_SUFFIXES:
            yield path
        elif path.is_dir() and not (path / "__init__.py").exists():
            yield from data_files(path)
