"""A claim, built in or a user's, and the quantities that it is about."""

import difflib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, permutations
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, model_validator

from overfitlab.core.errors import UserError
from overfitlab.core.schema import FIT_MEASURES, MEASURES, SPLITS
from overfitlab.core.values import Count, Penalty, Section, Text
from overfitlab.studies.arithmetic import FUNCTIONS, evaluate
from overfitlab.studies.design import EVERYTHING, Design
from overfitlab.studies.experiments import baselines
from overfitlab.studies.settings import Settings

# Names that come from a run's epochs, with the split that must be scored after each.
FROM_EPOCHS = {
    **{f"peak_{split}_accuracy": split for split in SPLITS},
    "lowest_test_cost_epoch": "test",
    "mean_test_accuracy_from_280": "test",
    "test_accuracy_at_280": "test",
    "first_validation_accuracy": "validation",
    "cost_swing": "train",
    "test_counts": "test",
    "validation_counts": "validation",
    "training_costs": "train",
}
CURVES = ("test_counts", "validation_counts", "training_costs")  # digests of all the epochs
MEASURED = frozendict(
    runs=list(dict.fromkeys([*MEASURES, *FROM_EPOCHS])),
    svm=["validation_accuracy"],
    polynomial=FIT_MEASURES,
    ten_points=["train_error", "value_at_6"],
)
FILES = frozendict(mnist="claims.yaml", cited="cited.yaml")  # the claims of each page
FORM = re.compile(r"\s*(\w+)/(.+)/(\d+|small|large|every)\s*:\s*(.+)")


@dataclass(frozen=True)
class Quantity:
    """`study/variant/rows: expression`, which has one value for each seed."""

    study: str
    variant: str
    rows: str
    expression: str

    @staticmethod
    def parse(text: str) -> Quantity:
        if not (match := FORM.fullmatch(text)):
            raise ValueError("should read like `experiments/NAME/1000: test_accuracy`")
        return Quantity(*match.groups())

    def size(self, subsets: Mapping[str, int]) -> int:
        return subsets.get(self.rows) or int(self.rows)

    @property
    def names(self) -> set[str]:
        return set(re.findall(r"(?<![.\w])[A-Za-z_]\w*", self.expression)) - set(FUNCTIONS)

    @property
    def table(self) -> str:
        """The one that holds its runs."""
        if self.study == "polynomial":
            return "ten_points" if self.variant.startswith("ten-points") else "polynomial"
        return "svm" if (self.study, self.variant) == ("replay", "svm") else "runs"

    @property
    def is_one_run(self) -> bool:
        return self.study == "replay" or self.table == "ten_points"

    @property
    def splits(self) -> set[str]:
        return {FROM_EPOCHS[name] for name in self.names if name in FROM_EPOCHS}

    @property
    def is_percentage(self) -> bool:
        return all(re.search("accuracy|share|swing", name) for name in self.names)


def well_formed(side: str | float) -> str | float:
    if isinstance(side, str):
        quantity = Quantity.parse(side)
        evaluate(quantity.expression, {name: [1.0, 2.0] for name in quantity.names})
        known = MEASURED[quantity.table]
        for name in sorted(quantity.names - set(known)):
            raise ValueError(f"should not name `{name}`: {nearest(name, known)}")
    return side


def nearest(name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(name, known, n=1)
    return f"the nearest is `{close[0]}`" if close else f"choose from {', '.join(known)}"


type Measured = Annotated[str, AfterValidator(well_formed)]
# A number, a quantity, or two quantities that stand for the first's gain over the second.
type Side = Annotated[float | str, AfterValidator(well_formed)] | tuple[Measured, Measured]


class Claim(Section):
    """A comparison (higher, lower), a likeness (alike, within) or a number (published)."""

    id: Text
    statement: Text
    unit: str | None = None
    published: str | None = None  # as text, since its digits say how exact a match must be
    digest: str | None = None
    replay: Measured | None = None
    chaotic: bool = False  # the replay would need the author's very arithmetic
    seeds: Measured | None = None
    best_of: Count = 1  # the number of runs of which the published one was the best
    chosen_by: Measured | None = None  # what that run was best in, if not in the number itself
    higher: Side | None = None
    lower: Side | None = None
    alike: tuple[Measured, Measured] | None = None
    within: Penalty = 0.0

    @model_validator(mode="after")
    def has_one_form(self) -> Self:
        ends = (self.higher, self.lower)
        forms = [ends != (None, None), bool(self.alike), bool(self.published or self.digest)]
        comparable = None not in ends and any(not isinstance(end, float) for end in ends)
        if sum(forms) != 1 or forms[0] != comparable or forms[1] != bool(self.within):
            raise ValueError(
                "should have `higher` and `lower`, or `alike` and `within`, or `published`"
            )
        if self.published and not re.fullmatch(r"-?\d+(\.\d+)?", self.published):
            raise ValueError("should have a plain number as `published`")
        return self

    @model_validator(mode="after")
    def has_fitting_quantities(self) -> Self:
        quantities, replay = list(self.quantities), self.replay and Quantity.parse(self.replay)
        if not quantities:
            raise ValueError("should have `seeds`, the quantity that could give that number")
        if replay and not replay.is_one_run:
            raise ValueError("should have `seeds` in place of `replay`, which is the author's run")
        curves = [quantity for quantity in quantities if quantity.names & set(CURVES)]
        if (self.digest or curves) and not (self.digest and replay and replay.expression in CURVES):
            raise ValueError(
                f"should have a `digest` just if its `replay` is {' or '.join(CURVES)}"
            )
        over_sizes = [quantity.rows == "every" and quantity.is_one_run for quantity in quantities]
        is_comparison = not (self.published or self.digest)
        if any(q.rows == "every" for q in quantities) and not (is_comparison and all(over_sizes)):
            raise ValueError("should name a number of rows; `every` compares two replayed curves")
        return self

    @property
    def sides(self) -> list[tuple[Any, ...]]:
        """Each is a number or a quantity, with the quantity that is taken from it, if any."""
        sides = self.alike or (self.higher, self.lower)
        return [side if isinstance(side, tuple) else (side,) for side in sides]

    @property
    def quantities(self) -> Iterator[Quantity]:
        texts = (self.replay, self.seeds, self.chosen_by, *chain(*self.sides))
        return (Quantity.parse(text) for text in texts if isinstance(text, str))


class FiledClaim(Claim):
    """With its place in the report, and whose claim it is."""

    section: str
    source: Literal["chapter", "cited", "lecture", "ours", "user"]
    follows_from: str | None = None  # other claims' numbers, so that it is not counted again
    rounded: bool = False  # the published value stands for all that round to it
    epoch: int | None = None  # at which the author's run has the published value


@cache
def built_in_claims(file: str = "claims.yaml") -> list[FiledClaim]:
    text = Path(__file__).with_name(file).read_bytes()
    sections = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return [
        FiledClaim(section=name, **claim) for name, claims in sections.items() for claim in claims
    ]


def claim_named(name: str) -> FiledClaim | None:
    return next(
        (c for c in built_in_claims() + built_in_claims("cited.yaml") if c.id == name), None
    )


def check_runs_exist(claims: Iterable[Claim], design: Design) -> None:
    """Before any training, so that a slip of the pen does not pass for a claim that was not run."""
    quantities = [(claim, quantity) for claim in claims for quantity in claim.quantities]
    entries = design.outline if quantities else []
    for claim, quantity in quantities:
        study, variant, rows = quantity.study, quantity.variant, quantity.rows
        fault = f"The claim {claim.id} is about {study}/{variant}/{rows}, but"
        if study not in design.studies:
            raise UserError(f"{fault} the studies that run are {', '.join(design.studies)}.")
        if quantity.table != "runs":
            continue  # whose names are known once they are fitted
        within = [entry for part, entry in entries if part.study == study]
        if not (named := [entry for entry in within if entry.variant == variant]):
            others = dict.fromkeys(entry.variant for entry in within)
            raise UserError(f"{fault} there is no {variant}: {nearest(variant, others)}.")
        sizes = {entry.run.rows: entry for entry in named}
        if not (
            entry := named[0] if rows == "every" else sizes.get(design.settings.sizes(rows)[0])
        ):
            raise UserError(f"{fault} it trains on {' or '.join(map(str, sizes))} rows.")
        if missing := quantity.splits - set(entry.record):
            raise UserError(f"{fault} that run is not scored on {min(missing)} rows each epoch.")
        if entry.sweep and any("test" in name for name in quantity.names):
            raise UserError(f"{fault} the candidates of a sweep have no test scores.")


def with_own_baseline(pair: tuple[Any, ...], settings: Settings) -> tuple[Any, ...]:
    """Beside an experiment, `experiments/baseline` is the baseline that has its epochs."""
    pair = tuple(with_own_baseline(s, settings) if isinstance(s, tuple) else s for s in pair)
    quantities = [Quantity.parse(side) for side in pair if isinstance(side, str)]
    runs = [
        (quantity.variant, settings.sizes(quantity.rows)[0])
        for quantity in quantities
        if quantity.study == "experiments"
    ]
    for (variant, rows), other in permutations(runs, 2):
        if variant == "baseline" and rows == other[1] and (own := baselines(settings).get(other)):
            return tuple(side.replace("/baseline/", f"/{own.name}/") for side in pair)
    return pair


def as_filed(claim: Claim, settings: Settings) -> FiledClaim:
    keys = dict(claim)
    keys["higher"], keys["lower"] = with_own_baseline((claim.higher, claim.lower), settings)
    keys["alike"] = claim.alike and with_own_baseline(claim.alike, settings)
    return FiledClaim(**keys, section="Your claims", source="user")


def filed(claims: Iterable[Claim], design: Design) -> list[FiledClaim]:
    """The user's claims, then ours."""
    own = [as_filed(claim, design.settings) for claim in claims]
    every = own + (built_in_claims(FILES[design.page]) if design.page in FILES else [])
    check_runs_exist(every[len(own) :], EVERYTHING)
    ids = [claim.id for claim in every]
    for claim in own:
        if ids.count(claim.id) > 1:
            raise UserError(
                f"Config key `claims` has the id {claim.id}, which is taken. Rename it."
            )
    return every
