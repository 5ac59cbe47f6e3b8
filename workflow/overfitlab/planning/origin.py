"""Which data a run is about: its content, its shape, and the results folder that it may use."""

import json
import os
import re
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

from pydantic import TypeAdapter

from overfitlab.data.catalog import NAMED
from overfitlab.data.source import Shape, Source
from overfitlab.errors import UserError
from overfitlab.files import digest, sha256
from overfitlab.jobs import task
from overfitlab.layout import PACKAGE, PROJECT, SCRATCH, Layout
from overfitlab.planning.config import Config

SCRIPT = PROJECT / "workflow" / "scripts" / "job.py"


def source_of(config: Config) -> Source:
    source = Source(**{field.name: getattr(config, field.name) for field in fields(Source)})
    if source.dataset in NAMED:
        for field in fields(Source)[1:]:
            if getattr(source, field.name) != field.default:
                raise UserError(
                    f"Config key `{field.name}` is for a file of your own, and `dataset` is "
                    f"{source.dataset}. Set `dataset` to your file, or remove `{field.name}`."
                )
        return source
    test = source.test_dataset and str(Path(source.test_dataset).expanduser())
    path = Path(source.dataset).expanduser()
    # A folder given as ./mnist must not turn into the name mnist.
    return replace(
        source, dataset=f"./{path}" if str(path) in NAMED else str(path), test_dataset=test
    )


def identify(source: Source) -> dict[str, str]:
    if source.dataset in NAMED:
        return {"dataset": source.dataset, "content": source.dataset, "label": ""}
    hashes = []
    for key in "dataset", "test_dataset":
        if name := getattr(source, key):
            path = Path(name)
            if not path.exists():
                known = f", nor is it one of {', '.join(NAMED)}" if key == "dataset" else ""
                raise UserError(f"Config key `{key}` has {name}, but there is no such file{known}.")
            files = sorted(path.iterdir()) if path.is_dir() else [path]
            hashes += [sha256(file) for file in files if file.is_file()]
    path_from_here, label = f"./{os.path.relpath(source.dataset)}", (source.label or "").lower()
    return {"dataset": path_from_here, "content": digest(hashes), "label": label}


def survey(source: Source, origin: dict[str, str]) -> Shape:
    """A user's file is read once before any job, so that a bad one stops the run at once."""
    if source.dataset in NAMED:
        return NAMED[source.dataset].shape
    file = SCRATCH / f"{digest(task('', ('data',), source=source, origin=origin))}.json"
    if not file.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        # In a process of its own, so that Snakemake does not hold the data's memory all run long.
        call = task("data.jobs:survey", (), source=source, file=file)
        command = [sys.executable, str(SCRIPT), str(PACKAGE), str(SCRATCH / "survey.log"), call]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True)
        if done.returncode:
            cause = done.stderr.strip().removeprefix("Error: ")
            raise UserError(cause or f"Reading {source.dataset} was killed. Is memory short?")
    return TypeAdapter(Shape).validate_json(file.read_bytes())


def layout_for(config: Config, source: Source, origin: dict[str, str]) -> Layout:
    path = Path(os.path.abspath(source.dataset))  # noqa: PTH100 (a link keeps its own name)
    stem = path.name if path.is_dir() else Path(re.sub(r"(?i)\.gz$", "", path.name)).stem
    # Snakemake would take braces for wildcards, and the others are not allowed on every system.
    name = re.sub(r'[{}<>:"/\\|?*\x00-\x1f]|^\.', "_", config.name or stem)
    layout = Layout(Path("results") / name)
    fix = "Set `name` to give this run another folder"
    if name.lower() in ("reference", "readme.md"):
        raise UserError(f"{layout.root} is reserved. {fix}.")
    if (layout / "origin.json").exists():
        before = json.loads((layout / "origin.json").read_bytes())
        if all(before[key] != origin[key] for key in ("dataset", "content")):
            raise UserError(
                f"{layout.root} holds the results of {before['dataset']}, not of "
                f"{origin['dataset']}. {fix}, or delete that one."
            )
        if len({before["label"], origin["label"]} - {""}) > 1:
            raise UserError(
                f"{layout.root} holds the results for the label {before['label']}. {fix}, or "
                "delete that one."
            )
    return layout
