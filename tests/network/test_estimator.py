import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.datasets import load_diabetes, load_wine
from sklearn.model_selection import GridSearchCV, learning_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from overfitlab import NetworkClassifier, NetworkRegressor
from overfitlab.estimator import hold_out
from overfitlab.models.network.streams import noisy_labels

X, Y = load_wine(return_X_y=True)
SCALED = StandardScaler().fit_transform(X)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hidden": (), "patience": 20, "l2": 0.01},
        {"activation": "relu", "output": "softmax", "momentum": 0.5, "learning_rate": 0.05}
        | {"batch_size": 50, "epochs": 100},
    ],
)
def test_passes_the_estimator_checks(options):
    # With all rows in one batch, as in the last case, a weight is the same as repeating a row.
    reason = {"check_sample_weight_equivalence_on_dense_data": "repeated rows make more batches"}
    expected = {} if "batch_size" in options else reason
    if "patience" in options:
        expected["check_class_weight_classifiers"] = "it stops by five rows of unscaled noise"
    results = check_estimator(NetworkClassifier(**options), expected_failed_checks=expected)
    assert sum(result["status"] == "passed" for result in results) > 40


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_regressor_passes_the_checks_and_learns_a_target_of_any_size():
    results = check_estimator(NetworkRegressor(batch_size=50, epochs=100))
    assert sum(result["status"] == "passed" for result in results) > 40
    x = np.random.default_rng(0).normal(size=(900, 2))
    y = 1e9 + 1e6 * x[:, 0] * x[:, 1]
    model = NetworkRegressor(epochs=300, patience=20, random_state=0).fit(x[:700], y[:700])
    assert model.score(x[700:], y[700:]) > 0.9 and model.best_epoch_ <= model.n_iter_


@pytest.mark.parametrize("options", [{"hidden": 300}, {"hidden": 88, "activation": "relu"}])
def test_a_wide_regressor_is_stable_at_the_default_rate(options):
    x, y = load_diabetes(return_X_y=True)
    x = x / x.std(axis=0)
    fits = (NetworkRegressor(random_state=seed, **options).fit(x, y) for seed in range(1, 6))
    assert min(model.score(x, y) for model in fits) > 0.4  # a straight line gets 0.52


def test_a_regressor_with_no_hidden_layer_is_stable_on_many_inputs_that_move_together():
    random = np.random.default_rng(0)
    y = random.normal(size=200)
    x = y[:, None] + random.normal(0, 0.3, (200, 300))
    assert NetworkRegressor(hidden=(), random_state=0).fit(x, y).score(x, y) > 0  # a constant's
    # The small rate that keeps it stable needs more than the default epochs for a close fit.
    assert NetworkRegressor(hidden=(), epochs=100, random_state=0).fit(x, y).score(x, y) > 0.9


def coefs(x=SCALED, y=Y, sample_weight=None, **options):
    model = NetworkClassifier(epochs=3, random_state=0, **options)
    return np.concatenate([w.ravel() for w in model.fit(x, y, sample_weight=sample_weight).coefs_])


def test_only_the_ratios_of_weights_count_and_zero_drops_a_row():
    weights = np.arange(len(Y)) % 3
    np.testing.assert_array_equal(coefs(sample_weight=np.full(len(Y), 7.0)), coefs())
    rest = weights > 0
    np.testing.assert_array_equal(
        coefs(sample_weight=weights), coefs(SCALED[rest], Y[rest], 4 * weights[rest])
    )
    np.testing.assert_array_equal(coefs(class_weight={1: 3}), coefs(sample_weight=1 + 2 * (Y == 1)))
    assert not np.allclose(coefs(class_weight={1: 3}), coefs())


@pytest.mark.parametrize("class_weight", [{0: -1}, {0: 0}, {0: np.nan}, "even", {7: 2}])
def test_impossible_class_weights_are_named(class_weight):
    with pytest.raises(ValueError, match="class_weight"):
        coefs(class_weight=class_weight)


@pytest.mark.parametrize("output", ["sigmoid", "softmax"])
@pytest.mark.parametrize(
    "options",
    [
        {"balanced": True},
        {"class_weight": "balanced"},
        {"class_weight": "balanced", "patience": 5},
        {"class_weight": "balanced", "balanced": True},  # which must not count twice
    ],
)
def test_each_way_to_balance_classes_puts_the_boundary_midway(options, output):
    y = np.repeat([0, 1], [3800, 200])
    x = np.random.default_rng(0).normal(2 * y - 1, 1)[:, None]
    model = NetworkClassifier((), learning_rate=0.02, output=output, random_state=0, **options)
    assert list(model.fit(x, y).predict([[-0.4], [0.4]])) == [0, 1]  # unbalanced, it is at 1.5


def test_softmax_probabilities_are_the_networks_own():
    model = NetworkClassifier(activation="relu", output="softmax", learning_rate=0.05).fit(
        SCALED, Y
    )
    (w0, w1), (b0, b1) = model.coefs_, model.intercepts_
    expected = softmax(np.maximum(SCALED @ w0 + b0, 0) @ w1 + b1, axis=1)
    model.set_params(activation="tanh")  # which is for the next fit
    np.testing.assert_allclose(model.predict_proba(SCALED), expected, rtol=1e-11)


def test_distortions_need_to_know_the_images_shape():
    for shape in None, (4, 4), 13, (-1, -13):
        with pytest.raises(ValueError, match="image_shape"):
            coefs(shift=1, image_shape=shape)
    with pytest.raises(ValueError, match="image_shape"):  # a table, though 2 × 2 is square
        coefs(SCALED[:, :4], shift=1)
    assert not np.allclose(coefs(shift=1, image_shape=(1, 13)), coefs())


def test_the_on_stall_schedule_ends_after_seven_halvings():
    model = NetworkClassifier(schedule="on-stall", schedule_epochs=2, epochs=99, random_state=0)
    # Equal rows with every label: the first epoch's accuracy can never be bettered.
    assert model.fit(SCALED, Y, np.zeros((3, 13)), [0, 1, 2]).n_iter_ == 1 + 7 * 2


def test_works_in_pipelines_searches_and_learning_curves():
    pipeline = make_pipeline(StandardScaler(), NetworkClassifier(random_state=0))
    search = GridSearchCV(pipeline, {"networkclassifier__l2": [0.1, 200]}).fit(X, Y)
    assert search.best_params_ == {"networkclassifier__l2": 0.1}
    assert search.best_score_ > 0.95
    _, _, scores = learning_curve(
        pipeline, X, Y, train_sizes=[6, 140], shuffle=True, random_state=0
    )
    assert scores[1].mean() > scores[0].mean()


def test_weights_are_shaped_as_in_mlpclassifier_and_labels_stay_text():
    names = np.array(["猫", "NA", "b"])
    x = StandardScaler().fit_transform(X)
    model = NetworkClassifier(hidden=(7, 5), random_state=0).fit(x, names[Y])
    assert [w.shape for w in model.coefs_] == [(13, 7), (7, 5), (5, 3)]
    assert [b.shape for b in model.intercepts_] == [(7,), (5,), (3,)]
    assert model.score(x, names[Y]) > 0.98


@pytest.mark.parametrize(
    ("name", "value"), [("dropout", 1), ("hidden", (0,)), ("init", "big"), ("l2", -1), ("l2", 1e6)]
)
def test_an_impossible_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        NetworkClassifier(**{name: value}).fit(X, Y)


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_one_bad_value_among_bytes_is_refused(value):
    x = np.ones((20, 4))
    x[7, 2] = value
    with pytest.raises(ValueError, match="Input X contains"):
        NetworkClassifier().fit(x, np.arange(20) % 2)


def test_early_stopping_holds_out_every_class_and_balanced_finds_a_rare_one():
    y = np.repeat([0, 1], [190, 10])
    x = np.random.default_rng(0).normal(1.5 * y[:, None], 1, (200, 2))
    assert all(list(np.bincount(y[hold_out(y, seed)[1]])) == [19, 1] for seed in range(20))
    plain, balanced = (
        NetworkClassifier(hidden=(), balanced=flag, learning_rate=0.1, random_state=0).fit(x, y)
        for flag in (False, True)
    )
    assert balanced.score(x[190:], y[190:]) >= 0.8 > plain.score(x[190:], y[190:])


def test_predict_and_predict_proba_agree_where_the_outputs_saturate():
    for seed in range(5):
        model = NetworkClassifier(hidden=(), random_state=seed).fit(X, Y)
        shares = model.predict_proba(X)
        np.testing.assert_array_equal(shares.argmax(axis=1), model.predict(X))
        np.testing.assert_allclose(shares.sum(axis=1), 1)


def test_validation_rows_without_patience_are_an_error():
    with pytest.raises(ValueError, match="Set patience"):
        NetworkClassifier().fit(X, Y, X, Y)
    with pytest.raises(ValueError, match="sample_weight="):
        NetworkClassifier().fit(X, Y, np.ones(len(Y)))


def test_ctrl_c_stops_a_fit_in_the_middle_of_an_epoch():
    program = """
import signal, numpy as np
from overfitlab import NetworkClassifier
signal.signal(signal.SIGINT, signal.default_int_handler)
x, y = np.random.rand(200_000, 10), np.arange(200_000) % 3
NetworkClassifier(epochs=1).fit(x[:9], y[:9])
print(flush=True)
NetworkClassifier(hidden=(2000, 2000)).fit(x, y)
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        try:
            process.stdout.readline()
            time.sleep(2)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=20)[1]
        finally:
            process.kill()


@pytest.mark.parametrize("share", [0.3, 1.0])
def test_label_noise_draws_that_share_from_all_classes_once_for_each_seed(share):
    x, y = np.random.default_rng(0).normal(size=(4000, 3)), np.arange(4000) % 4
    noisy, other = (noisy_labels(y, 4, share, seed) for seed in (5, 6))
    assert np.mean(noisy != y) == pytest.approx(0.75 * share, abs=0.02)
    assert np.mean(noisy != other) > 0.3
    ours = NetworkClassifier(epochs=2, label_noise=share, random_state=5).fit(x, y)
    plain = NetworkClassifier(epochs=2, random_state=5).fit(x, noisy)
    np.testing.assert_array_equal(ours.coefs_[0], plain.coefs_[0])


def test_a_float32_network_gives_probabilities_that_add_up_in_float64():
    x = np.random.default_rng(0).normal(size=(200, 5))
    model = NetworkClassifier(precision="float32", output="softmax", epochs=3, random_state=0)
    model.fit(x, x[:, :3].argmax(axis=1))
    for rows in x, 1e39 * x:  # which a float32 cannot hold
        np.testing.assert_allclose(model.predict_proba(rows).sum(axis=1), 1, rtol=1e-14)
