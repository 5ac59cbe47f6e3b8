"""Filling in the config's `auto` values from the data, and refusing what the data cannot give."""

import math
from typing import get_args

from overfitlab.data.source import Shape
from overfitlab.errors import UserError
from overfitlab.network.recipe import Recipe
from overfitlab.planning.config import Config, Study
from overfitlab.studies.settings import CHAPTER, Settings, Subset

FEW_CELLS = 1_000_000  # up to here, a wider network costs only seconds


def studies(config: Config, shape: Shape) -> tuple[Study, ...]:
    apply: tuple[Study, ...] = ("variants", "selection")
    if config.dataset == "mnist":
        apply = get_args(Study)
    elif shape.task == "regression":
        apply = ("polynomial",)
    if unfit := [study for study in config.studies or () if study not in apply]:
        raise UserError(
            f"Config key `studies` has {', '.join(unfit)}, which cannot run on this data. "
            f"Choose from {', '.join(apply)}."
        )
    return tuple(study for study in apply if study in (config.studies or apply))


def subset(config: Config, size: str, shape: Shape, usual_rows: int) -> Subset:
    given = getattr(config.subsets, size)
    rows = given.rows or usual_rows
    if rows > shape.train_rows:
        raise UserError(
            f"Config key `subsets.{size}.rows` has {rows}, but there are only "
            f"{shape.train_rows} training rows. Lower it, or set it to auto."
        )
    if config.dataset == "mnist":
        epochs, l2 = getattr(CHAPTER, size).epochs, getattr(CHAPTER, size).l2
    else:  # about 100,000 rows seen, and the chapter's λ of n / 10,000 with a floor
        epochs, l2 = min(max(math.ceil(100_000 / rows), 30), 200), max(0.1, rows / 10_000)
    l2 = l2 if given.l2 is None else given.l2
    return Subset(rows, given.epochs or epochs, l2, l2 if given.l1 is None else given.l1)


def settings(config: Config, shape: Shape) -> Settings:
    is_mnist, network, grids = config.dataset == "mnist", config.network, config.grids
    large = subset(config, "large", shape, shape.train_rows)
    usual = (
        CHAPTER.small.rows if is_mnist else max(min(1000, large.rows // 4), 3 * shape.classes, 2)
    )
    small = subset(config, "small", shape, min(usual, large.rows))
    if small.rows > large.rows:
        raise UserError(
            f"Config key `subsets.small.rows` has {small.rows}, more than the {large.rows} of "
            "`subsets.large.rows`. Lower it."
        )
    rate = network.learning_rate or CHAPTER.base.learning_rate
    choose_rate = not is_mnist and network.learning_rate is None
    for size, rows in ("small", small), ("large", large):
        for penalty in "l2", "l1":
            value = getattr(rows, penalty)
            if not choose_rate and Recipe(learning_rate=rate, l2=value).overshoots(rows.rows):
                raise UserError(
                    f"Config key `subsets.{size}.{penalty}` has {value:g}, so that ηλ/n ≥ 1 and a "
                    f"step would throw weights past zero. Keep it below {rows.rows / rate:g}, or "
                    "lower `network.learning_rate`."
                )
    init = network.init or (CHAPTER.base.init if is_mnist else "scaled")
    hidden = network.hidden
    if hidden is None:
        hidden = (100,) if not is_mnist and large.rows * shape.inputs <= FEW_CELLS else (30,)
    return Settings(
        small=small,
        large=large,
        base=Recipe(hidden, init, network.cost, rate, network.batch_size),
        variants=config.variants,
        dropout=config.dropout,
        patience=config.patience,
        penalties=tuple(sorted(grids.penalty)),
        dropouts=tuple(sorted(grids.dropout)),
        widths=tuple(sorted(grids.width)),
        learning_rates=tuple(sorted(grids.learning_rate)) if choose_rate else (),
        classes=shape.classes,
    )
