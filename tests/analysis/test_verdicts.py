import math

import pandas as pd
import pytest

from harness import planner
from overfitlab.core.choice import mark_choices
from overfitlab.core.intervals import interval
from overfitlab.stages.judge.verdicts import verdict_on
from overfitlab.studies.claims import FiledClaim, built_in_claims, check_runs_exist

FIVE = [1.0, 2.0, 3.0, 4.0, 5.0]


def verdict(values, **claim):
    def named(side):
        return f"s/{side}/1: test_accuracy" if side in ("a", "b", "r", "s") else side

    claim = {k: tuple(map(named, v)) if k == "alike" else named(v) for k, v in claim.items()}
    claim = FiledClaim(id="x", section="x", statement="x", source="ours", **claim)
    return verdict_on(claim, lambda text: pd.Series(values.get(text[2], []), dtype=float))


def test_intervals_match_the_t_table():
    assert interval(pd.Series(FIVE))[1:3] == pytest.approx((3 - 1.9632, 3 + 1.9632), abs=1e-4)
    assert interval(pd.Series(FIVE), of_one_run=True).high == pytest.approx(3 + 4.8089, abs=1e-4)


def test_one_seed_gives_no_interval():
    mean, low, high, _ = interval(pd.Series([7.0]))
    assert (mean, math.isnan(low), math.isnan(high)) == (7, True, True)


@pytest.mark.parametrize(
    ("published", "replay", "seeds", "chaotic", "expected", "typical"),
    [
        ("3.10", [3.1], FIVE, False, "exact", True),
        ("9.10", [9.1], FIVE, False, "exact", False),
        ("3.10", [3.11], [], False, "not reproduced", None),
        ("3.10", [3.11], FIVE, True, "consistent", True),
        ("7.90", [], FIVE, False, "not reproduced", False),
        ("3.10", [3.11], FIVE[:4], True, "not run", None),
        ("3.10", [], [], False, "not run", None),
    ],
)
def test_numbers(published, replay, seeds, chaotic, expected, typical):
    row = verdict(
        {"r": replay, "s": seeds}, published=published, replay="r", seeds="s", chaotic=chaotic
    )
    assert (row["verdict"], row.get("typical")) == (expected, typical)


@pytest.mark.parametrize(
    ("differences", "as_comparison", "as_likeness"),
    [
        ([0.1, 0.11, 0.09, 0.1, 0.1], "supported", "supported"),  # tiny beside the spread of seeds
        ([-2, -2.1, -1.9, -2, -2], "contradicted", "contradicted"),
        ([1, -1, 1, -1, 1], "inconclusive", "inconclusive"),
        ([2, 2, 2, 2], "not run", "not run"),
    ],
)
def test_comparisons_are_paired_by_seed(differences, as_comparison, as_likeness):
    values = {"a": [base + d for base, d in zip(FIVE, differences, strict=False)], "b": FIVE}
    assert verdict(values, higher="a", lower="b")["verdict"] == as_comparison
    assert verdict(values, alike=("a", "b"), within=0.5)["verdict"] == as_likeness


def test_every_claim_names_runs_that_the_default_config_trains():
    listed = built_in_claims()
    assert len({claim.id for claim in listed}) == len(listed)
    check_runs_exist(listed, planner({}).design)


def test_a_diverged_run_never_wins_and_an_edge_is_pointed_out():
    rows = [  # value, seed, validation error, validation cost, diverged
        (0.1, 1, 5.0, 0.3, False), (0.1, 2, 5.0, 0.3, False),
        (1.0, 1, 1.0, 0.1, False), (1.0, 2, math.nan, math.nan, True),
        (10.0, 1, 4.0, 0.2, False), (10.0, 2, 6.0, 0.2, False),
    ]  # fmt: skip
    columns = ["value", "seed", "validation_error", "validation_cost", "diverged"]
    table = mark_choices(
        pd.DataFrame(rows, columns=columns).assign(sweep="l2", n_train=9, train_error=0)
    )
    assert list(table["chosen"]) == list(table["at_edge"]) == [False, False, True]
