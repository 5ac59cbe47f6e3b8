"""The templates' filters: numbers, formulas and names as the page prints them."""

import math
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

import yaml
from markupsafe import Markup, escape

from overfitlab.core.messages import plural, quoted
from overfitlab.report import words
from overfitlab.studies.claims import Claim, Quantity

HEADING = re.compile(r'<h2 id="([\w-]+)">(.*?)</h2>')
type Row = dict[str, Any]


def formula(text: str) -> Markup:
    """x_0 and x_{out} are subscripts, and {a|b} is a fraction."""
    html = re.sub(r"_(?:\{(\w+)\}|(\w))", r"<sub>\1\2</sub>", str(escape(text)))
    fraction = r'<span class="fraction"><span>\1</span><span>\2</span></span>'
    return Markup(re.sub(r"\{([^|}]+)\|([^}]+)\}", fraction, html))


def method(row: Row) -> str:
    if row["study"] != "experiments" and row["variant"] in ("width", "combined") and row["setting"]:
        width, *others = re.sub(r"(?<=\d) units", " hidden units", row["setting"]).split(", ")
        return f"{width} with {words.listing([*others])}" if others else width
    name = words.title(row["variant"], row["study"])
    return f"{name} at {row['setting']}" if row["setting"] else name


def opening(name: str, study: str) -> str:
    """At the start of a sentence. A user's own names keep their case."""
    return name if study == "experiments" else name[0].upper() + name[1:]


def has_evidence(claim: Row) -> bool:
    return claim["verdict"] != "not run" or claim["mean"] is not None


def verdict_word(claim: Row) -> str:
    return (
        "too few seeds"
        if claim["verdict"] == "not run" and has_evidence(claim)
        else claim["verdict"]
    )


def sides(claim: Claim) -> tuple[str, ...]:
    """What a comparison measures, and a name for each side that says only how they differ."""
    groups = [[Quantity.parse(q) for q in side if isinstance(q, str)] for side in claim.sides]
    every = [quantity for group in groups for quantity in group]
    sizes, measures = {q.rows for q in every}, {q.expression for q in every}

    def name(quantity: Quantity) -> str:
        rows = (
            f"{int(quantity.rows):,}"
            if quantity.rows.isdigit()
            else f"the {quantity.rows} subset's"
        )
        size = f" on {rows} rows" if len(sizes) > 1 else ""
        measure = f"’s {words.measure(quantity.expression)}" if len(measures) > 1 else ""
        return words.title(quantity.variant, quantity.study) + measure + size

    names = [
        f"for {' compared with '.join(map(name, group))}" if group else "as the bound"
        for group in groups
    ]
    what = words.measure(every[0].expression) if len(measures) == 1 else "measured"
    gain = "gain in " if any(group[1:] for group in groups) else ""
    closest = ", at the size where they are closest" if "every" in sizes else ""
    return opening(gain + what + closest, ""), *names


def is_gap(claim: Claim) -> bool:
    """Whether a side is itself a difference, which is in points rather than in percent."""
    is_gain = any(side[1:] for side in claim.sides)
    return is_gain or any("-" in quantity.expression for quantity in claim.quantities)


def matching(names: Iterable[str], pattern: str) -> list[str]:
    return [name for name in names if re.fullmatch(pattern, name)]


FILTERS: dict[str, Any] = {
    "fixed": lambda value, digits=2: f"{value:z,.{digits}f}".replace("-", "−"),
    "count": "{:,}".format,
    "exp": math.exp,
    "math": formula,
    "headings": lambda html: [(id_, Markup(text)) for id_, text in HEADING.findall(html)],
    "yaml": partial(yaml.safe_dump, sort_keys=False, default_flow_style=None, allow_unicode=True),
    **{f.__name__: f for f in (words.signed, words.brief, plural, words.listing, words.title)},
    **{f.__name__: f for f in (method, quoted, opening, verdict_word, matching)},
    **{f.__name__: f for f in (sides, is_gap, words.method_title)},
}
