"""What users stored with a release. Each fixture is a real run's folder, with its config, without
logs, and with its pictures emptied."""

import zipfile

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal, assert_series_equal

from harness import ROOT, Folder
from overfitlab import cli

SCORES = ["metric", "estimate", "low", "high", "split_by", "training", "validation"]


def unpacked(release, path, name):
    folder = Folder(path, name=name)
    with zipfile.ZipFile(ROOT / f"tests/fixtures/folder-{release}.zip") as archive:
        archive.extractall(path)
    return folder


def predicted(folder, *flags):
    files = folder.results / "model.npz", folder.path / "points.csv", folder.path / "out.csv"
    words = ["predict", *flags, *files[:2], "--output", files[2]]
    cli.predict(cli.parser().parse_args(map(str, words)))
    return pd.read_csv(files[2])


def test_a_folder_of_0_1_0_is_taken_over(tmp_path):
    folder = unpacked("0.1.0", tmp_path, "points")
    model, runs, labels = folder.shown()["model.npz"], folder.table("runs"), predicted(folder)
    assert len(labels) == 60
    as_before = "--config", "folds=1", "subsets={small: {rows: 9}}"
    folder.run("results/points/tables/runs.csv", *as_before)
    assert set(runs) <= set(folder.table("runs"))
    assert set(runs["variant"]) <= set(folder.table("runs")["variant"])
    assert folder.shown()["model.npz"] == model
    folder.run(*as_before)
    assert (predicted(folder) == labels).mean().item() > 0.8  # another split, so another model
    assert "<h1>" in folder.page()
    assert not list(folder.results.glob("runs/*.zip"))


@pytest.mark.parametrize(
    ("name", "keys", "flags"),
    [
        ("points", ["studies=selection", "families=network"], ["--probabilities"]),
        ("sizes", ["name=sizes", "label=size", "ignore=label", "families=polynomial"], []),
    ],
)
def test_a_folder_of_0_2_0_gives_the_same_tables_and_model_again(tmp_path, name, keys, flags):
    folder = unpacked("0.2.0", tmp_path, name)
    labels = pd.read_csv(tmp_path / f"{name}-predicted.csv")
    assert_frame_equal(predicted(folder, *flags), labels, rtol=1e-9)
    old = {file.stem: pd.read_csv(file) for file in folder.results.glob("tables/*")}
    folder.run("--config", *keys, "refit=false")  # the changelog's way back
    ours, theirs = folder.table("headline").iloc[0], old.pop("headline").iloc[0]
    assert_series_equal(ours[SCORES], theirs[SCORES], rtol=1e-6)
    old["folds"] = old["folds"].drop(columns=["method", "setting"])  # which now name the family
    # The reference level is the best model's, and other models now stand beside this one.
    old["diagnosis"] = old["diagnosis"].loc[:, :"validation_error"]
    for table, rows in old.items():
        assert_frame_equal(folder.table(table)[rows.columns], rows, rtol=1e-6, obj=table)
    assert_frame_equal(predicted(folder, *flags), labels, rtol=1e-9)
    assert len(list(folder.results.glob("figures/*.svg"))) == folder.pages().count("<img")
