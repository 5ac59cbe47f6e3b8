"""The study `models` as a user meets it: their estimators, probabilities, and what to do next."""

import html
import io
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import overfitlab
from harness import Folder
from harness import overfitlab as command
from overfitlab.core.errors import UserError
from overfitlab.plan.loading import load
from tables import independent

QUICK = {"folds": 1, "group": "none", "time": "none"}
MINE = """
import os
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier(7))
def build(weights):
    return KNeighborsClassifier(weights=weights)
def crash():
    os._exit(3)
"""


def folder_of(path, table, **config):
    folder = Folder(path, name="data", dataset="data.csv", **config)
    table.to_csv(path / "data.csv", index=False)
    return folder


def pasted(folder, name):
    """The words of a command on the page, after `overfitlab run` or `overfitlab predict`."""
    line = re.search(f'<pre id="{name}">(.*?)</pre>', folder.page())[1]
    return shlex.split(html.unescape(line))[2:]


def test_a_rare_class_has_true_risks_and_the_users_estimators_lead(tmp_path, open_report):
    random = np.random.default_rng(0)
    y = random.random(1000) < 0.05
    table = pd.DataFrame(random.normal(np.outer(y, [1.5, 1, 0]), 1).round(3), columns=[*"abc"])
    table["label"] = np.where(y, "ill", "well")
    grid = {"n_neighbors": [1, 15, 10**6]}
    near = {"import": "mine.py:build", "params": {"weights": "uniform"}, "grid": grid}
    estimators = {"near <b>": near, "lost": {"import": "no.such.Model"}}
    estimators["crash"] = {"import": "mine:crash"}
    folder = folder_of(tmp_path, table, estimators=estimators, families=["linear", "network"])
    (tmp_path / "mine.py").write_text(MINE)
    output, scores = folder.run(), folder.table("headline").set_index("method")
    assert list(scores.index) == ["chosen", "constant", "linear", "network", "average", "near <b>"]
    assert scores["diagnosis"]["near <b>"] == "overfitting" and scores["estimate"]["chosen"] > 75
    assert "“lost” failed, and is left out: ModuleNotFoundError: No module named 'no'" in output
    assert "“crash” failed, and is left out: its process crashed" in output
    assert scores["estimate"]["constant"] == 50
    curve = folder.table("model_curves").query("sweep == 'n_neighbors'")
    assert list(curve["value"]) == [1, 15] and curve["training"].iloc[0] == 100
    page = open_report(folder, 360)
    assert page.inner_text("header p").startswith("Your estimator “near <b>”: overfitting")
    assert re.search("relies most on “a”(,| and|, and perhaps on) “b”", page.inner_text("header"))
    assert page.inner_text("body").count("not always the likeliest") == 1
    assert "balanced accuracy" in page.inner_text("#methods")
    assert list(folder.table("importance")["column"]) == ["a", "b", "c"]

    rows = folder.table("predictions")
    aucs = [roc_auc_score(f["label"], f["probability_well"]) for _, f in rows.groupby("fold")]
    assert scores["auc"]["chosen"] == pytest.approx(np.mean(aucs), abs=0.003)
    worst = rows.query("label != predicted").nlargest(1, "cost")["row"].item()
    assert page.inner_text("table:has-text('worst test rows') td") == str(worst)
    table.to_csv(tmp_path / "new.csv", index=False)
    done = command("predict", *pasted(folder, "predict"), cwd=tmp_path)
    answers, model = (
        pd.read_csv(io.StringIO(done.stdout)),
        overfitlab.load(folder.results / "model.npz"),
    )
    for risks in answers["ill"], rows["probability_ill"]:
        assert risks.mean() == pytest.approx(y.mean(), abs=0.01)
    assert (answers["label"] == "ill")[y].mean() > 0.7 and done.stderr.count("likeliest") == 1
    assert list(model.predict(table)) == list(answers["label"])
    assert list(model.classes_[1 * (model.decision_function(table) > 0)]) == list(answers["label"])

    (tmp_path / "mine.py").write_text(MINE + "# edited")
    jobs = folder.planned()
    assert jobs["evaluate"] == 2 and "compete" not in jobs


def test_an_estimator_is_scored_as_scikit_learn_would_score_it_on_the_same_rows(tmp_path):
    table = independent(150)
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier(7))
    mine = {"near": {"import": "mine.py:pipeline"}}
    folder = folder_of(tmp_path, table, families="linear", metric="auc", estimators=mine)
    (tmp_path / "mine.py").write_text(MINE)
    assert "expect an AUC of" in folder.run()
    x, y, fold = table.drop(columns="label"), table["label"], folder.table("predictions")["fold"]
    fits = (pipeline.fit(x[fold != f], y[fold != f]).predict_proba(x[fold == f]) for f in range(5))
    aucs = [roc_auc_score(y[fold == f], shares[:, 1]) for f, shares in enumerate(fits)]
    scores = folder.table("headline").set_index("method")
    assert scores["estimate"]["near"] == pytest.approx(np.mean(aucs), abs=0.002)
    assert (
        scores["estimate"]["chosen"]
        == scores["auc"]["chosen"]
        > scores["estimate"]["constant"]
        == 0.5
    )


def test_from_a_notebook_a_pipeline_gets_columns_by_name_and_is_printed_if_it_is_best(tmp_path):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"hour": random.uniform(0, 90, 200), "shop": random.choice([*"xyz"], 200)})
    table["sales"] = np.sin(table["hour"]) + random.normal(0, 0.3, 200)
    wave = make_column_transformer((FunctionTransformer(lambda x: np.sin(x)), ["hour"]))
    mine = {"import": make_pipeline(wave, Ridge()), "grid": {"ridge__alpha": np.array([0.5, 500])}}
    found = overfitlab.study(
        table, "sales", {"wave": mine}, folder=tmp_path, families="linear", **QUICK
    )
    summary = " ".join(found.summary.split())
    assert summary.startswith("Your estimator “wave”") and "clearly better than" in summary
    assert "No model here has a better score" in summary and "Ridge(alpha=0.5," in summary
    assert found.tables["headline"]["method"].iloc[-1] == "wave" and "<table" in found._repr_html_()
    assert len(found.model.predict(table)) == 200 and found.report.exists()
    with pytest.raises(UserError, match="Did you mean `folds`"):
        overfitlab.study(table, "sales", folder=tmp_path, fold=3)


def steps():
    random = np.random.default_rng(0)
    plain = pd.DataFrame(random.normal(size=(400, 3)).round(3), columns=["a", "it's b", "c"])
    plain["label"] = (3 * plain["a"] + plain["c"] + random.normal(size=400)).round(3)
    line = {"families": ["linear"]}
    classes = independent(400).assign(sick=lambda t: t["label"] == "ill")
    yield "keep", classes, line
    yield "ignore", classes.assign(sick=lambda t: t["sick"] ^ (t.index % 55 == 0)), line
    yield "missing", plain.assign(label=lambda t: t["label"].mask(t.index == 17, 45_000)), line
    yield "remedies", plain.assign(label=lambda t: t["label"] + 3 * t["a"] * t["c"]), line
    yield "remedies", independent(400), line | {"remedies": ["fewer-columns"] * 2}
    yield "families", plain[:100], line
    yield "estimators", plain[:60], {}
    yield (
        "folds",
        plain[:60],
        {"estimators": {"ridge": {"import": "sklearn.linear_model.Ridge"}}},
    )


@pytest.mark.parametrize(("key", "table", "config"), list(steps()), ids=[s[0] for s in steps()])
def test_each_next_step_leads_to_a_second_report(tmp_path, key, table, config):
    folder = folder_of(tmp_path, table, **QUICK | config)
    output, words = folder.run(), pasted(folder, "next")
    assert words[-1].startswith(f"{key}=") and shlex.join(words) in output
    (tmp_path / "overfitlab.yaml").unlink()  # the line must do without it
    folder.run(*words)
    second = Folder(tmp_path, name="data-next")
    assert pasted(second, "next")[-1] != words[-1]
    assert not second.table("headline").equals(folder.table("headline"))
    if words[-1] == "remedies=[]":
        assert "as you asked" in " ".join(output.split()) and "does not use" in folder.page()
    elif key == "remedies":
        assert folder.table("remedies").query("low > 0")["remedy"].item() == "more-terms"
        assert second.table("headline")["estimate"][0] < 1.3 < folder.table("headline")["low"][0]
        assert overfitlab.load(second.results / "model.npz").score(table, table["label"]) > 0.9


def test_settings_on_the_command_line_are_numbers_and_a_name_of_ours_is_refused():
    given = {"import": "sklearn.svm.SVR", "params": {"kernel": "rbf", "tol": "1e-3"}}
    given["grid"] = {"C": ["1", "0.5"], "max_depth": ["None"], "shrinking": ["false"]}
    keys = load({"estimators": {"svr": given}}).estimators["svr"]
    assert keys.params == {"kernel": "rbf", "tol": 0.001}
    assert keys.grid == {"C": [1, 0.5], "max_depth": [None], "shrinking": [False]}
    for estimators, message in [
        ({"linear": given}, "my-linear"),
        ({"svr": {"params": {}}}, "estimators.svr.import` is missing"),
        ({"svr": given | {"grid": {"C": []}}}, "from 1 to 1000"),
    ]:
        with pytest.raises(UserError, match=message):
            load({"estimators": estimators})


def test_a_value_that_the_chapter_has_too_reaches_the_competing_network(tmp_path):
    def saved_recipe(**network):
        folder = folder_of(tmp_path, independent(100), families="network", network=network, **QUICK)
        folder.run("results/data/model.npz")
        return overfitlab.load(folder.results / "model.npz").about["description"]["recipe"]

    chapters = {"precision": "float64", "momentum": 0, "batch_size": 10, "schedule": "constant"}
    assert saved_recipe(**chapters).items() >= chapters.items()
    assert not any(value == chapters.get(key) for key, value in saved_recipe().items())
