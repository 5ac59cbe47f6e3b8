"""Draw a group of figures, each as SVG and PNG, with a CSV file of what it shows."""

import importlib
import warnings
from pathlib import Path

from overfitlab.stages.draw import style
from overfitlab.stages.draw.canvas import Canvas
from overfitlab.stages.draw.evidence import Evidence
from overfitlab.studies.figures import Chart


def draw(files: list[Path], folder: Path, charts: list[Chart]) -> None:
    style.apply()
    warnings.filterwarnings("ignore", "Glyph .* missing from font")  # the SVG still has the text
    evidence = Evidence(files)
    folder.mkdir(parents=True, exist_ok=True)
    for chart in charts:
        module, name = chart.draw.split(":")
        function = getattr(importlib.import_module(f"{__name__}.{module}"), name)
        canvas = Canvas(chart.title)
        function(canvas, evidence, *chart.arguments)
        canvas.save(folder / chart.name)
