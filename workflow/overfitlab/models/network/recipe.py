"""The trainer's parameters. The config, the tables and the estimator all take them from here."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from pydantic import Field

from overfitlab.core.values import NUMBER, Count, Penalty, Rate, Several, Share

type Init = Literal["scaled", "large"]
type Cost = Literal["cross-entropy", "quadratic"]
type Activation = Literal["sigmoid", "tanh", "relu"]
type Output = Literal["sigmoid", "softmax"]
type LastLayer = Output | Literal["linear"]  # which a network for amounts has, whatever its recipe
type Schedule = Literal["constant", "by-epoch", "on-stall"]
type Factor = Annotated[float, Field(gt=0, lt=1), NUMBER]
type Portion = Annotated[float, Field(ge=0, le=1), NUMBER]
type Degrees = Annotated[float, Field(ge=0, le=180), NUMBER]
type Pixels = Annotated[float, Field(ge=0, le=10_000), NUMBER]
type Spread = Annotated[float, Field(gt=0, le=1000), NUMBER]
DISTORTIONS = ("rotation", "zoom", "shift", "elastic")


def about(text: str) -> object:
    return Field(description=text)


@dataclass(frozen=True)
class Recipe:
    """A new parameter needs a default that changes nothing. Old runs then keep their keys."""

    hidden: Annotated[Several[Count], about("the width of each hidden layer")] = (30,)
    init: Annotated[Init, about("scaled divides normal weights by √inputs; large does not")] = (
        "scaled"
    )
    cost: Annotated[
        Cost, about("cross-entropy, which under softmax is the log-likelihood cost, or quadratic")
    ] = "cross-entropy"
    learning_rate: Annotated[Rate, about("η, the step size")] = 0.5
    batch_size: Annotated[Count, about("the rows in one step")] = 10
    epochs: Annotated[Count, about("the passes over the training rows")] = 30
    l1: Annotated[Penalty, about("λ of the penalty λ/n·Σ|w|, for n training rows")] = 0.0
    l2: Annotated[Penalty, about("λ of the penalty λ/2n·Σw²")] = 0.0
    dropout: Annotated[Share, about("the share of hidden units that each mask removes")] = 0.0
    patience: Annotated[
        Count | None,
        about("stop after this many epochs with no better validation accuracy; keep the best"),
    ] = None
    _: KW_ONLY
    penalize_biases: Annotated[bool, about("whether the penalties cover the biases too")] = False
    balanced: Annotated[bool, about("predict and score as if all classes were equally common")] = (
        False
    )
    activation: Annotated[Activation, about("of the hidden units: sigmoid, tanh or relu")] = (
        "sigmoid"
    )
    output: Annotated[Output, about("the output layer: sigmoid or softmax")] = "sigmoid"
    init_sd: Annotated[
        Rate | None, about("in place of init: the weights' standard deviation, with biases of 0")
    ] = None
    momentum: Annotated[Share, about("μ in v ← μv − η∇C, w ← w + v")] = 0.0
    momentum_ramp: Annotated[
        Count | None,
        about("epochs over which μ rises from 0.5 to momentum; η is then multiplied by 1 − μ"),
    ] = None
    schedule: Annotated[
        Schedule, about("η is constant, or falls by-epoch, or on-stall of validation accuracy")
    ] = "constant"
    schedule_factor: Annotated[Factor, about("what η is multiplied by when it falls")] = 0.5
    schedule_epochs: Annotated[
        Count, about("the epochs between falls, or those with no new best that make a stall")
    ] = 10
    max_norm: Annotated[
        Rate | None, about("the greatest length of a hidden unit's incoming weights")
    ] = None
    input_dropout: Annotated[Share, about("the share of inputs that each mask removes")] = 0.0
    dropout_masks: Annotated[
        Literal["batch", "example"], about("one mask for each batch, or one for each example")
    ] = "batch"
    rotation: Annotated[Degrees, about("turn each image by up to this many degrees")] = 0.0
    zoom: Annotated[Share, about("scale each image by up to this share")] = 0.0
    shift: Annotated[Pixels, about("move each image by up to this many pixels")] = 0.0
    elastic: Annotated[Pixels, about("α: warp each image by a smooth random field times this")] = (
        0.0
    )
    elastic_sigma: Annotated[Spread, about("σ, in pixels, of that field's Gaussian smoothing")] = (
        4.0
    )
    label_noise: Annotated[
        Portion, about("the share of training labels that are drawn afresh, from all classes")
    ] = 0.0
    precision: Annotated[
        Literal["float64", "float32"], about("of the weights and the sums; float32 is quicker")
    ] = "float64"

    @property
    def distorts(self) -> bool:
        return any(getattr(self, name) for name in DISTORTIONS)

    @property
    def watches_validation(self) -> bool:
        return bool(self.patience) or self.schedule == "on-stall"

    def overshoots(self, rows: int) -> bool:
        """Whether ηλ/n ≥ 1, so that a penalty throws weights past zero instead of towards it."""
        return self.learning_rate * max(self.l1, self.l2) >= rows
