import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from error_rates import RULES, rate, verdict
from harness import ROOT, planner
from overfitlab.core.errors import UserError
from overfitlab.runs.evidence import Evidence
from overfitlab.stages.interpolate import interpolate
from overfitlab.stages.judge import quantities
from overfitlab.stages.judge.verdicts import verdict_on
from overfitlab.stats.choice import band_edges, mark_choices
from overfitlab.stats.intervals import interval, prediction
from overfitlab.studies import claims
from overfitlab.studies.claims import FiledClaim, built_in_claims, check_runs_exist
from overfitlab.studies.design import EVERYTHING

FIVE = [1.0, 1.2, 1.4, 1.6, 1.8]


@pytest.mark.parametrize("rule", RULES)
def test_with_no_effect_a_rule_fires_as_seldom_as_it_says(rule):
    (promised, sizes), trials = RULES[rule], 1200
    noise = 3 * math.sqrt(promised / trials)
    assert (
        0 < rate(rule, sizes[-1 if rule.__name__ == "steadier" else 0], trials) < promised + noise
    )


def test_the_band_of_a_few_seeds_is_their_range():
    assert [band_edges(seeds) for seeds in (2, 3, 10)] == [(0, 1)] * 3


def test_intervals_match_the_t_table():
    values = pd.Series([1.0, 2.0, 3.0, 4.0, 5.0])
    assert interval(values)[1:3] == pytest.approx((3 - 1.9632, 3 + 1.9632), abs=1e-4)
    assert prediction(values).high == pytest.approx(3 + 4.8089, abs=1e-4)


def test_one_seed_gives_no_interval():
    mean, low, high, _ = interval(pd.Series([7.0]))
    assert (mean, math.isnan(low), math.isnan(high)) == (7, True, True)


@pytest.mark.parametrize(
    ("published", "replay", "seeds", "chaotic", "expected", "typical"),
    [
        ("1.10", [1.1], FIVE, False, "exact", True),
        ("9.10", [9.1], FIVE, False, "exact", False),
        ("3.10", [3.11], [], False, "not reproduced", None),
        ("1.10", [1.11], FIVE, True, "consistent", True),
        ("1.10", [1.11], FIVE, False, "not reproduced", True),  # his seed must give his digits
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


def test_runs_that_scatter_widely_confirm_nothing_and_no_accuracy_passes_100():
    row = verdict({"s": [87.1, 87.2, 87.2, 87.4, 96.6]}, published="96.59", seeds="s", best_of=3)
    assert (row["verdict"], row["high"]) == ("inconclusive", None)
    assert verdict({"s": [99.9, 100, 100, 99.8, 100]}, published="100", seeds="s")["high"] == 100


@pytest.mark.parametrize("measure", ["test_accuracy", "weight_rms"])
def test_a_diverged_seed_counts_against_its_method(tmp_path, measure):
    """Without it, the other five would give a clear gain."""
    runs = pd.DataFrame({"variant": np.repeat(["a", "b"], 6), "seed": [*range(6)] * 2})
    runs[measure] = [91, 91.1, 91, 90.9, 91, math.nan, *[90] * 6]
    runs = runs.assign(study="s", n_train=1, diverged=runs[measure].isna())
    runs.to_csv(tmp_path / "runs.csv")
    sides = {"higher": f"s/a/1: {measure}", "lower": f"s/b/1: {measure}"}
    claim = FiledClaim(id="x", section="x", statement="x", source="user", **sides)
    tables = Evidence([tmp_path / "runs.csv"])
    row = verdict_on(claim, lambda text: quantities.values_of(tables, {}, text, False))
    assert (row["verdict"], row["note"][:24]) == ("inconclusive", "1 of the runs diverged, ")


def test_a_built_in_claim_about_no_run_is_an_error(monkeypatch):
    slip = built_in_claims()[0].model_copy(update={"seeds": "chapter/quadratik/50000: epochs"})
    monkeypatch.setattr(claims, "built_in_claims", lambda file: [slip])
    with pytest.raises(UserError, match="there is no quadratik"):
        claims.filed([], EVERYTHING)


OPERATORS = "({}+{})", "({}/{})", "({}**{})", "({}>{})", "-{}", "{}[{}]"
CALLS = "log({})", "log({},{})", "{}.std()", "{}.std"
EXPRESSIONS = st.recursive(
    st.sampled_from(["test_accuracy", "epochs", "0", "2", "1e999", "'a'", "log", "[1]"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(OPERATORS + CALLS),
        inner,
        inner,
    ),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def five_runs(tmp_path_factory):
    runs = pd.DataFrame({"seed": range(5), "test_accuracy": FIVE, "epochs": 3, "diverged": False})
    file = tmp_path_factory.mktemp("five runs") / "runs.csv"
    runs.assign(study="s", variant="a", n_train=1).to_csv(file)
    return Evidence([file])


@settings(max_examples=300)
@given(EXPRESSIONS)
def test_a_claim_is_refused_before_training_or_judged_after_it(five_runs, expression):
    about = {"id": "x", "section": "x", "statement": "x", "source": "user"}
    try:
        claim = FiledClaim(**about, higher=f"s/a/1: {expression}", lower=0)
    except ValidationError:
        return
    row = verdict_on(claim, lambda text: quantities.values_of(five_runs, {}, text, False))
    assert row["verdict"] in ("supported", "contradicted", "inconclusive")


def test_the_ten_points(tmp_path):
    interpolate(tmp_path / "ten.csv")
    line, curve = pd.read_csv(tmp_path / "ten.csv").to_dict("records")
    assert [curve["x^9"], curve["x^0"]] == pytest.approx([0.220539187, -450.983951], rel=1e-8)
    assert (round(curve["value_at_6"]), line["value_at_6"], curve["train_error"]) == (2974, 12, 0)


def test_the_reference_counts_no_number_twice_and_blames_no_source_for_our_questions():
    table = pd.read_csv(ROOT / "results/reference/claims.csv").set_index("id")
    sizes = table.query("counted and kind == 'comparison'")["mean"].dropna().abs().round(9)
    ends = table.loc[sizes.index].eval("abs(high - low)").round(9)
    assert not pd.concat([sizes, ends], axis=1).duplicated().any()
    ours = ["dropout-helps-50000", "dropout-like-averaging", "fewer-parameters", "copies-do-little"]
    assert set(table.loc[ours, "source"]) == {"ours"}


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
        pd.DataFrame(rows, columns=columns).assign(
            sweep="l2", variant="", fold=0, n_train=9, train_error=0
        )
    )
    assert list(table["chosen"]) == list(table["at_edge"]) == [False, False, True]
