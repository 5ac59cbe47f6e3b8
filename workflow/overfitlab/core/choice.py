"""Choosing on validation data, and learning curves. Nothing here reads a test column.

Both take a row a fit, with its errors and its seed, whatever the kind of model.
"""

import math
from typing import Any

import pandas as pd

from overfitlab.core.tables import where

ERRORS = ["train_error", "validation_error"]
STEPS = ("penalty", "extras")  # sweeps whose values only number their candidates
MANY = 20  # seeds, which can show where 90% of runs fall


def band_edges(seeds: int) -> tuple[float, float]:
    """As quantiles. A few seeds cannot show where 90% of runs lie, so their band is their range."""
    edge = (0.05 * (seeds + 1) - 1) / (seeds - 1) if seeds >= MANY else 0.0
    return edge, 1 - edge


def with_errors(runs: pd.DataFrame) -> pd.DataFrame:
    """A network's error is the percentage of rows that it gets wrong, or its mean over classes."""
    column = "{}_balanced_accuracy" if runs["balanced"].any() else "{}_accuracy"
    splits = ("train", "validation", "test")
    return runs.assign(**{f"{split}_error": 100 - runs[column.format(split)] for split in splits})


def as_candidates(fits: pd.DataFrame) -> pd.DataFrame:
    """A regression has no cost apart from its error."""
    errors = fits["validation_error"]
    return fits.assign(validation_cost=errors, diverged=~(errors < float("inf")))


def summarize(fits: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """A row a model. One diverged seed disqualifies it."""
    means = {column: (column, "mean") for column in (*ERRORS, "validation_cost")}
    return fits.groupby(by, as_index=False, sort=False).agg(
        **means, seeds=("seed", "size"), diverged=("diverged", "any")
    )


def best(models: pd.DataFrame, slack: float = 0.0) -> pd.Index:
    """Of the models within `slack` of the lowest validation error, the lowest validation cost."""
    usable = models[~models["diverged"]].dropna(subset="validation_error")
    errors = usable["validation_error"]
    tied = usable[errors <= errors.min() * (1 + 1e-12) + slack]  # equal counts can round apart
    return tied.sort_values("validation_cost", kind="stable").index[:1]


def winners(runs: pd.DataFrame, facts: dict[str, Any]) -> dict[int, str]:
    """Each fold's best method of those trained on the most rows; the simpler of two that are equal.

    Errors within a standard error of the lowest count as tied. Otherwise, on a small validation
    set, early stopping would win by having picked its luckiest epoch there.
    """
    counts = [count for count in facts["class_counts"]["validation"] if count]
    rows = len(counts) ** 2 / sum(1 / n for n in counts) if runs["balanced"].any() else sum(counts)
    models = summarize(where(runs, n_train=runs["n_train"].max()), ["fold", "variant"])
    simplicity = models["variant"].map({"baseline": 0, "combined": 2}).fillna(1)
    found = {}
    for fold, own in models.loc[simplicity.sort_values(kind="stable").index].groupby("fold"):
        share = max(own["validation_error"].min() / 100, 1 / rows)
        for index in best(own, slack=100 * math.sqrt(share / rows)):
            found[fold] = own["variant"][index]
    return found


def mark_choices(candidates: pd.DataFrame) -> pd.DataFrame:
    """A row for each value of each sweep in each fold, with the fold's choice marked."""
    keys = ["sweep", "n_train", "fold", "value"]
    table = summarize(candidates.sort_values([*keys, "seed"]), [*keys, "variant"])
    sweeps = table.groupby(keys[:-1])
    table["chosen"] = table.index.isin([index for _, sweep in sweeps for index in best(sweep)])
    ends = [table["value"] == sweeps["value"].transform(end) for end in ("min", "max")]
    table["at_edge"] = table["chosen"] & (ends[0] | ends[1]) & ~table["sweep"].isin(STEPS)
    return table


def learning_curves(fits: pd.DataFrame) -> pd.DataFrame:
    """The median error and its band, by model and size: a few wild fits would swamp a mean."""
    groups = fits.groupby(["study", "variant", "n_train"])
    table = groups[ERRORS].median()
    for edge, share in zip(("low", "high"), band_edges(groups.size().max()), strict=True):
        band = groups[ERRORS].quantile(share).where(groups[ERRORS].count() > 1)
        table = table.join(band.add_suffix(f"_{edge}"))
    return table.assign(seeds=groups.size()).reset_index()


def majority_accuracy(facts: dict[str, Any], split: str) -> float:
    """Of always answering the class that is most common in the training rows."""
    counts = facts["class_counts"]
    commonest = counts["train"].index(max(counts["train"]))
    return float(100 * counts[split][commonest] / sum(counts[split]))
