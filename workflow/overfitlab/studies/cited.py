"""The larger networks whose results the chapter cites. The config only picks short or full."""

from collections.abc import Iterator
from dataclasses import replace

from overfitlab.models.network.recipe import Recipe
from overfitlab.runs.run import Run
from overfitlab.studies.charts import ENDS
from overfitlab.studies.cited_recipes import FULL, SHORT
from overfitlab.studies.declare import CURVES, DATA, Chart, Context, Entry, Experiments, Part, Study
from overfitlab.studies.settings import CHAPTER
lazy from overfitlab.studies.design import Design

DISTORTIONS = ("plain", "affine", "elastic")
DROPOUTS = ("standard-800", "dropout-800", "input-dropout-800")
WIDTHS = (30, 100, 300, 800)
# Each variant's published number in cited.yaml.
NUMBERS = {
    "plain": "cited-plain",
    "affine": "cited-distortions",
    "elastic": "cited-elastic-distortions",
    "standard-800": "cited-standard",
    "dropout-800": "cited-dropout",
    "input-dropout-800": "cited-input-dropout",
    "chapter-6": "chapter-6",
}


def variants(length: str) -> Experiments:
    recipes = FULL if length == "full" else SHORT
    return {
        **{name: recipes[name] for name in DISTORTIONS},
        **{
            f"{name}-{width}": {**recipes[name], "hidden": (width, width)}
            for name in ("standard", "dropout")
            for width in WIDTHS
        },
        "input-dropout-800": recipes["input-dropout"],
        "chapter-6": recipes["chapter-6"],
    }


def larger_networks(context: Context) -> Iterator[Entry]:
    for name, keys in variants(context.settings.cited_recipes).items():
        recipe, rows = Recipe(**{k: v for k, v in keys.items() if k != "rows"}), keys["rows"]
        recipe = replace(recipe, precision="float32")
        run = Run(recipe, rows, context.seed, with_validation=rows > CHAPTER.large.rows)
        yield Entry(name, run, record=("test",) if name in DISTORTIONS + DROPOUTS else ())


def figures(design: Design) -> Iterator[Chart]:
    caption = "Set each published number (diamond) against the scatter of our runs (dots)."
    yield Chart("cited-numbers", "The published numbers and ours", caption, "cited_figures:numbers")
    caption = "Each column is one image. Every epoch draws new distortions like these."
    yield Chart("cited-digits", "What the network is shown", caption, "cited_figures:digits")
    for name, title, names in [
        ("cited-distortions", "Test accuracy with distortions", DISTORTIONS),
        ("cited-dropout", "Test accuracy with dropout", DROPOUTS),
    ]:
        rows = variants(design.settings.cited_recipes)[names[0]]["rows"]
        yield Chart(name, title, ENDS, "comparisons:by_epoch", ("cited", names, rows, "accuracy"))
    caption = "Dropout pays where a dot and its whole bar lie above the line."
    yield Chart(
        "cited-widths", "What dropout gains, by width", caption, "cited_figures:gain_by_width"
    )


PART = Part(
    "cited",
    larger_networks,
    "cited",
    figures=figures,
    evidence=(*CURVES, *DATA, "tables/claims.csv"),
    is_published=True,
    is_packed=False,
)
STUDY: Study = Study("cited", ("mnist",), (PART,))
