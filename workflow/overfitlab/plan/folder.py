"""A results folder: its name, whose it is, and what in it has gone stale."""

import os
import re
import uuid
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from overfitlab.core.errors import UserError
from overfitlab.core.files import atomic, digest, read_json, write_text
from overfitlab.core.owner import Owner
from overfitlab.core.paths import SCRATCH
from overfitlab.core.schema import COLUMNS
from overfitlab.studies.design import PARTS, pattern_of_figures

FIGURE = pattern_of_figures()
# These are joined from the pieces of several parts.
MERGED = ("runs", "epochs", *dict.fromkeys(table for part in PARTS for table in part.pieces))
# What a run shows its reader. Files of other names are the user's, and are never touched.
SHOWN = re.compile(
    r"(report|appendix)\.html|model\.npz|summary\.txt|provenance\.json"
    rf"|figures/({FIGURE})\.(svg|png|csv)|tables/(runs|{'|'.join(COLUMNS)})\.csv"
)
STORED = re.compile(
    r"runs/([0-9a-f]{16}|finished|[\w-]+\.\d+\.zip|(rate|settings)\.json|svm-\d+\.txt)"
    r"|data/((all|train-\d+|validation|test)\.npz|models\.zip|effort\.json)"
)


def folder_for(name: str | None, dataset: str) -> Path:
    path = Path(os.path.abspath(dataset))  # noqa: PTH100 (a link keeps its own name)
    stem = path.name if path.is_dir() else Path(re.sub(r"(?i)\.gz$", "", path.name)).stem
    # Snakemake would take braces for wildcards, and the others are not allowed on every system.
    name = re.sub(r'[{}<>:"/\\|?*\x00-\x1f]|^\.', "_", name or stem)
    if name.lower() in ("reference", "readme.md"):
        raise UserError(f"results/{name} is reserved. Set `name` to give this run another folder.")
    return Path("results") / name


def matching(folder: Path, pattern: re.Pattern[str]) -> Iterator[Path]:
    found = sorted([*folder.glob("*"), *folder.glob("*/*")])
    return (path for path in found if pattern.fullmatch(path.relative_to(folder).as_posix()))


def owner_of(folder: Path) -> Owner | None:
    """The data whose results lie here, if any do. Someone else's files are refused."""
    origin, provenance = folder / "origin.json", folder / "provenance.json"
    if not (shown := next(matching(folder, SHOWN), None)):
        return None
    with suppress(FileNotFoundError, KeyError, TypeError):
        record = read_json(origin)
        return Owner(record["dataset"], record["content"], record["label"])
    if any(folder.glob("parts/*/effort.json")) or (
        provenance.exists() and b'"overfitlab":' in provenance.read_bytes()
    ):
        return None
    raise UserError(
        f"{shown} was not written by overfitlab, and could be replaced. Move it, or set `name` to "
        "give this run another folder."
    )


def stale(folder: Path, current: Collection[Path]) -> list[Path]:
    """Results that this config does not make, and runs of other data or code."""
    found = [*matching(folder, SHOWN), *matching(folder, STORED)]
    return [path for path in found if path not in current]


def written(folder: Path) -> list[Path]:
    """Every result, part and stored run, whichever data, code or config it is of."""
    tops = [*stale(folder, ()), folder / "parts", folder / "drafts", folder / "origin.json"]
    tops.append(folder / "data/config.yaml")
    files = (file for top in tops for file in (top, *top.rglob("*")) if file.is_file())
    # As absolute paths, so that Snakemake takes none of them for a file that a rule asks for.
    return [file.absolute() for file in files]


def reminder(output: Path) -> Path:
    """An input that makes a job run when Snakemake would see no reason to.

    That is when its output is damaged, or is missing while later ones are not, and when .snakemake/
    has gone, and with it the record of each job's params. Stored runs need none: their names say
    what they hold.
    """
    # In a folder of its own, since Snakemake lists a folder once and misses what is added later.
    marker = (SCRATCH / digest(str(output)) / "reminder").absolute()
    if not (marker.exists() and is_whole(output)):
        write_text(marker, uuid.uuid4().hex)
    return marker


def is_whole(file: Path) -> bool:
    """A model and a page are read by no later job, which would otherwise name the damage."""
    try:
        if file.suffix == ".npz":
            with zipfile.ZipFile(file) as archive:
                return archive.testzip() is None
        if file.suffix == ".html":
            return b"</html>" in file.read_bytes()
    except FileNotFoundError, zipfile.BadZipFile:
        return False
    return file.exists()


def undated_copy(scripts: Path) -> Path:
    """Snakemake reruns a job whose script is newer than its output, and pip and git date every
    file anew. `--rerun-triggers` would stop that too, but a module cannot set it."""
    texts = {file.name: file.read_text(encoding="utf-8") for file in scripts.glob("*.py")}
    copy = (SCRATCH / f"scripts-{digest(texts)}").absolute()
    for name, text in texts.items():
        if not (copy / name).exists():
            with atomic(copy / name) as temporary:
                temporary.write_text(text, encoding="utf-8")
                os.utime(temporary, (0, 0))
    return copy
