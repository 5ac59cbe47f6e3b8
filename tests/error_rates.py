"""How often each rule fires when it should not. Run this file for the table in docs/method.md."""

import numpy as np
import pandas as pd

from overfitlab.stages.judge.verdicts import verdict_on
from overfitlab.stats.choice import band_edges
from overfitlab.stats.diagnosis import Reference
from overfitlab.studies.claims import FiledClaim


def verdict(values, study="s", **claim):
    """The sides a, b, r and s stand for quantities, whose values by seed are given."""

    def named(side):
        if isinstance(side, tuple):
            return tuple(map(named, side))
        own = "replay" if side == "r" else study
        return f"{own}/{side}/1: test_accuracy" if side in ("a", "b", "r", "s") else side

    claim = {key: named(side) for key, side in claim.items()}
    claim = FiledClaim(id="x", section="x", statement="x", source="ours", **claim)
    return verdict_on(
        claim, lambda text: pd.Series(values.get(text.split("/")[1], []), dtype=float)
    )


def pair(random, seeds, shift=0.0):
    luck = random.normal(90, 0.5, seeds)  # which the two runs of a seed share
    return {side: luck + random.normal(mean, 0.2, seeds) for side, mean in [("a", shift), ("b", 0)]}


def higher(random, seeds):
    return verdict(pair(random, seeds), higher="a", lower="b")["verdict"] == "supported"


def alike(random, seeds):
    values = pair(random, seeds, shift=0.5)
    return verdict(values, alike=("a", "b"), within=0.5)["verdict"] == "supported"


def steadier(random, seeds):
    spreads = {side: abs(runs - np.median(runs)) for side, runs in pair(random, seeds).items()}
    return verdict(spreads, higher="a", lower="b")["verdict"] == "supported"


def number(random, seeds, best_of=1):
    published = f"{random.normal(90, 0.2, best_of).max():.2f}"
    runs = {"s": random.normal(90, 0.2, seeds)}
    return verdict(runs, published=published, seeds="s", best_of=best_of)["verdict"] != "consistent"


def best_of_three(random, seeds):
    return number(random, seeds, best_of=3)


def missed_or_beaten(random, seeds):
    published, runs = f"{random.normal(90, 0.2):.2f}", {"s": random.normal(90, 0.2, seeds)}
    return verdict(runs, "cited", published=published, seeds="s")["verdict"] in ("missed", "beaten")


def best_on_validation(random, seeds):
    """The two scores of a run share a part of their luck, which is another in each trial."""
    shared = random.uniform()
    validation, luck = random.normal(size=(2, seeds + 3))
    test = 90 + 0.2 * (shared * validation + np.sqrt(1 - shared**2) * luck)
    published = f"{test[validation[:3].argmax()]:.2f}"
    runs, how = {"s": test[3:], "a": validation[3:]}, {"best_of": 3, "chosen_by": "a"}
    return verdict(runs, "cited", published=published, seeds="s", **how)["verdict"] != "consistent"


def outside_the_band(random, seeds):
    low, high = np.quantile(random.normal(size=seeds), band_edges(seeds))
    return not low <= random.normal() <= high


def diagnosis(random, rows, level, error):
    measured = (100 * random.binomial(n, error / 100) / n for n in rows)
    return Reference(level, "", None, 1.0, is_percent=True).diagnose(*measured, *rows)


def high_variance(random, rows):
    found = diagnosis(random, rows, 5, 20)
    return found["variance"] > max(found["tolerance"], found["variance_noise"])


def high_bias(random, rows):
    found = diagnosis(random, rows, 20, 20)
    return found["bias"] > max(found["tolerance"], found["bias_noise"])


# Each rule, the rate that it promises, and the seeds or rows to try it on.
RULES = {
    higher: (0.025, [5, 10]),
    alike: (0.025, [5, 10]),
    steadier: (0.025, [5, 10]),
    number: (0.05, [5, 10]),
    best_of_three: (0.05, [5, 10]),
    missed_or_beaten: (0.05, [5, 10]),
    best_on_validation: (0.05, [5, 10]),
    outside_the_band: (0.1, [100]),
    high_variance: (0.023, [(90, 120), (1000, 300)]),
    high_bias: (0.023, [(90, 120), (1000, 300)]),
}


def rate(rule, size, trials):
    random = np.random.default_rng(0)
    return np.mean([rule(random, size) for _ in range(trials)])


if __name__ == "__main__":
    for rule, (promised, sizes) in RULES.items():
        found = ", ".join(f"{size}: {rate(rule, size, 10_000):.1%}" for size in sizes)
        print(f"{rule.__name__}, promised {promised:.1%}; {found}")
