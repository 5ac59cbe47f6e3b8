"""Findings that take some looking up in the tables, ready for the templates to put in words."""

from collections.abc import Iterator
from typing import Any

from overfitlab.core.choice import with_errors
from overfitlab.core.intervals import paired
from overfitlab.core.tables import records, where
from overfitlab.stages.render.results import Results
from overfitlab.studies.variants import title

VERDICTS = ("exact", "consistent", "supported", "inconclusive", "contradicted", "not reproduced")
HOLDING = VERDICTS[:3]
POLYNOMIAL_CASES = {
    "degree=1": "straight line",
    "huge-lambda": "degree 10, λ = 1000",
    "degree=10": "degree 10, λ = 0",
    "dozen-points": "degree 10, λ = 0",
    "true-degree": "the true degree, 3",
}


def signed(value: float, digits: int = 2) -> str:
    return f"{value:+.{digits}f}".replace("-", "−")


def brief(value: float) -> str:
    """Three significant digits."""
    return f"{float(f'{value:.3g}'):,g}".replace("-", "−")


def tally(results: Results) -> dict[str, Any]:
    counts = results.table("claims").query("source != 'user'")["verdict"].value_counts()
    judged = {verdict: int(counts[verdict]) for verdict in VERDICTS if verdict in counts}
    return {
        "counts": judged,
        "judged": sum(judged.values()),
        "hold": sum(judged.get(verdict, 0) for verdict in HOLDING),
        "not_run": int(counts.get("not run", 0)),
    }


def resolution(results: Results) -> dict[str, Any]:
    """How precisely a test set of this size measures the best model, and who is within that."""
    from scipy.stats import binomtest  # slow to import, and only some reports need it

    best, rows = results.best, results.design.shape.test_rows
    share = binomtest(round(best["test_accuracy"] * rows / 100), rows).proportion_ci(
        method="wilson"
    )
    low, high = 100 * share.low, 100 * share.high
    rivals = results.table(
        "comparisons", study=best["study"], n_train=best["n_train"], diverged=False
    )
    within = rivals[rivals["test_accuracy"].between(low - 1e-9, high + 1e-9)]
    others = [title(variant) for variant in within["variant"] if variant != best["variant"]]
    return {"low": low, "high": high, "others": others, "all": len(others) == len(rivals) - 1 > 0}


def name_of(method: dict[str, Any]) -> str:
    if method["variant"] == "width":
        return str(method["setting"]).replace("units", "hidden units")
    return title(method["variant"]) + (f" at {method['setting']}" if method["setting"] else "")


def network_diagnoses(results: Results) -> Iterator[dict[str, Any]]:
    """Each compared method and the narrowest network, with the remedies that were tried on them."""
    design, runs = results.design, with_errors(results.table("runs"))
    for subset in reversed(design.settings.subsets):
        n, seen = subset.rows, set()
        studies = ["selection", "variants"]
        methods = results.table("comparisons", study=studies, n_train=n, diverged=False)
        chosen = where(methods, study=design.study_of_best_model)
        for method in records(
            methods.sort_values("variant", key=lambda v: v != "baseline", kind="stable")
        ):
            if name_of(method) in seen or (
                method["is_baseline"] and method["variant"] != "baseline"
            ):
                continue
            seen.add(name_of(method))
            place = {key: method[key] for key in ("study", "variant", "n_train")}
            tried = []
            if method["variant"] == "baseline":
                others = records(where(chosen, is_baseline=False).dropna(subset="gain"))
                tried = [f"{name_of(other)}: {signed(other['gain'])} points" for other in others]
                more = where(runs, **place | {"n_train": design.settings.large.rows})
                if n < design.settings.large.rows and not more["diverged"].any():
                    gain = paired(more, where(runs, **place), "test_accuracy").mean
                    tried.append(f"{design.settings.large.rows:,} rows: {signed(gain)} points")
            for row in records(results.table("diagnosis", **place)):
                yield row | {"name": name_of(method), "tried": tried}
        widths = results.table("selection", sweep="width", n_train=n, diverged=False)
        if len(widths) > 1 and not widths["chosen"].iloc[0]:
            narrow, wide = widths.iloc[0], where(widths, chosen=True).iloc[0]
            gain = narrow["validation_error"] - wide["validation_error"]
            tried = [f"{wide['value']:.0f} units: {signed(gain)} points on validation data"]
            variant = f"width={narrow['value']:.0f}"
            for row in records(
                results.table("diagnosis", study="selection", variant=variant, n_train=n)
            ):
                yield row | {"name": f"{narrow['value']:.0f} hidden units", "tried": tried}


def polynomial_diagnoses(results: Results) -> Iterator[dict[str, Any]]:
    table = results.table("diagnosis", study="polynomial")
    chosen = results.table("selection", sweep=["degree", "lambda"], chosen=True)
    degree, penalty = chosen.set_index("sweep")["value"][["degree", "lambda"]]
    chosen_degree, chosen_penalty = f"degree={degree:.0f}", f"lambda={float(penalty)!r}"
    names = POLYNOMIAL_CASES
    if not results.design.is_mnist:
        degrees = results.table("selection", sweep="degree")["value"]
        names = {f"degree={d:.0f}": f"degree {d:.0f}" for d in degrees}
    names = names | {
        chosen_degree: f"degree {degree:.0f}",
        chosen_penalty: f"the chosen λ, {penalty:g}",
    }
    remedies = records(where(table, variant=[chosen_degree, chosen_penalty]))
    for variant, name in names.items():
        for row in records(where(table, variant=variant)):
            tried = [
                f"{names[other['variant']]}: validation error {brief(other['validation_error'])}"
                for other in remedies
                if other["n_train"] == row["n_train"]
                and variant not in (chosen_degree, chosen_penalty)
            ]
            yield row | {"name": name, "tried": tried}


def selection_bias(results: Results) -> dict[str, float]:
    """The median test error as a percentage of the error on fresh data, by where it was chosen."""
    fits = results.table("polynomial").dropna(subset="fresh_error")
    return dict((100 * fits["test_error"] / fits["fresh_error"]).groupby(fits["variant"]).median())
