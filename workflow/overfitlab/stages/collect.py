"""Gather one part's stored runs into tables."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array, write_arrays
from overfitlab.core.files import atomic, write_json
from overfitlab.data.source import SPLITS
from overfitlab.runs.bundle import Bundle, Result
from overfitlab.runs.run import FILTERS
from overfitlab.studies.headers import COLUMNS, in_order_of_runs, recipe_cells


@dataclass(frozen=True)
class Listing:
    """The name that a study gives to one run."""

    run: str  # its key
    variant: str
    record: tuple[str, ...] = ()
    sweep: str | None = None
    value: float | None = None
    chapter_settings: bool = False


def collect(
    bundles: list[Path],
    runs: Path,
    epochs: Path,
    details: Path,
    effort: Path,
    study: str,
    listings: list[Listing],
    every_seed: bool,
) -> None:
    stored = [Bundle.load(path) for path in bundles]
    by_key: dict[str, list[Result]] = defaultdict(list)
    for bundle in stored:
        for result in bundle.results:
            by_key[result.run.key].append(result)
    found = [(listing, fullest(by_key[listing.run])) for listing in listings]

    rows = [run_row(study, listing, result) for listing, result in found]
    write_rows(runs, "runs", sorted(rows, key=in_order_of_runs))
    by_seed = sorted(found, key=lambda pair: pair[1].run.seed)
    write_rows(epochs, "epochs", (row for pair in by_seed for row in epoch_rows(study, *pair)))
    write_arrays(details, details_of([pair for pair in found if not pair[0].sweep], every_seed))
    machines = [{"cpu": bundle.cpu, "versions": bundle.versions} for bundle in stored]
    seconds = {listing.run: result.seconds for listing, result in found}
    write_json(effort, {"seconds": seconds, "machines": machines})


def fullest(results: list[Result]) -> Result:
    """A run is trained a second time if a later part must record more of it."""
    arrays = {name: array for result in results for name, array in result.arrays.items()}
    return Result(results[0].run, results[0].measures, results[0].seconds, arrays)


def write_rows(path: Path, table: str, rows: Any) -> None:
    with atomic(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS[table], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def identity(study: str, listing: Listing, result: Result) -> dict[str, Any]:
    run = result.run
    names = {"study": study, "variant": listing.variant}
    return names | {"n_train": run.rows, "seed": run.seed, "fold": run.fold}


def curves(listing: Listing, result: Result) -> dict[str, Array]:
    """Only what this study asked for, so that its rows do not depend on which others run."""
    splits = () if result.measures["diverged"] else listing.record
    return {split: result.arrays[split] for split in splits if split in SPLITS}


def run_row(study: str, listing: Listing, result: Result) -> dict[str, Any]:
    recipe, shown = result.run.recipe, result.measures.items()
    return {
        **identity(study, listing, result),
        **{name: v for name, v in shown if not (listing.sweep and name.startswith("test_"))},
        **{f"peak_{s}_accuracy": c[:, 0].max() for s, c in curves(listing, result).items()},
        **recipe_cells(recipe),
        **{name: getattr(listing, name) for name in ("sweep", "value", "run", "chapter_settings")},
    }


def epoch_rows(study: str, listing: Listing, result: Result) -> Iterator[dict[str, Any]]:
    run = identity(study, listing, result)
    for split, curve in curves(listing, result).items():
        for epoch, (accuracy, cost, balanced, penalty) in enumerate(curve.tolist(), 1):
            scores = {"accuracy": accuracy, "cost": cost, "penalty": penalty}
            scores["balanced_accuracy"] = balanced if result.run.recipe.balanced else None
            yield run | {"epoch": epoch, "split": split} | scores


def details_of(found: list[tuple[Listing, Result]], every_seed: bool) -> dict[str, Any]:
    """Under variant/rows/: the first run and its filters, and all runs' mean sizes of weights.

    Under variant/rows/fold/seed: the test rows that a run gets wrong, with its answers.
    """
    models: dict[str, list[Result]] = defaultdict(list)
    for listing, result in found:
        models[f"{listing.variant}/{result.run.rows}"].append(result)
    arrays: dict[str, Any] = {}
    for model, results in models.items():
        trained = [result for result in results if "mistakes" in result.arrays]
        shown = trained[: None if every_seed else 1]
        own = {f"{r.run.fold}/{r.run.seed}": r.arrays["mistakes"] for r in shown}
        if FILTERS in results[0].arrays:
            own[FILTERS] = results[0].arrays[FILTERS]
        if trained:
            own["weight_sizes"] = np.mean([r.arrays["weight_sizes"] for r in trained], axis=0)
        own["run"] = np.array(json.dumps(results[0].run.description))
        arrays |= {f"{model}/{name}": array for name, array in own.items()}
    return arrays
