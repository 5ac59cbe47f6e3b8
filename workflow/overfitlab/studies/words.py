"""English for the keys in the tables, for figures and the page alike."""

import re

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
    "dropout-100": "dropout, 100 units",
    "shifted": "shifted copies",
    "copied": "exact copies",
    "learning-curve": "the network",
    "svm": "the SVM",
    "curve-line": "degree 1",
    "curve-flexible": "degree 10",
    "ten-points-line": "the line",
    "ten-points-degree-9": "degree 9",
}
PATTERNS = {
    r"width-(\d+)": r"\1 units",
    r"rate-([\d.]+)": r"η = \1",
    r"lambda=(.+)": r"λ = \1",
    r"(degree|patience)[=-](\d+)": r"\1 \2",
    r"(\w+)-init.*": r"\1 weights",
    r"chosen-on-(\w+)": r"chosen on \1 rows",
}
SWEEPS = {
    "l1": "L1's λ",
    "l2": "L2's λ",
    "dropout": "dropout rate",
    "width": "hidden units",
    "learning_rate": "learning rate",
    "degree": "degree",
    "lambda": "λ",
}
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
    for pattern, words in PATTERNS.items():
        if match := re.fullmatch(pattern, variant):
            return match.expand(words)
    return VARIANTS.get(variant, variant)


def measure(expression: str) -> str:
    plain = re.sub(r"^log\((\w+)\)$", r"\1", expression)
    return MEASURES.get(expression) or re.sub(r"\btrain\b", "training", plain.replace("_", " "))


def listing(items: list[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def plural(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def signed(value: float, digits: int = 2) -> str:
    return f"{value:+.{digits}f}".replace("-", "−")


def brief(value: float) -> str:
    """Three significant digits."""
    return f"{float(f'{value:.3g}'):,g}".replace("-", "−")
