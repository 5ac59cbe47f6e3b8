"""The config's keys and defaults. config/config.yaml repeats them with comments."""

import json
import math
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue
from pydantic.json_schema import GenerateJsonSchema

from overfitlab.core.schema import AVERAGE, CHOSEN, VIEWS, Metric
from overfitlab.core.values import (
    NUMBER,
    Auto,
    Count,
    Distinct,
    Maybe,
    OneOrMore,
    Penalty,
    Rate,
    Section,
    Seed,
    Several,
    Share,
    Text,
    section,
)
from overfitlab.data.source import Task
from overfitlab.models.contest import FAMILIES, FOR_TABLES, Remedy
from overfitlab.models.network.recipe import Activation, Init, Output, Recipe
from overfitlab.studies.claims import Claim
from overfitlab.studies.design import NAMES
from overfitlab.studies.experiments import TRAINER, Epochs, ExperimentKeys, Name, Width
from overfitlab.studies.settings import CHAPTER, Length

AUTO: Any = "auto"
MOST_SETTINGS = 1000  # of an estimator's grid
Study: Any = Literal[NAMES]
Family: Any = Literal[tuple(FAMILIES)]


def known_variants(names: tuple[str, ...]) -> tuple[str, ...]:
    if "baseline" not in names or not set(names) <= set(CHAPTER.variants):
        raise ValueError(f"should be baseline and any of {', '.join(CHAPTER.variants[1:])}")
    return names


def one_of_sources(source: str) -> str:
    named = source in ("mirrors", "package-index") or source.startswith(("http://", "https://"))
    if not named and not Path(source).expanduser().is_dir():
        raise ValueError("should be mirrors, package-index, an http(s) address or a folder")
    return source


# On the command line, Snakemake reads none as None.
type ColumnOrNone = Annotated[Text, BeforeValidator(lambda name: "none" if name is None else name)]
type Bounded = Annotated[int, Field(ge=1, le=10_000), NUMBER]
# Variants and subsets set these. `network` has every other parameter of the trainer.
SET_ELSEWHERE = ("epochs", "l1", "l2", "dropout", "patience", "penalize_biases")
FOLLOW_THE_DATA = {"hidden": Several[Width], "init": Init, "learning_rate": Rate}
FOLLOW_THE_DATA |= {"activation": Activation, "output": Output}
# The network that competes on a table has its own values of these, where the config names none.
AUTOMATIC = {name: TRAINER[name] for name in (*FOR_TABLES, "schedule_factor")} | FOLLOW_THE_DATA


NetworkKeys = section(
    "Network",
    {n: (kind, getattr(Recipe, n)) for n, kind in TRAINER.items() if n not in SET_ELSEWHERE}
    | {name: (Auto[kind], AUTO) for name, kind in AUTOMATIC.items()},  # type: ignore[valid-type]
)


class SeedCounts(Section):
    chapter: Count = 5
    small_sweeps: Count = 2
    large_sweeps: Count = 2
    comparison: Count = 5
    capacity: Count = 5
    cited: Count = 5


class SubsetKeys(Section):
    rows: Auto[Count] = AUTO
    epochs: Auto[Epochs] = AUTO
    l2: Auto[Penalty] = AUTO
    l1: Auto[Penalty] = AUTO


class Subsets(Section):
    small: SubsetKeys = SubsetKeys()
    large: SubsetKeys = SubsetKeys()


class Grids(Section):
    penalty: Distinct[Penalty] = CHAPTER.penalties
    dropout: Distinct[Share] = CHAPTER.dropouts
    width: Distinct[Width] = CHAPTER.widths
    learning_rate: Distinct[Rate] = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0)


class PolynomialKeys(Section):
    repeats: Bounded = 100
    max_terms: Bounded = 500
    degree: Auto[Annotated[int, Field(ge=1, le=30), NUMBER]] = AUTO


def not_ours(name: str) -> str:
    if name in (CHOSEN, AVERAGE, *FAMILIES, *VIEWS):
        raise ValueError(f"is a row of headline.csv already; call yours my-{name}, say")
    return name


def with_numbers(value: Any) -> Any:
    """YAML takes 1e-3 for text, and Snakemake does that with every value within --config."""
    if isinstance(value, dict):
        return {key: with_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_numbers(item) for item in value]
    if isinstance(value, str):
        with suppress(ValueError):
            read = json.loads({"None": "null", "True": "true", "False": "false"}.get(value, value))
            return read if isinstance(read, int | float | None) else value
    return value


def bounded_grid(grid: dict[str, list[Any]]) -> dict[str, list[Any]]:
    if not 0 < math.prod(map(len, grid.values())) <= MOST_SETTINGS:
        raise ValueError(f"should make from 1 to {MOST_SETTINGS} settings")
    return grid


class EstimatorKeys(Section):
    path: Text = Field(alias="import")
    params: Annotated[dict[str, JsonValue], BeforeValidator(with_numbers)] = Field(default={})
    grid: Annotated[
        dict[str, list[JsonValue]], BeforeValidator(with_numbers), AfterValidator(bounded_grid)
    ] = Field(default={})


class Config(Section):
    """The keys of overfitlab. config/README.md explains them."""

    dataset: Text = "mnist"
    label: Maybe[Text] = None
    classes: Several[Text] = ()
    name: Auto[Text] = AUTO
    sources: Annotated[Distinct[Annotated[str, AfterValidator(one_of_sources)]], OneOrMore()] = (
        "mirrors",
        "package-index",
    )
    studies: Auto[Annotated[Distinct[Study], OneOrMore()]] = AUTO
    seeds: Distinct[Seed] = tuple(range(1, 11))
    seed_counts: SeedCounts = SeedCounts()
    svm: bool = False
    cited_recipes: Length = "short"
    experiments: dict[Name, ExperimentKeys] = Field(default={})
    claims: tuple[Claim, ...] = ()
    families: Auto[Annotated[Distinct[Family], OneOrMore()]] = AUTO
    remedies: Several[Remedy] = ()
    refit: Auto[bool] = AUTO
    estimators: dict[Annotated[Name, AfterValidator(not_ours)], EstimatorKeys] = Field(default={})
    subsets: Subsets = Subsets()
    network: NetworkKeys = NetworkKeys()  # type: ignore[valid-type]
    variants: Annotated[Distinct[str], OneOrMore(), AfterValidator(known_variants)] = (
        CHAPTER.variants
    )
    dropout: Share = CHAPTER.dropout
    patience: Auto[Count] = AUTO
    grids: Grids = Grids()
    polynomial: PolynomialKeys = PolynomialKeys()
    target_error: Maybe[Penalty] = None
    validation_dataset: Maybe[Text] = None
    test_dataset: Maybe[Text] = None
    task: Task | Literal["auto"] = "auto"
    metric: Metric | Literal["auto"] = "auto"
    ignore: Several[str] = ()
    keep: Several[str] = ()
    categorical: Several[str] = ()
    missing: Several[Text] = ()
    sheet: Maybe[Text] = None
    encoding: Maybe[Text] = None
    decimal: Maybe[Literal[".", ","]] = None
    header: Maybe[bool] = None
    group: ColumnOrNone = "auto"
    time: ColumnOrNone = "auto"
    folds: Auto[Annotated[int, Field(ge=1, le=50), NUMBER]] = AUTO
    split_seed: Seed = 0


def json_schema() -> dict[str, Any]:
    return {"$schema": GenerateJsonSchema.schema_dialect} | Config.model_json_schema()
