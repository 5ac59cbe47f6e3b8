"""What runs because other studies need it, though no config names it."""

from collections.abc import Iterator
from functools import partial

from overfitlab.core.schema import VIEWS
from overfitlab.studies.declare import CLASSES, DATA, Chart, Context, Entry, Part, Study
from overfitlab.studies.selection import candidates
lazy from overfitlab.studies.design import Design


def rates(context: Context) -> Iterator[Entry]:
    return candidates(context, context.settings.large.rows, ("learning_rate",))


def short_search(context: Context, view: str) -> Iterator[Entry]:
    """A search of its own: what suits one view of a table says little about another."""
    settings, large = context.settings, context.settings.large
    rates = (0.1, 1.0) if settings.learning_rates else (settings.base.learning_rate,)
    models = {
        f"rate={rate!r},l2={l2!r}": {"learning_rate": rate, "l2": l2}
        for rate in rates
        for l2 in (0.0, large.l2, 10 * large.l2)
    }
    patience = settings.patience_at(large.rows)
    return context.entries(models, rows=large.rows, patience=patience, view=view)


def figures(design: Design) -> Iterator[Chart]:
    side = "left" if design.shape.metric == "rmse" else "right"
    caption = f"Further {side} is better. A bar shows where the score on new data may well lie."
    yield Chart("estimates", "Scores on unseen rows", caption, "comparisons:estimates")


def has_winner(design: Design) -> bool:
    return design.studies != ("experiments",)


def has_validated_networks(design: Design) -> bool:
    return bool(set(design.studies) - {"polynomial", "cited"})


def on_view(view: str) -> Study:
    def is_needed(design: Design) -> bool:
        return view in design.shape.views and has_winner(design)

    search = partial(short_search, view=view)
    part = Part(view, search, "large_sweeps", when=is_needed, compares=True)
    return Study(view, ("classes",), (part,), is_automatic=True)


RATES = Part("tuning", rates, "large_sweeps", when=lambda design: design.settings.learning_rates)
HEADLINE = Part(
    "headline",
    when=has_winner,
    tables=("headline", "predictions", "classes", "folds"),
    figures=figures,
    evidence=("tables/headline.csv", *DATA),
)
DIAGNOSIS = Part(
    "diagnosis",
    when=has_validated_networks,
    pieces={"diagnosis": ("*/runs.csv", "headline/reference.json", "data/facts.json")},
)
TUNING: Study = Study("tuning", ("classes",), (RATES,), is_automatic=True)
STUDIES: tuple[Study, ...] = (
    *map(on_view, VIEWS),
    Study("headline", ("classes", "amounts"), (HEADLINE,), is_automatic=True),
    Study("diagnosis", CLASSES, (DIAGNOSIS,), is_automatic=True),
)
