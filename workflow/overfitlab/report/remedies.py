"""What each diagnosis means, what to try against it, and what each method does."""

from collections.abc import Mapping

from overfitlab.models.contest import UNDONE
from overfitlab.report.words import listing

MEANINGS = {
    "overfitting": "So some of what it learned holds only for those rows.",
    "underfitting": "Even on its training rows, it does worse than another model on new ones.",
    "both": "It underfits, since another model does better even on new rows, and it overfits too.",
    "good fit": "The gap is small, and no model tried does much better.",
}
# Why a diagnosis is unclear.
DOUBTS = {
    "few rows": "The score rests on so few rows, groups or large errors that sampling error "
    "could hide a real gap.",
    "borderline": "There is a sign of overfitting or underfitting, but it may be sampling error.",
    "weak models": "No model tried gets far beyond a constant, so there is no level to go by.",
    "collapse": "It does much worse on the test rows than on the validation rows.",
    "leak": "A column may be a leak, so this says little about the fit.",
}
TRIED = {
    "fewer-columns": "the better half of the columns",
    "more-terms": "more terms, leaves or units",
    "stronger-penalty": "a stronger penalty",
    "weaker-penalty": "a weaker penalty",
    UNDONE: "the applied remedies undone",
}
NOT_THE_LIKELIEST = (
    "A label is the class whose probability is furthest above its share of the rows, "
    "and so not always the likeliest."
)
# What shows each diagnosis at the right end of a learning curve.
SIGNS = {
    "overfitting": "The main fault is the gap between the two lines.",
    "underfitting": "The main fault is a training error well above the reference level.",
    "both": "The training error is too high, and a gap remains above it.",
    "good fit": "The lines have met, near the reference level.",
    "unclear": "Neither the gap nor the height of the training error is beyond doubt.",
}
CURES = {
    "overfitting": ("more rows", "fewer features", "a higher λ"),
    "underfitting": ("more features", "a more flexible model", "a lower λ"),
    "both": ("a more flexible model", "more rows"),
    "unclear": ("more rows",),
}
METHODS = {
    "l2": ("L2", "is a penalty that keeps the network's connections weak"),
    "l1": ("L1", "is a penalty that cuts most connections"),
    "dropout": ("Dropout", "switches off random parts of the network as it learns"),
    "early-stop": ("Early stop", "ends the training when progress stalls"),
    "width": ("Best width", "changes the size of the network"),
    "combined": ("Combined", "joins what helped"),
}


def what_to_try(
    diagnosis: str, penalty: float | None = None, wording: Mapping[str, object] = frozendict()
) -> str:
    """The lecture's remedies. `penalty` is the model's λ, or None if validation has chosen it.

    `wording` has other words for a remedy, or nothing for one that cannot be tried.
    """
    if diagnosis == "good fit":
        return "More tuning is unlikely to help; new, informative columns might."
    possible = {"a higher λ": penalty is not None, "a lower λ": bool(penalty)}
    remedies = [wording.get(cure, cure) for cure in CURES[diagnosis] if possible.get(cure, True)]
    if not (said := listing([*filter(None, remedies)], "and" if diagnosis == "both" else "or")):
        return ""
    aim = "To tell whether it can do better" if diagnosis == "unclear" else "To do better"
    return f"{aim}, try {said}{' together' if ' and ' in said else ''}."
