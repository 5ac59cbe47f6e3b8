"""Refusing trainer parameters that the data cannot take, or that would do nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from overfitlab.core.errors import UserError
from overfitlab.models.network.recipe import DISTORTIONS, Recipe
from overfitlab.plan.config import Config
from overfitlab.studies.design import Design
from overfitlab.studies.experiments import spread
from overfitlab.studies.idle import NEEDS, is_idle


def check_parameters(config: Config, design: Design) -> None:
    base, every = design.settings.base, []
    for name, experiment in config.experiments.items():
        recipes = [
            replace(base, **{key: value for key, value in keys.items() if key != "rows"})
            for keys in spread(name, experiment).values()
        ]
        check(f"experiments.{name}", experiment.model_dump(exclude_unset=True), recipes, design)
        every += recipes
    if design.has_headline and base.label_noise and not design.shape.classes:
        raise UserError("Config key `network.label_noise` is for classes. Remove it.")
    if {"variants", "chapter", "selection"} & set(design.studies):
        every.append(replace(base, dropout=0.5))  # each of which tries dropout
    network: Any = config.network  # a file from `overfitlab init` spells out the defaults
    given = {key: value for key, value in network if value not in (None, getattr(Recipe, key))}
    check("network", given, [base, *every], design)


def check(place: str, given: Mapping[str, Any], recipes: Sequence[Recipe], design: Design) -> None:
    """A parameter needs to matter in only one of the runs that it is given for."""
    for name, value in given.items():
        key = f"Config key `{place}.{name}`"
        distorts = name in DISTORTIONS and any(getattr(recipe, name) for recipe in recipes)
        if distorts and not (design.shape.image and design.shape.pixels):
            raise UserError(
                f"{key} distorts images, and these rows are not images of bytes. "
                "Remove it, or give an .npz of uint8, shaped (rows, height, width[, channels])."
            )
        if value is not None and all(is_idle(name, recipe) for recipe in recipes):
            raise UserError(f"{key} does nothing unless {NEEDS[name][0]}. Set that, or remove it.")
        if name == "init" and given.get("init_sd") and all(recipe.init_sd for recipe in recipes):
            raise UserError(f"{key} does nothing beside `init_sd`. Remove one of them.")
