"""Overfitting and regularization experiments, replayed to the digit and judged across seeds."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from overfitlab.estimator import NetworkClassifier

__all__ = ["NetworkClassifier"]
__version__ = "0.2.0"


def __getattr__(name: str) -> Any:
    # Every job and every parse of the Snakefile imports this package; most need no scikit-learn.
    if name == "NetworkClassifier":
        from overfitlab.estimator import NetworkClassifier

        return NetworkClassifier
    raise AttributeError(f"module 'overfitlab' has no attribute {name!r}")
