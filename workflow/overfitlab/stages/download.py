"""Fetch a named data set, and verify it."""

import shutil
from pathlib import Path

from overfitlab.core.files import atomic
from overfitlab.data.fetch.cache import fetch


def download(idx: list[Path], dataset: str, sources: list[str]) -> None:
    # A copy, since Snakemake deletes a rule's outputs and compute nodes may not see the cache.
    cache = fetch(dataset, sources)
    for file in idx:
        with atomic(file) as temporary:
            shutil.copyfile(cache / file.name, temporary)
