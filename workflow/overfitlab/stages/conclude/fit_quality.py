"""Diagnosing each model against a reference level."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from overfitlab.core.choice import majority_accuracy, summarize
from overfitlab.core.diagnosis import Reference, measured_reference
from overfitlab.data.source import Shape
from overfitlab.studies.headers import ERRORS, MODEL
from overfitlab.studies.synthetic import Synthetic


def diagnoses(
    fits: pd.DataFrame, facts: dict[str, Any], headline: pd.DataFrame | None, target: float | None
) -> Iterator[dict[str, Any]]:
    """A user's data has a headline, which knows the level to reach and what its rows are worth."""
    if "degree" in fits:
        groups = fits[fits["fresh_error"].isna()].groupby([*MODEL, "n_validation"], sort=False)
        models = groups[ERRORS].median().reset_index()
    else:
        models = summarize(fits, MODEL).loc[lambda rows: ~rows["diverged"]]
        models = models[models["study"] != "without-suspects"].sort_values(
            ["study", "n_train"], kind="stable"
        )
        models["n_validation"] = facts["shape"]["validation_rows"]
    reference = reference_for(models, facts, headline, target)
    for model in models.itertuples():
        sizes = [model.n_train, model.n_validation]
        if headline is not None:
            sizes = [
                Shape(**facts["shape"]).as_informative(n, headline["effective_rows"][0])
                for n in sizes
            ]
        found = reference.diagnose(model.train_error, model.validation_error, *sizes)
        yield {key: getattr(model, key) for key in MODEL} | found


def reference_for(
    models: pd.DataFrame, facts: dict[str, Any], headline: pd.DataFrame | None, target: float | None
) -> Reference:
    if not facts:
        return Synthetic(0).reference
    searched = bool({"selection", "polynomial"} & set(models["study"]))
    if headline is None:
        trivial = 100 - majority_accuracy(facts, "validation")
        return measured_reference(models["validation_error"].min(), trivial, searched, target, True)
    scores, is_percent = headline.set_index("method")["estimate"], bool(facts["classes"])
    errors, rows = 100 - scores if is_percent else scores**2 / 2, headline["effective_rows"][0]
    found = measured_reference(errors.min(), errors["constant"], searched, target, is_percent, rows)
    learns = headline.set_index("method")["gain_low"]["constant"] > 0
    is_sound = learns and not facts["suspects"] and not headline["collapses"][0]
    return replace(found, trusted=found.trusted and is_sound)
