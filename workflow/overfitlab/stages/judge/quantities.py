"""Turning a claim's `study/variant/rows: expression` into one value for each seed."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from overfitlab.core.errors import UserError
from overfitlab.runs.evidence import Evidence
from overfitlab.studies.arithmetic import evaluate
from overfitlab.studies.claims import CURVES, FROM_EPOCHS, Quantity
from overfitlab.studies.replay import HELD_OUT_ROWS, PLATEAU, authors_cost

RUN = ["n_train", "seed", "fold"]  # which tell the runs of one variant apart


def digest_of(values: Iterable[float]) -> str:
    return hashlib.sha256(",".join(str(round(value)) for value in values).encode()).hexdigest()


def counts(epochs: pd.DataFrame) -> str:
    return digest_of(epochs["accuracy"] * HELD_OUT_ROWS / 100)


def swing(epochs: pd.DataFrame) -> float:
    """The mean change of the cost in an epoch, in percent, over the second half of the run."""
    return float(100 * authors_cost(epochs).pct_change().abs().iloc[len(epochs) // 2 :].mean())


# Each takes one run's epochs on one split, indexed by epoch.
STATISTICS: dict[str, Callable[[pd.DataFrame], Any]] = {
    "lowest_test_cost_epoch": lambda e: e["cost"].idxmin(),
    "mean_test_accuracy_from_280": lambda e: e["accuracy"].loc[PLATEAU:].mean(),
    "test_accuracy_at_280": lambda e: e["accuracy"].get(PLATEAU, float("nan")),
    "first_validation_accuracy": lambda e: e["accuracy"].loc[1],
    "cost_swing": swing,
    "test_counts": counts,
    "validation_counts": counts,
    "training_costs": lambda e: digest_of(authors_cost(e) * 1e8),
}


def values_of(
    evidence: Evidence, sizes: Mapping[str, int], text: str, as_published: bool
) -> pd.Series:
    """By seed and fold, or for `every` by size. Empty if the config drops or changes the runs.

    A diverged run has an accuracy of 0, and NaN for anything else.
    """
    quantity = Quantity.parse(text)
    place: dict[str, Any] = {"study": quantity.study, "variant": quantity.variant}
    if quantity.rows != "every":
        place["n_train"] = quantity.size(sizes)
    rows = rows_of(evidence, quantity.table, place, as_published)
    if rows.empty:
        return pd.Series(dtype=float)
    rows = rows.assign(seed=rows.get("seed", 0), fold=rows.get("fold", 0)).set_index(RUN)
    for name in STATISTICS.keys() & quantity.names:
        epochs = evidence.table("epochs", **place, split=FROM_EPOCHS[name]).groupby(RUN)
        found = {key: STATISTICS[name](run.set_index("epoch")) for key, run in epochs}
        rows[name] = [found.get(key, float("nan")) for key in rows.index]
    rows = rows.droplevel(["seed", "fold"] if quantity.rows == "every" else "n_train")
    if quantity.expression in CURVES:
        return rows[quantity.expression]
    columns = {name: rows[name].astype(float).tolist() for name in quantity.names}
    values = pd.Series(evaluate(quantity.expression, columns), rows.index)
    if "diverged" in rows and rows["diverged"].any():
        is_accuracy = re.fullmatch(r"\w*accuracy\w*", quantity.expression.strip())
        values = values.mask(rows["diverged"], 0.0 if is_accuracy else float("nan"))
        values.attrs["diverged"] = int(rows["diverged"].sum())
    return values


def rows_of(
    evidence: Evidence, table: str, place: dict[str, Any], as_published: bool
) -> pd.DataFrame:
    if table == "svm":
        return evidence.table("svm", **{k: v for k, v in place.items() if k == "n_train"})
    if table == "runs":
        return evidence.table("runs", **place, **{"chapter_settings": True} if as_published else {})
    if not evidence.named(f"{table}.csv"):
        return pd.DataFrame()
    rows = evidence.table(table, **place)
    if rows.empty and not (as_published and place["variant"].startswith("lambda=")):  # another grid
        raise UserError(
            f"A claim is about {'/'.join(map(str, place.values()))}, which {table}.csv lacks."
        )
    return rows
