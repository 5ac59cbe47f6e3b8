"""The trainer as a scikit-learn classifier, and as a regressor."""

import math
from collections.abc import Callable
from dataclasses import field, fields, make_dataclass
from functools import partial
from numbers import Integral
from typing import Any, Self

import numpy as np
from pydantic import TypeAdapter, ValidationError
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import LabelEncoder
from sklearn.utils import assert_all_finite, check_random_state
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from overfitlab.core.arrays import Array
from overfitlab.data.read.pixels import square_side
from overfitlab.models.network.kernel.inputs import Inputs
from overfitlab.models.network.predictor import Examples, Network
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import Streams
from overfitlab.models.network.trainer import train

type Encoding = Callable[[Array], tuple[Array, Any]]  # labels for the trainer, and their weights
KEPT_TYPES = [np.float64, np.float32, np.uint8]
HELD_OUT_SHARE = 0.1
RECIPE = TypeAdapter(Recipe)
FOR_CLASSES = ("cost", "balanced", "output", "label_noise")
SCHEMA = RECIPE.json_schema()["properties"]


def with_parameters(names: list[str], others: list[str], **defaults: Any) -> Any:
    """scikit-learn reads them from the signature of __init__, which a dataclass writes."""
    of_recipe = [
        (f.name, Any, field(default=defaults.get(f.name, f.default), kw_only=f.kw_only))
        for f in fields(Recipe)
        if f.name in names
    ]
    by_name = [(name, Any, field(default=None, kw_only=True)) for name in others]
    every = [*of_recipe, ("random_state", Any, None), *by_name]
    return make_dataclass("Parameters", every, eq=False, repr=False)


def described(names: list[str]) -> str:
    return "\n    ".join(f"{name} : {SCHEMA[name]['description']}." for name in names)


ALL, FOR_AMOUNTS = list(SCHEMA), [name for name in SCHEMA if name not in FOR_CLASSES]
ClassifierParameters = with_parameters(ALL, ["class_weight", "image_shape"])
RegressorParameters = with_parameters(
    FOR_AMOUNTS, ["image_shape"], activation="tanh", learning_rate="auto"
)


class NetworkEstimator(BaseEstimator):  # type: ignore[misc]
    def _recipe(self) -> Recipe:
        return checked(self)

    def _train(
        self,
        X: Array,
        y: Array,
        weights: Array,
        given: tuple[Any, Any],
        encode: Encoding,
        classes: int,
    ) -> None:
        """`given` are X_val and y_val. Amounts have 0 classes."""
        seed = self.random_state
        seed = int(seed if isinstance(seed, Integral) else check_random_state(seed).randint(2**31))
        recipe, (X_val, y_val), monitored = self._recipe(), given, {}
        image = image_of(X, self.image_shape) if recipe.distorts else None

        def examples(x: Array, y: Array, weights: Array) -> Examples:
            inputs, (labels, factors) = Inputs.of_numbers(x), encode(y)
            assert_all_finite(inputs.x, input_name="X")  # which costs nothing if they are bytes
            weights = weights * factors
            weights = weights / weights.mean() if np.ptp(weights) else np.empty(0)
            return Examples(inputs, labels, weights, image)

        if (X_val is None) != (y_val is None):
            raise ValueError("Give both X_val and y_val. Weights go by name: sample_weight=….")
        if X_val is not None:
            if not recipe.watches_validation:
                raise ValueError(
                    "X_val and y_val are for early stopping and the on-stall schedule. "
                    "Set patience, or leave them out."
                )
            X_val, y_val = validate_data(self, X_val, y_val, dtype=KEPT_TYPES, reset=False)
            monitored["validation"] = examples(X_val, y_val, np.ones(len(y_val)))
        elif recipe.watches_validation:
            kept, held = hold_out(y if classes else np.zeros(len(y)), seed)
            monitored["validation"] = examples(X[held], y[held], weights[held])
            X, y, weights = X[kept], y[kept], weights[kept]

        training = train(recipe, examples(X, y, weights), classes, Streams(seed), monitored)
        if training.diverged:
            raise ValueError("Training diverged. Scale the inputs, or lower learning_rate.")
        self.activation_, self.output_ = recipe.activation, training.network.output
        self.coefs_ = [w.copy() for w in training.network.weights]
        self.intercepts_ = [b.copy() for b in training.network.biases]
        self.n_iter_, self.best_epoch_ = training.epochs, training.returned_epoch

    def _network_and_inputs(self, X: Any) -> tuple[Network, Inputs]:
        check_is_fitted(self, "coefs_")
        X = validate_data(self, X, dtype=KEPT_TYPES, reset=False)
        # In float64, however it was trained, so that probabilities add up to 1 and seldom tie.
        weights = [np.asarray(w, float) for w in self.coefs_]
        network = Network(weights, self.intercepts_, self.activation_, self.output_)
        return network, Inputs.of_numbers(X)


class NetworkClassifier(ClassifierMixin, NetworkEstimator, ClassifierParameters):  # type: ignore[misc, valid-type]
    __doc__ = f"""The chapter's network. It does not rescale its input.

    For early stopping and the on-stall schedule, `fit` takes `X_val` and `y_val`, or else holds out
    a tenth of each class.

    Parameters
    ----------
    {described(ALL)}
    random_state : an integer gives the pipeline's run for that seed.
    class_weight : "balanced", or a dict from class to weight; it multiplies `sample_weight`.
    image_shape : (height, width) or (height, width, channels), to distort; square by default.

    Attributes
    ----------
    coefs_, intercepts_ : as in MLPClassifier, and as used to predict: already scaled for dropout.
    activation_, output_ : the functions of the hidden layers, and of the last.
    n_iter_, best_epoch_ : the epochs trained, and the one whose weights were kept.
    """

    def fit(
        self, X: Any, y: Any, X_val: Any = None, y_val: Any = None, *, sample_weight: Any = None
    ) -> Self:
        """A row's weight multiplies its cost. Only the weights' ratios count, and 0 drops a row."""
        X, y = validate_data(self, X, y, dtype=KEPT_TYPES, ensure_all_finite=False)
        check_classification_targets(y)
        X, y, weights = weighted_rows(X, y, sample_weight)
        encoder = LabelEncoder().fit(y)
        of_class = class_weights(self.class_weight, encoder.classes_, y, weights)

        def encode(y: Array) -> tuple[Array, Array]:
            labels = encoder.transform(y).astype(np.int64)
            return labels, of_class[labels]

        self._train(X, y, weights, (X_val, y_val), encode, len(of_class))
        self.classes_ = encoder.classes_
        return self

    def predict(self, X: Any) -> Array:
        network, inputs = self._network_and_inputs(X)
        return np.asarray(self.classes_[network.predict(inputs)])

    def predict_proba(self, X: Any) -> Array:
        """A softmax layer's own outputs, or sigmoid ones divided by their sum."""
        network, inputs = self._network_and_inputs(X)
        return network.probabilities(inputs)


class NetworkRegressor(RegressorMixin, NetworkEstimator, RegressorParameters):  # type: ignore[misc, valid-type]
    __doc__ = f"""The same network with one linear output, under the quadratic cost.

    It standardizes the target while it learns, but does not rescale its input. Early stopping and
    the on-stall schedule go by the validation cost. A learning_rate of "auto" is 0.6 over the width
    of the layer below the output, and at most 0.02. All else is as in NetworkClassifier.

    Parameters
    ----------
    {described(FOR_AMOUNTS)}
    random_state, image_shape : as in NetworkClassifier.
    """

    def _recipe(self) -> Recipe:
        if not (isinstance(self.learning_rate, str) and self.learning_rate == "auto"):
            return checked(self)
        # A linear output is not bounded, and each value that feeds it makes its cost steeper.
        *_, width = self.n_features_in_, *checked(self, learning_rate=1).hidden
        return checked(self, learning_rate=min(0.02, 0.6 / width))

    def fit(
        self, X: Any, y: Any, X_val: Any = None, y_val: Any = None, *, sample_weight: Any = None
    ) -> Self:
        X, y = validate_data(self, X, y, dtype=KEPT_TYPES, ensure_all_finite=False, y_numeric=True)
        X, y, weights = weighted_rows(X, y.astype(np.float64), sample_weight)
        mean = np.average(y, weights=weights)
        scale = math.sqrt(np.average(np.square(y - mean), weights=weights)) or 1.0
        self._train(X, y, weights, (X_val, y_val), lambda y: ((y - mean) / scale, 1.0), 0)
        # In float64, since a large mean would swallow the digits of a float32.
        self.coefs_[-1] = scale * np.asarray(self.coefs_[-1], float)
        self.intercepts_[-1] = scale * np.asarray(self.intercepts_[-1], float) + mean
        return self

    def predict(self, X: Any) -> Array:
        return Network.predict(*self._network_and_inputs(X))


def checked(estimator: NetworkEstimator, **changes: Any) -> Recipe:
    parameters = {k: v for k, v in estimator.get_params().items() if k in SCHEMA} | changes
    plain = {name: np.asarray(value).tolist() for name, value in parameters.items()}
    try:
        return RECIPE.validate_python(plain)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        raise ValueError(
            f"The {name!r} parameter of {type(estimator).__name__} is {parameters[name]!r}. "
            f"{problem['msg']}."
        ) from None


def weighted_rows(x: Array, y: Array, given: Any) -> tuple[Array, Array, Array]:
    """Without those of weight 0."""
    rows = len(y)
    weights = np.ones(rows) if given is None else np.asarray(given, np.float64)
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, but X has {rows} rows.")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
        raise ValueError("Each sample_weight should be finite and at least 0, and not all zero.")
    if weights.all():
        return x, y, weights
    return x[weights > 0], y[weights > 0], weights[weights > 0]


def class_weights(given: Any, classes: Array, y: Array, weights: Array) -> Array:
    if not isinstance(given, dict) and given not in (None, "balanced"):
        raise ValueError(f'class_weight should be "balanced" or a dict, and is {given!r}.')
    # A fold may lack a rare class, so naming one is an error only where it could be a misspelling.
    named, present = set(given if isinstance(given, dict) else ()), set(classes.tolist())
    if named - present and present - named:
        raise ValueError(f"class_weight names {named - present}, but y has {present}.")
    found = compute_class_weight(given, classes=classes, y=y, sample_weight=weights)
    if not (np.isfinite(found).all() and found.min() > 0):
        raise ValueError("class_weight should be above 0. To drop a class, leave its rows out.")
    return np.asarray(found)


def image_of(x: Array, given: Any) -> tuple[int, ...]:
    side = square_side(x.shape[1]) or 0
    shape = (side, side) if given is None else tuple(np.ravel(given).tolist())
    is_shape = len(shape) in (2, 3) and all(isinstance(n, int) and n > 0 for n in shape)
    if not is_shape or math.prod(shape) != x.shape[1]:
        raise ValueError(
            f"To distort rows of {x.shape[1]} values as images, set image_shape to their "
            f"(height, width) or (height, width, channels). It is {given!r}."
        )
    return shape


def hold_out(y: Array, seed: int) -> tuple[Array, Array]:
    """The rows to train on, and those to validate on.

    Class by class, since one stratified split could leave a rare class with no validation row.
    """
    classes = (np.flatnonzero(y == label) for label in np.unique(y))
    split = partial(train_test_split, test_size=HELD_OUT_SHARE, random_state=seed)
    if not (held := [row for rows in classes if len(rows) > 1 for row in split(rows)[1]]):
        raise ValueError("Early stopping cannot hold out validation rows from 1 sample of a class.")
    return np.setdiff1d(np.arange(len(y)), held), np.array(held)
