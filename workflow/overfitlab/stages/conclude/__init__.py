"""Draw one table of conclusions from runs or from polynomial fits."""

from pathlib import Path

import pandas as pd

from overfitlab.core.choice import as_candidates, learning_curves, mark_choices, with_errors
from overfitlab.core.files import read_json
from overfitlab.core.tables import Tables, where, write_csv
from overfitlab.stages.conclude import fit_quality, methods
from overfitlab.studies.headers import COLUMNS


def conclude(
    tables: list[Path],
    table: Path,
    name: str,
    target_error: float | None,
    facts: Path | None = None,
) -> None:
    """Without `facts`, the fits are to the synthetic data."""
    read, data = Tables(tables), read_json(facts) if facts else {}
    are_networks = not read.named("polynomial")
    fits = with_errors(read("runs")) if are_networks else as_candidates(read("polynomial"))
    if name == "comparisons":
        found = methods.compare(fits, data["shape"]["validation_rows"])
    elif name == "learning_curves":
        found = learning_curves(where(fits, sweep="rows"))
    elif name == "selection":
        found = network_selection(fits) if are_networks else polynomial_selection(fits)
    else:
        diagnose = fit_quality.of_networks if are_networks else fit_quality.of_polynomials
        found = pd.DataFrame(diagnose(fits, data, target_error))
    write_csv(found.reindex(columns=COLUMNS[name]), table)


def network_selection(runs: pd.DataFrame) -> pd.DataFrame:
    """The test error of a chosen value is that of the method of that name."""
    tested = runs[runs["sweep"].isna()].groupby(["variant", "n_train"], as_index=False)
    errors = tested["test_accuracy"].mean().rename(columns={"variant": "sweep"})
    errors = errors.replace({"sweep": {"combined": "extras"}})
    return with_test_errors(runs, errors.assign(test_error=100 - errors["test_accuracy"]))


def polynomial_selection(fits: pd.DataFrame) -> pd.DataFrame:
    """The lecture's method makes its choice on one split. The other repeats only judge it."""
    first = where(fits, seed=0, sweep=["degree", "lambda"])
    return with_test_errors(first, first.dropna(subset="test_error"))


def with_test_errors(candidates: pd.DataFrame, tested: pd.DataFrame) -> pd.DataFrame:
    errors = tested[["sweep", "n_train", "test_error"]].assign(chosen=True)
    return mark_choices(candidates.dropna(subset="sweep")).merge(errors, how="left")
