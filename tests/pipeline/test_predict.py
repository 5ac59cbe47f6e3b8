"""Saved models. The fixtures are of format 1, with the labels that 0.1.0 gave for rows.csv."""

import csv
import io
import json
import sys
from contextlib import redirect_stderr

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.base import is_classifier, is_regressor
from sklearn.inspection import permutation_importance

import overfitlab
from harness import ROOT
from overfitlab import cli
from overfitlab.core.errors import UserError
from overfitlab.core.tables import write_csv
from overfitlab.data.read import categories
from overfitlab.models import saved

FIXTURES = ROOT / "tests/fixtures/format-1"
ROWS = pd.read_csv(FIXTURES / "rows.csv", dtype={"code": str})
LABELS = pd.read_csv(FIXTURES / "network.csv")["y"]


@pytest.fixture
def predict(tmp_path, monkeypatch):
    def run(data, *flags, model=FIXTURES / "network.npz"):
        words = ["predict", model, data, "--output", tmp_path / "out.csv", *flags]
        monkeypatch.setattr(sys, "argv", ["overfitlab", *map(str, words)])
        with redirect_stderr(io.StringIO()) as errors:
            cli.main()
        return pd.read_csv(tmp_path / "out.csv", dtype={"ID": str}), errors.getvalue()

    return run


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["network", "polynomial"])
def test_format_1_predicts_as_it_did(predict, kind):
    expected, file = pd.read_csv(FIXTURES / f"{kind}.csv"), FIXTURES / f"{kind}.npz"
    found, errors = predict(FIXTURES / "rows.csv", model=file)
    pd.testing.assert_frame_equal(found, expected, rtol=1e-12)
    assert "Far outside the training range: 1 row" in errors
    model = overfitlab.load(file)
    assert (is_classifier if kind == "network" else is_regressor)(model)
    assert model.score(ROWS.iloc[:, ::-1], expected["y"]) == pytest.approx(1)
    assert (
        permutation_importance(model, ROWS, expected["y"], random_state=0).importances_mean[0] > 0
    )


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_saved_network_predicts_with_its_own_units(tmp_path):
    about, arrays = saved.load(FIXTURES / "network.npz")
    file = tmp_path / "model.npz"
    about = saved.upgraded(about)
    saved.save(file, arrays, about | {"activation": "tanh", "output": "softmax"})
    model = overfitlab.load(file)
    z = np.tanh(model.inputs(ROWS) @ arrays["w0"] + arrays["b0"]) @ arrays["w1"] + arrays["b1"]
    np.testing.assert_allclose(model.predict_proba(ROWS), softmax(z, axis=1), rtol=1e-12)
    saved.save(file, arrays, about | {"activation": "elu"})
    with pytest.raises(UserError, match="damaged"):
        overfitlab.load(file)


@pytest.mark.parametrize("form", ["csv", "xlsx", "parquet"])
def test_each_row_gets_its_id_its_label_and_its_probabilities(predict, tmp_path, form):
    table = ROWS.assign(ID=[f"{i:03}" for i in range(25)]).reindex([0, 1, -1, *range(2, 25)])
    writers = {"csv": table.to_csv, "xlsx": table.to_excel, "parquet": table.to_parquet}
    writers[form](tmp_path / f"new.{form}", index=False)
    found, _ = predict(tmp_path / f"new.{form}", "--id", "id", "--probabilities")
    assert list(found) == ["ID", "y", "big", "small"]
    assert found["ID"].equals(table["ID"].reset_index(drop=True))
    assert list(found["y"].drop(2)) == list(LABELS)
    assert found["y"].equals(found[["big", "small"]].idxmax(axis=1))
    np.testing.assert_allclose(found["big"] + found["small"], 1)


def test_empty_rows_at_the_end_count_but_blank_lines_and_footnotes_do_not(predict, tmp_path):
    text = (FIXTURES / "rows.csv").read_text()
    for ending, extra in (",,,\n,,,\n", 2), ("\n\n", 0), (",,,\nSource: the shop,,,\n", 0):
        (tmp_path / "new.csv").write_text(f"Spring prices\n\n{text}{ending}")
        labels = predict(tmp_path / "new.csv")[0]["y"]
        assert (len(labels), list(labels[:25])) == (25 + extra, list(LABELS))


def test_a_total_is_no_row_with_an_id(predict, tmp_path):
    table = ROWS.assign(ID=[f"r{i}" for i in range(25)])[["ID", *ROWS]]
    (tmp_path / "new.csv").write_text(table.to_csv(index=False) + "Total,250,,,\n")
    assert list(predict(tmp_path / "new.csv", "--id", "ID")[0]["y"]) == list(LABELS)


def test_no_row_is_skipped_for_its_dashes_or_its_name(predict, tmp_path):
    table = ROWS.assign(ID=[*(f"r{i}" for i in range(24)), "Max"]).astype(object)[["ID", *ROWS]]
    table.loc[0, ROWS.select_dtypes("number").columns] = "-"
    for columns in ["ID", *ROWS], list(ROWS):
        table[columns].to_csv(tmp_path / "new.csv", index=False)
        labels = predict(tmp_path / "new.csv")[0]["y"]
        assert (len(labels), list(labels[1:])) == (25, list(LABELS[1:]))


@pytest.mark.parametrize("is_hashed", [False, True])
def test_a_category_is_matched_whatever_the_other_rows_hold(is_hashed):
    known = [categories.stored(value, is_hashed) for value in ("red", "None", "01", "1")]
    cells = ["RED", "red", "", "None", "01", "1"]
    together = categories.as_known(pd.Series(cells, dtype=object), known, is_hashed)
    assert [known.index(value) for value in together] == [0, 0, 1, 1, 2, 3]


def spoil_about(change):
    def spoil(arrays):
        about = json.loads(arrays["about"].item())
        change(about)
        return {"about": np.bytes_(json.dumps(about))}

    return spoil


DAMAGE = [
    ("network", lambda a: {"w0": a["w0"][1:]}, "weights of shape"),
    ("network", lambda a: {"b1": a["b1"] * np.nan}, "NaN"),
    ("network", lambda a: {"w2": a["w1"]}, "lacks 'b2'"),
    ("network", spoil_about(lambda about: about["classes"].pop()), "2 outputs for 1 classes"),
    ("network", spoil_about(lambda about: about["encoder"]["mean"].pop()), "encoder"),
    ("network", spoil_about(lambda about: about.update(kind="tree")), "damaged"),
    ("network", spoil_about(lambda about: about.update(format=99)), "needs a newer overfitlab"),
    ("polynomial", lambda a: {"theta": a["theta"][:1]}, "not those of"),
    ("polynomial", lambda a: {"scale": 0 * a["scale"]}, "predicts no number"),
    ("polynomial", lambda a: {"degree": 10**6}, "not those of"),
]


@pytest.mark.parametrize(("kind", "spoil", "message"), DAMAGE)
def test_a_damaged_model_is_refused_in_one_line(tmp_path, kind, spoil, message):
    arrays = dict(np.load(FIXTURES / f"{kind}.npz"))
    np.savez(tmp_path / "model.npz", **arrays | spoil(arrays))
    with pytest.raises(UserError, match=message) as caught:
        overfitlab.load(tmp_path / "model.npz")
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_spreadsheet_finds_a_formula_in_exported_text(delimiter):
    texts = ["a;=1+1", "a\r=1+1", "a\n@x", "a\t+A1", "＝1+1", 'a;"=1+1']
    write_csv(pd.DataFrame({"id": 1, "label": texts}), file := io.StringIO(newline=""))
    assert len(list(csv.reader(io.StringIO(file.getvalue(), newline="")))) == 1 + len(texts)
    rows = csv.reader(io.StringIO(file.getvalue(), newline=""), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=＝+@"))]
