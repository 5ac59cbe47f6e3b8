"""A saved model with its preprocessing, ready to predict. It needs no scikit-learn."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from overfitlab.core.arrays import Array
from overfitlab.core.errors import UserError
from overfitlab.core.messages import quote
from overfitlab.core.paths import PACKAGE
from overfitlab.data import new_rows
from overfitlab.data.encode import Encoder
from overfitlab.data.facts import Notes
from overfitlab.data.read import categories, containers, tidy, typed
from overfitlab.data.rows import typed_classes
from overfitlab.models import saved
from overfitlab.models.average import opened
from overfitlab.stats import metrics


class OpenedModel:
    """Takes a DataFrame with the training table's columns, or an array with them in order."""

    def __init__(self, about: dict[str, Any], arrays: dict[str, Array]) -> None:
        self.about = about
        self.encoder_: Encoder = TypeAdapter(Encoder).validate_python(about["encoder"])
        self.encoder_.check()
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("it holds NaN or infinity")
        self.model_ = opened(arrays, about, len(self.encoder_.inputs))
        self.n_features_in_ = len(self.encoder_.names)
        if self.encoder_.named:
            self.feature_names_in_ = np.array(self.encoder_.names, object)

    def __repr__(self) -> str:
        setting = self.about.get("description", {}).get("setting") or self.about["kind"]
        return f"{type(self).__name__}({self.about['label']!r}, {setting})"

    def inputs(self, X: Any) -> Array:
        notes = Notes()
        if not isinstance(X, pd.DataFrame) and np.asarray(X).dtype.kind in "biuf":
            X = containers.to_frame("X", np.asarray(X))
        elif "named" not in getattr(X, "attrs", {}):  # the command has read its table already
            frame = pd.DataFrame(X)
            X = tidy.table_of(typed.of_frame(Path("X"), frame, None), None)
            X.attrs["named"] = not isinstance(frame.columns, pd.RangeIndex)
            for name, known in self.encoder_.categories.items():
                is_unsure = categories.tells_gaps_apart(known, name in self.encoder_.hashed)
                if is_unsure and name in frame and frame[name].isna().any():
                    notes.add(
                        f"The model tells empty cells from words such as None in {quote(name)}, "
                        "and pandas does not. Read the file with keep_default_na=False."
                    )
        x = new_rows.encode(X, self.encoder_, notes)
        for note in notes:
            warnings.warn(note.text, skip_file_prefixes=(str(PACKAGE),))
        return x


class OpenedClassifier(OpenedModel):
    def __init__(self, about: dict[str, Any], arrays: dict[str, Array]) -> None:
        super().__init__(about, arrays)
        names = TypeAdapter(list[str]).validate_python(about["classes"])
        self.classes_ = typed_classes(names)
        self.class_weights_ = TypeAdapter(list[float] | None).validate_python(
            about.get("class_weights")
        )
        if self.class_weights_ is not None and len(self.class_weights_) != len(names):
            raise ValueError("its class weights do not fit its classes")

    def predict_proba(self, X: Any) -> Array:
        return np.asarray(self.model_.predict_proba(self.inputs(X)))

    def predict(self, X: Any) -> Array:
        return self.labels_for(self.predict_proba(X))

    def labels_for(self, probabilities: Array) -> Array:
        return np.asarray(self.classes_[metrics.labels(probabilities, self.class_weights_)])


class OpenedRegressor(OpenedModel):
    def predict(self, X: Any) -> Array:
        return np.asarray(self.model_.predict(self.inputs(X)))


def open_model[Classifier: OpenedClassifier, Regressor: OpenedRegressor](
    path: Path, classifier: type[Classifier], regressor: type[Regressor]
) -> Classifier | Regressor:
    """The model in this file, as whichever of the two classes fits it."""
    about, arrays = saved.load(path)
    try:
        kind = classifier if about["classes"] else regressor
        return kind(saved.upgraded(about), arrays)
    except (ValueError, KeyError, TypeError, IndexError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).splitlines()[0]
        raise UserError(f"{path} is damaged: {cause}. Copy it again, or train it again.") from None
