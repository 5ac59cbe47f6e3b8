"""Do intervals cover a known truth? Run this file for the table in docs/own-data.md."""

import sys
from functools import partial

import numpy as np

from overfitlab.data import split
from overfitlab.data.rows import Rows
from overfitlab.models.contest import Contest
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import Streams
from overfitlab.models.network.trainer import train
from overfitlab.models.polynomial.search import Polynomials
from overfitlab.models.problem import Problem
from overfitlab.runs.execute import examples
from overfitlab.stats.out_of_fold import OutOfFold

COLUMNS, FRESH, METHODS = 8, 10_000, 4


def balanced(random, rows=200, share=0.5):
    y = (np.arange(rows) < share * rows).astype(np.int64)
    return random.normal(0.6 * y[:, None], 1, (rows, COLUMNS)), y, np.arange(rows)


def rare(random, rows=500):
    return balanced(random, rows, share=0.04)


def grouped(random, rows=240):
    """Thirty subjects, each with one label and eight similar rows."""
    x, y, _ = balanced(random, rows // 8)
    cluster = np.arange(rows) // 8
    return x[cluster] + random.normal(0, 0.5, (rows, COLUMNS)), y[cluster], cluster


def heavy_tailed(random, rows=300):
    x = random.normal(size=(rows, COLUMNS))
    return x, x.sum(axis=1) / 2 + random.standard_t(4, rows), np.arange(rows)


METRICS = {
    balanced: "accuracy",
    rare: "balanced-accuracy",
    grouped: "accuracy",
    heavy_tailed: "rmse",
}


def chosen(fitted, validation, metric, seed):
    """A short search on validation rows. Returns a function from inputs to answers."""
    if metric == "rmse":
        family = Polynomials(Contest(degrees=(1, 2), penalties=(0, 1, 10)))
        problem = Problem(fitted, validation, validation, offsets=(0,) * fitted.x.shape[1])
        return family.choose([family.constant(problem), *family.search(problem)]).model.predict
    recipe = partial(Recipe, (10,), epochs=30, learning_rate=0.3, balanced=metric != "accuracy")
    recipes = [recipe(l2=l2) for l2 in (0, 0.3, 3)]
    networks = [train(r, examples(fitted), 2, Streams(seed), {}).network for r in recipes]
    best = max(networks, key=lambda n: n.score(examples(validation), "cross-entropy")[2])
    return lambda x: best.predict(examples(Rows(x, None)).inputs)


def trial(generator, folds, seed, methods=METHODS):
    """The test rows, the answers on them, the saved model's true score, and rival answers."""
    random, metric = np.random.default_rng([seed, folds]), METRICS[generator]
    x, y, cluster = generator(random)
    parts = split.rotate(y, cluster, False, ["validation", "test"], folds, seed)
    rows = np.concatenate([part["test"] for part in parts])
    fold = np.concatenate([np.full(len(part["test"]), f) for f, part in enumerate(parts)])
    tested = OutOfFold(metric, y[rows], fold, cluster[rows])

    def study(columns):
        sets = [{name: Rows(x[i][:, columns], y[i]) for name, i in part.items()} for part in parts]
        models = [chosen(s["train"], s["validation"], metric, f) for f, s in enumerate(sets)]
        answers = [model(s["test"].x) for model, s in zip(models, sets, strict=True)]
        return models[0], tested.losses(np.concatenate(answers))

    saved, losses = study(slice(None))
    x_new, y_new, _ = generator(random, FRESH)
    fresh = OutOfFold(metric, y_new, 0 * y_new, y_new)
    truth = fresh.score(fresh.error(fresh.losses(saved(x_new))))
    # Each rival sees other columns, all equally informative. So none is better, but by chance.
    rivals = [study(slice(i, None, METHODS))[1] for i in range(methods)]
    return tested, losses, truth, rivals


def rates(trials):
    """How often the interval holds the truth, how often any gain is clear, and the mean width."""
    found = []
    for tested, losses, truth, (baseline, *others) in trials:
        _, low, high = tested.estimate(losses)
        gains = [tested.gain([other], [baseline], len(others)) for other in others]
        found.append((low <= truth <= high, any(gain.low > 0 for gain in gains), high - low))
    return np.mean(found, axis=0)


if __name__ == "__main__":
    for generator in METRICS:
        for folds in 5, 1:
            trials = (
                trial(generator, folds, seed) for seed in range(1000, 1000 + int(sys.argv[1]))
            )
            covered, false_gains, width = rates(trials)
            found = f"covered {covered:.1%}, false gains {false_gains:.1%}, width {width:.3g}"
            print(f"{generator.__name__}, folds {folds}: {found}", flush=True)
