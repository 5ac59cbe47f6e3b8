"""The trainer as a scikit-learn classifier."""

from dataclasses import field, fields, make_dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np
from pydantic import TypeAdapter, ValidationError
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import LabelEncoder
from sklearn.utils import assert_all_finite, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from overfitlab.core.arrays import Array
from overfitlab.data.split import ranks
from overfitlab.models.network.kernel.inputs import Inputs
from overfitlab.models.network.predictor import Examples, Network
from overfitlab.models.network.recipe import Recipe
from overfitlab.models.network.streams import Streams
from overfitlab.models.network.trainer import train

KEPT_TYPES = [np.float64, np.float32, np.uint8]
HELD_OUT_SHARE = 0.1
RECIPE = TypeAdapter(Recipe)
# scikit-learn reads the parameters from the signature of __init__, which a dataclass writes.
Parameters: Any = make_dataclass(
    "Parameters",
    [
        *((f.name, Any, field(default=f.default, kw_only=f.kw_only)) for f in fields(Recipe)),
        ("random_state", Any, None),
    ],
    eq=False,
    repr=False,
)
DESCRIPTIONS = "\n    ".join(
    f"{name} : {schema['description']}."
    for name, schema in RECIPE.json_schema()["properties"].items()
)


class NetworkClassifier(ClassifierMixin, BaseEstimator, Parameters):  # type: ignore[misc]
    __doc__ = f"""The chapter's sigmoid network. It does not rescale its input.

    For early stopping, `fit` takes `X_val` and `y_val`, or else holds out a tenth of each class.

    Parameters
    ----------
    {DESCRIPTIONS}
    random_state : an integer gives the pipeline's run for that seed.

    Attributes
    ----------
    coefs_, intercepts_ : as in MLPClassifier, and as used to predict: already scaled for dropout.
    n_iter_, best_epoch_ : the epochs trained, and the one whose weights were kept.
    """

    def fit(self, X: Any, y: Any, X_val: Any = None, y_val: Any = None) -> Self:
        parameters = self.get_params()
        seed = parameters.pop("random_state")
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31)
        recipe = checked(parameters)

        X, y = validate_data(self, X, y, dtype=KEPT_TYPES, ensure_all_finite=False)
        check_classification_targets(y)
        encoder = LabelEncoder().fit(y)

        def examples(x: Array, labels: Array) -> Examples:
            inputs = Inputs.of_numbers(x)
            assert_all_finite(inputs.x, input_name="X")  # which costs nothing if they are bytes
            return Examples(inputs, encoder.transform(labels).astype(np.int64))

        monitored = {}
        if not self.patience and (X_val is not None or y_val is not None):
            raise ValueError(
                "X_val and y_val are for early stopping. Set patience, or leave them out."
            )
        if self.patience:
            if X_val is None and y_val is None:
                X, y, X_val, y_val = hold_out(X, y, int(seed))
            else:
                X_val, y_val = validate_data(self, X_val, y_val, dtype=KEPT_TYPES, reset=False)
            monitored["validation"] = examples(X_val, y_val)

        streams = Streams(int(seed))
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
        return network.probabilities(inputs)

    def _network_and_inputs(self, X: Any) -> tuple[Network, Inputs]:
        check_is_fitted(self, "coefs_")
        X = validate_data(self, X, dtype=KEPT_TYPES, reset=False)
        return Network(self.coefs_, self.intercepts_), Inputs.of_numbers(X)


def checked(parameters: dict[str, Any]) -> Recipe:
    plain = {name: np.asarray(value).tolist() for name, value in parameters.items()}
    try:
        return RECIPE.validate_python(plain)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        raise ValueError(
            f"The {name!r} parameter of NetworkClassifier is {parameters[name]!r}. "
            f"{problem['msg']}."
        ) from None


def hold_out(x: Array, y: Array, seed: int) -> tuple[Array, Array, Array, Array]:
    order = np.random.RandomState([seed, 2]).permutation(len(y))
    _, classes, counts = np.unique(y[order], return_inverse=True, return_counts=True)
    each = np.clip(np.round(HELD_OUT_SHARE * counts), 1, None) * (counts > 1)
    if not (is_held := ranks(classes) < each[classes]).any():
        raise ValueError("Early stopping cannot hold out validation rows from 1 sample of a class.")
    held, kept = order[is_held], order[~is_held]
    return x[kept], y[kept], x[held], y[held]
