"""Models as users have them on disk. Spelled out here, so that a change of format cannot pass."""

import json

import numpy as np
import pytest

from harness import overfitlab

ENCODER = {
    "version": 1,
    "columns": ["size", "colour"],
    "named": True,
    "label": "y",
    "label_position": 2,
    "pixels": False,
    "image": None,
    "dropped": [],
    "units": {},
    "mean": [10.0],
    "scale": [2.0],
    "categories": {"colour": ["blue", "red"]},
}
NETWORK = {"w0": [[1.0, -1.0], [0.0, 0.0], [9.0, 0.0]], "b0": [0.0, 0.0]}
POLYNOMIAL = {"degree": 2, "numeric": 1, "mean": [0] * 4, "scale": [1] * 4, "constant": 100.0}


def predict(folder, kind, classes, arrays, version=1):
    about = {"format": version, "kind": kind, "label": "y", "classes": classes, "encoder": ENCODER}
    np.savez(folder / "model.npz", about=np.bytes_(json.dumps(about)), **arrays)
    (folder / "new.csv").write_text("colour,size\nblue,14\nblue,6\nred,6\n")
    return overfitlab("predict", "model.npz", "new.csv", cwd=folder)


@pytest.mark.parametrize(
    ("kind", "classes", "arrays", "expected"),
    [
        ("network", ["big", "NA"], NETWORK, "y big NA big"),
        ("polynomial", [], POLYNOMIAL | {"theta": [1.0, 3.0, 0.0, 0.5]}, "y 114.0 110.0 110.5"),
    ],
)
def test_format_1(tmp_path, kind, classes, arrays, expected):
    assert predict(tmp_path, kind, classes, arrays).stdout.split() == expected.split()


def test_a_later_format_is_refused(tmp_path):
    assert "needs a newer overfitlab" in predict(tmp_path, "network", [], NETWORK, 2).stderr
