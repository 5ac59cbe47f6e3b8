"""What a config asks for, with every `auto` filled in: the studies, their parts and their seeds."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from functools import cached_property
from typing import Literal, get_args

from overfitlab.core.files import digest
from overfitlab.core.schema import Intervals
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.data.source import Shape
from overfitlab.models.polynomial.size import HIGHEST_DEGREE
from overfitlab.runs.run import without_defaults
from overfitlab.studies import (
    automatic,
    capacity,
    chapter,
    cited,
    experiments,
    own_models,
    polynomials,
    replay,
    selection,
    variants,
)
from overfitlab.studies.declare import Chart, Choices, Context, Data, Entry, Part, no_runs
from overfitlab.studies.settings import CHAPTER, Settings

# A run that several studies need is trained by the first.
STUDIES = (
    automatic.TUNING,
    variants.STUDY,
    replay.STUDY,
    chapter.STUDY,
    capacity.STUDY,
    selection.STUDY,
    experiments.STUDY,
    automatic.DIAGNOSIS,
    *polynomials.STUDIES,
    own_models.STUDY,
    cited.STUDY,
)
NAMES = tuple(dict.fromkeys(study.name for study in STUDIES if not study.is_automatic))
PARTS = [part for study in STUDIES for part in study.parts]


def studies_for(data: Data) -> tuple[str, ...]:
    return tuple(study.name for study in STUDIES if data in study.suits and not study.is_automatic)


@dataclass(frozen=True)
class Design:
    data: Data
    shape: Shape
    settings: Settings
    studies: tuple[str, ...]
    seeds: tuple[int, ...]
    seed_counts: dict[str, int]
    svm: bool = False
    degrees: tuple[int, ...] = tuple(range(1, HIGHEST_DEGREE + 1))  # of polynomials
    estimators: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the keys of their grids

    @property
    def intervals(self) -> Intervals:
        return "seeds" if self.data == "mnist" else "rows"

    @property
    def page(self) -> Literal["mnist", "cited", "own_data"]:
        """The study `cited` runs alone, and has a page and claims of its own."""
        if self.data != "mnist":
            return "own_data"
        return "cited" if self.studies == ("cited",) else "mnist"

    @property
    def has_appendix(self) -> bool:
        return self.page == "mnist" and self.studies != ("experiments",)

    @cached_property
    def parts(self) -> dict[str, Part]:
        """Those that run. Parts that wait for a choice come last, so that none waits for them."""
        found = [
            replace(part, study=study.name)
            for study in STUDIES
            if self.data in study.suits and (study.is_automatic or study.name in self.studies)
            for part in study.parts
            if part.when(self)
        ]
        return {part.name: part for part in sorted(found, key=lambda part: len(part.awaits))}

    @cached_property
    def training(self) -> dict[str, Part]:
        return {name: part for name, part in self.parts.items() if part.entries is not no_runs}

    @cached_property
    def charts(self) -> dict[str, list[Chart]]:
        return {name: list(part.figures(self)) for name, part in self.parts.items()}

    def among(self, *patterns: str) -> list[str]:
        return [name for pattern in patterns for name in self.parts if fnmatch(name, pattern)]

    def awaited_by(self, part: str) -> list[str]:
        return [] if part == "tuning" else self.among("tuning", *self.parts[part].awaits)

    def seeds_of(self, part: str) -> tuple[int, ...]:
        own = self.parts[part].seeds
        return own if isinstance(own, tuple) else self.seeds[: self.seed_counts.get(own or "")]

    def repeats(self, part: str) -> list[tuple[int, int]]:
        """Seeds and folds. The seeds are spread over the folds, and each fold gets at least one."""
        count = max(len(self.seeds_of(part)), self.shape.folds)
        seeds = self.seeds_of(part) if self.shape.folds == 1 else self.seeds
        return [(seeds[i % len(seeds)], i % self.shape.folds) for i in range(count)]

    def entries(self, part: str, choices: Mapping[int, Choices]) -> Iterator[Entry]:
        """Each fold goes by its own choices."""
        for seed, fold in self.repeats(part):
            context = Context(self.settings, seed, choices.get(fold, {}), fold)
            yield from self.parts[part].entries(context)

    @cached_property
    def outline(self) -> list[tuple[Part, Entry]]:
        """Each part's entries for one seed, with the highest values in place of those chosen."""
        highest = {
            (sweep, subset.rows): max(selection.grid(self.settings, sweep))
            for sweep in selection.SWEEPS
            for subset in self.settings.subsets
        }
        context = Context(self.settings, 0, highest)
        return [(part, entry) for part in self.training.values() for entry in part.entries(context)]

    @property
    def digest(self) -> str:
        """Of all that decides runs.csv and epochs.csv."""
        seeds = {part: self.seeds_of(part) for part in self.training}
        return digest([self.data == "mnist", without_defaults(self.settings), seeds])

    @property
    def part_of_best_model(self) -> str | None:
        names = [name for name, part in self.parts.items() if part.has_model]
        return "models" if "models" in names else next(reversed(names), None)

    @property
    def study_of_best_model(self) -> str | None:
        return self.part_of_best_model and self.parts[self.part_of_best_model].study

    @property
    def has_model(self) -> bool:
        """A model is saved only after a search."""
        return self.study_of_best_model in ("selection", "models")

    @property
    def has_headline(self) -> bool:
        return "models" in self.parts


# Every study under the chapter's settings, for checking names against.
EVERYTHING = Design("mnist", NAMED["mnist"].shape, CHAPTER, studies_for("mnist"), (0,), {})


def pattern_of_figures() -> str:
    """A regular expression for the name of every figure that any config can have."""
    settings = replace(CHAPTER, learning_rates=(0.1, 1.0), experiments={"any": {}})
    settings = replace(settings, listed={"any": ("rows", {"any": 1})})
    full = replace(EVERYTHING, settings=settings, studies=NAMES, estimators={"any": ()})
    designs = [replace(full, data=data) for data in get_args(Data.__value__)]
    designs.append(replace(designs[-1], shape=replace(full.shape, classes=0)))
    names = [chart.name for design in designs for own in design.charts.values() for chart in own]
    return "|".join(sorted({re.sub(r"-\d+$", r"-\\d+", name) for name in names}))
