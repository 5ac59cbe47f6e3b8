"""Gradient boosting by LightGBM, which saves its trees as text that its later releases read."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
lazy import lightgbm

from overfitlab.core.arrays import Array
from overfitlab.data.rows import as_floats
from overfitlab.data.source import Shape
from overfitlab.models.contest import Remedy
from overfitlab.models.family import Exported, SavedFamily
from overfitlab.models.problem import Fit, Parameters, Problem

# Beyond these, it would take many times as long as the rest, or gigabytes for its histograms.
MOST_INPUTS, MOST_WORK, MOST_CLASSES = 2000, 1e8, 100
BUDGET = 3e7  # rounds × the work of one. A large table gets fewer rounds, and longer steps
FEW_ROWS = 500  # on which short steps gain too little for their time
SHARED = frozendict(
    num_threads=1, deterministic=True, force_col_wise=True, verbose=-1, bagging_fraction=0.8,
    bagging_freq=1,
)  # fmt: skip
# Trees that cut at random places are smoother, and need more leaves.
KINDS = (
    {"extra_trees": False, "leaves": 31, "leaf_rows": 10, "column_share": 0.7, "penalty": 1.0},
    {"extra_trees": True, "leaves": 47, "leaf_rows": 3, "column_share": 1.0, "penalty": 1.0},
)


class Trees(NamedTuple):
    booster: Any
    classes: int
    mean: float = 0.0  # of amounts, which LightGBM would round to seven digits as they are
    scale: float = 1.0

    def raw(self, x: Array) -> Array:
        return np.asarray(self.booster.predict(as_floats(x), num_threads=1))

    def predict_proba(self, x: Array) -> Array:
        found = self.raw(x)
        return found if self.classes > 2 else np.column_stack([1 - found, found])

    def predict(self, x: Array) -> Array:
        if self.classes:
            return np.asarray(self.predict_proba(x).argmax(axis=1))
        return self.mean + self.scale * self.raw(x)


def work(rows: int, inputs: int, classes: int) -> int:
    """Of one round, which grows a tree for each class if there are more than two."""
    return rows * inputs * (classes if classes > 2 else 1)


class Boosting(SavedFamily):
    title = "gradient boosting"

    def suits(self, shape: Shape) -> bool:
        is_quick = work(shape.train_rows, shape.inputs, shape.classes) <= MOST_WORK
        return is_quick and shape.inputs <= MOST_INPUTS and shape.classes <= MOST_CLASSES

    def search(self, problem: Problem) -> list[Fit]:
        (rows, inputs), fits = problem.train.x.shape, []
        most = int(np.clip(BUDGET / work(rows, inputs, problem.classes), 120, 500))
        rate = round(max(0.1 if rows < FEW_ROWS else 0.07, 22 / most), 2)
        for kind in KINDS:
            parameters = kind | {"rate": rate, "most_rounds": most}
            model = self.fit(problem, parameters)
            stopped = {"rounds": model.booster.current_iteration(), "rows": rows}
            fits.append(problem.scored(model, parameters | stopped))
        return fits

    def fit(self, problem: Problem, parameters: Parameters) -> Trees:
        (x, y), (held_x, held_y), classes = problem.train, problem.validation, problem.classes
        mean, scale = (0.0, 1.0) if classes else (float(y.mean()), float(y.std()) or 1.0)
        options = dict(SHARED) | {
            "objective": "multiclass" if classes > 2 else "binary" if classes else "l2",
            "num_class": classes if classes > 2 else 1,
            "learning_rate": parameters["rate"],
            "extra_trees": parameters["extra_trees"],
            "max_bin": 63 if parameters["extra_trees"] or len(y) < FEW_ROWS else 255,
            "num_leaves": parameters["leaves"],
            "min_data_in_leaf": min(parameters["leaf_rows"], len(y) // 20 + 1),
            "feature_fraction": parameters["column_share"],
            "lambda_l2": parameters["penalty"],
            "seed": self.contest.seed % 2**31,
        }
        if len(y) < 10:  # a sample of so few rows could be empty
            options["bagging_fraction"] = 1.0
        rows = lightgbm.Dataset(as_floats(x), (y - mean) / scale)
        if len(held_y):
            options["early_stopping_round"] = round(1.5 / parameters["rate"])
            held_out = rows.create_valid(as_floats(held_x), (held_y - mean) / scale)
            booster = lightgbm.train(options, rows, parameters["most_rounds"], [held_out])
        else:  # nothing is left to stop by, and more rows bear somewhat more rounds
            rounds = parameters["rounds"] * math.sqrt(len(y) / parameters["rows"])
            booster = lightgbm.train(options, rows, math.ceil(rounds))
        return Trees(booster, classes, mean, scale)

    def remedied(self, problem: Problem, parameters: Parameters, remedy: Remedy) -> Parameters:
        if remedy == "more-terms":
            return parameters | {"leaves": min(2 * parameters["leaves"], 4096)}
        return super().remedied(problem, parameters, remedy)

    def describe(self, parameters: Parameters) -> str:
        cuts = " that cut at random" if parameters["extra_trees"] else ""
        return f"trees of up to {parameters['leaves']} leaves{cuts}, λ = {parameters['penalty']:g}"

    def export(self, model: Trees) -> Exported:
        text = np.frombuffer(model.booster.model_to_string().encode(), np.uint8)
        return {"trees": text, "mean": model.mean, "scale": model.scale}, {}

    def open(self, arrays: Mapping[str, Array], about: Mapping[str, Any], inputs: int) -> Trees:
        classes = len(about["classes"])
        try:
            booster = lightgbm.Booster(model_str=arrays["trees"].tobytes().decode())
        except lightgbm.basic.LightGBMError as error:
            raise ValueError(error) from None
        shape = booster.num_feature(), booster.num_model_per_iteration()
        if shape != (inputs, work(1, 1, classes)):
            raise ValueError("its trees do not fit its columns or its classes")
        return Trees(booster, classes, float(arrays["mean"]), float(arrays["scale"]))
