"""Comparing ways of training with their baseline."""

import math
from typing import Any

import pandas as pd

from overfitlab.core.choice import best, summarize
from overfitlab.core.intervals import interval, paired
from overfitlab.core.tables import where
from overfitlab.studies.headers import ACCURACIES, MODEL


def setting(run: Any) -> str:
    if run.study == "experiments":  # whose names are the user's, and mean nothing here
        return ""
    if run.variant == "combined":
        parts = {f"L1 λ = {run.l1:g}": run.l1, f"L2 λ = {run.l2:g}": run.l2}
        parts |= {f"dropout {run.dropout:g}": run.dropout, "early stop": pd.notna(run.patience)}
        units = (
            f"{run.hidden.replace(' ', ' + ')} units" if pd.notna(run.hidden) else "no hidden units"
        )
        return ", ".join([units, *(text for text, used in parts.items() if used)])
    if run.variant == "width":
        return f"{run.value:.0f} units"
    settings = {"l1": f"λ = {run.l1:g}", "l2": f"λ = {run.l2:g}", "dropout": f"p = {run.dropout:g}"}
    return settings.get(
        run.variant, f"patience {run.patience:.0f}" if pd.notna(run.patience) else ""
    )


def simplicity(variants: pd.Series) -> pd.Series:
    return variants.map({"baseline": 0, "combined": 2}).fillna(1)


def winner(models: pd.DataFrame, validation_rows: int) -> pd.Index:
    """Among the methods trained on the most rows; the simpler of two that are the same.

    Errors within a standard error of the lowest count as tied. Otherwise, on a small validation
    set, early stopping would win by having picked its luckiest epoch there.
    """
    largest = where(models, n_train=models["n_train"].max())
    share = max(largest["validation_error"].min() / 100, 1 / validation_rows)
    slack = 100 * math.sqrt(share / validation_rows)
    return best(largest.sort_values("variant", key=simplicity, kind="stable"), slack)


def compare(runs: pd.DataFrame, validation_rows: int) -> pd.DataFrame:
    """Each method against its baseline, by the models returned, in order of validation error."""
    table = summarize(runs, MODEL)
    table["winner"] = table.index.isin(winner(table, validation_rows))
    order = ["n_train", "diverged", "validation_error", "validation_cost"]
    rows = []
    for model in table.round({"validation_error": 10}).sort_values(order).to_dict("records"):
        beside = where(runs, n_train=model["n_train"])
        own, baseline = where(beside, variant=model["variant"]), where(beside, variant="baseline")
        # A diverged run gets no row right. Leaving it out would favour its method.
        scored = [runs.fillna({"test_accuracy": 0}) for runs in (own, baseline)]
        gain = paired(scored[0], scored[1], "test_accuracy")
        rows.append(
            model
            | own[[*ACCURACIES, "best_epoch"]].mean().to_dict()
            | {"gain": gain.mean, "gain_low": gain.low, "gain_high": gain.high}
            | {"is_baseline": set(own["run"]) == set(baseline["run"])}
            | {"setting": setting(next(own.itertuples()))}
            | {"peak_flattery": interval(own["peak_test_accuracy"] - own["test_accuracy"]).mean}
        )
    return pd.DataFrame(rows)
