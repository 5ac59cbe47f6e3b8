"""What the page says of the study `models`, and the step that it suggests next."""

import json
import math
import shlex
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from overfitlab.core.files import read_json
from overfitlab.core.messages import quote, quoted
from overfitlab.core.schema import CHOSEN
from overfitlab.models.contest import FAMILIES, UNDONE
from overfitlab.report.page.formatting import Row
from overfitlab.report.page.results import Results
from overfitlab.report.remedies import TRIED
from overfitlab.report.words import listing, method_title
from overfitlab.stats.out_of_fold import Estimate

CONFIG = "data/config.yaml"  # within the results folder


class Step(NamedTuple):
    advice: str
    keys: dict[str, Any]  # that take it


@dataclass(frozen=True)
class Advice:
    results: Results
    config: dict[str, Any]
    folder: str

    @cached_property
    def methods(self) -> dict[str, Row]:
        return {row["method"]: row for row in self.results.rows("headline")}

    @property
    def ours(self) -> Row:
        return self.methods[CHOSEN]

    @property
    def learns(self) -> bool:
        return bool(self.methods["constant"]["gain_low"] > 0)

    @property
    def hair(self) -> float:
        """A difference that the printed digits would hide is none, however certain it is."""
        return float(
            {"rmse": self.ours["estimate"] / 100, "auc": 0.001}.get(self.ours["metric"], 0.1)
        )

    @property
    def digits(self) -> int:
        """The decimals that a score is printed with."""
        return max(0, -math.floor(math.log10(self.hair or 1)))

    def ignores_rare_classes(self, rival: Row) -> bool:
        """Its labels are clearly worse than ours, although it ranks the rows about as well."""
        is_behind = rival["metric"] == "balanced-accuracy" and rival["gain_low"] > 0
        return bool(is_behind and (rival["auc_high"] or 0) >= self.ours["auc"])

    def versus(self, rival: Row) -> str:
        if abs(rival["gain"]) < self.hair:
            return "about the same as"
        if rival["gain_low"] > 0 or rival["gain_high"] < 0:
            return "clearly worse than" if rival["gain"] > 0 else "clearly better than"
        return "not clearly different from"

    def is_best(self, row: Row) -> bool:
        return bool(row["gain"] <= min(other["gain"] or 0 for other in self.methods.values()))

    @property
    def winner(self) -> str:
        members = sorted(self.results.outcome.winner.members, key=lambda member: -member.weight)
        names = listing([method_title(member.family) for member in members])
        return f"an average of {names}" if members[1:] else names

    @property
    def entrants(self) -> list[object]:
        return [method_title(name) for name in FAMILIES if name in self.methods]

    @property
    def left_out(self) -> list[object]:
        asked = self.config["families"] or self.config["polynomial"]["degree"]
        return [] if asked else [method_title(n) for n in FAMILIES if n not in self.methods]

    @property
    def leading_columns(self) -> dict[str, Estimate]:
        """The first three. Those of a model that has learned nothing would be chance."""
        first = list(self.results.outcome.importance.items())[:3]
        return {name: found for name, found in first if found.value > 0 and self.learns}

    def columns(self, are_clear: bool) -> list[str]:
        return [
            quote(k) for k, found in self.leading_columns.items() if (found.low > 0) == are_clear
        ]

    @property
    def applied(self) -> str:
        return listing([TRIED[remedy] for remedy in self.config["remedies"]])

    @property
    def more_rows(self) -> str:
        """Whether twice the rows would gain something, little, or an unknown amount."""
        low, high = self.ours["doubling_low"], self.ours["doubling_high"]
        if low is None:
            return "unknown"
        if low >= 10**-self.digits / 2 and self.ours["doubling"] >= self.hair:
            return "gain"
        small = self.hair * (2 if self.ours["metric"] == "rmse" else 10)
        return "little" if high < small and self.learns else "unknown"

    @property
    def helping(self) -> list[Row]:
        clear = (
            r for r in self.results.rows("remedies") if r["low"] > 0 and r["gain"] >= self.hair
        )
        return sorted(clear, key=lambda row: -row["gain"])

    @property
    def worst(self) -> list[Row]:
        return list(read_json(*self.results.named("worst.json")))

    @property
    def is_almost_perfect(self) -> bool:
        ours, constant = self.ours["estimate"], self.methods["constant"]["estimate"]
        best = {"rmse": 0, "auc": 1}.get(self.ours["metric"], 100)
        return bool(abs(best - ours) < abs(best - constant) / (100 if best else 50))

    def more(self, key: str, items: list[str]) -> dict[str, Any]:
        return {key: [*self.config[key], *items]}

    @cached_property
    def step(self) -> Step:
        """Whatever may make the score wrong comes before whatever may make it better."""
        facts, config = self.results.facts, self.config
        for leaks, key, doubt in (facts.leaks, "keep", "so"), (facts.kept_leaks, "ignore", "not"):
            if names := [name for leak in leaks for name in leak if name not in config["keep"]]:
                then = "use" if key == "keep" else "do without"
                known = f"Check whether {quoted(names)} would be known before the outcome"
                return Step(
                    f"{known}. If {doubt}, {then} {'them' if names[1:] else 'it'}:",
                    self.more(key, names),
                )
        if facts.outliers:
            codes = [f"{value:.15g}" for value in sorted(set(facts.outliers))]
            return Step(
                "Check the outlier in the target, since one such row can make most of the RMSE. "
                "If it is a slip, correct it, or take that value as an empty cell:",
                self.more("missing", codes),
            )
        first = list(self.leading_columns)[:1] if facts.columns > 1 else []
        if first and self.ours["collapses"]:
            drift = f"The test rows seem to differ from the others, perhaps in what {quote(*first)}"
            return Step(f"{drift} means. Try the model without it:", self.more("ignore", first))
        if first and self.is_almost_perfect and first[0] not in config["keep"]:
            doubt = f"The score is almost perfect. If {quote(*first)} comes from the target"
            return Step(f"{doubt}, do without it:", self.more("ignore", first))
        if self.helping:
            if (remedy := self.helping[0]["remedy"]) == UNDONE:
                advice = "On the validation rows, the applied remedies hurt. To do without them:"
                return Step(advice, {"remedies": []})
            advice = f"On the validation rows, {TRIED[remedy]} helped. To apply that:"
            return Step(advice, self.more("remedies", [remedy]))
        if config["families"]:
            return Step("Let all the families of models compete:", {"families": "auto"})
        return self.further_step

    @property
    def further_step(self) -> Step:
        """When nothing is in doubt, and no remedy has helped."""
        facts, config, design = self.results.facts, self.config, self.results.design
        first = "No remedy gave a clear gain. "
        if self.more_rows == "gain" or self.ours["doubt"] == "few rows" or not self.learns:
            first += f"More {'groups' if facts.group else 'rows'} are the best hope. "
        if not config["estimators"]:
            kind = "Classifier" if facts.classes else "Regressor"
            forest = {"forest": {"import": f"sklearn.ensemble.RandomForest{kind}"}}
            return Step(
                f"{first}To set another kind of model beside these:", {"estimators": forest}
            )
        if design.shape.folds < 10 and not (facts.given or facts.time or facts.by_order):
            return Step(f"{first}To leave less to the luck of one deal of the rows:", {"folds": 10})
        return Step(f"{first}To use the model on the rows of a file:", {})

    @property
    def command(self) -> str:
        """The step, into a folder of its own."""
        if not self.step.keys:
            return self.predicting
        keys = {"name": f"{Path(self.folder).name}-next"} | self.step.keys
        words = (
            f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
            for key, value in keys.items()
        )
        start = ["overfitlab", "run", "--configfile", f"{self.folder}/{CONFIG}", "--config"]
        return shlex.join([*start, *words])

    @property
    def predicting(self) -> str:
        flags = ["--probabilities"] if self.results.facts.classes else []
        return shlex.join(["overfitlab", "predict", f"{self.folder}/model.npz", "new.csv", *flags])
