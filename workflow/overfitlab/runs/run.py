"""All that decides the outcome of one training, apart from the data and the code."""

from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from typing import Any, Literal

from overfitlab.core.files import digest
from overfitlab.models.network.recipe import Recipe

EXPANSION = 5  # an image, and its four shifts
FILTERS = "filters"  # recorded like a split: the first few hidden units' incoming weights


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    rows: int
    seed: int
    fold: int = 0
    with_validation: bool = False  # it trains on the validation rows too
    expand: Literal["shifted", "copied"] | None = None
    members: int = 1  # networks trained one after another, whose outputs are averaged
    after: Run | None = None  # go on from where that run left the random streams

    @cached_property
    def description(self) -> dict[str, Any]:
        return dict(without_defaults(self))

    @cached_property
    def descent(self) -> Run:
        """Runs that differ only in their patience take the same steps until they stop."""
        return (
            self if self.members > 1 else replace(self, recipe=replace(self.recipe, patience=None))
        )

    @cached_property
    def key(self) -> str:
        return digest(self.description)


def without_defaults(value: Any) -> Any:
    """Only the fields that differ from their defaults, so that a new field changes no key."""
    if is_dataclass(value):
        changed = (f.name for f in fields(value) if getattr(value, f.name) != f.default)
        return {name: without_defaults(getattr(value, name)) for name in changed}
    return int(value) if isinstance(value, float) and value.is_integer() else value
