"""A saved model as a scikit-learn estimator."""

import os
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.metaestimators import available_if

from overfitlab.core.arrays import Array
from overfitlab.opened import OpenedClassifier, OpenedRegressor, open_model


class Fitted(BaseEstimator):  # type: ignore[misc]
    def fit(self, X: Any, y: Any = None) -> NoReturn:
        raise TypeError("A saved model is fitted already. overfitlab.study makes a new one.")


class TrainedClassifier(OpenedClassifier, ClassifierMixin, Fitted):  # type: ignore[misc]
    @available_if(lambda model: model.class_weights_ is not None)  # type: ignore[untyped-decorator]
    def decision_function(self, X: Any) -> Array:
        """What `predict` goes by, where that is not the likeliest class: the weighted shares."""
        weighted = self.predict_proba(X) * self.class_weights_
        shares = weighted / weighted.sum(axis=1, keepdims=True)
        return np.asarray(shares[:, 1] - shares[:, 0] if len(self.classes_) == 2 else shares)


class TrainedRegressor(OpenedRegressor, RegressorMixin, Fitted):  # type: ignore[misc]
    pass


def load(path: str | os.PathLike[str]) -> TrainedClassifier | TrainedRegressor:
    """The model in a run's model.npz. What it fills in or finds far out, it warns of."""
    return open_model(Path(path), TrainedClassifier, TrainedRegressor)
