"""docs/exercises.md, as a student would run it."""

import re

import pandas as pd
import pytest
import yaml

from harness import ROOT, Folder

TEXT = (ROOT / "docs/exercises.md").read_text(encoding="utf-8")
EXERCISES = list(map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", TEXT, re.DOTALL)))
VERDICTS = dict(re.findall(r"\| `([\w-]+)` \| (\w+)", TEXT))


def test_each_exercise_has_the_verdict_that_the_page_gives(tmp_path, open_report):
    assert len(EXERCISES) == 5
    for config in EXERCISES[::-1]:  # in one folder, so 3 against 8 must give way to all ten digits
        folder = Folder(tmp_path, **config)
        folder.run(*[] if config is EXERCISES[0] else ["results/mnist/tables/claims.csv"])
        claim = folder.table("claims").iloc[0]
        assert claim["verdict"] == VERDICTS[claim["id"]]
        if "classes" in config:
            assert (folder.table("runs")["test_accuracy"] > 75).all()
            assert '"test_rows": 1984' in (folder.results / "data/facts.json").read_text()

    means = folder.table("runs").query("variant != 'baseline'").groupby("n_train").mean(True)
    drawn = pd.read_csv(folder.results / "figures/experiments-curve-1.csv").groupby("series")
    for series, column in ("training", "train_accuracy"), ("test", "test_accuracy"):
        assert list(drawn.get_group(series)["x"]) == [100, 300, 1000]
        assert list(drawn.get_group(series)["y"]) == pytest.approx(list(means[column]))
    page = open_report(folder, 360)
    assert f"{means['test_accuracy'][300]:.2f}" in page.inner_text("header")
    assert "not run" not in page.inner_text("body")
    assert not (folder.results / "appendix.html").exists()
