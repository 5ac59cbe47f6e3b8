"""The sections of the appendix, which the main line links to."""

from overfitlab.studies.design import Design

# Each one's title, and the studies of which it needs any.
TOPICS = {
    "reading": (
        "The method and the verdicts",
        "replay variants chapter selection polynomial capacity",
    ),
    "overfitting": ("More on overfitting", "replay variants chapter"),
    "l2": ("L2 regularization", "replay variants chapter"),
    "why": ("Why small weights generalize", "polynomial chapter"),
    "l1": ("L1 regularization", "variants"),
    "dropout": ("Dropout", "chapter variants"),
    "early-stopping": ("Early stopping", "chapter"),
    "variants": ("The remedies side by side", "variants"),
    "more-data": ("More data", "replay chapter"),
    "polynomials": ("Choosing a polynomial", "polynomial"),
    "selection": ("Choosing the network's settings", "selection"),
    "diagnosis": ("More learning curves", "selection polynomial"),
    "capacity": ("Width and noisy labels", "capacity"),
    "cost": ("The cross-entropy cost", "chapter"),
    "initialization": ("Starting weights", "replay chapter"),
    "rate": ("The learning rate", "replay chapter"),
    "momentum": ("Momentum", "chapter"),
    "units": ("Softmax, tanh and ReLU", "chapter"),
}


def topics_of(design: Design) -> dict[str, str]:
    ran = set(design.studies)
    return {name: title for name, (title, needs) in TOPICS.items() if ran & set(needs.split())}
