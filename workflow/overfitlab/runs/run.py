"""All that decides the outcome of one training, apart from the data and the code."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Literal

from overfitlab.files import digest
from overfitlab.network.recipe import Recipe

EXPANSION = 5  # an image, and its four shifts


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    rows: int
    seed: int
    expand: Literal["shifted", "copied"] | None = None
    members: int = 1  # networks trained one after another, whose outputs are averaged
    after: "Run | None" = None  # go on from where that run left the random streams

    @cached_property
    def key(self) -> str:
        return digest(asdict(self))
