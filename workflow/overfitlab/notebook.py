"""The study of a DataFrame, through the same workflow as that of a file."""

import html
import json
import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cloudpickle
import pandas as pd
from pydantic_core import to_jsonable_python

from overfitlab.core.errors import UserError
from overfitlab.core.files import atomic, digest
from overfitlab.core.paths import PROJECT
from overfitlab.core.tables import read_csv
from overfitlab.plan.folder import folder_for
from overfitlab.trained import TrainedClassifier, TrainedRegressor, load


@dataclass(frozen=True, repr=False)
class StudyResult:
    tables: dict[str, pd.DataFrame]  # by name, such as "headline"
    model: TrainedClassifier | TrainedRegressor | None
    summary: str
    report: Path

    def __repr__(self) -> str:
        return f"{self.summary}Report: {self.report}"

    def _repr_html_(self) -> str:
        scores = self.tables.get("headline", pd.DataFrame())
        shown = scores.filter(["method", "estimate", "low", "high", "training", "diagnosis"])
        table = shown.to_html(index=False, na_rep="", float_format="{:.4g}".format)
        return f'<pre style="white-space: pre-wrap">{html.escape(repr(self))}</pre>{table}'


def study(
    frame: pd.DataFrame,
    label: object = None,
    estimators: Mapping[str, Any] | None = None,
    *,
    folder: str | os.PathLike[str] = ".",
    cores: int | str = "all",
    **config: Any,
) -> StudyResult:
    """Runs the workflow in `folder`. The same call again repeats only what has changed.

    An item of `estimators` is a scikit-learn estimator, or a map as in the config, whose `import`
    may be such an estimator. `config` has any other keys, with DataFrames in place of files.
    """
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(
            f"study takes a DataFrame that has the label, not a {type(frame).__name__}."
        )
    config |= {"dataset": frame, "label": None if label is None else str(label)}
    tables = {k: as_parquet(v) for k, v in config.items() if isinstance(v, pd.DataFrame)}
    config.setdefault("name", f"{label or 'study'}-{digest(tables['dataset'].hex())[:8]}")
    results = folder_for(config["name"], "")

    def stored(name: str, content: bytes) -> str:
        """An unchanged file keeps its date, so that nothing is done again."""
        file = Path(folder, results, "given", name)
        if not (file.exists() and file.read_bytes() == content):
            with atomic(file) as temporary:
                temporary.write_bytes(content)
        return str(file.relative_to(folder))

    def importable(item: Any) -> dict[str, Any]:
        keys = dict(item) if isinstance(item, Mapping) else {"import": item}
        if isinstance(model := keys.get("import", ""), str):
            return keys
        content = cloudpickle.dumps(model)
        return keys | {"import": stored(f"{digest(content.hex())}.pickle", content)}

    config |= {key: stored(f"{key}.parquet", content) for key, content in tables.items()}
    config["estimators"] = {name: importable(item) for name, item in (estimators or {}).items()}
    settings = json.dumps(to_jsonable_python(config, fallback=as_list))
    run(folder, "--cores", str(cores), "--configfile", stored("config.json", settings.encode()))
    return result_in(Path(folder, results))


def as_parquet(frame: pd.DataFrame) -> bytes:
    """An index with a name, or of dates, is a column like any other."""
    has_meaning = any(frame.index.names) or isinstance(frame.index, pd.DatetimeIndex)
    table = frame.reset_index(drop=not has_meaning).rename(columns=str)
    mixed = [name for name, kind in table.dtypes.items() if kind == "object"]
    return bytes(table.astype(dict.fromkeys(mixed, "str")).to_parquet(index=False))


def as_list(value: Any) -> Any:
    """Of NumPy's numbers and arrays, and of ranges."""
    if hasattr(value, "tolist") or isinstance(value, range):
        return value.tolist() if hasattr(value, "tolist") else list(value)
    raise UserError(f"{value!r} cannot go into a config. Make it part of an estimator instead.")


def run(folder: str | os.PathLike[str], *flags: str) -> None:
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PROJECT / "Snakefile"), *flags]
    # The user's estimators may come from modules that only this Python knows where to find.
    paths = {"PYTHONPATH": os.pathsep.join(str(Path(one).absolute()) for one in sys.path)}
    environment = {k: v for k, v in os.environ.items() if k != "MPLBACKEND"} | paths
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        _, found, cause = done.stderr.partition("Error: ")
        raise UserError(cause.partition("\nFailed: ")[0].strip() if found else done.stderr)


def result_in(results: Path) -> StudyResult:
    tables = {file.stem: read_csv(file) for file in sorted(results.glob("tables/*.csv"))}
    model = load(file) if (file := results / "model.npz").exists() else None
    summary = (results / "summary.txt").read_text(encoding="utf-8")
    return StudyResult(tables, model, summary, (results / "report.html").absolute())
