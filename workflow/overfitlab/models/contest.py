"""What the config says of the contest between models. The Snakefile imports this: no NumPy."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from overfitlab.models.polynomial.size import PENALTIES

# By their names in headline.csv, the simplest first. To add one, see docs/architecture.md.
FAMILIES = {
    "constant": "overfitlab.models.constant:Constant",
    "linear": "overfitlab.models.linear:Linear",
    "polynomial": "overfitlab.models.polynomial.search:Polynomials",
    "network": "overfitlab.models.networks:Networks",
    "gradient-boosting": "overfitlab.models.boosting:Boosting",
}
type Remedy = Literal["fewer-columns", "more-terms", "stronger-penalty", "weaker-penalty"]
REMEDIES: tuple[Remedy, ...] = get_args(Remedy.__value__)
UNDONE = "without-remedies"  # is tried like a remedy, if the config has applied any
PENALTY_FACTORS = {"stronger-penalty": 10.0, "weaker-penalty": 0.1}
ESTIMATORS = "estimators"  # the `study` of the predictions of a user's own models
# The competing network's own values. Its schedule_factor follows from its epochs.
FOR_TABLES = frozendict(
    hidden=[64, 64], activation="tanh", output="softmax", batch_size=32, momentum=0.9,
    schedule="by-epoch", schedule_epochs=1, precision="float32",
)  # fmt: skip


@dataclass(frozen=True)
class Contest:
    families: tuple[str, ...] | None = None  # None for all that suit the table
    remedies: tuple[Remedy, ...] = ()  # applied to whichever model is chosen
    refit: bool = True  # whether a model, once chosen, learns from its validation rows too
    rows: int | None = None  # the most that any model learns from
    seed: int = 1
    degrees: tuple[int, ...] = (1,)  # of the polynomials
    penalties: tuple[float, ...] = PENALTIES
    is_plain: bool = False  # whether the polynomial is the lecture's, of one fixed degree
    network: dict[str, Any] = field(default_factory=dict)  # the keys that the config changes
    selected: dict[str, Any] | None = None  # the network that the study `selection` chose


@dataclass(frozen=True)
class Estimator:
    """An item of the config's `estimators`."""

    name: str
    path: str  # its `import`
    params: dict[str, Any]
    grid: dict[str, list[Any]]

    @property
    def file(self) -> Path:
        """Where its code is, if that is the user's own and not an installed package's."""
        module = self.path.rpartition(":" if ":" in self.path else ".")[0]
        return Path(module if module.endswith(".py") else module.replace(".", "/") + ".py")
