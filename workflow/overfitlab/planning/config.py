"""The config: its schema, and short messages for what is wrong with it.

The defaults are in config/config.yaml alone.
"""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from overfitlab.data.source import Task
from overfitlab.errors import UserError
from overfitlab.layout import PROJECT, USER_CONFIG
from overfitlab.network.recipe import Cost, Init
from overfitlab.studies.variants import VARIANTS

T = TypeVar("T")
Study = Literal["replay", "variants", "chapter", "selection", "polynomial"]


def not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def distinct(values: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(set(values)) < len(values):
        raise ValueError("should hold each value once")
    if not values:
        raise ValueError("should hold at least one value")
    return values


def listed(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


def known_variants(names: tuple[str, ...]) -> tuple[str, ...]:
    if "baseline" not in names or not set(names) <= set(VARIANTS):
        raise ValueError(f"should be baseline and any of {', '.join(list(VARIANTS)[1:])}")
    return names


def one_of_sources(source: str) -> str:
    named = source in ("mirrors", "package-index") or source.startswith(("http://", "https://"))
    if not named and not Path(source).expanduser().is_dir():
        raise ValueError("should be mirrors, package-index, an http(s) address or a folder")
    return source


def none_if(*words: str) -> BeforeValidator:
    return BeforeValidator(lambda value: None if value in words else value)


Auto = Annotated[T | None, none_if("auto")]
Maybe = Annotated[T | None, none_if("null")]  # on the command line, null arrives as text
Several = Annotated[tuple[T, ...], BeforeValidator(listed)]
Distinct = Annotated[tuple[T, ...], AfterValidator(distinct)]
Whole = Annotated[int, BeforeValidator(not_a_flag)]
Real = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(not_a_flag)]
Count = Annotated[Whole, Field(ge=1)]
Seed = Annotated[Whole, Field(ge=0, lt=2**32)]
Width = Annotated[Whole, Field(ge=1, le=20_000)]
Penalty = Annotated[Real, Field(ge=0)]
Rate = Annotated[Real, Field(gt=0)]
Share = Annotated[Real, Field(ge=0, lt=1)]
DataSource = Annotated[str, AfterValidator(one_of_sources)]
Text = Annotated[str, Field(min_length=1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class SeedCounts(Section):
    chapter: Count
    small_sweeps: Count
    large_sweeps: Count
    comparison: Count


class Subset(Section):
    rows: Auto[Count]
    epochs: Auto[Annotated[Count, Field(le=100_000)]]
    l2: Auto[Penalty]
    l1: Auto[Penalty]


class Subsets(Section):
    small: Subset
    large: Subset


class Network(Section):
    hidden: Auto[Several[Width]]
    init: Auto[Init]
    cost: Cost
    learning_rate: Auto[Rate]
    batch_size: Count


class Grids(Section):
    penalty: Distinct[Penalty]
    dropout: Distinct[Share]
    width: Distinct[Width]
    learning_rate: Distinct[Rate]


class Polynomial(Section):
    repeats: Annotated[Count, Field(le=10_000)]
    max_terms: Annotated[Count, Field(le=10_000)]


class Config(Section):
    dataset: Text
    label: Maybe[Text]
    name: Auto[Text]
    # Every source gives the same bytes, so it is kept out of what decides on a rerun.
    sources: Annotated[Distinct[DataSource], BeforeValidator(listed)] = Field((), exclude=True)
    studies: Auto[Annotated[Distinct[Study], BeforeValidator(listed)]]
    seeds: Distinct[Seed]
    seed_counts: SeedCounts
    svm: bool
    subsets: Subsets
    network: Network
    variants: Annotated[Distinct[str], BeforeValidator(listed), AfterValidator(known_variants)]
    dropout: Share
    patience: Count
    grids: Grids
    polynomial: Polynomial
    target_error: Maybe[Penalty]
    test_dataset: Maybe[Text]
    task: Task | Literal["auto"]
    ignore: Several[str]
    categorical: Several[str]
    encoding: Maybe[Text]
    decimal: Maybe[Literal[".", ","]]
    header: Maybe[bool]
    split_seed: Seed


def read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = yaml.safe_load(file)
    except yaml.YAMLError as error:
        fix = "Save it as UTF-8, and indent it with spaces."
        raise UserError(
            f"{path} is not valid YAML: {' '.join(str(error).split())}. {fix}"
        ) from None
    if not isinstance(content, dict | None):
        raise UserError(f"{path} should hold lines of `key: value`.")
    return content or {}


def load(overlay: Mapping[str, Any]) -> Config:
    defaults = read(PROJECT / "config" / "config.yaml")
    own = read(USER_CONFIG) if USER_CONFIG.exists() else {}
    try:
        return Config.model_validate(merged(merged(defaults, own), overlay))
    except ValidationError as error:
        problems = {problem["loc"][:3]: explain(problem, defaults) for problem in error.errors()}
        raise UserError("\n".join(dict.fromkeys(problems.values()))) from None


def merged(base: Any, overlay: Any) -> Any:
    if isinstance(base, Mapping) and isinstance(overlay, Mapping):
        return {**base, **{key: merged(base.get(key), value) for key, value in overlay.items()}}
    return overlay


def dotted_keys(section: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in section.items():
        keys[prefix + key] = value
        if isinstance(value, Mapping):
            keys |= dotted_keys(value, f"{prefix}{key}.")
    return keys


def explain(problem: ErrorDetails, defaults: Mapping[str, Any]) -> str:
    keys, path = dotted_keys(defaults), [str(step) for step in problem["loc"]]
    if problem["type"] in ("extra_forbidden", "invalid_key"):
        by_last_word = {key.rpartition(".")[2]: key for key in reversed(keys)} | {
            k: k for k in keys
        }
        close = difflib.get_close_matches(path[-1].lower(), by_last_word, n=1)
        fix = f"Did you mean `{by_last_word[close[0]]}`?" if close else "Remove it."
        return f"Unknown config key `{'.'.join(path)}`. {fix}"
    while len(path) > 1 and ".".join(path) not in keys:
        path.pop()
    key = ".".join(path)
    default = yaml.safe_dump([keys.get(key)], default_flow_style=True, width=1000).strip()[1:-1]
    wanted = {
        "tuple_type": "should be a list in square brackets",
        "model_type": "should be a map of keys",
        "string_type": "should be text; put it in quotes",
    }.get(problem["type"], problem["msg"].removeprefix("Value error, ").removeprefix("Input "))
    return (
        f"Config key `{key}` has {problem['input']!r}, but it {wanted}. The default is {default}."
    )
