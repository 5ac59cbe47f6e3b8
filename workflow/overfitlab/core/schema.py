"""The columns of each table but runs.csv (see runs/table.py). docs/outputs.md explains them."""

from typing import Literal

type Metric = Literal["accuracy", "balanced-accuracy", "auc", "rmse"]
# What an interval allows for: the seeds alone, on the chapter's own test rows, or the rows as well.
type Intervals = Literal["seeds", "rows"]
SPLITS = ("train", "validation", "test")
STEPS = ("penalty", "extras")  # of combining what helped; their values only number the candidates
# Rows of headline.csv, beside those of the families and of a user's estimators.
CHOSEN, AVERAGE = "chosen", "average"
# Other views of a user's table, each with a search of its own, and a score beside the headline.
WITH_LEAKS, WITHOUT_LEAKS, NEW_ROWS = VIEWS = "with-leaks", "without-leaks", "new-rows"
MODEL = ["study", "variant", "n_train"]
ERRORS = ["train_error", "validation_error"]
ACCURACIES = [*(f"{split}_accuracy" for split in SPLITS), "test_balanced_accuracy"]
MEASURES = [
    "epochs",
    *(f"{split}_accuracy" for split in SPLITS),
    *(f"{split}_cost" for split in SPLITS),
    "test_balanced_accuracy",
    "best_epoch",
    *(f"peak_{split}_accuracy" for split in SPLITS),
    *("weight_rms", "near_zero_share", "largest_share", "sensitivity"),
    *("train_balanced_accuracy", "validation_balanced_accuracy"),
]
FIT_MEASURES = [*ERRORS, "test_error", "fresh_error"]
POWERS = [f"x^{power}" for power in range(11)]
CANDIDATE = [
    *("sweep", "n_train", "value", *ERRORS, "chosen", "test_error", "at_edge", "diverged"),
    *("seeds", "validation_cost", "variant", "fold"),
]
COLUMNS = {
    "epochs": [
        *(*MODEL, "seed", "epoch", "split", "accuracy", "cost", "penalty", "fold"),
        "balanced_accuracy",
    ],
    "svm": ["n_train", "validation_accuracy"],
    "polynomial": [
        *(*MODEL, "seed", "sweep", "value", "degree", "penalty", "n_validation", *FIT_MEASURES),
        *("fold", "logs", "winner"),
    ],
    "polynomial_states": [
        *("draw", "n_train", "degree", "penalty", *ERRORS, "diagnosis", *POWERS),
    ],
    "polynomial_points": ["series", "x", "y"],
    "ten_points": [*MODEL, "seed", "train_error", "value_at_6", *POWERS[:10]],
    "selection": CANDIDATE,
    "comparisons": [
        *(*MODEL, "setting", "seeds", "diverged", *ACCURACIES, "gain", "gain_low", "gain_high"),
        *("peak_flattery", "best_epoch", "is_baseline", "winner"),
        *("train_balanced_accuracy", "validation_balanced_accuracy", "baseline"),
    ],
    "learning_curves": [
        *(*MODEL, *ERRORS, *(f"{error}_{edge}" for edge in ("low", "high") for error in ERRORS)),
        "seeds",
    ],
    "diagnosis": [
        *(*MODEL, *ERRORS, "diagnosis", "bias", "variance", "reference", "tolerance"),
        *("bias_noise", "variance_noise", "reference_origin"),
    ],
    "headline": [
        *("metric", "estimate", "low", "high", "diagnosis", "method", "split_by"),
        *("training", "validation", "gain", "gain_low", "gain_high", "collapses"),
        *("reference", "effective_rows", "doubt", "auc", "auc_low", "auc_high"),
        *("doubling", "doubling_low", "doubling_high"),
    ],
    "importance": ["column", "importance", "low", "high"],
    "remedies": ["remedy", "gain", "low", "high"],
    "model_curves": ["method", "sweep", "value", "training", "held_out", "low", "high", "chosen"],
    "calibration": ["predicted", "observed", "low", "high", "rows"],
    "predictions": ["row", "fold", "label", "predicted", "cost"],  # and each class's probability
    "classes": ["class", "rows", "found", "predicted", "recall", "precision"],
    "folds": [
        *("fold", "n_train", "n_validation", "n_test", "method", "setting"),
        *("training", "validation", "test"),
    ],
    "claims": [
        *("id", "statement", "published", "replayed", "mean", "low", "high", "verdict", "seeds"),
        *("typical", "lowest", "highest", "chaotic", "first", "second", "margin", "unit", "kind"),
        *("section", "note", "source", "counted", "measure", "first_name", "second_name"),
    ],
}
