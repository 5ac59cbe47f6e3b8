"""The chapter's other experiments and remarks, over several seeds."""

from collections.abc import Iterator
from dataclasses import replace

from overfitlab.runs.run import EXPANSION
from overfitlab.studies.entries import Context, Entry, Part
from overfitlab.studies.variants import variant_run

WIDE = (100,)
QUADRATIC = {"cost": "quadratic", "learning_rate": 3.0}


def on_the_small_subset(context: Context) -> Iterator[Entry]:
    small = context.settings.small
    for variant in "baseline", "l1", "l2", "dropout":
        yield Entry(variant, variant_run(context, variant, small))
    for width in sorted({*context.settings.widths, *WIDE}):
        yield Entry(f"width-{width}", context.run(small, hidden=(width,)), value=width)
    yield Entry("dropout-100", variant_run(context, "dropout", small, hidden=WIDE))
    yield Entry("ensemble", replace(context.run(small), members=5))
    yield Entry("l2-with-biases", variant_run(context, "l2", small, penalize_biases=True))
    # Five times the rows for a fifth of the epochs: as many updates as the baseline.
    shorter = context.run(small, epochs=max(1, small.epochs // EXPANSION))
    yield Entry("shifted", replace(shorter, expand="shifted"))
    yield Entry("copied", replace(shorter, expand="copied"))


def on_the_large_subset(context: Context) -> Iterator[Entry]:
    small, large = context.settings.small, context.settings.large
    yield Entry("cross-entropy", context.run(large, cost="cross-entropy"), ("test",))
    yield Entry("quadratic", context.run(large, **QUADRATIC), ("test",))
    yield Entry("l2-scaled", variant_run(context, "l2", large))
    yield Entry("l2-unscaled", context.run(large, l2=small.l2))
    for init in "scaled", "large":
        first_epoch = variant_run(context, "l2", large, init=init, learning_rate=0.1, epochs=1)
        yield Entry(f"{init}-init-first-epoch", first_epoch)
    too_fast = variant_run(context, "l2", large, init="scaled", learning_rate=2.5)
    yield Entry("rate-2.5", too_fast, ("train",))


def with_100_hidden_units(context: Context) -> Iterator[Entry]:
    large = context.settings.large
    yield Entry(
        "cross-entropy-100", context.run(large, hidden=WIDE, cost="cross-entropy"), ("test",)
    )
    yield Entry("quadratic-100", context.run(large, hidden=WIDE, **QUADRATIC), ("test",))
    yield Entry("l2-100", variant_run(context, "l2", large, hidden=WIDE), ("validation",))
    slow = variant_run(
        context, "l2", large, hidden=WIDE, learning_rate=0.1, epochs=2 * large.epochs
    )
    yield Entry("l2-100-slow", slow, ("validation",))


def quicker_runs(context: Context) -> Iterator[Entry]:
    yield from on_the_small_subset(context)
    yield from on_the_large_subset(context)


PARTS = [
    Part("chapter", "chapter", quicker_runs, "chapter"),
    Part("chapter-wide", "chapter", with_100_hidden_units, "chapter"),
]
