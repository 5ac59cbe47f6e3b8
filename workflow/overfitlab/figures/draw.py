"""The job that draws one study's figures."""

import importlib
import warnings

from matplotlib.figure import Figure

from overfitlab.figures import catalog, style
from overfitlab.files import atomic
from overfitlab.layout import Layout
from overfitlab.planning.plan import Plan
from overfitlab.tables.results import Results


def draw(layout: Layout, plan: Plan, study: str) -> None:
    style.apply()
    warnings.filterwarnings("ignore", "Glyph .* missing from font")  # the SVG still has the text
    results = Results(layout, plan)
    for entry in catalog.by_study(plan)[study]:
        module, name = entry.draw.split(":")
        function = getattr(importlib.import_module(f"overfitlab.figures.{module}"), name)
        figure = Figure(layout="constrained")
        function(figure.add_subplot(), results, *entry.arguments)
        with atomic(layout.figure(entry.name, "png")) as temporary:
            figure.savefig(temporary, dpi=150)
        figure.set_layout_engine("none")  # laying out again would double the time
        with atomic(layout.figure(entry.name, "svg")) as temporary:
            figure.savefig(temporary, metadata={"Date": None})
