"""English for the keys in the tables, for figures and the page alike."""

import re
from collections.abc import Mapping
from typing import Any

from overfitlab.core.schema import AVERAGE, CHOSEN, NEW_ROWS, WITH_LEAKS, WITHOUT_LEAKS
from overfitlab.models.contest import FAMILIES
lazy from overfitlab.models.family import family_named

VARIANTS = {
    "l1": "L1",
    "l2": "L2",
    "early-stop": "early stop",
    "width": "best width",
    "cross-entropy-100": "cross-entropy, 100 units",
    "quadratic-100": "quadratic, 100 units",
    "l2-100": "L2, 100 units",
    "l2-100-slow": "the same, slower and longer",
    "l2-unscaled": "L2, small λ",
    "l2-scaled": "L2, large λ",
    "l2-with-biases": "L2, biases too",
    "ensemble": "average of five",
    "shifted": "shifted copies",
    "copied": "exact copies",
    "rotated": "rotated images",
    "sigmoid": "all sigmoid",
    "softmax": "softmax outputs",
    "tanh": "tanh units",
    "relu": "ReLU units",
    "constant-rate": "constant rate",
    "halving": "halved at stalls",
    "short-steps": "small η",
    "momentum": "small η, momentum",
    "long-steps": "ten times that η",
    "plain": "no distortions",
    "affine": "affine distortions",
    "elastic": "elastic distortions",
    "standard-800": "no dropout",
    "dropout-800": "dropout",
    "input-dropout-800": "input dropout too",
    "random-labels": "random labels",
    "chapter-6": "chapter 6",
    "learning-curve": "the network",
    "svm": "the SVM",
    "curve-line": "degree 1",
    "curve-flexible": "degree 10",
    "ten-points-line": "the line",
    "ten-points-degree-9": "degree 9",
}
METHODS = {
    CHOSEN: "the chosen model",
    AVERAGE: "their average",
    WITHOUT_LEAKS: "chosen without the leak",
    WITH_LEAKS: "chosen with the leak",
    NEW_ROWS: "chosen on a random split",
}
PATTERNS = {
    r"width-(\d+)": r"\1 units",
    r"(?:noisy|clean)-(\d+)": r"\1 units",
    r"(?:noisy|clean)-l2-(\d+)": r"\1 units with L2",
    r"dropout-(\d+)": r"dropout, \1 units",
    r"standard-(\d+)": r"no dropout, \1 units",
    r"rate-([\d.]+)": r"η = \1",
    r"lambda=(.+)": r"λ = \1",
    r"(degree|patience)[=-](\d+)": r"\1 \2",
    r"(\w+)-init.*": r"\1 weights",
    r"chosen-on-(\w+)": r"chosen on \1 rows",
}
METRICS = {"accuracy": "accuracy", "balanced-accuracy": "balanced accuracy", "rmse": "RMSE"}
METRICS["auc"] = "AUC"
STEPS = {
    "penalty=none": "the chosen width",
    "penalty=l1": "with L1",
    "penalty=l2": "with L2",
    "extras=none": "the best so far",
    "extras=dropout": "with dropout",
    "extras=early-stop": "with early stop",
    "extras=both": "with both",
}
MEASURES = {
    "train_accuracy - test_accuracy": "gap between training and test accuracy",
    "peak_train_accuracy - peak_test_accuracy": "gap between the training and test peaks",
    "abs(test_accuracy - test_accuracy.median())": "distance from the median test accuracy",
    "log(fresh_error / test_error)": "error on fresh data ÷ test error",
    "test_accuracy_at_280": "test accuracy at epoch 280",
    "weight_rms": "root mean square of the weights",
    "near_zero_share": "share of weights under 0.01",
    "largest_share": "share of Σw² in the largest 1% of weights",
    "sensitivity": "distance that the output moves",
    "cost_swing": "mean change of the training cost in an epoch",
    "value_at_6": "value at x = 6",
}


def title(variant: str, study: str = "variants") -> str:
    """A user's own names stay as they are."""
    if study == "experiments":
        return variant
    if variant in VARIANTS:
        return VARIANTS[variant]
    for pattern, words in PATTERNS.items():
        if match := re.fullmatch(pattern, variant):
            return match.expand(words)
    return variant


def method_title(method: str) -> str:
    """Of a row of headline.csv. All that are not ours are a user's estimators."""
    if method in FAMILIES:
        return str(family_named(method).title)
    return METHODS.get(method, f"your “{method}”")


def in_metric(score: float, metric: str) -> str:
    """A score or a gain, without its unit."""
    if metric == "rmse":
        return brief(score)
    return f"{score:z.{3 if metric == 'auc' else 1}f}".replace("-", "−")


def measure(expression: str) -> str:
    plain = re.sub(r"^log\((\w+)\)$", r"\1", expression)
    return MEASURES.get(expression) or re.sub(r"\btrain\b", "training", plain.replace("_", " "))


def listing(items: list[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def signed(value: float, digits: int = 2) -> str:
    return f"{value:+.{digits}f}".replace("-", "−")


def brief(value: float) -> str:
    """Three significant digits."""
    return f"{float(f'{value:.3g}'):,.12g}".replace("-", "−")


def network_setting(run: Mapping[str, Any]) -> str:
    """Of a row of runs.csv, with None for an empty cell."""
    if run["study"] == "experiments":  # their names are the user's, and say what they are
        return ""
    l1, l2, dropout, patience = (run[key] for key in ("l1", "l2", "dropout", "patience"))
    if run["variant"] == "combined":
        parts = {f"L1 λ = {l1:g}": l1, f"L2 λ = {l2:g}": l2}
        parts |= {f"dropout {dropout:g}": dropout, "early stop": patience}
        layers = (run["hidden"] or "").replace(" ", " + ") or "no hidden"
        return ", ".join([f"{layers} units", *(text for text, used in parts.items() if used)])
    if run["variant"] == "width":
        return f"{run['value']:.0f} units"
    settings = {"l1": f"λ = {l1:g}", "l2": f"λ = {l2:g}", "dropout": f"p = {dropout:g}"}
    return settings.get(run["variant"], f"patience {patience:.0f}" if patience else "")
