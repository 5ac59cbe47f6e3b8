"""What runs because other studies need it, though no config names it."""

from collections.abc import Iterator

from overfitlab.studies.declare import CLASSES, Context, Entry, Part, Study
from overfitlab.studies.selection import candidates
lazy from overfitlab.studies.design import Design


def rates(context: Context) -> Iterator[Entry]:
    return candidates(context, context.settings.large.rows, ("learning_rate",))


def has_validated_networks(design: Design) -> bool:
    return bool(set(design.studies) - {"models", "polynomial", "capacity", "cited"})


def needs_a_rate(design: Design) -> bool:
    return bool(design.settings.learning_rates) and has_validated_networks(design)


RATES = Part("tuning", rates, "large_sweeps", when=needs_a_rate)
DIAGNOSES = Part(
    "diagnosis",
    when=has_validated_networks,
    pieces={"diagnosis": ("*/runs.csv", "models/reference.json", "data/facts.json")},
)
TUNING: Study = Study("tuning", ("classes",), (RATES,), is_automatic=True)
DIAGNOSIS: Study = Study("diagnosis", CLASSES, (DIAGNOSES,), is_automatic=True)
