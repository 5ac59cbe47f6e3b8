"""The trainer as a scikit-learn classifier."""

from numbers import Integral, Real
from typing import Any, ClassVar, Self, get_args

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import LabelEncoder
from sklearn.utils import assert_all_finite, check_random_state, check_scalar
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from overfitlab.network.inputs import Inputs
from overfitlab.network.memory import Array
from overfitlab.network.model import Examples, Network
from overfitlab.network.recipe import Cost, Init, Recipe
from overfitlab.network.streams import Streams
from overfitlab.network.trainer import train

KEPT_TYPES = [np.float64, np.float32, np.uint8]
HELD_OUT_SHARE = 0.1


class NetworkClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The chapter's sigmoid network. It does not rescale its input.

    Parameters
    ----------
    hidden : the width of each hidden layer; () for none.
    init : "scaled" divides standard normal weights by √inputs; "large" does not.
    cost : "cross-entropy" or "quadratic".
    learning_rate, batch_size, epochs : of stochastic gradient descent.
    l1, l2 : the chapter's λ. The penalties are λ/n·Σ|w| and λ/2n·Σw², for n training rows.
    dropout : the share of hidden units removed for each batch.
    patience : stop after this many epochs with no new best validation accuracy, and keep the
        best epoch. `fit` takes `X_val` and `y_val`, or else holds out a random tenth of the rows.
    random_state : an integer gives the pipeline's run for that seed.

    Attributes
    ----------
    coefs_, intercepts_ : as in MLPClassifier, and as used to predict: already scaled for dropout.
    n_iter_, best_epoch_ : the epochs trained, and the one whose weights were kept.
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "hidden": ["array-like", Interval(Integral, 1, None, closed="left")],
        "init": [StrOptions(set(get_args(Init)))],
        "cost": [StrOptions(set(get_args(Cost)))],
        "learning_rate": [Interval(Real, 0, None, closed="neither")],
        "batch_size": [Interval(Integral, 1, None, closed="left")],
        "epochs": [Interval(Integral, 1, None, closed="left")],
        "l1": [Interval(Real, 0, None, closed="left")],
        "l2": [Interval(Real, 0, None, closed="left")],
        "dropout": [Interval(Real, 0, 1, closed="left")],
        "patience": [None, Interval(Integral, 1, None, closed="left")],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        hidden: tuple[int, ...] = (30,),
        init: Init = "scaled",
        cost: Cost = "cross-entropy",
        learning_rate: float = 0.5,
        batch_size: int = 10,
        epochs: int = 30,
        l1: float = 0.0,
        l2: float = 0.0,
        dropout: float = 0.0,
        patience: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.hidden = hidden
        self.init = init
        self.cost = cost
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.l1 = l1
        self.l2 = l2
        self.dropout = dropout
        self.patience = patience
        self.random_state = random_state

    def fit(self, X: Any, y: Any, X_val: Any = None, y_val: Any = None) -> Self:
        self._validate_params()
        parameters = self.get_params()
        seed = parameters.pop("random_state")
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31)
        widths = np.atleast_1d(parameters.pop("hidden")).tolist()
        hidden = tuple(check_scalar(width, "hidden", int, min_val=1) for width in widths)

        X, y = validate_data(self, X, y, dtype=KEPT_TYPES, ensure_all_finite=False)
        check_classification_targets(y)
        encoder = LabelEncoder().fit(y)

        def examples(x: Array, labels: Array) -> Examples:
            inputs = Inputs.of_numbers(x)
            assert_all_finite(inputs.x, input_name="X")  # which costs nothing if they are bytes
            return Examples(inputs, encoder.transform(labels).astype(np.int64))

        monitored = {}
        if self.patience:
            if X_val is None and y_val is None:
                X, y, X_val, y_val = hold_out(X, y, int(seed))
            else:
                X_val, y_val = validate_data(self, X_val, y_val, dtype=KEPT_TYPES, reset=False)
            monitored["validation"] = examples(X_val, y_val)

        recipe, streams = Recipe(hidden, **parameters), Streams(int(seed))
        training = train(recipe, examples(X, y), len(encoder.classes_), streams, monitored)
        if training.diverged:
            raise ValueError("Training diverged. Scale the inputs, or lower learning_rate.")
        self.classes_ = encoder.classes_
        self.coefs_ = [w.copy() for w in training.network.weights]
        self.intercepts_ = [b.copy() for b in training.network.biases]
        self.n_iter_, self.best_epoch_ = training.epochs, training.returned_epoch
        return self

    def predict(self, X: Any) -> Array:
        network, inputs = self._network_and_inputs(X)
        return np.asarray(self.classes_[network.predict(inputs)])

    def predict_proba(self, X: Any) -> Array:
        """The sigmoid outputs, divided by their sum."""
        network, inputs = self._network_and_inputs(X)
        outputs = network.outputs(inputs)
        return np.asarray(outputs / outputs.sum(axis=1, keepdims=True))

    def _network_and_inputs(self, X: Any) -> tuple[Network, Inputs]:
        check_is_fitted(self, "coefs_")
        X = validate_data(self, X, dtype=KEPT_TYPES, reset=False)
        return Network(self.coefs_, self.intercepts_), Inputs.of_numbers(X)


def hold_out(x: Array, y: Array, seed: int) -> tuple[Array, Array, Array, Array]:
    if len(y) < 2:
        raise ValueError("Early stopping cannot hold out validation rows from 1 sample.")
    order = np.random.RandomState([seed, 2]).permutation(len(y))
    held, kept = np.split(order, [max(1, round(HELD_OUT_SHARE * len(y)))])
    return x[kept], y[kept], x[held], y[held]
