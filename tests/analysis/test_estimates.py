"""Intervals against a known truth, and the choices behind a user's headline."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import scale

import known_truth
from harness import planner, predictions
from overfitlab.data import split
from overfitlab.data.rows import Rows
from overfitlab.data.source import Shape
from overfitlab.models.boosting import Boosting
from overfitlab.models.contest import Contest
from overfitlab.models.polynomial.search import Polynomials
from overfitlab.models.problem import Problem
from overfitlab.stages.estimate.headline import headline_of
from overfitlab.stats.out_of_fold import OutOfFold


@pytest.mark.parametrize("generator", known_truth.METRICS)
def test_intervals_cover_the_truth_clearly_more_often_than_85_times_in_100(generator):
    covered, tables = 0, 120
    for seed in range(tables):
        tested, losses, truth, _ = known_truth.trial(generator, 5, seed, methods=0)
        _, low, high = tested.estimate(losses)
        covered += low <= truth <= high
    assert binomtest(covered, tables, 0.85, "greater").pvalue < 0.05


@pytest.mark.parametrize("generator", known_truth.METRICS)
def test_no_gain_is_found_where_there_is_none(generator):
    _, false_gains, _ = known_truth.rates(known_truth.trial(generator, 5, s) for s in range(20))
    assert false_gains <= 0.1


def test_boosting_finds_a_rare_class_under_balanced_accuracy():
    def score(seed):
        random = np.random.default_rng(seed)
        labels = [(random.random(rows) < 0.05).astype(int) for rows in (1200, 400, 4000)]
        sets = (Rows(random.normal(0.4 * y[:, None], 1, (len(y), 8)), y) for y in labels)
        problem, family = Problem(*sets, "balanced-accuracy", classes=2), Boosting(Contest())
        return 100 - problem.error(family.choose(family.search(problem)).model, problem.test)

    assert np.mean([*map(score, range(5))]) > 61  # the likeliest class would score about 52


def test_a_real_gain_is_found_and_groups_widen_an_interval():
    rows = np.arange(400)
    good, poor = 100.0 * (rows % 80 < 8), 100.0 * (rows % 80 < 24)
    alone, grouped = (
        OutOfFold("accuracy", 0 * rows, rows // 80, unit) for unit in (rows, rows // 8)
    )
    assert alone.gain([good], [poor], 5).low > 10
    assert 85 < alone.estimate(good).low < 88 and grouped.estimate(good).low < 80


def test_another_split_moves_the_estimate_on_breast_cancer_by_under_two_points():
    (x, y), estimates = load_breast_cancer(return_X_y=True), []
    for seed in range(5):
        correct = 0
        for part in split.rotate(y, np.arange(len(y)), False, ["validation", "test"], 5, seed):
            train, validation, test = (
                Rows(scale(x)[part[s]], y[part[s]]) for s in ("train", "validation", "test")
            )
            correct += np.sum(
                known_truth.chosen(train, validation, "accuracy", 0)(test.x) == test.y
            )
        estimates.append(100 * correct / len(y))
    assert np.ptp(estimates) < 2


@pytest.mark.parametrize(
    ("train", "wrong", "leaks", "expected"),
    [(9, 40, False, "good fit"), (9, 40, True, "unclear"), (0, 200, False, "overfitting")],
)
def test_neither_a_leak_nor_a_collapse_is_a_good_fit(train, wrong, leaks, expected):
    rows = np.arange(400)
    y, tested = rows % 2, OutOfFold("accuracy", rows % 2, 0 * rows, rows)
    shape = Shape("classification", 1200, 400, 400, 5, 2, False, None)
    methods = {
        "network": [predictions(y ^ (rows < wrong), train_error=train, validation_error=train + 1)],
        "constant": [predictions(0 * y, train_error=50, validation_error=50)],
    }
    table, reference = headline_of(methods, tested, shape, None, leaks)
    ours = table.iloc[0]
    assert (reference.doubt is None) == (expected == "good fit")  # which diagnosis.csv then goes by
    assert (ours["diagnosis"], ours["collapses"]) == (expected, wrong == 200)


def fitted(x, y, degrees):
    parts = (Rows(x[part], y[part]) for part in np.array_split(np.arange(len(y)), 3))
    family = Polynomials(Contest(degrees=degrees))
    problem = Problem(*parts, offsets=(0,) * x.shape[1])
    return family.choose([family.constant(problem), *family.search(problem)])


def test_a_grid_whose_edge_wins_is_widened_and_nothing_worse_than_a_constant_is_chosen():
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 80))
    assert fitted(x, x.sum(axis=1) + random.normal(0, 12, 300), [1]).parameters["penalty"] > 40
    for _ in range(20):
        y = random.normal(size=60)
        constant = np.mean((y[20:40] - y[:20].mean()) ** 2) / 2
        assert fitted(x[:60, :1], y, range(1, 11)).validation_error <= constant * (1 + 1e-12)


def test_lambda_and_patience_follow_the_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = planner({"subsets": {"large": {"rows": 5000}}}).design.settings
    assert (settings.large.l2, settings.large.l1) == (0.5, 0.5)
    assert [settings.patience_at(rows) for rows in (120, 1000, 50_000)] == [84, 10, 10]
