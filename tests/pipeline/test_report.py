import json
import re
from html import escape

import pandas as pd
import pytest
from playwright.sync_api import expect

from harness import SMALL, Folder
from overfitlab.report.page import provenance
from overfitlab.report.remedies import what_to_try
from overfitlab.studies import charts, claims


@pytest.mark.parametrize("width", [360, 1280])
def test_the_two_pages_show_every_figure_once_and_number_it(small_run, open_report, width):
    shown = []
    for name, letter in ("report.html", ""), ("appendix.html", "A"):
        page = open_report(small_run, width, name=name)
        labels = page.locator("figcaption > b:first-child").all_text_contents()
        assert labels == [f"Figure {letter}{n + 1}." for n in range(page.locator("figure").count())]
        shown += page.evaluate("[...document.images].map(image => image.parentNode.id.slice(7))")
        assert not page.locator("#more-figures").count()
    for suffix in "svg", "png":
        files = (small_run.results / "figures").glob(f"*.{suffix}")
        assert sorted(shown) == sorted(file.stem for file in files)


def test_the_main_line_is_short_ends_in_the_lessons_and_prints_as_a_handout(small_run, open_report):
    page = open_report(small_run)
    assert len(page.inner_text("body").split()) < 2500  # the replay adds its own 400
    *sections, lessons, _ = page.locator("section").all()
    assert lessons.locator("h2").inner_text() == "The lessons"
    for section in sections:
        assert section.locator("figure").count() <= 2 and section.locator(".answer").count() == 1
    assert not re.search("Settings[:,]", page.inner_text("body"))
    assert not page.locator(".files a:visible").all()
    assert 4 < page.pdf().count(b"/Type /Page\n") <= 10
    assert not page.locator("details[open]").count()


def test_each_figure_has_a_slide_its_data_and_its_settings(small_run, open_report):
    page = open_report(small_run, name="appendix.html")
    assert page.locator("figure data").count() > 10  # each was looked up in its figure's data
    for file in (small_run.results / "figures").glob("*.svg"):
        assert int.from_bytes(file.with_suffix(".png").read_bytes()[16:20]) == 1600
        assert len(file.with_suffix(".csv").read_text(encoding="utf-8").splitlines()) > 1
    figures = "[...document.images].map(i => [i.parentNode.id, i.alt, i.parentNode.textContent])"
    for name, title, text in page.evaluate(figures):
        svg = small_run.results / "figures" / f"{name.removeprefix('figure-')}.svg"
        assert title in svg.read_text(encoding="utf-8")
        assert re.search("Settings(, some of which differ between runs)?: ", text)
    assert "Settings, some of which differ between runs: " in page.text_content("#figure-halving")
    assert "Settings: " in page.text_content("#figure-widths")  # whose runs differ only in a number
    band = page.locator("#figure-variants-accuracy-105").text_content()
    assert "mean of 2 seeds" in band and "from the lowest to the highest of our 2 seeds" in band


def test_each_learning_curve_has_its_own_caption_and_enlarges_its_end(small_run):
    captions = [caption.format(2) for _, caption in charts.LEARNERS.values()]
    assert all(small_run.pages().count(caption) == 1 for caption in captions)
    for last in small_run.table("diagnosis").query("n_train == 600").itertuples():
        if last.variant.startswith("curve-"):
            drawn = pd.read_csv(small_run.results / f"figures/learning-{last.variant}.csv")
            bars = drawn[drawn["series"] == f"at the right end: {last.diagnosis}"]["y"]
            expected = [last.reference, last.train_error, last.validation_error]
            assert list(bars) == pytest.approx(expected)


def test_advice_is_only_what_can_be_done():
    assert "lower λ" in what_to_try("underfitting", penalty=1)
    assert "λ" not in what_to_try("underfitting", penalty=0) + what_to_try("overfitting")


def test_on_a_phone_back_returns_from_the_contents_to_the_same_place(small_run, open_report):
    page = open_report(small_run, 360)
    page.locator("#choosing").evaluate("heading => heading.scrollIntoView()")
    place = page.evaluate("scrollY")
    expect(page.locator("nav [aria-current]")).to_have_text("Choosing a model")
    page.click("nav summary")
    page.click("nav a[href='#lessons']")
    expect(page.locator("nav summary")).to_have_text("Contents The lessons")
    page.go_back()
    page.wait_for_function(f"scrollY == {place}", timeout=3000)


def test_contents_stay_in_reach_and_the_page_follows_dark_mode(small_run, open_report):
    for width in 360, 1280:
        page = open_report(small_run, width)
        page.locator("#diagnosis").scroll_into_view_if_needed()
        if width < 1000:
            page.click("nav summary")
        assert 0 <= page.locator("nav a").first.bounding_box()["y"] < 100
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(23, 23, 23)"
    assert page.locator("table").count() == page.locator("table > thead").count()  # which repeat
    assert page.evaluate(
        "[...document.querySelectorAll('.formula')].every(f => f.offsetHeight < 60)"
    )


def test_the_prose_follows_the_tables(small_run):
    text = " ".join(re.sub("<[^>]+>", "", small_run.pages()).split())
    judged = small_run.table("claims").query("counted and verdict != 'not run'")["source"]
    assert f"Of the chapter&#39;s {(judged == 'chapter').sum()} numbers and claims" in text
    assert f"Of {(judged == 'lecture').sum()} claims from Andrew Ng" in text
    winner = small_run.table("comparisons").query("study == 'selection' and winner").iloc[0]
    assert f"mean test accuracy of {winner['test_accuracy']:.2f}%" in text
    assert "2 candidates diverged" in text  # L1 and L2 at λ = 500 have ηλ/n ≥ 1 on 105 rows


def test_a_method_that_is_the_baseline_itself_has_no_interval(small_run):
    table = small_run.table("comparisons").query("not diverged")
    assert table["is_baseline"].any()
    assert (table["gain_low"].isna() == table["is_baseline"]).all()


def test_momentum_is_compared_at_the_same_rate_and_at_its_effective_one(small_run):
    runs = small_run.table("runs").query("study == 'chapter' and seed == 1").set_index("variant")
    rate, mu = runs.loc["momentum", ["learning_rate", "momentum"]]
    plain = runs.loc[["short-steps", "long-steps"]]
    assert list(plain["learning_rate"]) == pytest.approx([rate, rate / (1 - mu)])
    assert not plain["momentum"].any()


def test_a_learning_curve_ends_at_the_model_that_is_diagnosed(small_run):
    runs = small_run.table("runs").query("study == 'selection' and seed == 1")
    for model in "baseline", "l2":
        curve = runs.query(f"variant == 'curve-{model}' and n_train in (105, 600)")
        variants = small_run.table("runs").query(f"study == 'variants' and variant == '{model}'")
        assert set(curve["run"]) == set(variants.query("seed == 1")["run"])


def test_what_helped_is_combined_on_validation_rows_alone(small_run):
    steps = small_run.table("runs").query("sweep in ('penalty', 'extras')")
    assert steps["test_accuracy"].isna().all()
    chosen = small_run.table("selection").query("chosen and n_train == 600").set_index("sweep")
    assert set(steps["hidden"]) == {chosen["value"]["width"]}
    last = steps[steps["variant"] == chosen["variant"]["extras"]]
    assert set(last["run"]) == set(small_run.table("runs").query("variant == 'combined'")["run"])


def test_every_claim_is_in_the_table_and_those_that_ran_are_on_the_page(small_run):
    table, page = small_run.table("claims"), small_run.pages().replace("&#39;", "&#x27;")
    assert list(table["id"]) == [claim.id for claim in claims.built_in_claims()]
    for claim in table.query("verdict != 'not run'").itertuples():
        assert escape(claim.statement) in page and f"<code>{claim.id}</code>" in page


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
    page = open_report(folder)
    assert "diverged" in page.inner_text("#figure-gains")
    assert "95%" not in page.inner_text("body")


def test_the_polynomial_study_alone_needs_no_download(tmp_path, open_report):
    folder = Folder(tmp_path, **SMALL | {"studies": ["polynomial"]})
    assert "download" not in folder.planned()
    folder.run()
    assert "Validation error is lowest at degree" in open_report(folder).inner_text("main")


def test_snakemakes_own_report_has_captions_and_categories(small_run):
    small_run.run("--report", "snakemake.html")
    page = (small_run.path / "snakemake.html").read_text(encoding="utf-8")
    assert "Figures" in page
    assert "A best-of-three figure hides such runs." in page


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
