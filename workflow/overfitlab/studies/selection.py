"""Model selection for the network: sweeps, learning curves, then each method at its choice."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from overfitlab.core.schema import STEPS
from overfitlab.studies import charts
from overfitlab.studies.declare import CLASSES, COMPARED, Chart, Context, Entry, Part, Study
from overfitlab.studies.settings import CHAPTER, Settings
from overfitlab.studies.variants import variants_at
lazy from overfitlab.studies.design import Design

PENALTIES = ("l1", "l2")
SWEEPS = (*PENALTIES, "dropout", "width")
LEAST_DECAY = 1.0


def grid(settings: Settings, sweep: str) -> tuple[float, ...]:
    grids = {"dropout": settings.dropouts, "width": settings.widths}
    return {**grids, "learning_rate": settings.learning_rates}.get(sweep, settings.penalties)


def set_to(settings: Settings, sweep: str, value: float) -> dict[str, Any]:
    if sweep == "width":
        return {"hidden": (int(value),) * max(1, len(settings.base.hidden))}
    return {sweep: value}


def worth_trying(context: Context, rows: int, sweep: str) -> tuple[float, ...]:
    """The default λs span both subsets. On the large one, the smallest would all act as zero."""
    settings, recipe = context.settings, context.run(rows).recipe
    values = grid(settings, sweep)
    if sweep not in PENALTIES or values != CHAPTER.penalties or rows == settings.small.rows:
        return values
    # A whole run multiplies the weights by about exp(−λ · pull).
    pull = settings.base.learning_rate * recipe.epochs / recipe.batch_size
    return tuple(v for v in values if not v or v * pull >= LEAST_DECAY or v in values[-3:])


def candidates(context: Context, rows: int, sweeps: tuple[str, ...]) -> Iterator[Entry]:
    for sweep in sweeps:
        for value in worth_trying(context, rows, sweep):
            run = context.run(rows, **set_to(context.settings, sweep, value))
            yield Entry(f"{sweep}={value!r}", run, sweep=sweep, value=value)


def small_sweeps(context: Context) -> Iterator[Entry]:
    return candidates(context, context.settings.small.rows, SWEEPS)


def large_sweeps(context: Context) -> Iterator[Entry]:
    return candidates(context, context.settings.large.rows, SWEEPS)


def at_choice(context: Context, sweep: str) -> dict[str, Any]:
    """Nothing if the sweep on the large subset chose 0, or if all its candidates diverged."""
    value = context.choices.get((sweep, context.settings.large.rows))
    return set_to(context.settings, sweep, value) if value else {}


def options(context: Context, step: str) -> dict[str, dict[str, Any]]:
    """What helped is added in steps: the width, a penalty, then dropout and early stopping."""
    if step == "penalty":
        start, extras = at_choice(context, "width"), {p: at_choice(context, p) for p in PENALTIES}
    else:
        start, dropout = outcome(context, "penalty"), at_choice(context, "dropout")
        stop = {"patience": context.settings.patience_at(context.settings.large.rows)}
        extras = {"dropout": dropout, "early-stop": stop, "both": dropout and dropout | stop}
    return {"none": start} | {name: start | extra for name, extra in extras.items() if extra}


def outcome(context: Context, step: str) -> dict[str, Any]:
    number = context.choices.get((step, context.settings.large.rows), 0)
    return list(options(context, step).values())[int(number)]


def combining(context: Context, step: str) -> Iterator[Entry]:
    for number, (name, changes) in enumerate(options(context, step).items()):
        run = context.run(context.settings.large.rows, **changes)
        yield Entry(f"{step}={name}", run, sweep=step, value=number)


def curve_sizes(fewest: int, most: int) -> list[int]:
    round_sizes = [step * 10**power for power in range(8) for step in (1, 3)]
    return [*[n for n in round_sizes if fewest <= n < 0.55 * most][-5:], most]


def network_curve_sizes(settings: Settings) -> list[int]:
    *smaller, most = curve_sizes(2 * settings.classes, settings.large.rows)
    small = settings.small.rows
    return sorted({*(n for n in smaller if not 0.7 < n / small < 1.4), small, most})


def learning_curves(context: Context) -> Iterator[Entry]:
    """Each passes through the very models that are trained on the two subsets."""
    settings = context.settings
    small, large = settings.small, settings.large
    for rows in network_curve_sizes(settings):
        along = (rows - small.rows) / (large.rows - small.rows or 1)
        l2 = small.l2 * rows / small.rows if along < 0 else small.l2 + along * (large.l2 - small.l2)
        models = {
            "curve-baseline": {},
            "curve-l2": {"l2": large.l2 if rows == large.rows else l2},
            "curve-narrow": set_to(settings, "width", min(settings.widths)),
        }
        models = models if settings.sweeps_small else {"curve-baseline": {}}
        yield from context.entries(models, rows=rows, sweep="rows", value=rows)


def chosen(context: Context) -> Iterator[Entry]:
    settings = context.settings
    for subset in settings.swept:
        variants = variants_at(settings, subset)
        methods = {name: variants[name] for name in ("baseline", "early-stop")}
        for sweep in SWEEPS:
            value = context.choices.get((sweep, subset.rows))
            if value is not None:  # none is chosen where every candidate diverged
                methods[sweep] = set_to(settings, sweep, value) | {"value": value}
        if subset == settings.large:
            methods["combined"] = outcome(context, "extras")
        yield from context.entries(methods, rows=subset.rows)


def sweep_figures(design: Design) -> Iterator[Chart]:
    settings = design.settings
    for sweep in "learning_rate", *SWEEPS:
        for subset in settings.swept if sweep in SWEEPS else [settings.large]:
            if len(grid(settings, sweep)) > 1:
                name = f"sweep-{sweep}-{subset.rows}"
                yield charts.validation_curve(name, design, sweep, subset.rows)


def curve_figures(design: Design) -> Iterator[Chart]:
    if len(network_curve_sizes(design.settings)) > 1:
        for model in (
            ("baseline", "l2", "narrow") if design.settings.sweeps_small else ("baseline",)
        ):
            yield charts.learning_curve(f"learning-curve-{model}", design, "selection", model)


def chosen_figures(design: Design) -> Iterator[Chart]:
    caption = "Each step keeps its lowest validation error (star), and the next starts from there."
    if design.page == "mnist":
        yield Chart("combining", "Combining what helped", caption, "dot_plots:steps")
    yield charts.gains("chosen-gains", "Gains at the chosen settings", "selection", design)
    if design.part_of_best_model == "chosen":
        yield from charts.mistakes(design)


FIRST = ("tuning", "small-sweeps", "large-sweeps")
PARTS = (
    Part("small-sweeps", small_sweeps, "small_sweeps", when=lambda d: len(d.settings.swept) > 1),
    Part(
        "large-sweeps",
        large_sweeps,
        "large_sweeps",
        figures=sweep_figures,
        evidence=tuple(f"{part}/{file}.csv" for file in ("runs", "choices") for part in FIRST),
    ),
    Part(
        "curves",
        learning_curves,
        "large_sweeps",
        pieces={"learning_curves": ("runs.csv",)},
        figures=curve_figures,
        evidence=("runs.csv", "learning_curves.csv", "diagnosis/diagnosis.csv"),
    ),
    Part("penalty", partial(combining, step="penalty"), "large_sweeps", ("large-sweeps",)),
    Part("extras", partial(combining, step="extras"), "large_sweeps", ("large-sweeps", "penalty")),
    Part(
        "chosen",
        chosen,
        "comparison",
        awaits=("small-sweeps", "large-sweeps", *STEPS),
        pieces={
            "comparisons": COMPARED,
            "selection": ("runs.csv", *(f"{part}/runs.csv" for part in FIRST + STEPS)),
        },
        figures=chosen_figures,
        evidence=(*COMPARED, "selection.csv", "comparisons.csv", *(f"{s}/runs.csv" for s in STEPS)),
        compares=True,
        has_model=True,
    ),
)
STUDY: Study = Study("selection", CLASSES, PARTS)
