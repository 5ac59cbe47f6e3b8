"""Seeded tables with the traps that real ones have."""

import numpy as np
import pandas as pd


def independent(rows=200, seed=0, columns=4):
    random = np.random.default_rng(seed)
    label = random.integers(2, size=rows)
    x = random.normal(0.8 * label[:, None], 1, (rows, columns)).round(3)
    return pd.DataFrame(x).add_prefix("x").assign(label=np.array(["well", "ill"])[label])


def patients(count=30, visits=4, seed=0):
    """A patient can be recognized from any visit, and the label is a coin's toss."""
    random, who = np.random.default_rng(seed), np.arange(count * visits) // visits
    x = random.normal(size=(count, 6))[who] + random.normal(0, 0.1, (len(who), 6))
    label = random.permutation(["well", "ill"] * (count // 2))[who]
    return pd.DataFrame(x.round(3)).add_prefix("x").assign(label=label), who


def series(rows=600, seed=0):
    steps = np.random.default_rng(seed).normal(size=(rows, 4))
    x = pd.DataFrame(steps).ewm(span=20).mean().round(4).add_prefix("x")
    table = x.assign(label=np.where(x.pop("x3") > 0, "on", "off"))
    return table.drop(columns="x3", errors="ignore"), pd.date_range(
        "2024-01-01", periods=rows, freq="7h"
    )
