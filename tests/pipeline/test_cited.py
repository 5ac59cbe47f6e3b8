"""The study `cited`. Its runs take a CPU hour, so the page is made from invented results."""

import json
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
import yaml

from harness import ROOT, Folder, planner
from overfitlab.report.page import departures
from overfitlab.report.page.results import Results
from overfitlab.runs.bundle import Bundle, Result
from overfitlab.stages.collect import Listing, run_row
from overfitlab.studies.papers import PAPERS

ACCURACIES = {
    **{"plain": 98.34, "affine": 99.15, "elastic": 99.22, "chapter-6": 97.79},
    **{"standard-30": 96.5, "standard-100": 97.9, "standard-300": 98.3, "standard-800": 98.4},
    **{"dropout-30": 92.0, "dropout-100": 97.5, "dropout-300": 98.4, "dropout-800": 98.7},
    "input-dropout-800": 98.7,
}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shipped(name):
    return yaml.safe_load((ROOT / "config" / f"{name}.yaml").read_bytes())


def invented(entry):
    run, epochs = entry.run, entry.run.recipe.epochs
    luck = (run.seed + len(entry.variant)) % 5 - 2
    accuracy = ACCURACIES[entry.variant] + luck / 100
    curve = np.zeros((epochs, 4))
    curve[:, 0] = accuracy - np.linspace(1, 0, epochs) ** 4
    measures = {"diverged": False, "epochs": epochs, "test_accuracy": accuracy}
    measures["validation_accuracy"] = 98 - luck / 100  # so the best on validation is worst on test
    return Result(run, measures, 1.0, dict.fromkeys(entry.record, curve))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("cited"), name="cited", studies="cited")
    with chdir(folder.path):
        plan = planner({})
        plan.store.mkdir(parents=True)
        for path, (_, job) in zip(plan.bundles("cited"), plan.jobs("cited")[1], strict=True):
            Bundle("", "", {}, [*map(invented, job.entries)]).save(path)
    folder.output = folder.run()
    return folder


@pytest.mark.parametrize("name", ["cited", "cited-full"])
def test_each_run_is_a_job_and_the_default_runs_folder_is_left_alone(name):
    plan = planner(shipped(name) | {"name": "auto"})
    assert plan.root.name == shipped(name)["name"] == name
    jobs = plan.jobs("cited")[0].values()
    assert [len(job.entries) for job in jobs] == [1] * 5 * len(ACCURACIES)
    entries = [job.entries[0] for job in jobs]
    assert {entry.run.recipe.precision for entry in entries} == {"float32"}
    assert all(e.run.with_validation == (e.run.rows == 60_000) for e in entries)
    assert [e.record for e in entries if e.record] == [("test",)] * 5 * 6
    assert all(listing["chapter_settings"] for listing in plan.listings("cited"))


def test_a_number_that_is_beaten_or_missed_is_called_so(run, open_report):
    claims = run.table("claims").set_index("id")
    assert "not run" not in set(claims["verdict"])
    verdicts = claims["verdict"][["cited-plain", "cited-distortions", "cited-input-dropout"]]
    assert list(verdicts) == ["consistent", "beaten", "missed"]  # the first only as 98.35 is 98.4
    narrowly = claims.loc["cited-elastic-distortions"]  # no run has 99.25, but one more might
    assert (narrowly["verdict"], narrowly["highest"] < 99.25) == ("consistent", True)
    summary = "our runs are consistent with 5, beat 1 and miss 1."
    text = " ".join(open_report(run, 360).inner_text("body").split())
    assert summary in text and summary in run.output
    assert "beat the published 98.9%" in text and "miss the published 98.9%" in text
    assert "were not chosen blind" in text
    assert "a clear gain with 300 and 800 units a layer, and hurts with 30 and 100." in text


def test_chapter_6s_best_of_three_is_the_best_on_validation(run):
    claim = run.table("claims").set_index("id").loc["chapter-6"]
    assert claim["mean"] - claim["low"] > claim["high"] - claim["mean"]


def test_the_gain_by_width_is_paired_and_the_digits_are_distorted(run):
    gains = pd.read_csv(run.results / "figures/cited-widths.csv").query("series == 'gain'")
    assert list(gains["y"]) == pytest.approx([-4.5, -0.4, 0.1, 0.3])
    assert (gains["low"] < gains["y"]).all()
    digits = pd.read_csv(run.results / "figures/cited-digits.csv").groupby("series")["value"]
    plain, *others = (digits.get_group(f"{v}, image 1").values for v in PAPERS[0].runs)
    assert all(0.2 < np.corrcoef(plain, other)[0, 1] < 0.999 for other in others)
    assert json.loads((run.results / "provenance.json").read_bytes())["training"]["runs"] == 65


@pytest.mark.parametrize("name", ["cited", "cited-full"])
def test_the_departures_follow_the_runs(tmp_path, name):
    design = planner(shipped(name)).design
    entries = list(design.entries("cited", {}))
    rows = [run_row("cited", Listing(e.run.key, e.variant), invented(e)) for e in entries]
    pd.DataFrame(rows).to_csv(tmp_path / "runs.csv")
    results = Results([tmp_path / "runs.csv"], design)
    simard, hinton, _ = ({d.topic: d for d in departures.from_paper(results, p)} for p in PAPERS)
    assert {"units", "epochs", "distortions"} <= set(simard)
    assert simard["inputs"].theirs == "29 × 29 pixels"
    if name == "cited-full":
        assert set(hinton) == {"units"} and "schedule" not in simard
    else:
        epochs = {f"{e.run.recipe.epochs} epochs" for e in entries if "dropout-800" in e.variant}
        assert hinton["epochs"].theirs == "3,000 epochs" and hinton["epochs"].ours in epochs
    changes = departures.besides(results, "standard-800", "dropout-800", "dropout")
    assert "max-norm" in [change.topic for change in changes]
