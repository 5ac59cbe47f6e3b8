"""The chapter's open question: why does a network with more weights than rows generalize?

The recipe was settled on validation images with other seeds, as docs/method.md describes. No key of
`network` changes it.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from overfitlab.models.network.recipe import Recipe
from overfitlab.runs.run import Run
from overfitlab.studies.declare import Chart, Context, Entry, Part, Study
from overfitlab.studies.settings import CHAPTER, Settings
lazy from overfitlab.studies.design import Design

ROWS, WIDTHS = 4000, (6, 10, 16, 24, 40, 100)
NOISE = frozendict(noisy=0.2, clean=0.0)  # the share of training labels that are drawn afresh
L2 = frozendict(noisy=30.0, clean=10.0)
RECIPE = Recipe(
    learning_rate=0.3,
    batch_size=100,
    epochs=200,
    activation="tanh",  # since the few ReLUs of a narrow network often die
    output="softmax",
    precision="float32",
)


def variant(labels: str, has_l2: bool, width: int) -> str:
    return f"{labels}-l2-{width}" if has_l2 else f"{labels}-{width}"


def rows_of(settings: Settings) -> int:
    return min(ROWS, settings.large.rows)


def by_width(context: Context) -> Iterator[Entry]:
    """A config that shortens the large subset, or its epochs, shortens these runs too."""
    rows, share = rows_of(context.settings), context.settings.large.epochs / CHAPTER.large.epochs
    usual = replace(RECIPE, epochs=math.ceil(min(share, 1) * RECIPE.epochs))
    for labels, noise in NOISE.items():
        for l2 in 0.0, L2[labels] * rows / ROWS:
            for width in WIDTHS:
                recipe = replace(usual, hidden=(width,), label_noise=noise, l2=l2)
                name = variant(labels, l2 > 0, width)
                yield Entry(name, Run(recipe, rows, context.seed), value=width)
    random = replace(usual, hidden=WIDTHS[-1:], label_noise=1.0)
    yield Entry("random-labels", Run(random, rows, context.seed))


def figures(design: Design) -> Iterator[Chart]:
    captions = {
        "noisy": "Follow the grey test line past where the grey training line nears zero.",
        "clean": "If even the narrowest network fits its labels, a peak may lie further left.",
    }
    for labels, caption in captions.items():
        title = f"Error by width, with {labels} labels"
        yield Chart(f"capacity-{labels}", title, caption, "error_curves:by_width", (labels,))


PART = Part(
    "capacity", by_width, "capacity", figures=figures, evidence=("runs.csv",), is_published=True
)
STUDY: Study = Study("capacity", ("mnist",), (PART,))
