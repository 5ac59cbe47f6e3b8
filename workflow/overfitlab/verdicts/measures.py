"""Turning a claim's `study/variant/n_train: expression` into one value for each seed."""

import hashlib
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import pandas as pd

from overfitlab.studies.entries import Context
from overfitlab.studies.parts import PARTS
from overfitlab.studies.settings import CHAPTER
from overfitlab.tables.results import Results

HELD_OUT_ROWS = 10_000


def digest_of(values: Iterable[float]) -> str:
    return hashlib.sha256(",".join(str(round(value)) for value in values).encode()).hexdigest()


def counts(epochs: pd.DataFrame) -> str:
    return digest_of(epochs["accuracy"] * HELD_OUT_ROWS / 100)


def authors_cost(epochs: pd.DataFrame) -> pd.Series:
    """He adds the penalty, divided by the number of rows scored instead of those trained on."""
    scored = epochs["n_train"].where(epochs["split"] == "train", HELD_OUT_ROWS)
    return epochs["cost"] + epochs["penalty"] * epochs["n_train"] / scored


# Each takes one run's epochs on one split, indexed by epoch.
STATISTICS: dict[str, tuple[str, Callable[[pd.DataFrame], Any]]] = {
    "lowest_test_cost_epoch": ("test", lambda e: e["cost"].idxmin()),
    "mean_test_accuracy_from_280": ("test", lambda e: e["accuracy"].loc[280:].mean()),
    "test_accuracy_at_280": ("test", lambda e: e["accuracy"].loc[280]),
    "first_validation_accuracy": ("validation", lambda e: e["accuracy"].loc[1]),
    "share_of_cost_rises": ("train", lambda e: 100 * (authors_cost(e).diff().dropna() > 0).mean()),
    "test_counts": ("test", counts),
    "validation_counts": ("validation", counts),
    "training_costs": ("train", lambda e: digest_of(authors_cost(e) * 1e8)),
}


@cache
def chapter_keys(study: str, seed: int) -> dict[tuple[str, int], str]:
    parts = [part for part in PARTS.values() if part.study == study]
    entries = [entry for part in parts for entry in part.entries(Context(CHAPTER, seed))]
    return {(entry.variant, entry.run.rows): entry.run.key for entry in entries}


def as_in_chapter(results: Results, study: str, variant: str, n_train: int) -> pd.DataFrame:
    """These runs, if the config has left them as the chapter has them."""
    runs = results.table("runs", study=study, variant=variant, n_train=n_train, diverged=False)
    expected = [chapter_keys(study, seed).get((variant, n_train)) for seed in runs["seed"]]
    return runs[runs["run"] == pd.Series(expected, runs.index, object)]


def measure(results: Results, text: str) -> pd.Series:
    """By seed; empty if the config leaves these runs out or changes them."""
    place, expression = text.split(": ")
    study, variant, size = place.split("/")
    n_train = int(size)
    if study not in results.plan.studies:
        return pd.Series(dtype=float)
    if variant == "svm":
        rows = results.table("svm", n_train=n_train).assign(seed=0)
    elif study == "polynomial":
        rows = results.table("polynomial", variant=variant, n_train=n_train)
    else:
        rows = as_in_chapter(results, study, variant, n_train)
    if rows.empty:
        return pd.Series(dtype=float)
    rows = rows.set_index("seed")
    for name in STATISTICS.keys() & re.findall(r"\w+", expression):
        split, statistic = STATISTICS[name]
        epochs = results.table("epochs", study=study, variant=variant, n_train=n_train, split=split)
        by_seed = {seed: statistic(run.set_index("epoch")) for seed, run in epochs.groupby("seed")}
        rows[name] = pd.Series(by_seed)
    return rows.eval(expression, engine="python")
