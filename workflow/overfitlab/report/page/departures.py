"""How runs differ from their sources, and from each other."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from overfitlab.models.network.recipe import Recipe
from overfitlab.report.page.results import Results
from overfitlab.report.phrases import by_topic
from overfitlab.runs.table import recipe_cells
from overfitlab.studies.papers import Paper


class Departure(NamedTuple):
    topic: str
    theirs: str
    ours: str


def as_trained(results: Results, variant: str, **place: Any) -> dict[str, str]:
    place = place or {"study": "cited"}
    return by_topic(results.rows("runs", variant=variant, **place))


def as_stated(keys: Mapping[str, Any]) -> dict[str, str]:
    """Under softmax, which the papers leave to `in_words`, cross-entropy is the log-likelihood."""
    stated = {name: value for name, value in keys.items() if name != "rows"}
    recipe = replace(Recipe(output="softmax"), **stated)
    others = {"n_train": keys["rows"], "epochs": recipe.epochs, "diverged": False, "sweep": None}
    return by_topic([recipe_cells(recipe) | others])


def between(theirs: Mapping[str, str], ours: Mapping[str, str]) -> list[Departure]:
    return [
        Departure(topic, theirs[topic] or "none", ours[topic] or "none")
        for topic in ours
        if theirs[topic] != ours[topic] and (ours[topic] or topic != "epochs")  # if all diverged
    ]


def from_paper(results: Results, paper: Paper) -> dict[Departure, list[str]]:
    """Each with the variants that it holds for."""
    found: dict[Departure, list[str]] = {}
    for variant, keys in paper.runs.items():
        theirs = {
            topic: paper.in_words.get((variant, topic)) or paper.in_words.get(topic, phrase)
            for topic, phrase in as_stated(keys).items()
        }
        for departure in between(theirs, as_trained(results, variant)):
            if departure.topic != "precision":  # which is not among what we have from the papers
                found.setdefault(departure, []).append(variant)
    if paper.inputs:
        found[Departure("inputs", paper.inputs, "28 × 28 pixels")] = list(paper.runs)
    topics = ["inputs", *theirs]
    return dict(sorted(found.items(), key=lambda item: topics.index(item[0].topic)))


def from_baseline(results: Results, experiment: str, rows: int) -> list[Departure]:
    place = {"study": "experiments", "n_train": rows}
    baseline = results.table("comparisons", variant=experiment, **place)["baseline"].item()
    return between(*(as_trained(results, name, **place) for name in (baseline, experiment)))


def besides(results: Results, first: str, second: str, topic: str) -> list[Departure]:
    """What else changes from one variant to another."""
    changes = between(as_trained(results, first), as_trained(results, second))
    return [change for change in changes if change.topic != topic]
