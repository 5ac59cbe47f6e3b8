"""A results folder, as the stages after the tables read it."""

import json
from functools import cached_property
from typing import Any

import pandas as pd

from overfitlab.layout import Layout
from overfitlab.planning.plan import Plan
from overfitlab.runs.store import read_bundle

CATEGORIES = {"study": "category", "variant": "category", "split": "category"}


def where(frame: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows whose columns have these values. A list stands for any of its items."""
    for column, value in values.items():
        frame = frame[
            frame[column].isin(value) if isinstance(value, list) else frame[column] == value
        ]
    return frame


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows with None for a missing value, which templates can test for."""
    return list(frame.astype(object).where(frame.notna(), None).to_dict("records"))


class Results:
    def __init__(self, layout: Layout, plan: Plan) -> None:
        self.layout, self.plan = layout, plan
        self.tables: dict[str, pd.DataFrame] = {}

    def table(self, name: str, **values: Any) -> pd.DataFrame:
        if name not in self.tables:
            kinds = (
                CATEGORIES
                if name == "epochs"
                else {"run": str, "hidden": str, "published": str, "setting": str}
            )
            path = self.layout.table(name)
            self.tables[name] = pd.read_csv(path, dtype=kinds)
        return where(self.tables[name], **values)

    @cached_property
    def facts(self) -> dict[str, Any]:
        path = self.layout.data("facts.json")
        return dict(json.loads(path.read_bytes())) if self.plan.needs_data else {}

    @cached_property
    def models(self) -> dict[str, dict[str, Any]]:
        return {
            result.key: result.model() for result in read_bundle(self.layout.data("models.zip"))
        }

    def model(self, study: str, variant: str, n_train: int) -> dict[str, Any]:
        """The first seed's weights and test predictions; empty if that run diverged."""
        seed = self.plan.config.seeds[0]
        runs = self.table("runs", study=study, variant=variant, n_train=n_train, seed=seed)
        return self.models.get(runs["run"].iloc[0], {}) if len(runs) else {}

    @cached_property
    def best(self) -> dict[str, Any]:
        """The row of comparisons.csv that won on validation data; empty if there is none."""
        rows = self.table("comparisons", study=self.plan.study_of_best_model, winner=True)
        return dict(*records(rows))

    @property
    def best_model(self) -> dict[str, Any]:
        best = self.best
        return self.model(best["study"], best["variant"], best["n_train"]) if best else {}
