"""The number that a user takes away, through the real workflow."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import overfitlab
from harness import Folder
from harness import overfitlab as command
from tables import independent, patients

FEW = {"grids": {"penalty": [0, 1], "dropout": [0], "width": [10], "learning_rate": [0.1, 1]}}
FEW |= {"studies": ["selection"], "network": {"hidden": 10}, "subsets": {"large": {"epochs": 40}}}
IN_RMSE = ("headline", "predictions", "folds", "importance", "remedies", "model_curves")
HEADLINE = "results/data/tables/headline.csv"


def folder_of(path, table, **config):
    folder = Folder(path, name="data", dataset=str(path / "data.csv"), **config)
    table.to_csv(path / "data.csv", index=False)
    return folder


def test_patients_with_their_names_and_a_restated_label(tmp_path, open_report):
    table, who = patients()
    table = table.assign(name=[f"Q{chr(97 + i % 26)}{'xy'[i // 26]}son" for i in who])
    table = table.assign(email=table["name"] + "@example.org", sick=table["label"] == "ill")
    folder = folder_of(tmp_path, table, refit=False, **FEW)
    output, headline, answers = folder.run(), folder.table("headline"), folder.table("predictions")
    ours = headline.iloc[0]
    assert list(headline["method"]) == [
        *("chosen", "constant", "linear", "polynomial", "network", "gradient-boosting", "average"),
        "with-leaks",
    ]
    assert headline["estimate"].iloc[-1] > 75
    assert ours["low"] < 50 < ours["high"] and ours["diagnosis"] != "good fit"
    assert list(answers["row"]) == list(range(1, 121))
    assert answers["label"].equals(table["label"])
    assert ours["estimate"] == pytest.approx(
        100 * (answers["label"] == answers["predicted"]).mean()
    )
    assert answers.groupby(who)["fold"].nunique().max() == 1

    runs = folder.table("runs")
    assert runs.groupby(["study", "variant", "n_train"]).size().max() == 5  # not seeds × folds
    rates = folder.table("selection").query("sweep == 'learning_rate' and chosen")
    assert list(runs.query("variant == 'baseline'").sort_values("fold")["learning_rate"]) == list(
        rates["value"]
    )
    saved = overfitlab.load(folder.results / "model.npz").predict(table)
    assert (saved == answers["predicted"])[answers["fold"] == 0].all()

    first_screen = open_report(folder, 360).inner_text("header")
    for words in "split by “name”", "“sick” all but gives the answer", "not clearly better":
        assert words in first_screen and words in " ".join(output.split())
    stored = folder.page() + json.dumps(
        json.loads(np.load(folder.results / "model.npz")["about"].item())
    )
    assert not any(text in stored for text in (*table["name"], "example.org", str(tmp_path)))


def test_a_rare_class_a_leak_and_an_outlier(tmp_path, open_report):
    table = independent(300).assign(label=lambda t: np.where(t["x0"] > 1.6, "rare", "common"))
    table.loc[table["x0"].idxmax(), "x0"] = 9999
    folder = folder_of(tmp_path, table, keep="x0")
    folder.run()
    scores = folder.table("headline").set_index("method")
    assert set(scores["metric"]) == {"balanced-accuracy"}
    assert scores["estimate"]["chosen"] > 95 > 75 > scores["estimate"]["without-leaks"]
    assert "A column may be a leak" not in folder.page()  # since `keep` vouches for it
    assert folder.table("classes")["recall"].mean() == pytest.approx(scores["estimate"]["chosen"])
    page = open_report(folder)
    assert f"Without “x0”, expect {scores['estimate']['without-leaks']:.1f}%" in page.inner_text(
        "header"
    )
    assert "9999 in data row" in page.inner_text("main")


def test_both_estimates_and_the_same_answers_from_the_command_and_from_python(tmp_path):
    random, who = np.random.default_rng(0), np.arange(200) // 10
    values = random.normal(size=(20, 3))[who] + random.normal(0, 0.2, (200, 3))
    table = pd.DataFrame(values.round(3), columns=["a", "b", "1.10"]).assign(cage=who)
    towns = ["None", *(f"{letter}ville" for letter in "ABCDEFGHI")]
    table["town"] = random.choice(towns, 200)
    table["1.10"] += (table["town"] == "None") / 2
    table.loc[::20, "a"] = -999
    folder = folder_of(tmp_path, table, polynomial={"max_terms": 12})
    output = " ".join(folder.run("--config", "label=1.10").split())
    scores = folder.table("headline").set_index("method")
    assert list(scores["split_by"][["chosen", "new-rows"]]) == ["group: cage", "rows"]
    assert scores["estimate"]["new-rows"] < scores["estimate"]["chosen"] / 2
    assert output.index("For new groups") < output.index("further rows of these same groups")
    assert "when it was taken: “cage”" in output and "-999 is taken as a code" in output
    file = folder.results / "model.npz"
    assert b"ville" not in file.read_bytes() and "ville" not in folder.page()
    answers = pd.read_csv(io.StringIO(command("predict", file, tmp_path / "data.csv").stdout))
    model = overfitlab.load(file)
    with pytest.warns(UserWarning, match="10 empty cells"):
        inputs = model.inputs(new := pd.read_csv(tmp_path / "data.csv"))
        np.testing.assert_allclose(model.predict(new), answers["1.10"])
    assert (inputs[:, 2:].sum(axis=1) == 1).all()  # None is a town too
    assert list(model.feature_names_in_) == ["a", "b", "cage", "town"]


def test_a_logarithm_of_a_long_tail(tmp_path, open_report):
    random = np.random.default_rng(2)
    x = random.lognormal(size=200)
    folder = folder_of(
        tmp_path, pd.DataFrame({"x": x, "label": np.log(x) + random.normal(0, 0.3, 200)})
    )
    folder.run()
    ours = folder.table("headline").iloc[0]
    assert (ours["metric"], ours["estimate"]) == ("rmse", pytest.approx(0.3, abs=0.04))
    far = overfitlab.load(folder.results / "model.npz").predict(pd.DataFrame({"x": [15]}))
    assert far.item() == pytest.approx(np.log(15), abs=0.5)
    page = open_report(folder)
    assert "½" not in page.inner_text("body")
    assert set(page.locator(".badge").all_text_contents()) == {ours["diagnosis"]}
    linked = set(page.locator("a[href^='tables/']").all_text_contents())
    assert linked == {f"{name}.csv" for name in IN_RMSE}


def test_an_outlier_in_the_target_is_the_first_thing_to_check(tmp_path):
    table = independent(columns=2).assign(label=lambda t: 10 * t["x0"] + t.pop("x1"))
    table.loc[17, "label"] = 45_000
    output = folder_of(tmp_path, table, polynomial={"max_terms": 2}, folds=2).run()
    assert "outlier in data row 18 (45000)" in " ".join(output.split())
    assert "What next? Check the outlier" in output and "too few rows" not in output


def test_the_lectures_exercise_on_its_own_three_sets(tmp_path):
    random, sets = np.random.default_rng(0), []
    for name, rows in ("data", 12), ("validation", 21), ("test", 21):
        x = random.uniform(-50, 50, rows)
        sets.append(
            pd.DataFrame({"x": x, "label": (x + 50) ** 2 / 250 + random.normal(0, 2, rows)})
        )
        sets[-1].to_csv(tmp_path / f"{name}.csv", index=False)
    files = {f"{name}_dataset": f"{name}.csv" for name in ("validation", "test")}
    folder = folder_of(tmp_path, sets[0], polynomial={"degree": 8}, **files)
    folder.run(HEADLINE, "results/data/model.npz", "results/data/tables/polynomial.csv")
    fits = folder.table("polynomial").query("sweep == 'lambda'").set_index("penalty")
    train, validation, test = (one["x"].to_numpy()[:, None] ** np.arange(1, 9) for one in sets)
    mean, deviation, y = train.mean(axis=0), train.std(axis=0), sets[0]["label"]

    def predicted(powers, penalty):
        z = (train - mean) / deviation
        theta = np.linalg.solve(z.T @ z + penalty * np.eye(8), z.T @ (y - y.mean()))
        return (powers - mean) / deviation @ theta + y.mean()

    error = np.mean((predicted(validation, 0.64) - sets[1]["label"]) ** 2) / 2
    assert fits["validation_error"][0.64] == pytest.approx(error)
    output = command("predict", folder.results / "model.npz", tmp_path / "test.csv").stdout
    expected = predicted(test, fits["validation_error"].idxmin())
    np.testing.assert_allclose(pd.read_csv(io.StringIO(output))["label"], expected, rtol=1e-6)
