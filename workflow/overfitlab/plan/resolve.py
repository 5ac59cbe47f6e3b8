"""Filling in the config's `auto` values from the data, and refusing what the data cannot give."""

import math
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from overfitlab.core.errors import UserError
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.data.source import Shape, Source
from overfitlab.models.contest import Contest
from overfitlab.models.network.recipe import Activation, Recipe
from overfitlab.models.polynomial.size import (
    HIGHEST_DEGREE,
    HIGHEST_FOR_CLASSES,
    count_terms,
    most_terms,
)
from overfitlab.plan.config import Config
from overfitlab.plan.parameters import check_parameters
from overfitlab.studies.claims import check_runs_exist
from overfitlab.studies.declare import Data
from overfitlab.studies.design import Design, studies_for
from overfitlab.studies.experiments import listing_one_key, spread_all, varying_epochs
from overfitlab.studies.settings import CHAPTER, USUAL_RATES, Settings, Subset

FEW_CELLS = 1_000_000  # up to here, a wider network costs only seconds
MOST_SEEDS = 4000
# On a table, these studies run only if they are named, or if a key of theirs is changed.
KEYS_OF_STUDIES = {
    "variants": ("variants", "dropout", "patience", "subsets"),
    "selection": ("grids", "seed_counts"),
    "polynomial": ("polynomial", "grids"),
}


def source_of(config: Config) -> Source:
    source = Source(**{field.name: getattr(config, field.name) for field in fields(Source)})
    if source.dataset not in NAMED:
        files: dict[str, Any] = {k: str(Path(v).expanduser()) for k, v in source.files.items()}
        # A folder given as ./mnist must not turn into the name mnist.
        files |= {key: f"./{name}" for key, name in files.items() if name in NAMED}
        return replace(source, **files)
    for field in fields(Source)[2:]:
        if getattr(source, field.name) != field.default:
            raise UserError(
                f"Config key `{field.name}` is for a file of your own, and `dataset` is "
                f"{source.dataset}. Set `dataset` to your file, or remove `{field.name}`."
            )
    names = NAMED[source.dataset].classes
    by_number = {str(number): name for number, name in enumerate(names)}
    source = replace(source, classes=tuple(by_number.get(name, name) for name in source.classes))
    source.check_classes(names)
    return source


def name_of(config: Config) -> str | None:
    """The study `cited` has a folder of its own, so that it replaces no other run's report."""
    own = "cited" if config.cited_recipes == "short" else "cited-full"
    return config.name or (own if config.studies == ("cited",) else None)


def design_of(config: Config, shape: Shape) -> Design:
    if len(config.seeds) > MOST_SEEDS:
        raise UserError(
            f"Config key `seeds` has {len(config.seeds)}, and the limit is {MOST_SEEDS}."
        )
    data: Data = "classes" if shape.classes else "amounts"
    if config.dataset == "mnist" and not config.classes:
        data = "mnist"
    design = Design(
        data=data,
        shape=shape,
        studies=studies(config, data, shape),
        settings=settings(config, shape, is_mnist=data == "mnist"),
        seeds=config.seeds,
        seed_counts=config.seed_counts.model_dump(),
        svm=config.svm,
        estimators={name: tuple(keys.grid) for name, keys in config.estimators.items()},
    )
    if data == "amounts":
        design = replace(design, degrees=degrees(config, shape))
    elif config.polynomial.degree:
        raise UserError("Config key `polynomial.degree` is for a continuous target of your own.")
    for key in "families", "remedies", "refit", "estimators":
        if is_changed(config, key) and not design.has_headline:
            raise UserError(
                f"Config key `{key}` is for the study `models`, which runs on data other than all "
                "of MNIST, and not beside `experiments` alone."
            )
    for name, keys in design.settings.experiments.items():
        check_rows(f"experiments.{name}.rows", design.settings.sizes(keys.get("rows"))[0], shape)
    check_parameters(config, design)
    check_runs_exist(config.claims, design)
    return design


def is_changed(config: Config, key: str) -> bool:
    return bool(getattr(config, key) != getattr(Config(), key))


def contest_of(config: Config, design: Design) -> Contest | None:
    """A polynomial of a fixed degree is the lecture's exercise: alone, and on its training rows."""
    if not design.has_headline:
        return None
    is_plain = bool(config.polynomial.degree)
    network: Any = config.network
    usual = dict(type(network)())
    return Contest(
        families=config.families or (("polynomial",) if is_plain else None),
        remedies=config.remedies,
        refit=not is_plain if config.refit is None else config.refit,
        rows=config.subsets.large.rows,
        seed=config.seeds[0],
        degrees=degrees(config, design.shape),
        penalties=design.settings.penalties,
        is_plain=is_plain,
        network={key: value for key, value in network if value != usual[key]},
    )


def degrees(config: Config, shape: Shape) -> tuple[int, ...]:
    fixed = config.polynomial.degree
    limit = min(most_terms(shape.train_rows, shape.classes), config.polynomial.max_terms)
    highest = HIGHEST_FOR_CLASSES if shape.classes else HIGHEST_DEGREE
    terms = partial(count_terms, numeric=shape.numeric, inputs=shape.inputs)
    higher = [d for d in range(2, (fixed or highest) + 1) if shape.numeric and terms(d) <= limit]
    if fixed and fixed not in (1, *higher):
        raise UserError(
            f"Config key `polynomial.degree` has {fixed}, which needs numeric columns and makes "
            f"{terms(fixed):,} terms; the limit is {limit:,}. "
            "Lower it, or raise `polynomial.max_terms`."
        )
    if shape.classes and higher:  # degree 1 is the linear model
        return tuple(higher)
    return (fixed,) if fixed else (1, *higher)


def studies(config: Config, data: Data, shape: Shape) -> tuple[str, ...]:
    apply = studies_for(data)
    if config.experiments and "experiments" not in apply:
        raise UserError(
            "Config key `experiments` trains classifiers, and the target is continuous."
        )
    if unfit := [study for study in config.studies or () if study not in apply]:
        raise UserError(
            f"Config key `studies` has {', '.join(unfit)}, which cannot run on this data. "
            f"Choose from {', '.join(apply)}."
        )
    if config.studies and "experiments" in config.studies and not config.experiments:
        raise UserError("Config key `studies` has experiments, but `experiments` names none.")
    if config.studies and "cited" in config.studies and config.studies[1:]:
        raise UserError("Config key `studies` has cited, which runs alone. Remove the others.")
    if config.cited_recipes != "short" and config.studies != ("cited",):
        raise UserError("Config key `cited_recipes` does nothing unless `studies` is cited.")
    wanted = set(config.studies or set(apply) - {"cited"})
    if not config.experiments:
        wanted.discard("experiments")
    if not (config.studies or shape.pixels):
        claimed = {quantity.study for claim in config.claims for quantity in claim.quantities}
        for study, keys in KEYS_OF_STUDIES.items():
            if study not in claimed and not any(is_changed(config, key) for key in keys):
                wanted.discard(study)
    if wanted != {"experiments"}:  # the headline and the saved model come from it
        wanted.add("models")
    return tuple(study for study in apply if study in wanted)


def check_rows(key: str, rows: int, shape: Shape) -> None:
    if rows > shape.train_rows:
        raise UserError(
            f"Config key `{key}` has {rows}, but there are only {shape.train_rows} training rows. "
            "Lower it, or leave it out."
        )


def subset(config: Config, size: str, shape: Shape, usual_rows: int, is_mnist: bool) -> Subset:
    given = getattr(config.subsets, size)
    rows = given.rows or usual_rows
    check_rows(f"subsets.{size}.rows", rows, shape)
    if is_mnist:
        epochs, l2 = getattr(CHAPTER, size).epochs, rows / 10_000
    else:  # about 100,000 rows seen, and the chapter's λ of n / 10,000 with a floor
        epochs, l2 = min(max(math.ceil(100_000 / rows), 30), 200), max(0.1, rows / 10_000)
    l2 = l2 if given.l2 is None else given.l2
    return Subset(rows, given.epochs or epochs, l2, l2 if given.l1 is None else given.l1)


def settings(config: Config, shape: Shape, is_mnist: bool) -> Settings:
    """On MNIST, `auto` means the chapter's value. On other data, it follows the size."""
    grids = config.grids
    network: Any = config.network
    large = subset(config, "large", shape, shape.train_rows, is_mnist)
    usual = (
        CHAPTER.small.rows if is_mnist else max(min(1000, large.rows // 4), 3 * shape.classes, 2)
    )
    small = subset(config, "small", shape, min(usual, large.rows), is_mnist)
    if small.rows > large.rows:
        raise UserError(
            f"Config key `subsets.small.rows` has {small.rows}, more than the {large.rows} of "
            "`subsets.large.rows`. Lower it."
        )
    activation: Activation = network.activation or ("sigmoid" if shape.pixels else "relu")
    rate = network.learning_rate or USUAL_RATES[activation]
    choose_rate = not is_mnist and network.learning_rate is None and shape.task != "regression"
    for size, rows in ("small", small), ("large", large):
        for penalty in "l2", "l1":
            value = getattr(rows, penalty)
            if not choose_rate and Recipe(learning_rate=rate, l2=value).overshoots(rows.rows):
                raise UserError(
                    f"Config key `subsets.{size}.{penalty}` has {value:g}, so that ηλ/n ≥ 1 and a "
                    f"step would throw weights past zero. Keep it below {rows.rows / rate:g}, or "
                    "lower `network.learning_rate`."
                )
    init = network.init or (CHAPTER.base.init if is_mnist and activation == "sigmoid" else "scaled")
    hidden = network.hidden
    if hidden is None:
        hidden = (100,) if not is_mnist and large.rows * shape.inputs <= FEW_CELLS else (30,)
    quantities = [q for c in config.claims for q in c.quantities if q.study == "experiments"]
    return Settings(
        small=small,
        large=large,
        base=replace(
            Recipe(**{key: value for key, value in network if value is not None}),
            hidden=hidden,
            init=init,
            learning_rate=rate,
            activation=activation,
            output=network.output or ("sigmoid" if shape.pixels else "softmax"),
            balanced=shape.metric == "balanced-accuracy",
        ),
        variants=config.variants,
        dropout=config.dropout,
        patience=config.patience,
        penalties=tuple(sorted(grids.penalty)),
        dropouts=tuple(sorted(grids.dropout)),
        widths=tuple(sorted(grids.width)),
        learning_rates=tuple(sorted(grids.learning_rate)) if choose_rate else (),
        classes=shape.classes,
        experiments=spread_all(config.experiments),
        varying_epochs=varying_epochs(config.experiments),
        listed=listing_one_key(config.experiments),
        claimed_splits=tuple(sorted({s for q in quantities for s in q.splits})),
        fixed=tuple(key for key in ("init", "learning_rate") if getattr(network, key)),
        sweeps_small=is_mnist or config.subsets.small.rows is not None,
        pictured_seed=config.seeds[0] if shape.image else None,
        cited_recipes=config.cited_recipes,
    )
