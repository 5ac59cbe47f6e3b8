"""The trainer's parameters. The config, the tables and the estimator all take them from here."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from pydantic import Field

from overfitlab.core.values import Count, Penalty, Rate, Several, Share

Init = Literal["scaled", "large"]
Cost = Literal["cross-entropy", "quadratic"]


def about(text: str) -> object:
    return Field(description=text)


@dataclass(frozen=True)
class Recipe:
    """A new parameter needs a default that changes nothing. Old runs then keep their keys."""

    hidden: Annotated[Several[Count], about("the width of each hidden layer")] = (30,)
    init: Annotated[Init, about("scaled divides normal weights by √inputs; large does not")] = (
        "scaled"
    )
    cost: Annotated[Cost, about("cross-entropy or quadratic")] = "cross-entropy"
    learning_rate: Annotated[Rate, about("η, the step size")] = 0.5
    batch_size: Annotated[Count, about("the rows in one step")] = 10
    epochs: Annotated[Count, about("the passes over the training rows")] = 30
    l1: Annotated[Penalty, about("λ of the penalty λ/n·Σ|w|, for n training rows")] = 0.0
    l2: Annotated[Penalty, about("λ of the penalty λ/2n·Σw²")] = 0.0
    dropout: Annotated[Share, about("the share of hidden units removed for each batch")] = 0.0
    patience: Annotated[
        Count | None,
        about("stop after this many epochs with no better validation accuracy; keep the best"),
    ] = None
    _: KW_ONLY
    penalize_biases: Annotated[bool, about("whether the penalties cover the biases too")] = False
    balanced: Annotated[bool, about("predict and score as if all classes were equally common")] = (
        False
    )

    def overshoots(self, rows: int) -> bool:
        """Whether ηλ/n ≥ 1, so that a penalty throws weights past zero instead of towards it."""
        return self.learning_rate * max(self.l1, self.l2) >= rows
