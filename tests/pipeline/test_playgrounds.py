"""The page's controls, in a real browser, against the tables."""

import re

import numpy as np
import pytest

from overfitlab.core.tables import where
from overfitlab.studies.synthetic import Synthetic


def read(page, name):
    return page.locator(f"span[data-state={name}]").first.inner_text()


def heights(page, name):
    """Of a path's points, as shares of its panel, from the bottom."""
    path = page.get_attribute(f"path[data-state={name}]", "d")
    ys = np.array(re.findall(r"-?\d+", path.replace("h.1", "")), int)[1::2]
    return 1 - (np.cumsum(ys) if "l" in path else ys) / 1000


def test_the_polynomial_follows_keys_and_button_as_its_table_has_it(small_run, open_report):
    page, table = open_report(small_run, 360), small_run.table("polynomial_states")
    for control, keys, draw, rows, degree, penalty, diagnosis in [
        ("rows", ["ArrowRight"], 0, 20, 10, 0, "overfitting"),
        ("rows", ["End"], 0, 1200, 10, 0, "good fit"),
        ("degree", ["Home"], 0, 1200, 1, 0, "underfitting"),
        ("degree", ["ArrowRight"] * 2, 0, 1200, 3, 0, "good fit"),
        ("penalty", ["End"], 0, 1200, 3, 1000, "underfitting"),
        ("draw", ["Enter", "Space"], 2, 1200, 3, 1000, "underfitting"),
    ]:
        for key in keys:
            page.press(f"[name={control}]", key)
        same = where(table, draw=draw, penalty=penalty)
        state = where(same, n_train=rows, degree=degree).iloc[0]
        errors = state[["train_error", "validation_error"]].astype(float)
        assert read(page, "diagnosis") == state["diagnosis"] == diagnosis
        assert [float(read(page, name)) for name in errors.index] == pytest.approx(
            errors, rel=0.005
        )
        assert ("a lower λ" in read(page, "advice")) == (penalty > 0)

        def placed(errors):
            return pytest.approx(np.log(np.array(errors) / 0.002) / np.log(2000), abs=0.001)

        assert heights(page, "degree-here") == placed(errors.clip(upper=4))
        assert heights(page, "degree-validation") == placed(
            where(same, n_train=rows)["validation_error"]
        )
        assert heights(page, "rows-train")[1:] == placed(
            where(same, degree=degree)["train_error"][1:]
        )
    x, y = Synthetic(1).draw(draw, 2000, evenly=True).train
    design = np.vander(x[:, 0], degree + 1, increasing=True)[:, 1:]
    mean, scale = design.mean(axis=0), design.std(axis=0)
    z = (design - mean) / scale
    theta = np.linalg.solve(z.T @ z + penalty * np.eye(degree), z.T @ (y - y.mean()))
    grid = np.vander(np.linspace(-1, 1, 101), degree + 1, increasing=True)[:, 1:]
    fit = (grid - mean) / scale @ theta + y.mean()
    assert 4.2 * heights(page, "fit") - 1.7 == pytest.approx(fit, abs=0.003)
    assert page.get_attribute("[name=penalty]", "aria-valuetext") == "1,000"


def test_in_every_draw_each_cure_works(small_run):
    for _, draw in small_run.table("polynomial_states").groupby("draw"):
        errors = draw.set_index(["n_train", "degree", "penalty"])["validation_error"]
        assert max(errors[300, 10, 0], errors[12, 3, 0], errors[12, 10, 0.1]) < errors[12, 10, 0]
        assert set(where(draw, degree=1, penalty=0)["diagnosis"]) == {"underfitting"}
        assert errors[1200, 1, 0] > 5 * errors[1200, 3, 0]


def test_the_network_reads_out_the_first_seeds_epochs(small_run, open_report):
    page = open_report(small_run)
    epochs = small_run.table("epochs").query("seed == 1 and n_train == 105")
    scores = epochs.set_index(["variant", "split", "epoch"])["accuracy"]
    for label, variant, epoch in [
        ("L2, λ = 10", "decay-10", 2),
        ("dropout, p = 0.5", "dropout", 5),
        ("L2, λ = 0.0105", "l2", 1),
    ]:
        page.select_option("[name=remedy]", label=label)
        page.fill("[name=epoch]", str(epoch - 1))
        for whose, name in ("remedy", variant), ("baseline", "baseline"):
            for split in "train", "test":
                shown = read(page, f"{whose}-{split}-accuracy")
                assert shown == f"{scores[name, split, epoch]:.2f}%"


def test_without_scripts_the_first_setting_is_shown(small_run, open_report):
    drawn = """[...document.querySelectorAll("[data-state]")]
        .map(element => element.getAttribute("d") ?? element.textContent)"""
    page = open_report(small_run)
    scripted = page.evaluate(drawn)
    page.set_content(re.sub(r"<script>.*?</script>", "", small_run.page(), flags=re.DOTALL))
    assert page.evaluate(drawn) == scripted
    assert page.locator("[name=degree]").is_disabled()


def test_the_width_slider_and_the_l2_switch_show_the_means_of_the_runs(small_run, open_report):
    page = open_report(small_run, 360)
    means = small_run.table("runs").groupby("variant")[["train_accuracy", "test_accuracy"]].mean()
    for control, key, variant in [
        ("width", "ArrowRight", "noisy-10"),
        ("l2", "Space", "noisy-l2-10"),
        ("labels", "ArrowDown", "clean-l2-10"),
        ("width", "End", "clean-l2-100"),
        ("l2", "Space", "clean-100"),
    ]:
        page.press(f"[name={control}]", key)
        shown = [read(page, f"width-{split}-error") for split in ("train", "test")]
        assert shown == [f"{100 - accuracy:.1f}%" for accuracy in means.loc[variant]]
    assert heights(page, "width-test")[-1] == heights(page, "width-here")[1]
