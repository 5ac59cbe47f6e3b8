"""The user's experiments: how the config names them, and the runs that they stand for."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields
from itertools import count, product
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field

from overfitlab.core.errors import UserError
from overfitlab.core.values import NUMBER, Count, Distinct, NoneAs, Several, section
from overfitlab.models.network.recipe import Recipe
from overfitlab.studies import charts
from overfitlab.studies.declare import CLASSES, COMPARED, CURVES, Chart, Context, Entry, Part, Study
from overfitlab.studies.settings import Settings
from overfitlab.studies.variants import with_curves
lazy from overfitlab.studies.design import Design

MOST_EXPERIMENTS = 200


def plain_name(name: str) -> str:
    if not re.fullmatch(r"[^\W_][^/:;]{0,59}", name) or not name.isprintable():
        raise ValueError("should start with a letter or digit, be short, and hold no / : or ;")
    return name


type Name = Annotated[str, AfterValidator(plain_name)]
type Width = Annotated[int, Field(ge=1, le=20_000), NUMBER]
type Epochs = Annotated[int, Field(ge=1, le=100_000), NUMBER]
TRAINER: dict[str, Any] = {
    f.name: Annotated[f.type, NoneAs("null")] if f.default is None else f.type
    for f in fields(Recipe)
    if f.name != "balanced"  # the metric sets that
}
TRAINER |= {"hidden": Several[Width], "epochs": Epochs}
ExperimentKeys = section(
    "Experiment",
    {
        name: (kind | Distinct[kind], Field(None, validate_default=False))  # type: ignore[valid-type]
        for name, kind in (TRAINER | {"rows": Count | Literal["small", "large"]}).items()
    },
)


class Baseline(NamedTuple):
    name: str
    epochs: int


def lists_in(experiment: Any) -> dict[str, tuple[Any, ...]]:
    return {
        key: values
        for key, values in experiment.model_dump(exclude_unset=True).items()
        if isinstance(values, tuple) and (key != "hidden" or tuple in map(type, values))
    }


def word(value: Any) -> str:
    if isinstance(value, tuple | list):
        return "x".join(map(str, value)) or "none"
    return f"{value:.12g}" if isinstance(value, float) else str(value).lower()


def spread(name: str, experiment: Any) -> dict[str, dict[str, Any]]:
    """A list of values stands for one experiment each, with the value added to the name."""
    given, lists = experiment.model_dump(exclude_unset=True), lists_in(experiment)

    return {
        "-".join([name, *map(word, values)]): given | dict(zip(lists, values, strict=True))
        for values in product(*lists.values())
    }


def spread_all(experiments: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    total = sum(math.prod(map(len, lists_in(one).values())) for one in experiments.values())
    if total > MOST_EXPERIMENTS:
        raise UserError(f"`experiments` has {total:,}, and the limit is {MOST_EXPERIMENTS}.")
    named = [item for pair in experiments.items() for item in spread(*pair).items()]
    names = [name for name, _ in named]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UserError(f"Two of `experiments` come to be called {twice[0]}. Rename one.")
    return dict(named)


def varying_epochs(experiments: Mapping[str, Any]) -> tuple[str, ...]:
    """Those that list values of `epochs` alone, or that list nothing and set only that."""
    names: list[str] = []
    for name, experiment in experiments.items():
        listed, given = lists_in(experiment).keys(), experiment.model_fields_set
        if (listed - {"rows"} or listed or given - {"rows"}) == {"epochs"}:
            names += spread(name, experiment)
    return tuple(names)


def listing_one_key(experiments: Mapping[str, Any]) -> dict[str, tuple[str, dict[str, Any]]]:
    found = {}
    for name, experiment in experiments.items():
        keys = [key for key, values in lists_in(experiment).items() if len(values) > 1]
        if len(keys) == 1:
            variants = spread(name, experiment).items()
            found[name] = keys[0], {variant: own[keys[0]] for variant, own in variants}
    return found


def by_size(settings: Settings) -> dict[int, dict[str, dict[str, Any]]]:
    found: dict[int, dict[str, dict[str, Any]]] = {}
    for name, keys in settings.experiments.items():
        for rows in settings.sizes(keys.get("rows")):
            found.setdefault(rows, {})[name] = keys
    return dict(sorted(found.items()))


def baselines(settings: Settings) -> dict[tuple[str, int], Baseline]:
    """What each experiment is compared with, by its name and rows.

    That has as many epochs, or a remedy would be blamed for training less. Only an experiment
    about the epochs themselves is compared with the usual number.
    """
    found = {}
    for rows, experiments in by_size(settings).items():
        usual = Context(settings, 0).epochs(rows)
        chosen = experiments.get("baseline", {}).get("epochs")
        epochs = {
            name: chosen
            or (usual if name in settings.varying_epochs else keys.get("epochs", usual))
            for name, keys in experiments.items()
        }
        plain = usual if usual in epochs.values() else next(iter(epochs.values()))
        for name, own in epochs.items():
            baseline = Baseline("baseline" if own == plain else f"baseline-{own}-epochs", own)
            found[name, rows] = found[baseline.name, rows] = baseline
    return found


def with_baselines(context: Context) -> Iterator[Entry]:
    """A user's experiment that is called `baseline` is the pattern for those of its size."""
    settings, record = context.settings, context.settings.claimed_splits
    defined = by_size(settings)
    for (name, rows), baseline in baselines(settings).items():
        if name not in defined[rows]:
            keys = defined[rows].get("baseline", {}) | {"rows": rows, "epochs": baseline.epochs}
            yield from with_curves(context, {name: keys}, record=record)
    yield from with_curves(context, settings.experiments, record=record)


def against_keys(settings: Settings) -> Iterator[Chart]:
    """Numbered, since a user's name for an experiment may not suit a file."""
    caption = "The further the training line lies above the test line, the more it overfits."
    numbers = count(1)
    for name, (key, values) in settings.listed.items():
        sizes = settings.sizes(settings.experiments[next(iter(values))].get("rows"))
        for rows in [None] if key == "rows" else sizes:
            title = f"{name}, by {key}" + (f", on {rows:,} rows" if rows else "")
            arguments = key, values, rows
            file = f"experiments-curve-{next(numbers)}"
            yield Chart(file, title, caption, "comparisons:against_key", arguments)


def figures(design: Design) -> Iterator[Chart]:
    yield from against_keys(design.settings)
    yield charts.gains("experiments-gains", "What each experiment gains", "experiments", design)
    names: dict[int, list[str]] = {}
    for entry in with_baselines(Context(design.settings, 0)):
        names.setdefault(entry.run.rows, []).append(entry.variant)
    for rows in sorted(names):
        yield from charts.overlays("experiments", names[rows], rows)


PART = Part(
    "experiments",
    with_baselines,
    pieces={"comparisons": COMPARED},
    figures=figures,
    evidence=(*CURVES, "comparisons.csv"),
    compares=True,
)
STUDY: Study = Study("experiments", CLASSES, (PART,))
