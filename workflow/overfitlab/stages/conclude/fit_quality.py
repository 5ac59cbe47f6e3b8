"""Diagnosing each model against a reference level."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from overfitlab.core.choice import majority_accuracy, summarize
from overfitlab.core.diagnosis import measured_reference
from overfitlab.core.tables import where
from overfitlab.studies.headers import ERRORS, MODEL
from overfitlab.studies.synthetic import Synthetic

Facts = dict[str, Any]


def of_networks(runs: pd.DataFrame, facts: Facts, target: float | None) -> Iterator[dict[str, Any]]:
    models = summarize(runs, MODEL).loc[lambda rows: ~rows["diverged"]]
    reference = measured_reference(
        best_error=models["validation_error"].min(),
        trivial_error=100 - majority_accuracy(facts, "validation"),
        searched="selection" in set(runs["study"]),
        target=target,
        is_percent=True,
    )
    for model in models.sort_values(["study", "n_train"], kind="stable").itertuples():
        errors = model.train_error, model.validation_error
        found = reference.diagnose(*errors, model.n_train, facts["shape"]["validation_rows"])
        yield {key: getattr(model, key) for key in MODEL} | found


def of_polynomials(
    fits: pd.DataFrame, facts: Facts, target: float | None
) -> Iterator[dict[str, Any]]:
    reference = Synthetic(0).reference
    if facts:
        trivial = where(fits, variant="constant")["validation_error"].item()
        best = where(fits, sweep=["degree", "lambda"])["validation_error"].min()
        reference = measured_reference(best, trivial, True, target, False)
    fits = fits[fits["fresh_error"].isna()]
    medians = fits.groupby([*MODEL, "n_validation"], sort=False)[ERRORS].median()
    for (study, variant, n_train, n_validation), (train, validation) in medians.iterrows():
        found = reference.diagnose(train, validation, n_train, n_validation)
        yield {"study": study, "variant": variant, "n_train": n_train} | found
