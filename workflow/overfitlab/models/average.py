"""A weighted average of models, which is the chapter's own remedy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from overfitlab.core.arrays import Array
from overfitlab.core.schema import AVERAGE
from overfitlab.models.family import Exported, family_named
from overfitlab.models.problem import Model, outputs_of
from overfitlab.stats import metrics

PICKS = 10


@dataclass(frozen=True)
class Average:
    kinds: Sequence[str]  # the members' families
    members: Sequence[Model]
    weights: Sequence[float]
    classes: int
    unused: Sequence[int] = ()  # inputs that the members were not shown

    def outputs(self, x: Array) -> Array:
        x = zeroed(x, self.unused)
        each = (outputs_of(member, x, self.classes) for member in self.members)
        return np.asarray(sum(w * outputs for w, outputs in zip(self.weights, each, strict=True)))

    predict_proba = outputs

    def predict(self, x: Array) -> Array:
        return metrics.labels(self.outputs(x)) if self.classes else self.outputs(x)


def zeroed(x: Array, inputs: Sequence[int]) -> Array:
    if len(inputs):
        x = x.copy()
        x[:, inputs] = 0
    return x


def greedy_weights(outputs: Sequence[Array], y: Array) -> Array:
    """Ten times over, add whichever model lowers the average's cost most (Caruana and others)."""
    if outputs[0].ndim == 2:  # only the true class's probability counts
        outputs, y = [one[np.arange(len(y)), y, None] for one in outputs], 0 * y
    total, picks = 0 * outputs[0], np.zeros(len(outputs))
    for count in range(1, PICKS + 1):
        costs = [metrics.costs(y, (total + one) / count).mean() for one in outputs]
        best = int(np.nanargmin(costs))
        total, picks[best] = total + outputs[best], picks[best] + 1
    return picks / PICKS


def exported(model: Average) -> Exported:
    """A single model is saved as itself. The arrays of several are under their numbers."""
    members = []
    for kind, member in zip(model.kinds, model.members, strict=True):
        arrays, about = family_named(kind).export(member)
        members.append((arrays, about | {"kind": kind}))
    if len(members) == 1 and not model.unused:
        return members[0]
    arrays = {f"{i}/{name}": a for i, (own, _) in enumerate(members) for name, a in own.items()}
    listed = [own | {"weight": w} for (_, own), w in zip(members, model.weights, strict=True)]
    return arrays, {"kind": AVERAGE, "members": listed, "unused": list(model.unused)}


def opened(arrays: Mapping[str, Array], about: Mapping[str, Any], inputs: int) -> Any:
    """Raises a ValueError if the arrays do not make a model of so many inputs."""
    if about["kind"] != AVERAGE:
        return family_named(about["kind"]).open(arrays, about, inputs)
    members = []
    for number, own in enumerate(about["members"]):
        prefix = f"{number}/"
        found = {k.removeprefix(prefix): a for k, a in arrays.items() if k.startswith(prefix)}
        members.append(opened(found, own | {"classes": about["classes"]}, inputs))
    kinds, weights = ([own[key] for own in about["members"]] for key in ("kind", "weight"))
    if not np.isclose(sum(weights), 1) or not set(about["unused"]) <= set(range(inputs)):
        raise ValueError("its members do not make an average")
    return Average(kinds, members, weights, len(about["classes"]), about["unused"])
