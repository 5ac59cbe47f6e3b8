"""Choosing on validation data, and learning curves. Nothing here reads a test column.

The tables have a row for each fit, with its errors and its seed, whatever the family of models.
"""

import math
from typing import Any

import numpy as np
import pandas as pd

from overfitlab.core.schema import ERRORS, SPLITS, STEPS
from overfitlab.core.tables import where

MANY = 20  # seeds, which can show where 90% of runs fall


def band_edges(seeds: int) -> tuple[float, float]:
    """As quantiles. A few seeds cannot show where 90% of runs lie, so their band is their range."""
    edge = (0.05 * (seeds + 1) - 1) / (seeds - 1) if seeds >= MANY else 0.0
    return edge, 1 - edge


def with_errors(runs: pd.DataFrame) -> pd.DataFrame:
    """A network's error is the percentage of rows that it gets wrong, or its mean over classes."""
    column = "{}_balanced_accuracy" if runs["balanced"].any() else "{}_accuracy"
    return runs.assign(**{f"{split}_error": 100 - runs[column.format(split)] for split in SPLITS})


def as_candidates(fits: pd.DataFrame) -> pd.DataFrame:
    """A regression has no cost apart from its error."""
    errors = fits["validation_error"]
    return fits.assign(validation_cost=errors, diverged=~(errors < float("inf")))


def summarize(fits: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """A row for each model, with its means. One diverged seed disqualifies it."""
    means = {column: (column, "mean") for column in (*ERRORS, "validation_cost")}
    return fits.groupby(by, as_index=False, sort=False).agg(
        **means, seeds=("seed", "size"), diverged=("diverged", "any")
    )


def tied_with_best(errors: Any, standard_errors: Any = 0.0) -> list[int]:
    """The one-standard-error rule: errors so near the lowest could be lower by chance alone.

    Returns their positions. Without standard errors, only equal errors tie.
    """
    lowest = np.min(errors, initial=math.inf) * (1 + 1e-12)  # equal counts can round apart
    return list(np.flatnonzero(np.asarray(errors) <= lowest + standard_errors))


def best(models: pd.DataFrame, standard_error: float = 0.0) -> pd.Index:
    """The lowest validation error. Of models that tie, the lowest validation cost."""
    usable = models[~models["diverged"]].dropna(subset="validation_error")
    tied = usable.iloc[tied_with_best(usable["validation_error"].values, standard_error)]
    return tied.sort_values("validation_cost", kind="stable").index[:1]


def winners(runs: pd.DataFrame, class_counts: list[int]) -> dict[int, str]:
    """Each fold's best method of those trained on the most rows; the simpler of two that are equal.

    Errors within a standard error count as tied. Otherwise, on few validation rows, early stopping
    would win through selection bias, since it picks its epoch on the same rows. `class_counts`
    are those of the validation rows.
    """
    counts = [count for count in class_counts if count]
    rows = len(counts) ** 2 / sum(1 / n for n in counts) if runs["balanced"].any() else sum(counts)
    models = summarize(where(runs, n_train=runs["n_train"].max()), ["fold", "variant"])
    simplicity = models["variant"].map({"baseline": 0, "combined": 2}).fillna(1)
    found = {}
    for fold, own in models.loc[simplicity.sort_values(kind="stable").index].groupby("fold"):
        share = max(own["validation_error"].min() / 100, 1 / rows)
        for index in best(own, 100 * math.sqrt(share / rows)):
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
    """The median error and its band, by model and size: a few outliers would swamp a mean."""
    groups = fits.groupby(["study", "variant", "n_train"])
    table = groups[ERRORS].median()
    for edge, share in zip(("low", "high"), band_edges(groups.size().max()), strict=True):
        band = groups[ERRORS].quantile(share).where(groups[ERRORS].count() > 1)
        table = table.join(band.add_suffix(f"_{edge}"))
    return table.assign(seeds=groups.size()).reset_index()
