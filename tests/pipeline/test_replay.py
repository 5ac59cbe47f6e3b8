"""The chapter's numbers, from real MNIST through the real workflow."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from harness import Folder
from overfitlab import NetworkClassifier
from overfitlab.core.schema import SPLITS
from overfitlab.models.network.descent import Descent
from overfitlab.runs.bundle import Bundle
from overfitlab.stages.judge.quantities import swing
from overfitlab.stages.train import train
from overfitlab.studies.replay import SEED

CONFIG = {
    "studies": ["replay", "variants"],
    "variants": ["baseline", "l2"],
    "seeds": [1, 2, 3, 4, 5],
    "subsets": {"large": {"rows": 2000, "epochs": 2}},
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("replay"), **CONFIG)
    folder.output = folder.run()
    return folder


def test_every_replay_that_is_not_chaotic_is_exact(run):
    claims = run.table("claims").set_index("id")
    curves = claims[claims["kind"] == "curve"]
    numbers = claims[claims["replayed"].notna() & ~claims["chaotic"]]
    assert list(curves["verdict"]) == ["exact"] * 9
    assert list(numbers["verdict"]) == ["exact"] * 18
    assert {"baseline-1000-curve", "l2-1000-curve"} <= set(curves.index)  # all 400 epochs' counts


def test_the_headline_comes_from_the_epochs_and_is_on_the_first_screen(run, open_report):
    epochs = run.table("epochs").query("study == 'replay' and split == 'test'")
    peaks = epochs.groupby(["variant", "n_train"])["accuracy"].max()
    assert list(peaks[[("baseline", 1000), ("l2", 1000), ("l2", 50_000)]]) == [82.27, 87.1, 96.49]
    page = open_report(run)
    assert page.locator("header b data").all_inner_texts() == ["82.27", "87.10", "96.49"]
    box = page.locator("header").bounding_box()
    assert box["y"] + box["height"] < 800
    assert "Replayed: 82.27" in run.output
    assert str(run.results / "report.html") in run.output


def test_the_figures_carry_their_lessons_and_the_authors_own_marks(run, open_report):
    def drawn(name):
        return pd.read_csv(run.results / f"figures/{name}.csv").groupby("series").last()

    assert "lowest at epoch 15" in drawn("test-cost").index
    assert "plateau near 82.2% from epoch 280" in drawn("test-accuracy").index
    assert "peaks 17.73 points apart" in drawn("training-accuracy").index
    assert list(drawn("accuracy-50000").loc["published peak", ["x", "y"]]) == [25, 95.33]
    assert {"without L2", "peak of 82.27%"} <= set(drawn("l2-test-accuracy").index)
    assert "differ between runs" in (run.results / "figures/l2-test-accuracy.svg").read_text()
    page = open_report(run, name="appendix.html")
    for name, settings in [
        ("initializers-30", "large or scaled starting weights; cross-entropy cost; η = 0.1"),
        ("learning-rates", "scaled starting weights; cross-entropy cost; η = 0.025, 0.25 or 2.5"),
        ("test-accuracy", "A line is the replay"),
    ]:
        assert settings in page.text_content(f"#figure-{name}")


def test_the_measure_of_oscillation_tells_the_authors_rates_apart(run):
    epochs = run.table("epochs").set_index("epoch")
    calm, wild = (swing(epochs.query(f"variant == 'rate-{rate}'")) for rate in (0.25, 2.5))
    assert wild > 2 * calm


def test_claims_under_changed_settings_are_not_run(run):
    verdicts = run.table("claims").set_index("id")["verdict"]
    assert verdicts["l2-helps-1000"] == "supported"
    assert verdicts["l2-helps-50000"] == verdicts["baseline-50000-peak"] == "not run"


def test_the_estimator_gives_the_pipelines_run(run, mnist):
    row = run.table("runs").query("variant == 'l2' and n_train == 1000 and seed == 3").iloc[0]
    model = NetworkClassifier(init="large", epochs=400, l2=0.1, random_state=3)
    model.fit(mnist.train.x[:1000] / 256, mnist.train.y[:1000])
    assert np.sum(model.predict(mnist.test.x / 256) == mnist.test.y) / 100 == row["test_accuracy"]
    weights = np.concatenate([w.ravel() for w in model.coefs_])
    assert np.sqrt(np.mean(weights**2)) == pytest.approx(row["weight_rms"], rel=1e-14)


def test_a_wrong_trainer_loses_its_verdicts(run, tmp_path, monkeypatch):
    """The runs that these claims are about are trained again, with weights that grow."""

    class Growing(Descent):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.rule["l2"] /= -10

    def is_looked_at(result):
        recipe, rows, is_his = result.run.recipe, result.run.rows, result.run.seed == SEED
        is_plain = recipe.epochs in (30, 400) and recipe.init == "large" and not result.run.after
        return is_plain and (rows == 1000 or is_his) and (recipe.l2 or (is_his and rows == 1000))

    monkeypatch.setattr("overfitlab.models.network.trainer.Descent", Growing)
    folder = Folder(shutil.copytree(run.path, tmp_path / "copy"), **CONFIG)
    data = folder.results / "data/facts.json", folder.results / "data/folds.npz"
    for file in folder.finished_runs():
        bundle = Bundle.load(file)
        old = {result.run: result for result in bundle.results}
        # Only the author's runs are judged by their curves, which take most of the time.
        again = [
            (r.run, [s for s in SPLITS if s in r.arrays and r.run.seed == SEED])
            for r in filter(is_looked_at, bundle.results)
        ]
        train(*data, file, again, "")
        for new in Bundle.load(file).results:
            old[new.run] = replace(new, arrays=old[new.run].arrays | new.arrays)
        replace(bundle, results=list(old.values())).save(file)
    folder.run("results/mnist/tables/claims.csv")
    verdicts = folder.table("claims").set_index("id")["verdict"]
    assert verdicts["baseline-1000-curve"] == "exact"  # which has no penalty
    assert verdicts["l2-1000-peak"] == verdicts["l2-50000-curve"] == "not reproduced"
    assert verdicts["l2-shrinks-weights"] == verdicts["l2-helps-1000"] == "contradicted"
