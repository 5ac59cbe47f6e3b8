"""The contest between families of models, without the workflow around it."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import roc_auc_score

import real_search
from harness import predictions
from overfitlab.data.rows import Rows
from overfitlab.data.source import Shape
from overfitlab.models import average, permutation
from overfitlab.models.competition import Competition, undisturbed
from overfitlab.models.contest import Contest
from overfitlab.models.heat import Heat
from overfitlab.models.problem import Problem
from overfitlab.plan import loading, resolve
from overfitlab.stages.estimate.headline import headline_of
from overfitlab.stats import metrics
from overfitlab.stats.calibration import reliability
from overfitlab.stats.forecast import LearningCurve, carried_forward
from overfitlab.stats.out_of_fold import Estimate, OutOfFold
from real_search import competition_for


def alone(metric, y, folds=1):
    rows = np.arange(len(y))
    return OutOfFold(metric, y, rows * folds // len(y), rows)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_auc_is_scikit_learns_and_its_variance_is_the_bootstraps(classes):
    random = np.random.default_rng(0)
    y = random.choice(classes, 600, p=np.arange(1, classes + 1) / sum(range(classes + 1)))
    scores = np.exp(np.eye(classes)[y] + random.normal(size=(600, classes))).round()  # with ties
    shares = (scores + 1) / (scores + 1).sum(axis=1, keepdims=True)
    expected = roc_auc_score(y, shares[:, 1] if classes == 2 else shares, multi_class="ovr")
    tested = alone("auc", y)
    assert tested.estimate(tested.losses(shares)).value == pytest.approx(expected)
    draws = (random.integers(600, size=600) for _ in range(400))
    spread = np.std([metrics.error("auc", y[rows], shares[rows]) for rows in draws])
    assert tested.variance(tested.losses(shares))[0] ** 0.5 == pytest.approx(spread, rel=0.12)


def test_calibration_shows_true_risks_on_the_diagonal_and_inflated_ones_off_it():
    random = np.random.default_rng(0)
    risk = random.beta(1, 6, 5000)
    tested = alone("accuracy", (random.random(5000) < risk).astype(int))
    for said, fitting in (risk, range(8, 11)), (np.sqrt(risk), [0]):
        bins = list(reliability(tested, np.column_stack([1 - said, said])))
        assert sum(low <= mean <= high for mean, _, low, high, _ in bins) in fitting


@pytest.mark.parametrize("power", [0.1, 0.5, 1])
def test_the_forecast_holds_the_next_step_of_a_power_law(power):
    fewer, more, all_rows, twice = 7 + 50 * np.array([100, 400, 500, 1000.0]) ** -power
    found = carried_forward(Estimate(*[fewer - more] * 3), (100, 400), (500, 1000))
    assert found.low - 1e-9 <= all_rows - twice <= found.high + 1e-9
    assert (found.value == pytest.approx(all_rows - twice)) == (power == 0.5)


@pytest.mark.parametrize("steepness", [0, 1])
def test_on_a_steep_curve_the_interval_allows_for_the_saved_models_further_rows(steepness):
    y = np.random.default_rng(0).normal(size=2000)
    tested, sizes = alone("rmse", y), np.array([800, 400, 200, 1000])
    *shares, saved = 1 - 0.5 * (sizes / 800) ** (-0.4 * steepness)
    models = [predictions(share * y, n_train=n) for share, n in zip(shares, sizes, strict=False)]
    curve = LearningCurve.of(models, tested)
    plain, widened = tested.estimate(curve.points[0].losses[0]), curve.estimate(1000)
    truth = np.sqrt(np.mean((saved * y - y) ** 2))
    assert widened.low < truth < widened.high == plain.high and curve.estimate(800) == plain
    assert (widened == plain) == (truth > plain.low) == (steepness == 0)


def test_the_average_weighs_models_whose_errors_cancel():
    y, noise = np.random.default_rng(0).normal(size=(2, 200))
    assert list(average.greedy_weights([y + noise, y - noise, y + 5], y)) == [0.5, 0.5, 0]


def test_a_million_rows_are_not_left_to_a_straight_line():
    """The polynomial's terms would not fit in memory, so another family must find the product."""
    random, shape = (
        np.random.default_rng(0),
        Shape(
            "regression", 600_000, 200_000, 200_000, 20, 0, False, None, metric="rmse", numeric=20
        ),
    )
    x = random.standard_normal((1_000_000, 20))
    y = x[:, 0] + x[:, 1] * x[:, 2] + 0.3 * random.standard_normal(len(x))
    sets = map(Rows, *(np.split(array, [600_000, 800_000]) for array in (x, y)), strict=True)
    problem = Problem(*sets, offsets=(0,) * 20, sources=np.arange(20))
    config = loading.load({"dataset": "million.csv"}, False)
    contest = resolve.contest_of(config, resolve.design_of(config, shape))
    assert contest.degrees == (1,) and "network" in Competition(None, shape, contest).entrants
    with undisturbed():  # the others would only take time
        heat = Heat(problem, 0, ["constant", "network"], contest)
    assert metrics.score("rmse", problem.error(heat.model, problem.test)) < 0.33


@pytest.mark.parametrize("rows", [6433, 50_000])
def test_many_rows_get_a_diagnosis_or_the_true_reason_for_none(rows):
    y, shape = np.arange(rows) % 2, Shape("classification", 3 * rows, rows, rows, 5, 2, False, None)
    found = []
    for wrong, gap in (5, 0), (5, 5), (5, 2.05), (45, 0):
        predicted = y ^ (np.arange(rows) < wrong / 100 * rows)
        ours = predictions(predicted, train_error=wrong - gap, validation_error=wrong)
        constant = predictions(0 * y, train_error=50, validation_error=50)
        methods = {"chosen": [ours], "constant": [constant]}
        row = headline_of(methods, alone("accuracy", y), shape, None)[0].iloc[0]
        found.append(row["doubt"] or row["diagnosis"])
    assert found == ["good fit", "overfitting", "borderline", "weak models"]


@pytest.mark.parametrize("columns", [4, 150])
def test_shuffling_finds_the_columns_that_matter_however_many_there_are(columns):
    class Known:
        def predict(self, x):
            return 3 * x[:, -1] + x[:, 1] - x[:, 2]

    x = np.random.default_rng(0).normal(size=(3000, columns + 1))
    rows, sources = Rows(x, Known().predict(x)), np.array([0, 1, 1, *range(2, columns)])
    problem = Problem(rows, rows, rows, sources=sources)
    ranking = permutation.reliance(problem, Known())
    assert sorted(ranking, key=ranking.get)[-2:] == [1, columns - 1]
    shuffled = permutation.losses_when_shuffled(problem, Known(), ranking, 1).by_column
    assert len(shuffled) == min(columns, permutation.MOST_COLUMNS)
    costs = {column: losses.mean() for column, losses in shuffled.items() if losses.any()}
    assert costs == pytest.approx({1: 2, columns - 1: 9}, rel=0.2)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_every_family_and_their_average_open_as_they_were_saved(classes):
    x = np.random.default_rng(0).normal(size=(150, 3))
    y = np.digitize(x[:, 0] * x[:, 1], [0, 0.5][: classes - 1]) if classes else 1e9 + x[:, 0]
    sets = (Rows(x[i::3], y[i::3]) for i in range(3))
    metric = "accuracy" if classes else "rmse"
    problem = Problem(*sets, metric, (0,) * 3, classes, sources=np.arange(3))
    names = ["constant", "linear", "polynomial", "network", "gradient-boosting"]
    with undisturbed():
        fits = Heat(problem, 0, names, Contest(degrees=(2,))).fits
    assert fits["gradient-boosting"].validation_error < 0.8 * fits["constant"].validation_error
    models = [average.Average([name], [fit.model], [1], classes) for name, fit in fits.items()]
    members = [fit.model for fit in fits.values()]
    for model in *models, average.Average(names, members, [0.2] * 5, classes, [2]):
        arrays, about = average.exported(model)
        arrays, about = (
            {k: np.asarray(v) for k, v in arrays.items()},
            about | {"classes": "abc"[:classes]},
        )
        assert_array_equal(problem.outputs(average.opened(arrays, about, 3), x), model.outputs(x))
        with pytest.raises(ValueError):
            average.opened(arrays, about | {"classes": "abcd"}, 3)


def test_the_number_of_threads_changes_nothing_and_the_winner_learns_from_all_rows():
    x, y, _ = real_search.curved(np.random.default_rng(0), 100)
    contest = competition_for(pd.DataFrame(x).add_prefix("x").assign(label=y), {"folds": 1})
    (one,), (several,) = contest.run(threads=1), contest.run(threads=4)
    for ours, theirs in zip(one.predictions, several.predictions, strict=True):
        assert_array_equal(ours.predicted, theirs.predicted)
    assert {len(p.predicted) for p in one.predictions} == {20} and one.predictions[0].n_train == 80
    assert_allclose(np.sort(contest.final(contest.winner([one]))[1].train.y), np.sort(y))


@pytest.mark.parametrize("generator", real_search.GENERATORS[:2])
def test_the_real_search_ends_in_a_model_that_scores_within_its_interval(generator):
    headline, truth = real_search.trial(generator, 0)
    assert headline.low < truth < headline.high
