"""Comparing ways of training with their baseline."""

import math

import pandas as pd

from overfitlab.core.schema import ACCURACIES, MODEL, Intervals
from overfitlab.core.tables import records, where
from overfitlab.report.words import network_setting
from overfitlab.runs.evidence import Evidence
from overfitlab.stats.choice import summarize, winners
from overfitlab.stats.intervals import paired

BALANCED = ["train_balanced_accuracy", "validation_balanced_accuracy"]


def compare(
    runs: pd.DataFrame,
    evidence: Evidence,
    intervals: Intervals,
    baselines: dict[int, dict[str, str]],
) -> pd.DataFrame:
    """Each method against its baseline, in order of validation error. Fold 0 names the winner.

    `baselines` names those that are not called `baseline`, by rows and method.
    """
    table = summarize(runs, MODEL)
    best = winners(runs, evidence.facts.class_counts["validation"]).get(0)
    table["winner"] = (table["variant"] == best) & (table["n_train"] == table["n_train"].max())
    table["baseline"] = [
        baselines.get(model.n_train, {}).get(model.variant, "baseline")
        for model in table.itertuples()
    ]
    tested = evidence.test_rows() if intervals == "rows" else None
    order = ["n_train", "diverged", "validation_error", "validation_cost"]
    rows, methods = [], max((table["variant"] != table["baseline"]).sum(), 1)
    for row in table.round({"validation_error": 10}).sort_values(order).to_dict("records"):
        names, size = (row["variant"], row["baseline"]), row["n_train"]
        own, baseline = (where(runs, n_train=size, variant=name) for name in names)
        if set(own["fold"]) != set(baseline["fold"]):  # in some fold, every candidate diverged
            row["diverged"], gain = True, [math.nan] * 3
        elif tested:
            sides = (evidence.predictions_of(row["study"], name, size) for name in names)
            ours, theirs = map(tested.losses_by_seed, sides)
            gain = list(tested.gain(ours, theirs, methods))
        else:  # a diverged run gets no row right; leaving it out would favour its method
            first, second = (side.fillna({"test_accuracy": 0}) for side in (own, baseline))
            gain = list(paired(first, second, "test_accuracy")[:3])
        row["gain"], row["is_baseline"] = gain[0], set(own["run"]) == set(baseline["run"])
        if len(own) > 1 and not row["is_baseline"]:
            row["gain_low"], row["gain_high"] = gain[1:]
        settings = set(map(network_setting, records(own)))
        row["setting"] = settings.pop() if len(settings) == 1 else ""  # folds may differ
        row["peak_flattery"] = (own["peak_test_accuracy"] - own["test_accuracy"]).mean()
        rows.append(row | own[[*ACCURACIES, *BALANCED, "best_epoch"]].mean().to_dict())
    return pd.DataFrame(rows)
