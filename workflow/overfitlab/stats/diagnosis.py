"""Does a model overfit or underfit? One rule for every family of models.

    bias      training error − reference level
    variance  validation error − training error

Each is *low* within the tolerance, and *high* beyond both the tolerance and sampling error. If
only their sum is high, both count as high.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

RELATIVE_TOLERANCE = 0.25
DOMINANCE = 2  # when both are high, one this many times the other names the diagnosis alone
# Why a fit cannot be called good, although neither bias nor variance is clearly high.
type Doubt = Literal["no search", "weak models", "few rows", "collapse", "leak", "borderline"]


@dataclass(frozen=True)
class Reference:
    """What "high error" is measured against."""

    level: float
    origin: str  # where the level comes from, in words
    doubt: Doubt | None  # if reaching the level is no reason to believe that a model fits well
    least_tolerance: float
    is_percent: bool  # of rows misclassified; otherwise half the mean squared error
    margin: int = 0  # standard errors by which "high" must clear the tolerance
    effective_rows: float | None = None  # what a user's test rows are worth, as independent ones

    @property
    def tolerance(self) -> float:
        return max(RELATIVE_TOLERANCE * self.level, self.least_tolerance)

    def is_high(self, value: float, noise: float) -> bool:
        return value > max(self.tolerance + self.margin * noise / 2, noise)

    def noise(self, error: float, *samples: float) -> float:
        """Two standard errors of one measured error, or of the difference of two."""
        error, share = max(error, self.least_tolerance), sum(1 / rows for rows in samples)
        if self.is_percent:
            return 2 * math.sqrt(error * max(100 - error, 0) * share)
        return 2 * error * math.sqrt(2 * share)

    def diagnose(
        self, train_error: float, validation_error: float, n_train: float, n_validation: float
    ) -> dict[str, float | str]:
        bias, variance = train_error - self.level, validation_error - train_error
        pooled = (n_train * train_error + n_validation * validation_error) / (
            n_train + n_validation
        )
        bias_noise = self.noise(self.level, n_train)
        variance_noise = self.noise(pooled, n_train, n_validation)
        underfits = self.is_high(bias, bias_noise)
        overfits = self.is_high(variance, variance_noise)
        only_together = not (underfits or overfits) and self.is_high(
            bias + variance, self.noise(self.level, n_validation)
        )
        if (underfits and overfits) or only_together:
            underfits, overfits = DOMINANCE * bias > variance, DOMINANCE * variance > bias
        if underfits or overfits:
            diagnosis = (
                "both" if underfits == overfits else "underfitting" if underfits else "overfitting"
            )
        elif not self.doubt and max(bias, variance, bias + variance) <= self.tolerance:
            diagnosis = "good fit"
        else:
            diagnosis = "unclear"
        return {
            "train_error": train_error,
            "validation_error": validation_error,
            "diagnosis": diagnosis,
            "doubt": (self.doubt or "borderline") if diagnosis == "unclear" else "",
            "bias": bias,
            "variance": variance,
            "bias_noise": bias_noise,
            "variance_noise": variance_noise,
            "reference": self.level,
            "tolerance": self.tolerance,
            "reference_origin": self.origin,
        }


def measured_reference(
    best_error: float,
    trivial_error: float,
    searched: bool,
    target: float | None,
    is_percent: bool,
    rows: float | None = None,
) -> Reference:
    """With no known noise level, the best model tried shows what is attainable.

    That says little if no search was made, or if it hardly beats a constant guess.

    A user's data comes with its effective number of test `rows`. It gets a margin, so that another
    split seldom reverses the diagnosis. And it shows no good fit if it has so few rows that
    sampling error could hide a gap of twice the tolerance.
    """
    margin = 0 if rows is None else 1
    least = 1.0 + margin if is_percent else trivial_error / 100
    if target is None:
        origin = "the lowest error of any model on rows held out from it"
        found = Reference(best_error, origin, None, least, is_percent, margin, rows)
        if not searched:
            return replace(found, doubt="no search")
        if best_error >= (1 - RELATIVE_TOLERANCE) * trivial_error:
            return replace(found, doubt="weak models")
    else:
        origin = "the configured target_error"
        found = Reference(target, origin, None, least, is_percent, margin, rows)
    if rows is not None and found.noise(found.level, rows) > 2 * found.tolerance:
        return replace(found, doubt="few rows")
    return found
