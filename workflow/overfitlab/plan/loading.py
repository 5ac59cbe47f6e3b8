"""Reading the config's layers, and short messages for what is wrong with them."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, to_jsonable_python
lazy from snakemake.utils import update_config

from overfitlab.core.errors import UserError
from overfitlab.core.paths import USER_CONFIG
from overfitlab.plan.config import Config, EstimatorKeys
from overfitlab.studies.claims import Claim
from overfitlab.studies.experiments import ExperimentKeys

FOLDER_CONFIG = Path("config") / "config.yaml"
NAMES = ("label", "name", "sheet", "group", "time", "ignore", "keep", "categorical")
ITEMS = {"experiments": ExperimentKeys, "claims": Claim, "estimators": EstimatorKeys}
WANTED = {
    "tuple_type": "should be a list in square brackets",
    "model_type": "should be a map of keys",
    "dict_type": "should be a map of keys",
    "string_type": "should be text; put it in quotes",
}


def read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = yaml.safe_load(file)
    except yaml.YAMLError as error:
        fix = "Save it as UTF-8, indent it with spaces, and quote text that holds a colon."
        raise UserError(
            f"{path} is not valid YAML: {' '.join(str(error).split())}. {fix}"
        ) from None
    if not isinstance(content, dict | None):
        raise UserError(f"{path} should hold lines of `key: value`.")
    return content or {}


def as_typed(overlay: Mapping[str, Any], words: Iterable[str]) -> dict[str, Any]:
    """Snakemake reads `label=1.10` as the number 1.1, which would name another column."""
    found = dict(overlay)
    for key, _, text in (word.partition("=") for word in words):
        with suppress(ValueError):
            if key in NAMES and type(found.get(key)) in (int, float) and float(text) == found[key]:
                found[key] = text
    return found


def load(overlay: Mapping[str, Any], has_own_folder: bool = True) -> Config:
    """A module that is given a config leaves config/config.yaml to the workflow around it."""
    files = [FOLDER_CONFIG, USER_CONFIG] if has_own_folder else [USER_CONFIG]
    layers = {path: read(path) for path in files if path.is_file()}
    keys: dict[str, Any] = {}
    for layer in *layers.values(), overlay:
        update_config(keys, layer)
    try:
        return Config.model_validate(keys)
    except ValidationError as error:
        lines: dict[str, str] = {}
        for problem in error.errors():
            key, line = explain(problem)
            within = [path for path, layer in layers.items() if problem["loc"][0] in layer]
            is_in_file = len(within) == 1 and problem["loc"][0] not in overlay
            lines.setdefault(key, f"{line} (in {within[0]})" if is_in_file else line)
        raise UserError("\n".join(lines.values())) from None


def defaults(model: type[BaseModel] = Config, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every dotted key, with its default as a user would write it."""
    for name, field in model.model_fields.items():
        yield prefix + name, to_jsonable_python(field.default)
        if isinstance(field.default, BaseModel):
            yield from defaults(type(field.default), f"{prefix}{name}.")


def explain(problem: ErrorDetails) -> tuple[str, str]:
    """The key at fault, and a line about it."""
    keys = dict(defaults())
    path = [str(step + 1 if isinstance(step, int) else step) for step in problem["loc"]]
    item = ITEMS.get(path[0])
    if problem["type"] in ("extra_forbidden", "invalid_key"):
        known = {key.rpartition(".")[2]: key for key in reversed(keys)} | {k: k for k in keys}
        names = [field.alias or name for name, field in item.model_fields.items()] if item else []
        known = {name: name for name in names} or known
        close = difflib.get_close_matches(path[-1].lower(), known, n=1)
        otherwise = f"Choose from {', '.join(known)}." if item else "Remove it."
        fix = f"Did you mean `{known[close[0]]}`?" if close else otherwise
        return ".".join(path), f"Unknown config key `{'.'.join(path)}`. {fix}"
    while path[3:] or path[-1] == "[key]" or not (item or ".".join(path) in keys):
        path.pop()
    key = ".".join(path)
    if problem["type"] == "missing":
        return key, f"Config key `{key}` is missing."
    message = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")
    wanted = WANTED.get(problem["type"], message)
    line = f"Config key `{key}` has {problem['input']!r}, but it {wanted}."
    default = yaml.safe_dump([keys.get(key)], default_flow_style=True, width=1000).strip()[1:-1]
    return key, line if item else f"{line} The default is {default}."


def changes(config: Config) -> dict[str, Any]:
    """The shortest config that gives this one, apart from where the data is fetched."""

    def without(usual: Any, given: dict[str, Any]) -> dict[str, Any]:
        changed = {key: value for key, value in given.items() if value != usual.get(key)}
        return {
            key: without(usual[key], value) if isinstance(usual.get(key), dict) else value
            for key, value in changed.items()
        }

    return without(Config().model_dump(mode="json"), shown(config, exclude_unset=True))


def shown(config: Config, exclude_unset: bool = False) -> dict[str, Any]:
    """For the report, in which a folder's name has no place."""
    keys = config.model_dump(mode="json", exclude={"sources"}, exclude_unset=exclude_unset)
    files = {k: v for k, v in keys.items() if k.endswith("dataset") and v}
    names = {key: Path(file).absolute().name for key, file in files.items()}
    if len(set(names.values())) < len(names):  # such as train/data.csv and test/data.csv
        names = {key: str(Path(key, name)) for key, name in names.items()}
    for own in keys.get("estimators", {}).values():
        own["import"] = Path(own["import"]).name
    return keys | names
