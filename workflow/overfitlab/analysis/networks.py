"""Comparing and diagnosing the trained networks."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from overfitlab.analysis.diagnosis import measured_yardstick
from overfitlab.analysis.intervals import interval, paired
from overfitlab.analysis.selection import best, summarize, with_errors
from overfitlab.tables.results import Results, where

MODEL = ["study", "variant", "n_train"]
ACCURACIES = ["train_accuracy", "validation_accuracy", "test_accuracy", "test_balanced_accuracy"]
COMPARISON_COLUMNS = [
    *(*MODEL, "setting", "seeds", "diverged", *ACCURACIES, "gain", "gain_low", "gain_high"),
    *("peak_flattery", "best_epoch", "is_baseline", "winner"),
]


def methods(runs: pd.DataFrame) -> pd.DataFrame:
    """The variants at fixed settings, and the methods at their chosen ones."""
    return where(runs, study=["variants", "selection"]).loc[lambda rows: rows["sweep"].isna()]


def setting(run: Any) -> str:
    if run.variant == "width":
        return f"{run.value:.0f} units"
    settings = {"l1": f"λ = {run.l1:g}", "l2": f"λ = {run.l2:g}", "dropout": f"p = {run.dropout:g}"}
    return settings.get(
        run.variant, f"patience {run.patience:.0f}" if pd.notna(run.patience) else ""
    )


def winner(models: pd.DataFrame, validation_rows: int) -> pd.Index:
    """Among the methods trained on the most rows; the baseline, if another merely equals it.

    Errors within a standard error of the lowest count as tied. Otherwise, on a small validation
    set, early stopping would win by having picked its luckiest epoch there.
    """
    largest = where(models, n_train=models["n_train"].max())
    share = max(largest["validation_error"].min() / 100, 1 / validation_rows)
    slack = 100 * math.sqrt(share / validation_rows)
    return best(largest.sort_values("variant", key=lambda v: v != "baseline", kind="stable"), slack)


def compare(runs: pd.DataFrame, validation_rows: int) -> pd.DataFrame:
    """Each method against its baseline, by the models returned, in order of validation error."""
    runs = with_errors(methods(runs))
    table = summarize(runs, MODEL)
    winners = [i for _, study in table.groupby("study") for i in winner(study, validation_rows)]
    table["winner"] = table.index.isin(winners)
    order = ["study", "n_train", "diverged", "validation_error", "validation_cost"]
    rows = []
    for model in table.round({"validation_error": 10}).sort_values(order).to_dict("records"):
        beside = where(runs, study=model["study"], n_train=model["n_train"])
        own, baseline = where(beside, variant=model["variant"]), where(beside, variant="baseline")
        gain = paired(own, baseline, "test_accuracy")
        rows.append(
            model
            | own[[*ACCURACIES, "best_epoch"]].mean().to_dict()
            | {"gain": gain.mean, "gain_low": gain.low, "gain_high": gain.high}
            | {"is_baseline": set(own["run"]) == set(baseline["run"])}
            | {"setting": setting(next(own.itertuples()))}
            | {"peak_flattery": interval(own["peak_test_accuracy"] - own["test_accuracy"]).mean}
        )
    return pd.DataFrame(rows, columns=COMPARISON_COLUMNS)


def majority_accuracy(facts: dict[str, Any], split: str) -> float:
    """Of always answering the class that is most common in the training rows."""
    counts = facts["class_counts"]
    commonest = counts["train"].index(max(counts["train"]))
    return float(100 * counts[split][commonest] / sum(counts[split]))


def diagnose(results: Results) -> Iterator[dict[str, Any]]:
    plan, runs = results.plan, with_errors(results.table("runs"))
    models = summarize(runs, MODEL).loc[lambda rows: ~rows["diverged"]]
    if models.empty:
        return
    yardstick = measured_yardstick(
        best_error=models["validation_error"].min(),
        trivial_error=100 - majority_accuracy(results.facts, "validation"),
        searched="selection" in plan.studies,
        target=plan.config.target_error,
        is_percent=True,
    )
    for model in models.itertuples():
        errors = model.train_error, model.validation_error
        found = yardstick.diagnose(*errors, model.n_train, plan.shape.validation_rows)
        yield {key: getattr(model, key) for key in MODEL} | found
