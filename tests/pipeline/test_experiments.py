"""A user's own experiments and claims."""

import re

import pandas as pd
import pytest
import yaml

from harness import ROOT, Folder, on_points, planner
from overfitlab import NetworkClassifier


def test_the_example_in_the_docs_trains_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/experiments.md").read_text(), re.S)[1]
    plan = planner(yaml.safe_load(example))
    runs = [
        e.run
        for part in plan.design.training
        for j in plan.jobs(part)[0].values()
        for e in j.entries
    ]
    assert {(run.rows, run.recipe.epochs) for run in runs} == {(1000, 100)}
    assert sorted(run.recipe.l2 for run in runs if run.seed == 1) == [0, 0.1, 1, 10]


def test_lists_of_values_and_the_epochs_at_other_sizes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    experiments = {
        "deep": {"hidden": [20, 10], "rows": 5000},
        "net": {"hidden": [[], [9, 9]], "l2": [0.5], "rows": "large"},
    }
    entries = planner({"experiments": experiments, "seeds": [1]}).design.entries("experiments", {})
    assert [(e.variant, e.run.rows, e.run.recipe.hidden, e.run.recipe.epochs) for e in entries] == [
        ("baseline", 5000, (30,), 300),
        ("baseline", 50_000, (30,), 30),
        ("deep", 5000, (20, 10), 300),
        ("net-none-0.5", 50_000, (), 30),
        ("net-9x9-0.5", 50_000, (9, 9), 30),
    ]


@pytest.mark.parametrize(
    ("keys", "epochs"),
    [
        ({"epochs": 40, "dropout": 0.2}, [40]),
        ({"epochs": [20, 40], "dropout": [0.1, 0.2]}, [20, 20, 40, 40]),
        ({"epochs": 40, "rows": [1000]}, [40]),  # a learning curve varies the rows
        ({"epochs": 40}, [400]),  # where the epochs are what it varies
        ({"epochs": [20, 40], "dropout": 0.2}, [400, 400]),
    ],
)
def test_a_baseline_has_its_experiments_epochs(tmp_path, monkeypatch, keys, epochs):
    monkeypatch.chdir(tmp_path)
    plan = planner({"experiments": {"a": {"rows": 1000} | keys}, "seeds": [1]})
    trained = {e.variant: e.run.recipe.epochs for e in plan.design.entries("experiments", {})}
    baselines = plan.baselines("experiments")[1000]
    assert [trained[baselines[name]] for name in trained if name.startswith("a")] == epochs


def claim(name, higher, lower):
    sides = [f"experiments/{side}" for side in (higher, lower)]
    return {"id": name, "statement": f"<b>{name}</b>", "higher": sides[0], "lower": sides[1]}


NEWER = {"activation": "relu", "output": "softmax", "momentum": 0.5, "max_norm": 3, "rotation": 5}
NEWER |= {"schedule": "on-stall", "schedule_epochs": 1, "input_dropout": 0.1}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    config = {
        "studies": ["experiments"],
        "seeds": [1, 2, 3, 4, 5],
        "subsets": {"small": {"rows": 300, "epochs": 10}},
        "experiments": {
            "both": {"rows": 300, "l2": 0.5, "dropout": 0.2, "init": "scaled"},
            "NA": {"rows": 300, "l2": 200},
            "new": {"rows": 300, "init_sd": 0.1, "epochs": 40, "learning_rate": 0.1, **NEWER},
            "idle": {"rows": 300, "epochs": 2, "dropout": 0},
            "wild": {"rows": 300, "learning_rate": 1e300},
        },
        "claims": [
            claim("helps", "both/small: test_accuracy", "baseline/300: test_accuracy"),
            claim("wrong", "NA/300: peak_validation_accuracy", "both/300: validation_accuracy"),
            claim("hurts", "baseline/300: test_accuracy", "idle/300: test_accuracy"),
        ],
    }
    folder = Folder(tmp_path_factory.mktemp("experiments"), **config)
    folder.run()
    return folder


def test_a_combination_is_the_estimators_run(run, mnist):
    row = run.table("runs").query("variant == 'both' and seed == 2").iloc[0]
    model = NetworkClassifier(epochs=10, l2=0.5, dropout=0.2, random_state=2)
    model.fit(mnist.train.x[:300] / 256, mnist.train.y[:300])
    assert 100 * model.score(mnist.test.x / 256, mnist.test.y) == pytest.approx(
        row["test_accuracy"]
    )


def test_claims_are_judged_and_the_report_leads_with_them(run, open_report):
    claims = run.table("claims").query("source == 'user'")
    assert list(claims["verdict"]) == ["supported", "contradicted", "inconclusive"]
    gain = run.table("comparisons").query("variant == 'both'")["gain"].item()
    assert claims["mean"].iloc[0] == pytest.approx(gain)
    page = open_report(run)
    assert page.locator("main h2").first.inner_text() == "Your experiments"
    text = page.inner_text("body")
    assert all(words in text for words in ("<b>helps</b>", f"{gain:.2f}", "wild diverged"))
    page.goto((run.results / "figures/experiments-accuracy-300.svg").as_uri())
    assert {"baseline", "both", "NA"} <= set(page.locator("text").all_text_contents())


def test_a_remedy_that_does_nothing_gains_nothing_in_fewer_epochs(run):
    idle = run.table("comparisons").set_index("variant").loc["idle"]
    assert (idle["gain"], idle["baseline"]) == (0, "baseline-2-epochs")
    assert run.table("claims").set_index("id")["mean"]["hurts"] == 0
    drawn = pd.read_csv(run.results / "figures/experiments-gains.csv", na_filter=False)["series"]
    assert set(drawn) == {"both", "NA", "new", "idle"}


def test_the_newer_parameters_reach_the_table_and_are_put_into_words(run, open_report):
    rows = run.table("runs").query("variant == 'new'")
    assert rows[list(NEWER)].drop_duplicates().to_dict("records") == [NEWER]
    assert rows["init"].isna().all() and rows["epochs"].nunique() > 1
    drawn = pd.read_csv(run.results / "figures/experiments-accuracy-300.csv").groupby("series")["x"]
    assert drawn.max()["new"] == rows["epochs"].min()  # the mean is always of all five
    assert sorted(drawn.get_group("new, ends")) == sorted(rows["epochs"])
    footnote = open_report(run).text_content("#figure-experiments-accuracy-300")
    for words in "ReLU", "softmax", "sd 0.1", "momentum of 0.5", "max-norm of 3", "up to 5°":
        assert words in footnote
    assert "η × 0.5 after every epoch with no new best" in footnote


def test_on_a_users_own_table(tmp_path, open_report):
    options = {"studies": ["experiments"], "seeds": [1, 2, 3, 4, 5], "network": {"hidden": 4}}
    options["families"] = "auto"
    claims = [claim("crushes", "baseline/large: weight_rms", "heavy/large: weight_rms")]
    experiments = {"heavy": {"l2": 3}, "narrow": {"hidden": [[2], [3]]}}
    folder = on_points(tmp_path, **options, experiments=experiments, claims=claims)
    folder.run()
    curve = (folder.results / "figures/experiments-curve-1.svg").read_text()
    assert "2, 3 or 4 hidden units" in curve  # the baseline is drawn too, and has 4
    assert list(folder.table("claims")["verdict"]) == ["supported"]
    assert "heavy" in open_report(folder).inner_text("main")
    claims[0]["lower"] = "experiments/heavy/7: weight_rms"
    folder.configure(claims=claims)
    assert folder.run(fails=True).strip().endswith("it trains on 18 or 72 rows.")


def test_lists_of_the_newer_parameters_leave_no_idle_setting_in_a_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    experiments = {
        "fall": {"rows": 100, "schedule": ["constant", "by-epoch"], "schedule_epochs": 3},
        "cap": {"rows": 100, "max_norm": ["null", 2.5], "activation": ["tanh"], "init": "large"},
    }
    overlay = {"experiments": experiments, "seeds": [1], "network": {"max_norm": 3, "init_sd": 1}}
    runs = {e.variant: e.run for e in planner(overlay).design.entries("experiments", {})}
    assert runs["fall-constant"] == runs["baseline"]
    assert runs["fall-by-epoch"].recipe.schedule_epochs == 3
    caps = (runs[name].recipe for name in ("baseline", "cap-tanh-none", "cap-tanh-2.5"))
    assert [(cap.max_norm, cap.init_sd) for cap in caps] == [(3, 1), (None, None), (2.5, None)]


@pytest.mark.parametrize(
    ("network", "relu", "sigmoid"),
    [
        ({}, ("scaled", 0.1), ("large", 0.5)),
        ({"activation": "tanh"}, ("scaled", 0.1), ("scaled", 0.5)),
        ({"init": "large", "learning_rate": 2}, ("large", 2), ("large", 2)),
    ],
)
def test_other_units_get_a_start_and_a_rate_that_suit_them_unless_those_are_set(
    tmp_path, monkeypatch, network, relu, sigmoid
):
    monkeypatch.chdir(tmp_path)
    experiments = {"a": {"rows": 100, "activation": ["relu", "sigmoid"]}}
    design = planner({"experiments": experiments, "seeds": [1], "network": network}).design
    recipes = [entry.run.recipe for entry in design.entries("experiments", {})]
    assert [(recipe.init, recipe.learning_rate) for recipe in recipes[1:]] == [relu, sigmoid]


def test_distorting_a_table_is_refused_once_it_is_read(tmp_path):
    folder = on_points(tmp_path, experiments={"a": {"rotation": [0, 5]}})
    last = folder.run(fails=True).strip().splitlines()[-1]
    assert last.startswith("Error: Config key `experiments.a.rotation` distorts images")
    assert not folder.finished_runs()
