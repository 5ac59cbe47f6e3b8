"""The chapter's other experiments and remarks, in the form that a user's experiments have."""

from collections.abc import Iterator

from overfitlab.runs.run import EXPANSION
from overfitlab.studies.entries import Context, Entry, Experiments
from overfitlab.studies.settings import Settings
from overfitlab.studies.variants import variants_at

WIDE, INITS = (100,), ("scaled", "large")
QUADRATIC = {"cost": "quadratic", "learning_rate": 3.0}
TRAIN, VALIDATION, TEST = ({"record": (split,)} for split in ("train", "validation", "test"))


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
        **{f"patience-{patience}": {"patience": patience} for patience in (10, 50)},
        "shifted": {"epochs": shorter, "expand": "shifted"},
        "copied": {"epochs": shorter, "expand": "copied"},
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


def side_experiments(context: Context) -> Iterator[Entry]:
    settings = context.settings
    yield from context.entries(on_the_small_subset(settings), rows=settings.small.rows)
    yield from context.entries(on_the_large_subset(settings), rows=settings.large.rows)
