import json
import re
from html import escape

import pytest

from harness import SMALL, Folder
from overfitlab.stages.render import provenance
from overfitlab.studies import claims


@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_shows_every_figure_offline_and_prints(small_run, open_report, width):
    page = open_report(small_run, width)
    figures = small_run.results / "figures"
    assert page.locator("img").count() == len(list(figures.glob("*.svg"))) > 30
    assert {f.stem for f in figures.glob("*.png")} == {f.stem for f in figures.glob("*.svg")}
    assert page.pdf().count(b"/Type /Page\n") > 5


def test_the_prose_follows_the_tables(small_run):
    text = " ".join(re.sub("<[^>]+>", "", small_run.page()).split())
    verdicts = small_run.table("claims")["verdict"]
    hold = verdicts.isin(["exact", "consistent", "supported"]).sum()
    assert f"{hold} of the {(verdicts != 'not run').sum()} numbers and claims" in text
    winner = small_run.table("comparisons").query("study == 'selection' and winner").iloc[0]
    assert f"mean test accuracy of {winner['test_accuracy']:.2f}%" in text
    assert "2 candidates diverged" in text  # L1 and L2 at λ = 500 have ηλ/n ≥ 1 on 105 rows


def test_every_claim_is_in_the_table_and_on_the_page(small_run):
    listed, page = claims.built_in_claims(), small_run.page().replace("&#39;", "&#x27;")
    assert list(small_run.table("claims")["id"]) == [claim.id for claim in listed]
    for claim in listed:
        assert (claim.published if claim.section == "Big data" else escape(claim.statement)) in page


def test_one_seed_gives_no_interval_and_diverged_runs_are_marked(tmp_path, open_report):
    config = {
        "seeds": [1],
        "network": {"learning_rate": 1e300},
        "subsets": {
            "small": {"rows": 50, "epochs": 2, "l2": 0},
            "large": {"rows": 100, "epochs": 2, "l2": 0},
        },
    }
    folder = Folder(tmp_path, **SMALL | config)
    folder.run()
    assert folder.table("runs")["diverged"].all()
    assert folder.table("comparisons")["gain_low"].isna().all()
    assert "diverged" in open_report(folder).inner_text("header")


def test_the_polynomial_study_alone_needs_no_download(tmp_path, open_report):
    folder = Folder(tmp_path, **SMALL | {"studies": ["polynomial"]})
    assert "download" not in folder.planned()
    folder.run()
    assert "Validation chooses degree" in open_report(folder).inner_text("main")


def test_snakemakes_own_report_has_captions_and_categories(small_run):
    small_run.run("--report", "snakemake.html")
    page = (small_run.path / "snakemake.html").read_text(encoding="utf-8")
    assert "Figures" in page
    assert "The two costs, at two widths." in page


def test_tables_hold_no_paths_and_the_terminal_one_line_a_job(small_run):
    for table in (small_run.results / "tables").iterdir():
        assert str(small_run.path) not in table.read_text(encoding="utf-8")
    assert re.search(r"\[ ?\d+/\d+\] \d:\d\d  train variants: .*, seed 1 to 2\n", small_run.output)
    assert "jobid" not in small_run.output


def test_only_a_run_with_the_references_plan_is_compared_with_it(small_run):
    ours = json.loads((small_run.results / "provenance.json").read_bytes())["checksums"]
    assert provenance.against_reference(ours, ours | {"plan": "another"}) is None
    assert "are identical" in provenance.against_reference(ours, ours)
    different = provenance.against_reference(ours | {"epochs.csv": "0"}, ours)
    assert different == "Not identical to the published reference: epochs.csv."
