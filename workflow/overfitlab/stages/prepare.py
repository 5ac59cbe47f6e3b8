"""Read the data, split it and encode it."""

import hashlib
import os
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from overfitlab.core.arrays import write_arrays
from overfitlab.core.errors import UserError
from overfitlab.core.files import digest, stamps, write_json
from overfitlab.core.owner import Owner
from overfitlab.data.dataset import Prepared, named_rows
from overfitlab.data.source import Source
lazy from overfitlab.data.own import own_rows  # the named data sets need none of its libraries


def prepare(
    facts: Path,
    encoder: Path,
    final_encoder: Path,
    folds: Path,
    source: Source,
    owner: Owner | None,
    idx: list[Path] | None = None,
    dataset: Path | None = None,
    validation_dataset: Path | None = None,
    test_dataset: Path | None = None,
) -> None:
    if idx:
        prepared = named_rows(source.dataset, idx[0].parent, source.classes)
        origin = Owner(source.dataset, source.dataset, "")
    else:
        files = {
            "dataset": dataset,
            "validation_dataset": validation_dataset,
            "test_dataset": test_dataset,
        }
        prepared, origin = read_own(replace(source, **{k: str(v) for k, v in files.items() if v}))  # type: ignore[arg-type]
    if owner:
        owner.refuse_another(origin)

    write_arrays(folds, prepared.arrays, compress=not prepared.facts.shape.pixels)
    content = hashlib.sha256(repr(prepared.facts.shape).encode())
    for array in prepared.arrays.values():
        content.update(np.ascontiguousarray(array).reshape(-1).data)
    write_json(encoder, prepared.encoder)
    write_json(final_encoder, prepared.final_encoder)
    write_json(facts, asdict(replace(prepared.facts, digest=content.hexdigest(), origin=origin)))


def read_own(source: Source) -> tuple[Prepared, Owner]:
    files = list(map(Path, source.files.values()))
    before, prepared = stamps(*files), own_rows(source)
    if stamps(*files) != before:
        raise UserError(f"{source.dataset} changed while it was being read. Run again.")
    content, label = digest(list(prepared.facts.hashes.values())), prepared.facts.label or ""
    return prepared, Owner(f"./{os.path.relpath(source.dataset)}", content, label.lower())
