"""Gathering the jobs' bundles into runs.csv and epochs.csv."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.data.export import write_csv
from overfitlab.files import atomic, write_json
from overfitlab.layout import Layout
from overfitlab.planning.plan import Schedule
from overfitlab.runs.store import Result, read_bundle, write_bundle
from overfitlab.studies.entries import Entry
from overfitlab.studies.parts import PARTS, context_for
from overfitlab.studies.settings import Settings

SPLITS = ("train", "validation", "test")
IDENTITY = ["study", "variant", "n_train", "seed"]
EPOCH_COLUMNS = [*IDENTITY, "epoch", "split", "accuracy", "cost", "penalty"]
RECIPE = ["init", "learning_rate", "batch_size", "l1", "l2", "dropout", "patience"]
RUN_COLUMNS = [
    *IDENTITY,
    "epochs",
    *(f"{split}_accuracy" for split in SPLITS),
    *(f"{split}_cost" for split in SPLITS),
    "test_balanced_accuracy",
    "best_epoch",
    *(f"peak_{split}_accuracy" for split in SPLITS),
    *("weight_rms", "near_zero_share", "largest_share", "sensitivity", "diverged"),
    *("sweep", "value", "hidden", "cost_function", *RECIPE, "run"),
]
Found = tuple[str, Entry, Result]  # the study, what it asked for, and what it got


def find(layout: Layout, settings: Settings, seed: int, parts: list[str]) -> Iterator[Found]:
    context, results = context_for(layout, parts, settings, seed), dict[str, list[Result]]()
    for part in parts:
        for result in read_bundle(layout.bundle(part, seed)):
            results.setdefault(result.key, []).append(result)
        for entry in PARTS[part].entries(context):
            covering = (r for r in results[entry.run.key] if r.covers(entry.monitor))
            yield PARTS[part].study, entry, next(covering)


def identity(study: str, entry: Entry) -> dict[str, Any]:
    return dict(zip(IDENTITY, (study, entry.variant, entry.run.rows, entry.run.seed), strict=True))


def curves(entry: Entry, result: Result) -> dict[str, Any]:
    """Only what this study asked for, so that its rows do not depend on which others run."""
    splits = () if result.measures["diverged"] else entry.monitor
    return {split: result.arrays[f"epochs/{split}"] for split in splits}


def run_row(study: str, entry: Entry, result: Result) -> dict[str, Any]:
    recipe = entry.run.recipe
    return {
        **identity(study, entry),
        **{k: v for k, v in result.measures.items() if not (entry.sweep and k.startswith("test_"))},
        **{f"peak_{split}_accuracy": c[:, 0].max() for split, c in curves(entry, result).items()},
        **{name: getattr(recipe, name) for name in RECIPE},
        "sweep": entry.sweep,
        "value": entry.value,
        "hidden": " ".join(map(str, recipe.hidden)),
        "cost_function": recipe.cost,
        "run": entry.run.key,
    }


def runs_frame(rows: list[dict[str, Any]]) -> pd.DataFrame:
    kinds = {"best_epoch": "Int64", "patience": "Int64", "value": float, "diverged": bool}
    runs = pd.DataFrame(rows, columns=RUN_COLUMNS).astype(kinds)
    return runs.sort_values(["study", "n_train", "sweep", "value", "variant", "seed"])


def epoch_frames(study: str, entry: Entry, result: Result) -> Iterator[pd.DataFrame]:
    for split, curve in curves(entry, result).items():
        columns = dict(zip(("accuracy", "cost", "penalty"), curve.T, strict=True))
        epochs = np.arange(1, len(curve) + 1)
        yield pd.DataFrame({**identity(study, entry), "epoch": epochs, "split": split, **columns})


def collect(
    layout: Layout, settings: Settings, schedule: Schedule, svm_sizes: list[int], first_seed: int
) -> None:
    """One seed at a time, so that memory does not grow with the epochs of them all."""
    rows, models, efforts = [], {}, {}
    with atomic(layout.table("epochs")) as temporary, temporary.open("w", newline="") as file:
        file.write(",".join(EPOCH_COLUMNS) + "\n")
        for seed in sorted(schedule):
            for study, entry, result in find(layout, settings, seed, schedule[seed]):
                rows.append(run_row(study, entry, result))
                efforts[result.key] = result.effort
                for frame in epoch_frames(study, entry, result):
                    frame.to_csv(file, header=False, index=False, lineterminator="\n")
                if seed == first_seed and not entry.sweep and result.model():
                    models[result.key] = result
    write_csv(runs_frame(rows), layout.table("runs"))
    write_bundle(layout.data("models.zip"), models.values())
    accuracies = [float(layout.svm(size).read_text()) for size in svm_sizes]
    svm = pd.DataFrame({"n_train": svm_sizes, "validation_accuracy": accuracies})
    write_csv(svm, layout.table("svm"))
    seconds = sum(effort["seconds"] for effort in efforts.values())
    cpus = sorted({effort["cpu"] for effort in efforts.values()})
    write_json(layout.data("effort.json"), {"runs": len(efforts), "seconds": seconds, "cpus": cpus})
