"""Draw a group of figures, each as SVG and PNG."""

import importlib
import warnings
from pathlib import Path

from matplotlib.figure import Figure

from overfitlab.stages.draw import style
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
        figure = Figure(layout="constrained")
        function(figure.add_subplot(), evidence, *chart.arguments)
        figure.savefig(folder / f"{chart.name}.png", dpi=150)
        figure.set_layout_engine("none")  # laying out again would double the time
        figure.savefig(folder / f"{chart.name}.svg", metadata={"Date": None})
