"""What a playground is made of: controls, panels, and the states that the controls choose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from overfitlab.core.arrays import Array

SIDE = 1000  # a panel's width and height, in the units of its paths


class Control(NamedTuple):
    title: str
    labels: Sequence[str]  # one for each position
    start: int
    kind: Literal["slider", "menu", "switch", "button"] = "slider"


class State(NamedTuple):
    """A text or an SVG path for every position of some controls."""

    by: Sequence[str]  # those controls
    values: Any  # lists within lists, one level for each control


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Mapping[float, str]
    is_logarithmic: bool = False

    def share(self, values: Any) -> Any:
        """How far along the axis the values lie: 0 at its start, and 1 at its end."""
        if self.is_logarithmic:
            return np.log(np.maximum(values, 1e-300) / self.low) / np.log(self.high / self.low)
        return (np.asarray(values) - self.low) / (self.high - self.low)


class Panel(NamedTuple):
    title: str
    x: Axis
    y: Axis
    paths: Mapping[str, str]  # the name of each path's state, and its classes in style.css

    def points(self, x: Any, y: Any, beyond: float) -> Array:
        """In whole units, with y counted downwards, and at most so many sides off the panel."""
        shares = np.stack(np.broadcast_arrays(self.x.share(x), 1 - self.y.share(y)), axis=-1)
        return np.asarray(np.rint(SIDE * shares.clip(-beyond, 1 + beyond)).astype(int))

    def lines(self, x: Any, y: Any) -> Any:
        """A path along the last axis of x and y, for each place along their other axes."""
        return as_lines(self.points(x, y, beyond=9))

    def dots(self, x: Any, y: Any) -> Any:
        """The same with a dot at each point. One that is off the scale stays at its edge."""
        return as_dots(self.points(x, y, beyond=0))


def as_lines(points: Array) -> Any:
    if points.ndim > 2:
        return [as_lines(one) for one in points]
    steps = " ".join(map(str, np.diff(points, axis=0).ravel().tolist()))
    return f"M{points[0, 0]} {points[0, 1]}l{steps.replace(' -', '-')}"


def as_dots(points: Array) -> Any:
    if points.ndim > 2:
        return [as_dots(one) for one in points]
    return "".join(f"M{x} {y}h.1" for x, y in points.tolist())  # its round ends make it a dot


@dataclass(frozen=True)
class Playground:
    controls: Mapping[str, Control]
    panels: Sequence[Panel]
    drawn: Mapping[str, State]

    @property
    def states(self) -> dict[str, State]:
        """With each control's label, under the control's name."""
        labels = {name: State([name], control.labels) for name, control in self.controls.items()}
        return labels | dict(self.drawn)

    def at_start(self, name: str) -> str:
        """What a reader without scripts sees."""
        by, value = self.states[name]
        for control in by:
            value = value[self.controls[control].start]
        return str(value)
