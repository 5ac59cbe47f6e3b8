"""How often does the test of dependence err? Run this file for the table in docs/own-data.md."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from dependent_tables import DEPENDENT, INDEPENDENT
from overfitlab.data.own import own_rows
from overfitlab.data.source import Source


def split_of(table):
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(file := Path(folder, "table.csv"), index=False)
        return own_rows(Source(str(file), label="label", folds=1)).facts.split_by


def forest_error(table, blocks):
    x, y = pd.get_dummies(table.drop(columns=["label", *table.attrs["marker"]])), table["label"]
    is_amount = y.dtype.kind == "f"
    forest = (RandomForestRegressor if is_amount else RandomForestClassifier)(30, random_state=0)
    predicted = cross_val_predict(
        forest.set_params(max_features=0.3), x, y, cv=PredefinedSplit(blocks)
    )
    return np.sqrt(np.mean((predicted - y) ** 2)) if is_amount else np.mean(predicted != y)


def is_flattered(table, blocks):
    """Whether a random split makes a forest's error look a fifth lower, or more."""
    at_random = np.random.default_rng(0).permutation(blocks)
    return forest_error(table, at_random) <= 0.8 * forest_error(table, blocks)


def alarms(generator, seeds):
    """For each table that counts, whether it is split by anything but rows."""
    for seed in seeds:
        drawn = generator(np.random.default_rng(seed))
        if generator in INDEPENDENT or is_flattered(*drawn):
            yield split_of(drawn if generator in INDEPENDENT else drawn[0]) != "rows"


if __name__ == "__main__":
    first, last = map(int, sys.argv[1:3])
    for generators in INDEPENDENT, DEPENDENT:
        started, every = time.monotonic(), []
        for generator in generators:
            found = list(alarms(generator, range(first, last)))
            print(f"{generator.__name__}: {sum(found)} of {len(found)}", flush=True)
            every += found
        print(
            f"in all: {np.mean(every):.1%} of {len(every)}, in {time.monotonic() - started:.0f} s"
        )
