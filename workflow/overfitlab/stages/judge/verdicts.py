"""The rules that give each claim its verdict."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from overfitlab.core.intervals import Interval, interval
from overfitlab.studies.claims import Claim

FEWEST_SEEDS = 5  # with fewer, an interval is too wide to fail
Measure = Callable[[str], pd.Series]


def verdict_on(claim: Claim, values: Measure) -> dict[str, Any]:
    rule = curve if claim.digest else number if claim.published else comparison
    about = claim.model_dump(
        include={"id", "statement", "published", "section", "source", "chaotic"}
    )
    in_points = all(quantity.is_percentage for quantity in claim.quantities)
    unit = claim.unit or ("points" if in_points else None)
    return about | {"kind": rule.__name__, "unit": unit} | rule(claim, values)


def not_run(seeds: int) -> dict[str, Any]:
    if seeds:
        return {"verdict": "not run", "note": f"Needs {FEWEST_SEEDS} seeds, and has {seeds}."}
    return {"verdict": "not run", "note": "This config leaves it out or changes its settings."}


def curve(claim: Claim, values: Measure) -> dict[str, Any]:
    digests = values(str(claim.replay))
    if digests.empty:
        return not_run(0)
    return {"verdict": "exact" if digests.item() == claim.digest else "not reproduced"}


def number(claim: Claim, values: Measure) -> dict[str, Any]:
    if not claim.replay and not claim.seeds:
        return {"verdict": "not run", "note": "Cited from other work, and out of our scope."}
    published = str(claim.published)
    replay = values(claim.replay) if claim.replay else pd.Series()
    runs = values(claim.seeds) if claim.seeds else pd.Series(dtype=float)
    spread = interval(runs, of_one_run=True)
    row: dict[str, Any] = spread._asdict() | {"lowest": runs.min(), "highest": runs.max()}
    if spread.seeds >= FEWEST_SEEDS:
        row["typical"] = spread.low <= float(published) <= spread.high
        if spread.high > 100 and str(claim.seeds).endswith("accuracy"):
            row["note"] = "The runs scatter so widely that this interval says little."
    if len(replay):
        row["replayed"] = round(replay.item(), 10)  # without the noise of a subtraction
        if f"{row['replayed']:.{len(published.partition('.')[2])}f}" == published:
            return row | {"verdict": "exact"}
    if "typical" in row:
        return row | {"verdict": "consistent" if row["typical"] else "not reproduced"}
    if len(replay) and not claim.chaotic:
        return row | {"verdict": "not reproduced"}
    return row | not_run(spread.seeds)


def comparison(claim: Claim, values: Measure) -> dict[str, Any]:
    sides: tuple[Any, Any] = claim.alike or (claim.higher, claim.lower)
    pairs = pd.DataFrame({i: values(s) if isinstance(s, str) else s for i, s in enumerate(sides)})
    pairs = pairs.dropna().astype(float)
    difference = interval(pairs[0] - pairs[1])
    row = difference._asdict() | {"first": pairs[0].mean(), "second": pairs[1].mean()}
    if difference.seeds < FEWEST_SEEDS:
        return row | not_run(difference.seeds)
    if claim.alike:
        return row | {"verdict": likeness(difference, claim.within), "margin": claim.within}
    return row | {"verdict": three_way(difference.low > 0, difference.high < 0)}


def likeness(difference: Interval, margin: float) -> str:
    inside = -margin < difference.low and difference.high < margin
    return three_way(inside, difference.low > margin or difference.high < -margin)


def three_way(holds: bool, fails: bool) -> str:
    return "supported" if holds else "contradicted" if fails else "inconclusive"
