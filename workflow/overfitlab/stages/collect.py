"""Gather one part's stored runs into tables."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array, write_arrays
from overfitlab.core.files import atomic, write_json
from overfitlab.core.schema import COLUMNS, ERRORS, MODEL, SPLITS
from overfitlab.data.facts import Facts
from overfitlab.data.folds import Folds
from overfitlab.report.words import network_setting
from overfitlab.runs.bundle import Bundle, Result
from overfitlab.runs.run import FILTERS
from overfitlab.runs.table import RUN_COLUMNS, in_order_of_runs, recipe_cells
from overfitlab.stats.predictions import NO_CLASS, Predictions, write_predictions
lazy from overfitlab.core.tables import read_csv, records  # pandas, which most parts do without
lazy from overfitlab.stats.choice import winners, with_errors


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
    predictions: Path,
    details: Path,
    effort: Path,
    study: str,
    listings: list[Listing],
    every_seed: bool,
    facts: Path | None = None,
    folds: Path | None = None,
) -> None:
    """Only a part whose methods are compared is given the data, and keeps their predictions."""
    stored = [Bundle.load(path) for path in bundles]
    by_key: dict[str, list[Result]] = defaultdict(list)
    for bundle in stored:
        for result in bundle.results:
            by_key[result.run.key].append(result)
    found = [(listing, fullest(by_key[listing.run])) for listing in listings]

    rows = [run_row(study, listing, result) for listing, result in found]
    write_rows(runs, RUN_COLUMNS, sorted(rows, key=in_order_of_runs))
    by_seed = sorted(found, key=lambda pair: pair[1].run.seed)
    lines = (row for pair in by_seed for row in epoch_rows(study, *pair))
    write_rows(epochs, COLUMNS["epochs"], lines)
    write_arrays(details, details_of([pair for pair in found if not pair[0].sweep]))
    kept = predictions_of(found, runs, facts, folds, every_seed) if facts and folds else []
    write_predictions(predictions, list(kept))
    machines = [{"cpu": bundle.cpu, "versions": bundle.versions} for bundle in stored]
    seconds = {listing.run: result.seconds for listing, result in found}
    write_json(effort, {"seconds": seconds, "machines": machines})


def fullest(results: list[Result]) -> Result:
    """A run is trained a second time if a later part must record more of it."""
    arrays = {name: array for result in results for name, array in result.arrays.items()}
    return Result(results[0].run, results[0].measures, results[0].seconds, arrays)


def write_rows(path: Path, columns: list[str], rows: Any) -> None:
    with atomic(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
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


def predictions_of(
    found: list[tuple[Listing, Result]], runs: Path, facts: Path, folds: Path, every_seed: bool
) -> Iterator[Predictions]:
    """A fold's choice is its best method on the most rows, with the fold's first seed."""
    table, cells, seen = with_errors(read_csv(runs)), Folds(folds), set()
    best = winners(table, Facts.load(facts).class_counts["validation"])
    rows = {(row["variant"], row["run"]): row for row in records(table)}
    most = table["n_train"].max()
    for listing, result in found:
        run, row = result.run, rows[listing.variant, listing.run]
        is_first = (listing.variant, run.rows, run.fold) not in seen
        seen.add((listing.variant, run.rows, run.fold))
        if is_first or every_seed:
            nothing = np.full(len(cells.members(run.fold, "test")), NO_CLASS)
            yield Predictions(
                method="network",
                **{key: row[key] for key in (*MODEL, "fold", "seed", *ERRORS)},
                parameters={"recipe": run.description["recipe"], "seed": run.seed},
                setting=network_setting(row),
                is_chosen=is_first and (listing.variant, run.rows) == (best.get(run.fold), most),
                predicted=result.arrays.get("predicted", nothing),
            )


def details_of(found: list[tuple[Listing, Result]]) -> dict[str, Any]:
    """Under variant/rows/: the first run's filters, and all runs' mean sizes of weights."""
    models: dict[str, list[dict[str, Array]]] = defaultdict(list)
    for listing, result in found:
        models[f"{listing.variant}/{result.run.rows}"].append(result.arrays)
    arrays: dict[str, Any] = {}
    for model, runs in models.items():
        if FILTERS in runs[0]:
            arrays[f"{model}/{FILTERS}"] = runs[0][FILTERS]
        if sizes := [run["weight_sizes"] for run in runs if "weight_sizes" in run]:
            arrays[f"{model}/weight_sizes"] = np.mean(sizes, axis=0)
    return arrays
