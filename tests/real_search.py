"""Does the headline's interval cover the saved model's true score? real_search.py TABLES

Unlike known_truth.py, this holds the whole contest on each table, as a user's run does.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

import known_truth
from overfitlab.data.folds import FINAL, Folds
from overfitlab.data.own import own_rows
from overfitlab.data.source import Source
from overfitlab.data.transform import Transform
from overfitlab.models.competition import Competition, undisturbed
from overfitlab.models.heat import Heat
from overfitlab.plan import loading, resolve
from overfitlab.runs.evidence import out_of_fold
from overfitlab.stats import metrics
from overfitlab.stats.forecast import LearningCurve


def competition_for(table, source=frozendict(), **config):
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(file := Path(folder, "table.csv"), index=False)
        prepared = own_rows(Source(str(file), **{"group": "none", "time": "none"} | dict(source)))
    shape, keys = prepared.facts.shape, loading.load({"dataset": "table.csv"} | config, False)
    contest = resolve.contest_of(keys, resolve.design_of(keys, shape))
    return Competition(Folds(prepared.arrays), shape, contest)


def curved(random, rows=300):
    """Its learning curve is still steep, so the saved model gains most from its further rows."""
    x = random.uniform(size=(rows, 6))
    y = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + 10 * x[:, 3]
    return x, y + random.normal(size=rows), np.arange(rows)


GENERATORS = [*known_truth.METRICS, curved]


def trial(generator, seed):
    """The headline with its interval, and the saved model's score on fresh rows."""
    random = np.random.default_rng(seed)
    x, y, cluster = generator(random)
    table, source = pd.DataFrame(x).add_prefix("x").assign(label=y), {}
    if generator is known_truth.grouped:
        table["subject"], source = cluster, {"group": "subject"}
    contest = competition_for(table, source)
    folds, metric, turns = contest.folds, contest.shape.metric, range(contest.shape.folds)
    with undisturbed():
        heats = [Heat(contest.problem(f), f, contest.entrants, contest.contest) for f in turns]
        findings = [heat.answer("chosen") for heat in heats]
        predictions = [one for heat in heats for one in (*heat.found.predictions, *heat.curve())]
    tested = out_of_fold(folds, metric, [folds.members(f, "test") for f in turns])
    headline = LearningCurve.of(predictions, tested).estimate(len(y))

    model, problem = contest.final(contest.winner(findings))
    x, y, _ = generator(random, known_truth.FRESH)
    transform = Transform(*(folds.get(f"{FINAL}/{key}") for key in Transform.__annotations__))
    inputs = transform.apply(x, np.empty((len(y), 0)), np.arange(len(y)))
    error = metrics.mean(metric, y, problem.losses(y, model.outputs(inputs)))
    return headline, metrics.score(metric, error)


if __name__ == "__main__":
    for generator in GENERATORS:
        seeds = range(1000, 1000 + int(sys.argv[1]))
        found = Parallel(-1)(delayed(trial)(generator, seed) for seed in seeds)
        below, above = (
            sum(truth < one.low for one, truth in found),
            sum(truth > one.high for one, truth in found),
        )
        covered = f"covered {len(found) - below - above} of {len(found)}"
        print(f"{generator.__name__}: {covered}, {below} below, {above} above", flush=True)
