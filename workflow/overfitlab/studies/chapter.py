"""The chapter's other experiments and remarks, in the form that a user's experiments have."""

from collections.abc import Iterator

from overfitlab.runs.run import EXPANSION
from overfitlab.studies.declare import (
    CURVES,
    TRAIN_AND_TEST,
    Chart,
    Context,
    Entry,
    Experiments,
    Part,
    Study,
)
from overfitlab.studies.settings import USUAL_RATES, Settings
from overfitlab.studies.variants import variants_at
lazy from overfitlab.studies.design import Design

WIDE, INITS = (100,), ("scaled", "large")
QUADRATIC = frozendict(cost="quadratic", learning_rate=3.0)
TRAIN, VALIDATION, TEST = ({"record": (split,)} for split in ("train", "validation", "test"))
# More values of λ for the page's menu, which shows the first seed alone.
DECAYS = frozendict({f"decay-{l2:g}": {"l2": l2} for l2 in (0.01, 1.0, 10.0)})
MIDDLE = 10  # the large subset has so many times the rows
# What those runs compare is spelled out, so that `network` cannot make their names untrue.
PLAIN = frozendict(
    activation="sigmoid", output="sigmoid", init="scaled", momentum=0.0, schedule="constant"
)
HALVING = frozendict(schedule="on-stall", schedule_factor=0.5, schedule_epochs=10)
# The best on validation data, over seeds 101 to 103. See docs/experiments.md.
RATES = USUAL_RATES | {"softmax": 0.5, "constant-rate": 0.5, "halving": 2.5}


def on_the_small_subset(settings: Settings) -> Experiments:
    small, variants = settings.small, variants_at(settings, settings.small)
    widths = sorted({*settings.widths, *WIDE})
    # Five times the rows for a fifth of the epochs: as many updates as the baseline.
    shorter = max(1, small.epochs // EXPANSION)
    return {
        **{name: variants[name] for name in ("baseline", "l1", "l2", "dropout")},
        **{f"width-{width}": {"hidden": (width,), "value": width} for width in widths},
        "dropout-100": {"dropout": settings.dropout, "hidden": WIDE},
        "ensemble": {"members": 5},
        "l2-with-biases": {"l2": small.l2, "penalize_biases": True},
        **{f"patience-{patience}": {"patience": patience} for patience in (10, 20, 50)},
        "shifted": {"epochs": shorter, "expand": "shifted"},
        "copied": {"epochs": shorter, "expand": "copied"},
        "rotated": {"rotation": 15.0, "epochs": max(1, small.epochs // 2)},  # rotating is slow
    }


def on_the_large_subset(settings: Settings) -> Experiments:
    l2, epochs = settings.large.l2, settings.large.epochs
    gentle = {"l2": l2, "learning_rate": 0.1}
    return {
        "cross-entropy": {"cost": "cross-entropy", **TEST},
        "quadratic": {**QUADRATIC, **TEST},
        "baseline": {},
        "l2-scaled": {"l2": l2},
        "l2-unscaled": {"l2": settings.small.l2},
        **{f"{init}-init-first-epoch": {**gentle, "init": init, "epochs": 1} for init in INITS},
        **{f"{init}-init": {**gentle, "init": init} for init in INITS},
        **{
            f"rate-{rate}": {"l2": l2, "init": "scaled", "learning_rate": rate, **TRAIN}
            for rate in (0.25, 2.5)
        },
        "cross-entropy-100": {"hidden": WIDE, "cost": "cross-entropy", **TEST},
        "quadratic-100": {"hidden": WIDE, **QUADRATIC, **TEST},
        "l2-100": {"hidden": WIDE, "l2": l2, **VALIDATION},
        "l2-100-slow": {"hidden": WIDE, "l2": l2, "learning_rate": 0.1, "epochs": 2 * epochs}
        | VALIDATION,
    }


def middle_rows(settings: Settings) -> int:
    return max(1, settings.large.rows // MIDDLE)


def on_a_tenth(settings: Settings) -> Experiments:
    """Methods that the chapter only describes."""
    epochs, rate = settings.large.epochs, RATES["sigmoid"]
    early = {"epochs": max(1, epochs // 3), **TRAIN}
    slow = early | {"learning_rate": rate / 10}
    own: Experiments = {
        "sigmoid": {},
        "softmax": {"output": "softmax"},
        "tanh": {"activation": "tanh"},
        "relu": {"activation": "relu"},
        "constant-rate": {"epochs": 5 * epochs},
        "halving": {"epochs": 5 * epochs, **HALVING},
        # With μ = 0.9, a steady gradient moves a weight ten times as far.
        "short-steps": slow,
        "momentum": slow | {"momentum": 0.9},
        "long-steps": early,
    }
    shared = PLAIN | {"epochs": epochs, "l2": settings.large.l2 / MIDDLE}
    return {
        name: {**shared, "learning_rate": RATES.get(name, rate), **keys}
        for name, keys in own.items()
    }


def side_experiments(context: Context) -> Iterator[Entry]:
    settings = context.settings
    yield from context.entries(on_the_small_subset(settings), rows=settings.small.rows)
    yield from context.entries(on_the_large_subset(settings), rows=settings.large.rows)
    yield from context.entries(on_a_tenth(settings), rows=middle_rows(settings))
    if context.seed == settings.pictured_seed:
        yield from context.entries(DECAYS, rows=settings.small.rows, record=TRAIN_AND_TEST)


def figures(design: Design) -> Iterator[Chart]:
    small, large = design.settings.small.rows, design.settings.large.rows
    middle = middle_rows(design.settings)
    for name, title, caption, *arguments in [
        ("costs", "The two costs, at two widths",
         "A dot far to the left is a run that got stuck. A best-of-three figure hides such runs.",
         large, "peak_test_accuracy",
         ("quadratic", "cross-entropy", "quadratic-100", "cross-entropy-100")),
        ("wide", "100 hidden units with L2",
         "See how near the published values lie to our seeds.",
         large, "peak_validation_accuracy", ("l2-100", "l2-100-slow")),
        ("unscaled-lambda", "More images need a larger λ",
         "The small λ is the one that suited the small subset.",
         large, "test_accuracy", ("baseline", "l2-unscaled", "l2-scaled")),
        ("biases", "Penalizing the biases too",
         "Compare the two L2 rows with each other, and then with the baseline.",
         small, "test_accuracy", ("baseline", "l2", "l2-with-biases")),
        ("sensitivity", "How far noise moves the output",
         "Each pixel is nudged at random. Further left is a steadier network.",
         small, "sensitivity", ("baseline", "l2")),
        ("averaging", "Dropout, and an average of networks",
         "The third row really averages five networks, each trained by itself.",
         small, "test_accuracy", ("baseline", "dropout", "ensemble", "width-100", "dropout-100")),
        ("patience", "How long to wait before stopping",
         "See how much of the baseline's accuracy, which never stops early, each patience reaches.",
         small, "test_accuracy", ("patience-10", "patience-20", "patience-50", "baseline")),
        ("shifts", "Copying, shifting and rotating the images",
         "Only the last two show the network anything new. To save time, the rotations get half "
         "as many steps as the other three.",
         small, "test_accuracy", ("baseline", "copied", "shifted", "rotated")),
        ("halving", "A constant rate and a falling one",
         "Set the distance between the means against the scatter of the seeds.",
         middle, "test_accuracy", ("constant-rate", "halving")),
        ("units", "Other kinds of unit",
         "Each lower row changes one layer of the top row's network. Compare it with that.",
         middle, "test_accuracy", ("sigmoid", "softmax", "tanh", "relu")),
        ("initializers-at-the-end", "Where the two starts end",
         "Set the distance between the means against the scatter of the seeds.",
         large, "validation_accuracy", ("scaled-init", "large-init")),
    ]:  # fmt: skip
        yield Chart(name, title, caption, "dot_plots:by_seed", tuple(arguments))
    caption = "Lower is faster. Set the line with momentum against each of the other two."
    steps = "chapter", ("short-steps", "momentum", "long-steps"), middle, "cost", "train"
    yield Chart("momentum", "Learning with momentum", caption, "comparisons:by_epoch", steps)
    caption = "Follow the test line past the width at which training accuracy reaches 100%."
    yield Chart(
        "widths", "Accuracy by number of hidden units", caption, "dot_plots:widths", (small,)
    )


PART = Part(
    "chapter", side_experiments, "chapter", figures=figures, evidence=CURVES, is_published=True
)
STUDY: Study = Study("chapter", ("mnist",), (PART,))
