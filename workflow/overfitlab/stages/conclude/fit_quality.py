"""Diagnosing each model against a reference level."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from overfitlab.core.files import read_json
from overfitlab.core.schema import ERRORS, MODEL
from overfitlab.runs.evidence import Evidence
from overfitlab.stats.choice import summarize
from overfitlab.stats.diagnosis import Reference, measured_reference
from overfitlab.studies.synthetic import Synthetic


def diagnoses(
    fits: pd.DataFrame, evidence: Evidence, target: float | None
) -> Iterator[dict[str, Any]]:
    if "degree" in fits:
        groups = fits[fits["fresh_error"].isna()].groupby([*MODEL, "n_validation"], sort=False)
        models = groups[ERRORS].median().reset_index()
    else:  # with noisy labels, the training error of `capacity` says nothing of bias
        models = summarize(fits[fits["study"] != "capacity"], MODEL).query("not diverged")
        models = models.sort_values(["study", "n_train"], kind="stable")
        models["n_validation"] = evidence.facts.shape.validation_rows
    reference = reference_for(models, evidence, target)
    for model in models.itertuples():
        sizes = [model.n_train, model.n_validation]
        if tests := reference.effective_rows:
            sizes = [evidence.facts.shape.as_informative(rows, tests) for rows in sizes]
        found = reference.diagnose(model.train_error, model.validation_error, *sizes)
        yield {key: getattr(model, key) for key in MODEL} | found


def reference_for(models: pd.DataFrame, evidence: Evidence, target: float | None) -> Reference:
    """The headline's if there is one, or else the known noise, or else the best of these models."""
    if (files := evidence.named("reference.json")) and evidence.facts.shape.metric != "auc":
        return Reference(**read_json(*files))
    if not evidence.named("facts.json"):
        return Synthetic(0).reference
    lowest, trivial = models["validation_error"].min(), evidence.facts.majority_error("validation")
    return measured_reference(lowest, trivial, "selection" in set(models["study"]), target, True)
