"""The rules that give each claim its verdict. docs/method.md has their error rates."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from overfitlab.stages.judge.differences import Difference, over_seeds
from overfitlab.stats.intervals import Interval, prediction
from overfitlab.studies.claims import FiledClaim

FEWEST_SEEDS = 5  # with fewer, an interval is too wide to fail
WIDEST = 4  # points of accuracy. A wider interval holds nearly any number that one might publish
type Values = Callable[[str], pd.Series]
type Row = dict[str, Any]


def verdict_on(claim: FiledClaim, values: Values, difference: Difference = over_seeds) -> Row:
    rule = curve if claim.digest else number if claim.published else comparison
    if rule is comparison and all(quantity.is_one_run for quantity in claim.quantities):
        rule = observation
    copied = {"id", "statement", "published", "section", "source", "chaotic"}
    in_points = all(quantity.is_percentage for quantity in claim.quantities)
    about = {
        "kind": rule.__name__,
        "unit": claim.unit or ("points" if in_points else None),
        "counted": not claim.follows_from,
    }
    found = comparison(claim, values, difference) if rule is comparison else rule(claim, values)
    return claim.model_dump(include=copied) | about | sides_of(claim) | found


def sides_of(claim: FiledClaim) -> Row:
    """What is measured, and of what."""
    names = [" over ".join(side) if side[1:] else side[0] for side in claim.sides]
    measures = dict.fromkeys(quantity.expression for quantity in claim.quantities)
    return {"measure": "; ".join(measures), "first_name": names[0], "second_name": names[1]}


def not_run(seeds: int) -> Row:
    if seeds:
        return {"verdict": "not run", "note": f"A verdict needs {FEWEST_SEEDS} seeds."}
    return {"verdict": "not run", "note": "This config leaves it out or changes its settings."}


def on_divergence(*sides: pd.Series) -> Row:
    """A diverged run is never left out in silence: that would favour its method."""
    count = sum(side.attrs.get("diverged", 0) for side in sides)
    if any(side.isna().any() for side in sides):
        why = f"{count} of the runs diverged" if count else "Some runs have no such value"
        return {"verdict": "inconclusive", "note": f"{why}, so this cannot be measured fairly."}
    return {"note": f"{count} of the runs diverged, and count as 0%."} if count else {}


def curve(claim: FiledClaim, values: Values) -> Row:
    digests = values(str(claim.replay))
    if digests.empty:
        return not_run(0)
    return {"verdict": "exact" if digests.item() == claim.digest else "not reproduced"}


def number(claim: FiledClaim, values: Values) -> Row:
    published = str(claim.published)
    runs = values(claim.seeds) if claim.seeds else pd.Series(dtype=float)
    chosen_by = values(claim.chosen_by) if claim.chosen_by else None
    row = across_seeds(claim, runs, chosen_by) | on_divergence(runs)
    if claim.replay and len(replay := values(claim.replay)):
        row["replayed"] = round(replay.item(), 10)  # without the noise of a subtraction
        if f"{row['replayed']:.{len(published.partition('.')[2])}f}" == published:
            return row | {"verdict": "exact", "note": None}
        if not claim.chaotic:  # the same seed must give the same digits
            return row | {"verdict": "not reproduced", "note": None}
    return row


def across_seeds(claim: FiledClaim, runs: pd.Series, chosen_by: pd.Series | None) -> Row:
    spread = prediction(runs, claim.best_of, chosen_by)
    row: Row = spread._asdict() | {"lowest": runs.min(), "highest": runs.max()}
    if spread.seeds < FEWEST_SEEDS:
        return row | {"low": None, "high": None} | not_run(spread.seeds)
    least, most = stands_for(claim)
    typical = spread.low <= most and least <= spread.high
    if all(quantity.is_percentage for quantity in claim.quantities):
        row["high"] = min(spread.high, 100)
        if typical and spread.high - spread.low > WIDEST:
            note = "The runs scatter too widely to confirm the number or to rule it out."
            return row | {"low": None, "high": None, "verdict": "inconclusive", "note": note}
    row |= {"typical": typical, "verdict": "consistent" if typical else "not reproduced"}
    if all(quantity.study == "cited" for quantity in claim.quantities):  # by recipes of our own
        if not typical:
            row["verdict"] = "beaten" if spread.low > most else "missed"
        elif not spread.low <= float(str(claim.published)) <= spread.high:
            row["note"] = f"That allows for its rounding: it stands for {least:g} to {most:g}."
    return row


def stands_for(claim: FiledClaim) -> tuple[float, float]:
    """The least and the most that the published number may have been."""
    text = str(claim.published)
    half = 10.0 ** -len(text.partition(".")[2]) / 2 if claim.rounded else 0
    return round(float(text) - half, 10), round(float(text) + half, 10)


def paired_sides(claim: FiledClaim, values: Values) -> tuple[pd.DataFrame, Row]:
    """A column for each side, over the seeds that all runs share."""
    found = {text: values(text) for side in claim.sides for text in side if isinstance(text, str)}
    shared = pd.concat(found, axis=1, join="inner").astype(float)
    first, second = (
        shared[side[0]] - shared[side[1]] if side[1:] else shared.get(side[0], side[0])
        for side in claim.sides
    )
    pairs = pd.DataFrame({"first": first, "second": second}, shared.index)
    return pairs, on_divergence(*found.values()) if len(pairs) else {}


def comparison(claim: FiledClaim, values: Values, difference: Difference = over_seeds) -> Row:
    pairs, divergence = paired_sides(claim, values)
    if pairs.empty or "verdict" in divergence:
        return divergence or not_run(0) | {"seeds": 0}
    row: Row = dict(pairs.mean()) | divergence
    if (found := difference(claim, pairs)) is None:
        note = "One split cannot show this measure's sampling error. Use folds, or an accuracy."
        row |= {"mean": row["first"] - row["second"], "seeds": len(pairs)}
        return row | {"verdict": "inconclusive", "note": note}
    row |= found._asdict()
    if found.seeds < FEWEST_SEEDS:
        return row | not_run(found.seeds)
    if claim.alike:
        return row | {"verdict": likeness(found, claim.within), "margin": claim.within}
    return row | {"verdict": three_way(found.low > 0, found.high < 0)}


def observation(claim: FiledClaim, values: Values) -> Row:
    """About one known run, so it needs no interval. Of several sizes, the closest counts."""
    pairs, divergence = paired_sides(claim, values)
    if pairs.empty:
        return not_run(0)
    if "verdict" in divergence:
        return divergence
    differences = pairs["first"] - pairs["second"]
    room = claim.within - differences.abs() if claim.alike else differences
    closest, holds = room.idxmin(), room.min() > 0
    verdict = {"mean": differences[closest], "verdict": three_way(holds, not holds)}
    return dict(pairs.loc[closest]) | verdict


def likeness(difference: Interval, margin: float) -> str:
    inside = -margin < difference.low and difference.high < margin
    return three_way(inside, difference.low > margin or difference.high < -margin)


def three_way(holds: bool, fails: bool) -> str:
    return "supported" if holds else "contradicted" if fails else "inconclusive"
