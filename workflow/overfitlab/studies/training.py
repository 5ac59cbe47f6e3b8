"""The job that trains one part of a study for one seed."""

import json
from collections.abc import Iterator
from functools import cache

import numba
import numpy as np

from overfitlab.data.rows import Rows
from overfitlab.files import code_digest, digest
from overfitlab.layout import Layout
from overfitlab.runs import store
from overfitlab.runs.execute import Bench, examples
from overfitlab.studies.parts import context_for, owned
from overfitlab.studies.settings import Settings


def train(
    layout: Layout,
    settings: Settings,
    parts: list[str],
    seed: int,
    subsets: list[int],
    keep_models: bool,
) -> None:
    """Train the last of `parts`; those before it have jobs of their own."""
    data = json.loads(layout.data("facts.json").read_bytes())["digest"]
    code = code_digest("network", "runs", "studies/training.py", "data/rows.py")
    finished = layout.store / digest([data, code, numba.__version__, np.__version__])
    context = context_for(layout, parts, settings, seed)
    subset = cache(lambda rows: Rows.load(layout.subset(rows)))

    @cache
    def bench() -> Bench:
        splits = ("validation", "test")
        return Bench({s: examples(Rows.load(layout.held_out(s))) for s in splits}, settings.classes)

    def results() -> Iterator[store.Result]:
        for entry in owned(parts, context):
            run, name = entry.run, f"{entry.variant}, n = {entry.run.rows}"
            result = store.find(run.key, finished)
            if result and result.covers(entry.monitor, keep_models and run.members == 1):
                print(f"reused {run.key} ({name})", flush=True)
            else:
                rows = subset(min(size for size in subsets if size >= run.rows)).first(run.rows)
                result = bench().execute(run, rows, entry.monitor, keep_models)
                store.save(result, finished)
                print(f"trained {run.key} ({name}) in {result.effort['seconds']:.1f} s", flush=True)
            yield result

    store.write_bundle(layout.bundle(parts[-1], seed), results())
