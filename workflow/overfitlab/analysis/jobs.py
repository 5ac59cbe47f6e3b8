"""The jobs that turn runs and fits into conclusions, and save the winner."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from overfitlab import saved
from overfitlab.analysis import networks
from overfitlab.analysis.diagnosis import measured_yardstick
from overfitlab.analysis.selection import (
    ERRORS,
    as_candidates,
    choose,
    learning_curves,
    with_errors,
)
from overfitlab.data.export import write_csv
from overfitlab.errors import UserError
from overfitlab.layout import Layout
from overfitlab.planning.plan import Plan
from overfitlab.polynomial.synthetic import Synthetic
from overfitlab.tables.results import Results, where

SELECTION_COLUMNS = [
    *("sweep", "n_train", "value", *ERRORS, "chosen", "test_error", "at_edge", "diverged"),
    *("seeds", "validation_cost"),
]
DIAGNOSIS_COLUMNS = [
    *(*networks.MODEL, *ERRORS, "diagnosis", "bias", "variance", "reference", "tolerance"),
    *("bias_noise", "variance_noise", "reference_origin"),
]


def conclude(layout: Layout, plan: Plan) -> None:
    results = Results(layout, plan)
    runs = with_errors(results.table("runs"))
    comparisons = networks.compare(runs, plan.shape.validation_rows)
    diagnoses = list(networks.diagnose(results))
    chosen = where(comparisons, study="selection").rename(columns={"variant": "sweep"})
    tested, fits, curves = [chosen.assign(test_error=100 - chosen["test_accuracy"])], [runs], [runs]
    if "polynomial" in plan.studies:
        polynomials = as_candidates(results.table("polynomial"))
        # The lecture's method makes its choice on one split. The other repeats only judge it.
        fits.append(where(polynomials, seed=0))
        tested.append(fits[-1].dropna(subset=["sweep", "test_error"]))
        curves.append(polynomials)
        diagnoses += diagnose_polynomials(polynomials, plan)

    selection = choose(stack(fits).dropna(subset="sweep").query("sweep != 'rows'"))
    test_errors = stack(tested)[["sweep", "n_train", "test_error"]].assign(chosen=True)
    selection = selection.merge(test_errors, how="left") if len(test_errors) else selection
    write_csv(selection.reindex(columns=SELECTION_COLUMNS), layout.table("selection"))
    write_csv(learning_curves(where(stack(curves), sweep="rows")), layout.table("learning_curves"))
    write_csv(comparisons, layout.table("comparisons"))
    write_csv(pd.DataFrame(diagnoses, columns=DIAGNOSIS_COLUMNS), layout.table("diagnosis"))


def stack(frames: list[pd.DataFrame]) -> pd.DataFrame:
    """An empty table has no column types, and would spoil those of the others."""
    filled = [frame for frame in frames if len(frame)]
    return pd.concat(filled or frames[:1], ignore_index=True).astype({"sweep": object})


def diagnose_polynomials(fits: pd.DataFrame, plan: Plan) -> Iterator[dict[str, Any]]:
    yardstick = Synthetic(plan.config.seeds[0]).yardstick
    if not plan.is_mnist:
        trivial = where(fits, variant="constant")["validation_error"].item()
        best = where(fits, sweep=["degree", "lambda"])["validation_error"].min()
        yardstick = measured_yardstick(best, trivial, True, plan.config.target_error, False)
    fits = fits[fits["fresh_error"].isna()]
    medians = fits.groupby([*networks.MODEL, "n_validation"], sort=False)[ERRORS].median()
    for (study, variant, n_train, n_validation), (train, validation) in medians.iterrows():
        found = yardstick.diagnose(train, validation, n_train, n_validation)
        yield {"study": study, "variant": variant, "n_train": n_train} | found


def save_winner(layout: Layout, plan: Plan) -> None:
    results = Results(layout, plan)
    if not results.best:
        raise UserError("Every method diverged. Lower `network.learning_rate`.")
    arrays = {k: array for k, array in results.best_model.items() if k != "test_predictions"}
    description = {key: results.best[key] for key in ("variant", "setting", "n_train")}
    description["seed"] = plan.config.seeds[0]
    saved.save(layout / "model.npz", "network", arrays, results.facts, description)
