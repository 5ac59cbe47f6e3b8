"""The data stage's jobs: from a source to the files that training reads."""

import hashlib
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np

from overfitlab.data import catalog
from overfitlab.data.prepare import prepare as prepare_rows
from overfitlab.data.rows import Rows
from overfitlab.data.source import Source
from overfitlab.files import atomic, digest, write_json
from overfitlab.layout import Layout

SPLITS = ("train", "validation", "test")


def survey(layout: Layout, source: Source, file: Path) -> None:
    """Read a user's data through, for the plan. The results folder is not touched."""
    write_json(file, asdict(prepare_rows(source).shape))


def download(layout: Layout, name: str, sources: list[str]) -> None:
    from overfitlab.data.download import fetch

    # A copy, since Snakemake deletes a rule's outputs and compute nodes may not see the cache.
    folder = fetch(name, sources)
    for file in catalog.NAMED[name].hashes:
        with atomic(layout.data("idx") / file) as temporary:
            shutil.copyfile(folder / file, temporary)


def prepare(layout: Layout, source: Source, origin: dict[str, str]) -> None:
    prepared = prepare_rows(source, layout.data("idx"))
    arrays, content = {}, hashlib.sha256(repr(prepared.shape).encode())
    for split in SPLITS:
        for name, array in getattr(prepared, split)._asdict().items():
            arrays[f"{split}_{name}"] = array
            content.update(np.ascontiguousarray(array).data)
    with atomic(layout.data("all.npz")) as temporary:
        np.savez(temporary, **arrays)
    record, fingerprint = layout / "origin.json", digest([content.hexdigest(), prepared.facts])
    if record.exists() and json.loads(record.read_bytes())["fingerprint"] != fingerprint:
        (layout / "model.npz").unlink(missing_ok=True)  # this config may not replace it
    write_json(record, origin | {"fingerprint": fingerprint})
    extra = {"digest": content.hexdigest(), "encoder": prepared.encoder}
    write_json(layout.data("facts.json"), prepared.facts | extra)


def extract(layout: Layout, split: str, rows: int | None = None) -> None:
    """The validation set, the test set, or the first rows of the training pool."""
    with np.load(layout.data("all.npz")) as arrays:
        part = Rows(arrays[f"{split}_x"][:rows], arrays[f"{split}_y"][:rows])
    part.save(layout.held_out(split) if rows is None else layout.subset(rows))
