import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

import every_method
import plain_network
from overfitlab.models.network.descent import Descent
from overfitlab.models.network.kernel.inputs import Inputs
from overfitlab.models.network.kernel.workspace import Workspace
from overfitlab.models.network.predictor import Examples, Network, Score
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import Streams
from overfitlab.models.network.trainer import train


def examples(x, labels):
    return Examples(Inputs.of_rows(np.asarray(x)), np.asarray(labels))


def noise(rows=40, columns=6, classes=3, seed=0):
    random = np.random.default_rng(seed)
    return examples(random.normal(size=(rows, columns)), random.integers(classes, size=rows))


def blank(rows, columns):
    """Inputs of zero, which give the first layer's weights no gradient."""
    return examples(np.zeros((rows, columns)), np.zeros(rows, int))


def parameters(network):
    return np.concatenate([array.ravel() for array in network.weights + network.biases])


recipes = st.builds(
    Recipe,
    hidden=st.lists(st.integers(1, 70), max_size=3).map(tuple),
    init=st.sampled_from(["scaled", "large"]),
    cost=st.sampled_from(["cross-entropy", "quadratic"]),
    learning_rate=st.sampled_from([0.05, 0.3]),
    batch_size=st.integers(1, 45),
    epochs=st.integers(1, 4),
    l1=st.sampled_from([0.0, 0.1]),
    l2=st.sampled_from([0.0, 2.0]),
    dropout=st.sampled_from([0.0, 0.2, 0.5]),
    patience=st.sampled_from([None, 1, 2]),
    penalize_biases=st.booleans(),
)


def sometimes(*values):
    return st.sampled_from([values[0], *values])  # the first, a default, twice as often


methods = st.fixed_dictionaries(
    {
        "activation": st.sampled_from(["sigmoid", "tanh", "relu"]),
        "output": st.sampled_from(["sigmoid", "softmax"]),
        "init": st.just("scaled"),  # from large weights, ReLU and tanh magnify rounding errors
        "learning_rate": st.sampled_from([0.01, 0.05]),
        "hidden": st.lists(st.sampled_from([3, 20, 45, 140]), max_size=2).map(tuple),
        "batch_size": st.sampled_from([3, 10, 33, 140]),
        "init_sd": sometimes(None, 0.1),
        "momentum": sometimes(0.0, 1e-9, 0.6, 0.9),
        "momentum_ramp": sometimes(None, 2),
        "schedule": st.sampled_from(["constant", "by-epoch", "on-stall"]),
        "schedule_factor": st.sampled_from([0.05, 0.5]),
        "schedule_epochs": st.integers(1, 2),
        "max_norm": sometimes(None, 0.9),
        "input_dropout": sometimes(0.0, 0.2),
        "dropout_masks": st.sampled_from(["batch", "example"]),
    }
)
distortions = st.fixed_dictionaries(
    {
        "rotation": sometimes(0.0, 180.0),
        "zoom": sometimes(0.0, 0.3),
        "shift": sometimes(0.0, 4.0),
        "elastic": sometimes(0.0, 9.0),
        "elastic_sigma": st.sampled_from([1.0, 4.0]),
    }
)
seeds, fillings = st.integers(0, 2**32 - 1), st.sampled_from([None, 0.2, 1.0])
images = st.tuples(st.integers(1, 12), st.integers(1, 12), st.sampled_from([1, 3]))


def compare_with_plain_numpy(recipe, rows, image, classes, filled, seed, is_weighted=False):
    random = np.random.default_rng(seed)
    shape = (2 * rows, math.prod(image))
    stored = x = random.normal(size=shape)
    if filled:
        stored = (random.integers(256, size=shape) * (random.random(shape) < filled)).astype("u1")
        x = stored / 256
    y = random.integers(classes, size=2 * rows) if classes else random.normal(size=2 * rows)
    row_weights = 2 * random.random(rows) if is_weighted else None
    streams = Streams(seed)

    def draws(m):
        batch = m if recipe.dropout_masks == "batch" else 0
        inputs = streams.masks("inputs", m, shape[1:], recipe.input_dropout, batch)
        hidden = streams.masks("hidden", m, recipe.hidden or (1,), recipe.dropout, batch)
        levels = streams.for_images(m, 4 + 2 * image[0] * image[1] * bool(recipe.elastic))
        masks = [inputs, *np.split(hidden, np.cumsum(recipe.hidden)[:-1], axis=1)]
        return masks, (levels + 0.5) / 2**15 - 1, image

    weights, biases, epoch = plain_network.train(
        recipe, x[:rows], y[:rows], classes, seed, (x[rows:], y[rows:]), draws, row_weights
    )
    fitted = examples(stored[:rows], y[:rows])._replace(image=image)
    fitted = fitted._replace(weights=row_weights) if is_weighted else fitted
    monitored = {"validation": examples(stored[rows:], y[rows:])}
    result = train(recipe, fitted, classes, Streams(seed), monitored)

    assert result.returned_epoch == epoch
    assert result.network.weights[0].dtype == recipe.precision
    near = {"float64": 1e-9, "float32": 1e-4}[recipe.precision]
    assert_allclose(parameters(result.network), parameters(Network(weights, biases)), atol=near)
    z = plain_network.feedforward(recipe, weights, biases, x[rows:])[1][-1]
    expected = plain_network.costs(recipe, z, y[rows:]).mean()
    assert result.scores["validation"][epoch - 1].cost == pytest.approx(expected, rel=near)


@settings(max_examples=300)
@given(recipes, st.integers(2, 40), st.integers(1, 200), st.integers(2, 35), fillings, seeds)
def test_training_equals_plain_numpy(recipe, rows, columns, classes, filled, seed):
    compare_with_plain_numpy(recipe, rows, (1, columns, 1), classes, filled, seed)


# A recipe, its methods and distortions, the number of rows, and the shape of an image.
combinations = (
    recipes,
    methods,
    st.one_of(st.just({}), distortions),
    st.sampled_from([7, 40, 150]),
    images,
)


@settings(max_examples=200)
@given(*combinations, st.sampled_from([2, 10, 35]), fillings, seeds, st.booleans())
def test_any_combination_of_methods_equals_plain_numpy(
    recipe, methods, distortions, rows, image, classes, filled, seed, is_weighted
):
    recipe = replace(recipe, **methods, **distortions)
    compare_with_plain_numpy(recipe, rows, image, classes, filled, seed, is_weighted)


@settings(max_examples=100)
@given(*combinations, st.sampled_from([2, 10, 35, 70]), fillings, seeds)
def test_float32_equals_plain_numpy_to_rounding(
    recipe, methods, distortions, rows, image, classes, filled, seed
):
    # Rounding can flip the sign of a weight at zero, which L1 then follows, so that is kept small.
    recipe = replace(recipe, **methods, **distortions, precision="float32", l1=recipe.l1 / 1000)
    compare_with_plain_numpy(recipe, rows, image, classes, filled, seed, is_weighted=seed % 2)


@pytest.mark.parametrize("changes", [{}, {"momentum": 0.5}, {"max_norm": 0.5}])
def test_in_float32_a_long_decay_neither_overflows_nor_leaves_tiny_numbers(changes):
    """The weights of an input that is always zero shrink by far more than float32's range."""
    rows = noise(500)
    rows.inputs.x[:, 0] = 0
    recipe = Recipe((8,), batch_size=1, learning_rate=0.1, epochs=8, l2=250.0, **changes)
    double, single = (
        parameters(train(replace(recipe, precision=p), rows, 3, Streams(0), {}).network)
        for p in ("float64", "float32")
    )
    assert 0 < np.abs(double).min() < 1e-45
    assert_allclose(single, double, atol=1e-4)
    assert np.abs(single[single != 0]).min() > np.finfo(np.float32).tiny


@settings(max_examples=60)
@given(recipes, methods, st.sampled_from([7, 40]), fillings, seeds, st.booleans())
def test_regression_equals_plain_numpy(recipe, methods, rows, filled, seed, is_weighted):
    recipe = replace(recipe, **methods | {"learning_rate": 0.002})  # its output has no bound
    compare_with_plain_numpy(recipe, rows, (1, 9, 1), 0, filled, seed, is_weighted)


@pytest.mark.parametrize("momentum", [0.0, 0.9])  # whose first step is the plain one
@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
@pytest.mark.parametrize("output", ["sigmoid", "softmax", "linear"])
@pytest.mark.parametrize("cost", ["cross-entropy", "quadratic"])
def test_a_step_follows_the_numerical_gradient_of_the_penalized_cost(
    cost, output, activation, momentum
):
    units = {"cost": cost, "output": output, "activation": activation, "momentum": momentum}
    recipe = Recipe((5, 3), learning_rate=1, l1=0.3, l2=0.7, **units)
    rows = noise(8, 4)._replace(weights=np.linspace(0.5, 1.5, 8))
    if output == "linear":
        rows = rows._replace(labels=np.linspace(-1, 2, 8))
    weights, biases = Streams(1).start([4, 5, 3, 1 if output == "linear" else 3], "large")

    def objective():
        descent = Descent(recipe, rows, weights, biases)
        return descent.network().score(rows, cost).cost + descent.penalty()

    gradient = []
    for array in weights + biases:
        for index in np.ndindex(array.shape):
            value, sides = array[index], []
            for shift in (1e-6, -1e-6, 0):
                array[index] = value + shift
                sides.append(objective())
            gradient.append((sides[0] - sides[1]) / 2e-6)
    descent = Descent(recipe, rows, weights, biases)
    before = parameters(descent.network())
    descent.epoch(Streams(1))
    assert_allclose(before - parameters(descent.network()), gradient, atol=1e-8)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
def test_under_dropout_a_step_follows_the_numerical_gradient_of_the_thinned_network(activation):
    thinning = {"dropout": 0.4, "input_dropout": 0.3, "dropout_masks": "example"}
    recipe = Recipe((6,), learning_rate=1, activation=activation, max_norm=1e9, **thinning)
    rows, (weights, biases) = noise(8, 4), Streams(1).start([4, 6, 3], "large")
    descent, order = Descent(recipe, rows, weights, biases), Streams(1).shuffle(8)
    masks = descent.masks(Streams(1), 8)
    direction = np.random.default_rng(0).normal(size=weights[0].shape)

    def cost(shift):
        moved = [weights[0] + shift * direction, weights[1]]
        z = plain_network.feedforward(recipe, moved, biases, rows.inputs.x[order], masks)[1][-1]
        return plain_network.costs(recipe, z, rows.labels[order]).mean()

    descent.epoch(Streams(1))
    along = np.sum((weights[0] - descent.workspace.weights[0]) * direction)
    assert along == pytest.approx((cost(1e-6) - cost(-1e-6)) / 2e-6, abs=1e-8)


def test_sigmoid_is_right_to_the_last_bits():
    z = np.concatenate([np.linspace(-40, 40, 5001), [-690, 690]])[:, None]
    outputs = Network([np.ones((1, 1))], [np.zeros(1)]).outputs(Inputs(z))
    assert_allclose(outputs, expit(z), rtol=1e-15)


def test_normals_are_numpys_whatever_the_size_of_each_draw():
    streams = Streams(7)
    drawn = np.concatenate([streams.normals(count) for count in (1, 3, 1000, 5, 20_001)])
    assert_allclose(drawn, np.random.RandomState(7).randn(len(drawn)), rtol=1e-15)


def test_l2_penalty_counts_training_rows_and_no_biases():
    descent = Descent(Recipe((), l2=0.1), blank(1000, 2), [np.array([[3.0], [4.0]])], [[9.0]])
    assert descent.penalty() == pytest.approx(0.00125, rel=1e-15)


def test_penalty_does_not_depend_on_the_rows_scored():
    runs = [train(Recipe(l2=1.0), noise(), 3, Streams(0), {"x": noise(n)}) for n in (5, 500)]
    assert runs[0].penalties == runs[1].penalties


@pytest.mark.parametrize("batch_size", [1, 10, 300, 1000])
def test_l2_decays_by_one_factor_a_step_at_any_batch_size(batch_size):
    recipe = Recipe((), batch_size=batch_size, l2=0.1)
    descent = Descent(recipe, blank(1000, 2), [np.array([[3.0], [-4.0]])], [[0.0]])
    descent.epoch(Streams(0))
    factor = 0.99995 ** math.ceil(1000 / batch_size)
    assert_allclose(descent.network().weights[0].ravel(), [3 * factor, -4 * factor], rtol=1e-12)


def test_l1_moves_by_a_constant_and_leaves_zero_alone():
    weights = [np.array([[1.0], [-1.0], [0.0], [2e-5]])]
    descent = Descent(Recipe((), batch_size=1000, l1=0.1), blank(1000, 4), weights, [[0.0]])
    descent.epoch(Streams(0))
    assert_allclose(descent.network().weights[0].ravel(), [0.99995, -0.99995, 0, -3e-5], rtol=1e-12)


def test_dropout_scales_only_outgoing_weights_by_the_kept_share():
    weights, biases = Streams(0).start([6, 5, 3], "large")
    network = Descent(Recipe((5,), dropout=0.2), noise(), weights, biases).network()
    assert_array_equal(network.weights[0], weights[0])
    assert_array_equal(network.weights[1], 0.8 * weights[1])
    assert_array_equal(network.biases[1], biases[1])


def test_each_batch_drops_a_fresh_share_of_each_layer():
    masks = Streams(0).masks("hidden", 8000, (30, 3), 0.2, batch=2)
    assert_array_equal(masks[::2], masks[1::2])
    assert set(masks[:, :30].sum(axis=1)) == {24}
    assert len(np.unique(masks, axis=0)) > 3900
    assert_allclose(masks.mean(axis=0), 0.8, atol=0.025)


def test_dropout_shares_the_start_and_order_of_the_baseline():
    baseline, none, hardly = (
        parameters(train(recipe, noise(), 3, Streams(4), {}).network)
        for recipe in (Recipe(), Recipe(dropout=0.0), Recipe(dropout=1e-300))
    )
    assert_array_equal(none, baseline)
    assert_array_equal(hardly, baseline)


def test_the_same_rows_score_the_same_as_training_and_validation():
    monitored = {"train": noise(), "validation": noise()}
    scores = train(Recipe(dropout=0.2, l2=1.0), noise(), 3, Streams(0), monitored).scores
    assert scores["train"] == scores["validation"]


def test_extreme_and_empty_networks_have_finite_costs():
    saturated = Network([np.zeros((1, 2))], [np.array([1000.0, 1000.0])])
    assert saturated.score(blank(1, 1), "cross-entropy").cost == 1000
    empty = Network([np.zeros((4, 3)), np.zeros((3, 10))], [np.zeros(3), np.zeros(10)])
    assert empty.score(blank(7, 4), "cross-entropy").cost == pytest.approx(10 * math.log(2), 1e-15)


@pytest.mark.parametrize("recipe", [Recipe(l2=80.0), Recipe(l1=80.0)])
def test_a_penalty_that_overshoots_is_refused(recipe):
    with pytest.raises(ValueError, match="below the number of training rows, 40"):
        train(recipe, noise(40), 3, Streams(0), {})


def test_divergence_is_noticed():
    assert train(Recipe(learning_rate=1e308), noise(), 3, Streams(0), {}).diverged
    assert not train(Recipe(), noise(), 3, Streams(0), {}).diverged
    relu = Recipe(activation="relu", output="softmax", momentum=0.9, epochs=10, learning_rate=3)
    blown_up = train(relu, noise(), 3, Streams(0), {})
    assert blown_up.diverged and np.isfinite(parameters(blown_up.network)).all()
    assert not train(replace(relu, learning_rate=0.03), noise(), 3, Streams(0), {}).diverged


def test_a_length_that_overflows_under_max_norm_is_divergence():
    recipe = Recipe(max_norm=1.0, epochs=1, init_sd=1e20)
    assert not train(recipe, noise(), 3, Streams(0), {}).diverged
    assert train(replace(recipe, precision="float32"), noise(), 3, Streams(0), {}).diverged


def test_strong_decay_does_not_underflow():
    rows, recipe = noise(3000), Recipe((4,), batch_size=1, epochs=1, l2=5400.0)  # 0.1 a step
    x, y = rows.inputs.x, rows.labels
    weights, biases, _ = plain_network.train(recipe, x, y, 3, 0, (x, y))
    network = train(recipe, rows, 3, Streams(0), {}).network
    assert_allclose(parameters(network), parameters(Network(weights, biases)), rtol=1e-9)


@pytest.mark.parametrize(
    ("accuracies", "patience"),
    [([0.5, 0.7, 0.9, 0.8, 0.8], 10), ([0.5, 0.7, 0.9, 0.9, 0.8, 0.95], 2)],
)
def test_early_stopping_returns_the_first_best_epoch(monkeypatch, accuracies, patience):
    script = iter(accuracies)
    monkeypatch.setattr(Network, "score", lambda *_: Score(next(script), 0.0, 0.0))
    recipe = Recipe(epochs=len(accuracies), patience=patience)
    result = train(recipe, noise(), 3, Streams(0), {"validation": noise()})
    third = train(replace(recipe, epochs=3, patience=None), noise(), 3, Streams(0), {})
    assert (result.epochs, result.returned_epoch) == (5, 3)
    assert_array_equal(parameters(result.network), parameters(third.network))


def test_early_stopping_ignores_test_rows_and_its_model_scores_its_best_again():
    runs = [
        train(
            Recipe(patience=3),
            noise(),
            3,
            Streams(0),
            {"test": noise(seed=seed), "validation": noise(seed=1)},
        )
        for seed in (2, 3)
    ]
    assert_array_equal(*(parameters(run.network) for run in runs))
    best = max(score.accuracy for score in runs[0].scores["validation"])
    assert runs[0].network.score(noise(seed=1), "cross-entropy").accuracy == best


@pytest.mark.parametrize(("divisor", "dtype"), [(256, "f8"), (255, "f8"), (255, "f4"), (1, "f8")])
def test_bytes_and_floats_give_the_same_bits(mnist, divisor, dtype):
    x, y = mnist.train.x[:200].astype(dtype) / divisor, mnist.train.y[:200]
    packed, dense = Inputs.of_numbers(x), Inputs(x)
    assert packed.x.dtype == np.uint8
    recipe = Recipe((50,), epochs=2, l1=0.1, l2=0.1, dropout=0.2)
    networks = [train(recipe, Examples(i, y), 10, Streams(0), {}).network for i in (packed, dense)]
    assert_array_equal(*map(parameters, networks))


def test_skipping_zeros_changes_no_bit_under_any_method(monkeypatch):
    skipping = every_method.digests()
    monkeypatch.setattr(Workspace, "expect_hidden_zeros", lambda *_: None)
    assert every_method.digests(sparse=False) == skipping


@pytest.mark.parametrize("precision", ["float64", "float32"])
def test_skipping_zeros_changes_no_bit_at_any_width_of_the_last_strip(monkeypatch, precision):
    def trained(sparse):
        rows = every_method.examples(sparse)
        recipe = Recipe(activation="relu", learning_rate=0.01, epochs=1, precision=precision)
        recipes = (replace(recipe, hidden=(w, w), init="scaled") for w in range(65, 130, 8))
        return np.concatenate(
            [parameters(train(r, rows, 10, Streams(0), {}).network) for r in recipes]
        )

    skipping = trained(sparse=True)
    monkeypatch.setattr(Workspace, "expect_hidden_zeros", lambda *_: None)
    assert np.isfinite(skipping).all()
    assert_array_equal(trained(sparse=False), skipping)


def test_masks_for_each_example_are_independent_and_drop_the_share():
    masks = Streams(0).masks("hidden", 8000, (30, 3), 0.2, batch=0)
    assert_allclose(masks.mean(axis=0), 0.8, atol=0.02)
    assert masks.sum(axis=1).var() == pytest.approx(33 * 0.2 * 0.8, rel=0.1)


def test_max_norm_caps_hidden_units_only():
    recipe = Recipe((7, 5), "large", epochs=1, momentum=0.5, max_norm=0.5)
    *hidden, last = train(recipe, noise(), 3, Streams(0), {}).network.weights
    assert all(0.49 < np.linalg.norm(w, axis=0).max() <= 0.5 + 1e-15 for w in hidden)
    assert np.linalg.norm(last, axis=0).min() > 0.5


def test_velocities_die_away_to_zero_and_not_to_subnormal_numbers():
    recipe = Recipe((), batch_size=1, momentum=0.6)
    descent = Descent(recipe, blank(3000, 2), [np.ones((2, 1))], [np.zeros(1)])
    velocity = descent.state[2]
    velocity[:] = 1.0
    descent.epoch(Streams(0))
    assert not velocity.any()
    assert_allclose(descent.network().weights[0], 1 + 0.6 / 0.4)


def test_numbers_that_are_nearly_bytes_are_not_rounded(mnist):
    x = mnist.train.x[:1000] / 256
    x[-1, -1] = 1e-12
    assert_array_equal(Inputs.of_numbers(x).x, x)
