"""Turning a claim's `study/variant/rows: expression` into one value for each seed."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from overfitlab.core.tables import Tables
from overfitlab.studies.claims import FROM_EPOCHS, Quantity
from overfitlab.studies.replay import HELD_OUT_ROWS, authors_cost


def digest_of(values: Iterable[float]) -> str:
    return hashlib.sha256(",".join(str(round(value)) for value in values).encode()).hexdigest()


def counts(epochs: pd.DataFrame) -> str:
    return digest_of(epochs["accuracy"] * HELD_OUT_ROWS / 100)


# Each takes one run's epochs on one split, indexed by epoch.
STATISTICS: dict[str, Callable[[pd.DataFrame], Any]] = {
    "lowest_test_cost_epoch": lambda e: e["cost"].idxmin(),
    "mean_test_accuracy_from_280": lambda e: e["accuracy"].loc[280:].mean(),
    "test_accuracy_at_280": lambda e: e["accuracy"].get(280, float("nan")),
    "first_validation_accuracy": lambda e: e["accuracy"].loc[1],
    "share_of_cost_rises": lambda e: 100 * (authors_cost(e).diff().dropna() > 0).mean(),
    "test_counts": counts,
    "validation_counts": counts,
    "training_costs": lambda e: digest_of(authors_cost(e) * 1e8),
}


def values_of(tables: Tables, sizes: Mapping[str, int], text: str, as_published: bool) -> pd.Series:
    """By seed. Empty if the config leaves these runs out or, `as_published`, changes them."""
    quantity = Quantity.parse(text)
    n_train = sizes.get(quantity.rows) or int(quantity.rows)
    place = {"study": quantity.study, "variant": quantity.variant, "n_train": n_train}
    table = "polynomial" if quantity.study == "polynomial" else "runs"
    if (quantity.study, quantity.variant) == ("replay", "svm"):
        table, place = "svm", {"n_train": n_train}
    if not tables.named(table) or (rows := tables(table, **place)).empty:
        return pd.Series(dtype=float)
    if table == "runs":
        rows = rows[~rows["diverged"] & (rows["chapter_settings"] | (not as_published))]
    rows = rows.assign(seed=0) if table == "svm" else rows
    rows = rows.set_index("seed")
    for name in STATISTICS.keys() & quantity.names if len(rows) else ():
        epochs = tables("epochs", **place, split=FROM_EPOCHS[name]).groupby("seed")
        rows[name] = pd.Series({s: STATISTICS[name](run.set_index("epoch")) for s, run in epochs})
    return rows.eval(quantity.expression, engine="python") if len(rows) else pd.Series(dtype=float)
