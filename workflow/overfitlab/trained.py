"""A saved model as a scikit-learn estimator, with its preprocessing."""

import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from pydantic import TypeAdapter
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.data import new_rows
from overfitlab.data.encode import Encoder
from overfitlab.data.read import containers, tidy, typed
from overfitlab.models import saved
from overfitlab.models.network.recipe import Activation, Output


class TrainedModel(BaseEstimator):  # type: ignore[misc]
    """Takes a DataFrame with the training table's columns, or an array with them in order."""

    def __init__(self, about: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.about, self.arrays = about, arrays
        self.encoder_: Encoder = TypeAdapter(Encoder).validate_python(about["encoder"])
        self.encoder_.check()
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("it holds NaN or infinity")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.about['label']!r}, {self.about.get('description')})"

    def fit(self, X: Any, y: Any = None) -> NoReturn:
        raise TypeError("A saved model is fitted already. NetworkClassifier trains a new one.")

    def inputs(self, X: Any) -> Array:
        notes: list[str] = []
        if not isinstance(X, pd.DataFrame) and np.asarray(X).dtype.kind in "biuf":
            X = containers.to_frame("X", np.asarray(X))
        elif "named" not in getattr(X, "attrs", {}):  # the command has read its table already
            frame = pd.DataFrame(X)
            X = tidy.table_of(typed.of_frame(Path("X"), frame, None), None)
            X.attrs["named"] = not isinstance(frame.columns, pd.RangeIndex)
        x = new_rows.encode(X, self.encoder_, notes)
        for note in notes:
            warnings.warn(note, stacklevel=3)
        return x


class TrainedClassifier(ClassifierMixin, TrainedModel):  # type: ignore[misc]
    def __init__(self, about: dict[str, Any], arrays: dict[str, Array]) -> None:
        super().__init__(about, arrays)
        names = TypeAdapter(list[str]).validate_python(about["classes"])
        self.coefs_, self.intercepts_ = saved.layers_of(
            arrays, len(self.encoder_.inputs), len(names)
        )
        units = (about.get(key, "sigmoid") for key in ("activation", "output"))
        self.activation_, self.output_ = TypeAdapter(tuple[Activation, Output]).validate_python(
            units
        )
        self.classes_ = np.array(names, object)
        if set(names) <= {"True", "False"}:
            self.classes_ = self.classes_ == "True"
        with suppress(ValueError, OverflowError):  # numbers, unless they would lose their spelling
            if names == [str(int(name)) for name in names]:
                self.classes_ = np.array(list(map(int, names)), np.int64)

    def predict_proba(self, X: Any) -> Array:
        from overfitlab.models.network.kernel.inputs import Inputs  # Numba is slow to import
        from overfitlab.models.network.predictor import Network

        network = Network(self.coefs_, self.intercepts_, self.activation_, self.output_)
        return network.probabilities(Inputs.of_rows(self.inputs(X)))

    def predict(self, X: Any) -> Array:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])


class TrainedRegressor(RegressorMixin, TrainedModel):  # type: ignore[misc]
    def __init__(self, about: dict[str, Any], arrays: dict[str, Array]) -> None:
        super().__init__(about, arrays)
        self.polynomial_ = saved.polynomial_of(arrays, len(self.encoder_.inputs))

    def predict(self, X: Any) -> Array:
        return self.polynomial_.predict(self.inputs(X))


def load(path: str | os.PathLike[str]) -> TrainedClassifier | TrainedRegressor:
    """The model in a run's model.npz. What it fills in or finds far out, it warns of."""
    about, arrays = saved.load(Path(path))
    try:
        return {"network": TrainedClassifier, "polynomial": TrainedRegressor}[about["kind"]](
            about, arrays
        )
    except (ValueError, KeyError, TypeError, IndexError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).splitlines()[0]
        raise UserError(f"{path} is damaged: {cause}. Copy it again, or train it again.") from None
