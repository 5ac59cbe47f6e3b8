"""Findings that take some looking up in the tables, ready for the templates to put in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from overfitlab.core.tables import records, where
from overfitlab.report.page.formatting import method, verdict_word
from overfitlab.report.page.results import Results
from overfitlab.report.remedies import METHODS
from overfitlab.report.words import listing, title
from overfitlab.studies.cited import WIDTHS
from overfitlab.studies.design import Design
from overfitlab.studies.replay import LEARNING_RATES, authors_cost

HOLDING, FAILING = ("exact", "consistent", "supported"), ("contradicted", "not reproduced")
SUDDEN = 2  # points of training accuracy, lost in one epoch
SOURCES = {
    "chapter": "The chapter's claim",
    "cited": "From a paper that the chapter cites",
    "lecture": "The lecture's claim",
    "ours": "Our own question",
    "user": "Your claim",
}
POLYNOMIAL_CASES = {
    "degree=1": "straight line",
    "huge-lambda": "degree 10, λ = 1000",
    "degree=10": "degree 10, λ = 0",
    "dozen-points": "degree 10, λ = 0",
    "true-degree": "the true degree, 3",
}


def tallies(results: Results) -> Iterator[str]:
    """A sentence for each source, so that our questions are never counted against another's."""
    claims = results.table("claims", counted=True)
    for source, opening, yes, no in [
        ("chapter", "Of the chapter's {} numbers and claims checked here", "hold", "fail"),
        ("lecture", "Of {} claims from Andrew Ng's lecture on choosing a model", "hold", "fail"),
        ("ours", "Of {} questions of our own", "get a yes", "get a no"),
    ]:
        verdicts = where(claims, source=source)["verdict"]
        counts = [int(verdicts.isin(group).sum()) for group in (HOLDING, FAILING, ["inconclusive"])]
        if sum(counts):
            undecided = f"; our runs cannot decide {counts[2]}" if counts[2] else ""
            outcomes = f"{so_many(counts[0], yes)} and {so_many(counts[1], no)}{undecided}"
            yield f"{opening.format(sum(counts))}, {outcomes}."


def against_published(results: Results) -> str:
    verdicts = results.table("claims", kind="number").query("source != 'user'")["verdict"]
    wordings = {"consistent": "are consistent with", "beaten": "beat", "missed": "miss"}
    counts = {words: int((verdicts == verdict).sum()) for verdict, words in wordings.items()}
    if not any(counts.values()):
        return "These runs are too few, or too scattered, to judge the published numbers."
    if undecided := len(verdicts) - sum(counts.values()):
        counts["cannot decide"] = undecided
    outcomes = listing([f"{words} {count or 'none'}" for words, count in counts.items()])
    return f"Of {len(verdicts)} published numbers, our runs {outcomes}."


def where_dropout_pays(results: Results) -> str:
    verdicts = results.table("claims").set_index("id")["verdict"]
    by_width = {width: verdicts[f"dropout-pays-{width}"] for width in WIDTHS}
    if "not run" in by_width.values():
        return ""
    pays, hurts = (
        listing([width for width, found in by_width.items() if found == verdict])
        for verdict in ("supported", "contradicted")
    )
    gain = f"a clear gain with {pays}" if pays else f"no clear gain with up to {WIDTHS[-1]}"
    loss = f", and hurts with {hurts}" if hurts else ""
    return f"In these runs, dropping hidden units gives {gain} units a layer{loss}."


def so_many(count: int, phrase: str) -> str:
    verb, *rest = phrase.split()
    return " ".join([str(count or "none"), verb if count > 1 else f"{verb}s", *rest])


def count_verdicts(claims: list[dict[str, Any]]) -> str:
    counts = Counter(map(verdict_word, claims))
    return ", ".join(f"{n} {word}".replace("too", "with too") for word, n in counts.most_common())


def remedies(results: Results, study: str) -> list[tuple[str, str]]:
    tried = set(results.table("comparisons", study=study)["variant"])
    return [words for variant, words in METHODS.items() if variant in tried]


def outcomes(results: Results, study: str, rows: int) -> str:
    """Such as "L2 and L1 helped; dropout hurt". One seed can only be ahead or behind."""
    groups: dict[str, list[object]] = {}
    methods = results.table("comparisons", study=study, n_train=rows).sort_values("gain")[::-1]
    for row in records(methods[methods["variant"] != methods["baseline"]]):
        if row["diverged"]:
            outcome = "diverged"
        elif row["is_baseline"] and study == "experiments":
            outcome = "had the baseline's settings"
        elif row["gain"] and row["gain_low"] is None:
            outcome = "came out ahead" if row["gain"] > 0 else "fell behind"
        elif row["gain"] and (row["gain_low"] > 0 or row["gain_high"] < 0):
            outcome = "helped" if row["gain"] > 0 else "hurt"
        else:
            outcome = "made no clear difference"
        groups.setdefault(outcome, []).append(title(row["variant"], study))
    said = "; ".join(f"{listing(names)} {outcome}" for outcome, names in groups.items())
    if said and methods["seeds"].max() == 1 and methods["gain"][~methods["diverged"]].any():
        return f"{said}, which on one try may be chance"
    return said or "only the baseline ran"


def gains_caption(design: Design) -> str:
    unseen = "rows are classified" if design.page == "own_data" else "digits are read"
    caption = f"A dot shows how many more of 100 unseen {unseen} right than without that change."
    if len(design.seeds) > 1 or design.shape.folds > 1:
        caption += " It is a mean, and its bar shows how uncertain that is. If the bar crosses "
        caption += "the line, the gain could be chance."
    return caption


def slips(results: Results, variant: str, rows: int) -> list[dict[str, Any]]:
    """For each run whose training accuracy fell suddenly in its second half, the worst fall."""
    epochs = results.table("epochs", study="variants", variant=variant, n_train=rows, split="train")
    epochs = epochs.assign(fall=-epochs.groupby("seed")["accuracy"].diff())
    late = epochs[(epochs["epoch"] > epochs["epoch"].max() / 2) & (epochs["fall"] > SUDDEN)]
    return records(late.sort_values("fall").drop_duplicates("seed", keep="last"))


def final_costs(results: Results) -> Iterator[tuple[float, float]]:
    for rate in LEARNING_RATES:
        yield (
            rate,
            authors_cost(results.table("epochs", study="replay", variant=f"rate-{rate}")).iloc[-1],
        )


def network_diagnoses(results: Results) -> Iterator[dict[str, Any]]:
    """Each distinct method that was compared, the baseline first."""
    for subset in reversed(results.design.settings.swept):
        methods = results.table(
            "comparisons", study=["selection", "variants"], n_train=subset.rows, diverged=False
        )
        named: dict[str, dict[str, Any]] = {}
        for row in records(methods.sort_values(["is_baseline", "study"], ascending=[False, True])):
            if row["variant"] == "baseline" or not row["is_baseline"]:
                named.setdefault(
                    method(row), {key: row[key] for key in ("study", "variant", "n_train")}
                )
        for name, place in named.items():
            yield from (row | {"name": name} for row in results.rows("diagnosis", **place))


def polynomial_diagnoses(results: Results) -> Iterator[dict[str, Any]]:
    table = results.table("diagnosis", study="polynomial")
    chosen = results.table("selection", sweep=["degree", "lambda"], chosen=True)
    degree, penalty = chosen.set_index("sweep")["value"][["degree", "lambda"]]
    chosen_degree, chosen_penalty = f"degree={degree:.0f}", f"lambda={float(penalty)!r}"
    names = POLYNOMIAL_CASES | {
        chosen_degree: f"degree {degree:.0f}",
        chosen_penalty: f"the chosen λ, {penalty:g}",
    }
    for variant, name in names.items():
        yield from (row | {"name": name} for row in records(where(table, variant=variant)))


def selection_bias(results: Results) -> dict[str, float]:
    """The median test error as a percentage of the error on fresh data, by where it was chosen."""
    fits = results.table("polynomial").dropna(subset="fresh_error")
    return dict((100 * fits["test_error"] / fits["fresh_error"]).groupby(fits["variant"]).median())
