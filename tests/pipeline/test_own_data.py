import io
import os

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.datasets import load_diabetes, load_wine

from harness import Folder, overfitlab

NAMES = ["<b>x</b>", "$a_b$ 猫", "=1+1"]
STEM = "it's $(my) wine; {1}"
AS_BEFORE = {"studies": ["variants", "selection"], "families": "network", "refit": False}
FEWER = {
    "seeds": [1, 2],
    "folds": 1,
    "subsets": {"small": {"epochs": 20}, "large": {"epochs": 20}},
    "seed_counts": {"small_sweeps": 1, "large_sweeps": 1},
    "grids": {
        "penalty": [0, 0.1, 1],
        "width": [1, 10],
        "dropout": [0, 0.2],
        "learning_rate": [0.1, 1],
    },
}


def wine():
    table = load_wine(as_frame=True).frame
    return table.assign(**{"<i>kind</i>": [NAMES[i] for i in table.pop("target")]})


def folder_with(path, table, file="data.csv", name="data", label="<i>kind</i>", **config):
    folder = Folder(path, name=name, dataset=file, label=label, **FEWER | config)
    table.to_csv(path / file, index=False)
    return folder


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    table = wine()
    table.loc[5, "ash"] = None
    folder = folder_with(
        tmp_path_factory.mktemp("own"), table, f"{STEM}.csv", "it's $(my) wine; _1_", **AS_BEFORE
    )
    folder.environment["FINISH_FIGURES"] = "yes"  # with those names
    folder.run()
    return folder


def test_the_report_is_about_the_users_data_and_their_text_stays_text(run, open_report):
    page = open_report(run, width=360)
    page.click("text=More: each class")
    text = page.inner_text("body")
    for words in (
        *NAMES,
        STEM,
        "<i>kind</i>",
        "178 rows",
        "1 empty cell",
        "Always giving the same answer",
        "precision",
    ):
        assert words in text
    assert "mnist" not in text.lower()
    assert "Nielsen" not in text
    page.goto((run.results / "figures" / "confusion.svg").as_uri())
    assert set(NAMES) <= set(page.locator("text").all_text_contents())


def test_the_learning_rate_is_the_validation_sets_choice(run):
    rates = run.table("selection").query("sweep == 'learning_rate'")
    runs = run.table("runs").query("study != 'tuning'")
    assert set(runs["learning_rate"]) == {rates.query("chosen")["value"].item()}
    assert set(runs["init"]) == {"scaled"}


def test_predict_matches_columns_by_name_and_gives_the_winners_labels(run, tmp_path):
    table, model = wine(), run.results / "model.npz"
    table.loc[5, "ash"] = None
    table.iloc[:, -2::-1].to_csv(tmp_path / "new.csv", index=False)
    labels = pd.read_csv(io.StringIO(overfitlab("predict", model, tmp_path / "new.csv").stdout))
    assert set(labels["<i>kind</i>"]) == {*NAMES[:2], "'=1+1"}

    best = run.table("comparisons").query("study == 'selection' and winner").iloc[0]
    runs = run.table("runs").query(
        "study == 'selection' and seed == 1 and n_train == @best.n_train"
    )
    scores = runs.query("variant == @best.variant").iloc[0]
    sizes = {"train": best.n_train, "validation": 36, "test": 36}
    assert sum(sizes.values()) == len(table)
    correct = sum(round(scores[f"{split}_accuracy"] * n / 100) for split, n in sizes.items())
    assert (labels["<i>kind</i>"].str.lstrip("'") == table["<i>kind</i>"]).sum() == correct

    table.drop(columns="hue").to_csv(tmp_path / "short.csv", index=False)
    assert "hue" in overfitlab("predict", model, tmp_path / "short.csv").stderr
    assert "not a whole model" in overfitlab("predict", tmp_path / "new.csv", model).stderr


def test_shuffled_test_labels_change_no_choice(tmp_path):
    table, results = wine().sample(frac=1, random_state=0), []
    for name in "true", "shuffled":
        folder = folder_with(
            tmp_path / name, table[:120], test_dataset="test.csv", studies=["selection"]
        )
        test = table[120:].copy()
        if name == "shuffled":
            test["<i>kind</i>"] = np.random.default_rng(0).permutation(test["<i>kind</i>"])
        test.to_csv(folder.path / "test.csv", index=False)
        folder.run("results/data/model.npz", "results/data/tables/selection.csv")
        results.append((folder.table("selection"), dict(np.load(folder.results / "model.npz"))))
    (true, true_model), (shuffled, shuffled_model) = results
    assert shuffled["test_error"].min() > 2 * true["test_error"].median()
    assert_frame_equal(true.drop(columns="test_error"), shuffled.drop(columns="test_error"))
    assert true["test_error"][~true["chosen"]].isna().all()
    np.testing.assert_equal(true_model, shuffled_model)


def test_a_changed_file_is_noticed_and_a_namesake_is_refused(tmp_path):
    options = {"studies": ["variants"], "variants": ["baseline"], "network": {"learning_rate": 0.1}}
    folder, target = folder_with(tmp_path, wine(), **options), "results/data/tables/runs.csv"
    folder.run(target)
    before, file = folder.table("runs"), tmp_path / "data.csv"
    times = file.stat()
    file.write_bytes(file.read_bytes().replace(b"\n13.", b"\n19."))
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    folder.run(target)
    assert (folder.table("runs")["validation_cost"] != before["validation_cost"]).any()
    assert "for the label <i>kind</i>" in folder.run("--config", "label=hue", fails=True)

    (tmp_path / "other").mkdir()
    wine()[10:].to_csv(tmp_path / "other" / "data.csv", index=False)
    output = folder.run("--config", "dataset=other/data.csv", fails=True)
    assert "holds the results of ./data.csv, not of ./other/data.csv" in output
    assert folder.planned("--config", "dataset=other/data.csv", "name=other")["prepare"] == 1


def test_one_seed_gives_gains_without_intervals(tmp_path, open_report):
    options = {"studies": ["variants"], "seeds": [1], "network": {"learning_rate": 0.5}}
    folder = folder_with(tmp_path, wine(), **options)
    folder.run()
    text = open_report(folder).inner_text("body")
    assert "on one try may be chance" in text
    assert folder.table("comparisons")["gain_low"].isna().all()


def test_a_bad_file_stops_the_run_before_any_training(tmp_path):
    table = wine().astype({"hue": object})
    table.loc[40, "hue"] = "high"
    output = folder_with(tmp_path, table).run(fails=True)
    assert all(words in output for words in ("data.csv", "42", "hue", "high"))
    assert "Traceback" not in output
    assert len(output.partition("Error:")[2].splitlines()) < 12
    assert not list(tmp_path.glob("results/*/runs"))


def test_a_continuous_target_runs_the_polynomial_study(tmp_path, open_report):
    table = load_diabetes(as_frame=True).frame
    noise = np.random.default_rng(0).normal(0, 0.1, len(table))
    table["target"] = 400 * table["bmi"] * table["bp"] + 10 * table["age"] + noise
    folder = folder_with(tmp_path, table, label="target", polynomial={"max_terms": 300})
    folder.run()
    assert "degree 2" in open_report(folder).inner_text("#estimate + p")
    degrees = folder.table("selection").query("sweep == 'degree'").set_index("value")
    assert list(degrees["chosen"]) == [False, True, False]  # degree 4 would have 1,000 terms
    output = overfitlab("predict", folder.results / "model.npz", tmp_path / "data.csv").stdout
    assert (pd.read_csv(io.StringIO(output))["target"] - table["target"]).std() < 0.15
