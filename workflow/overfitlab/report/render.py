"""The job that writes the report, the provenance, and the summary for the terminal."""

import base64
import math
import re
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
import yaml
from markupsafe import Markup

from overfitlab.analysis import diagnosis
from overfitlab.analysis.networks import majority_accuracy
from overfitlab.data.catalog import NAMED
from overfitlab.figures import catalog
from overfitlab.files import write_json, write_text
from overfitlab.layout import Layout
from overfitlab.planning.plan import Plan
from overfitlab.polynomial import synthetic
from overfitlab.report import findings, provenance
from overfitlab.runs import measures
from overfitlab.studies.variants import title
from overfitlab.tables.results import Results, records

HEADING = re.compile(r'<h2 id="([\w-]+)">(.*?)</h2>')


def listing(items: list[Any]) -> str:
    words = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "fixed": lambda value, digits=2: f"{value:.{digits}f}".replace("-", "−"),
        "signed": findings.signed,
        "exp": math.exp,
        "brief": findings.brief,
        "count": "{:,}".format,
        "plural": lambda number, noun: f"{number:,} {noun}{'s' * (number != 1)}",
        "listing": listing,
        "headings": lambda html: [(id_, Markup(text)) for id_, text in HEADING.findall(html)],
        "method": findings.name_of,
        "variant": title,
        "yaml": partial(
            yaml.safe_dump, sort_keys=False, default_flow_style=None, allow_unicode=True
        ),
    }
    return templates


def render(layout: Layout, plan: Plan) -> None:
    results, templates = Results(layout, plan), environment()
    record, named = provenance.gather(results), NAMED.get(plan.config.dataset)

    def image(name: str) -> str:
        # As an image, an SVG cannot run scripts or clash with another's ids.
        content = base64.b64encode(layout.figure(name, "svg").read_bytes()).decode()
        return f"data:image/svg+xml;base64,{content}"

    templates.globals |= {
        "plan": plan,
        "settings": plan.settings,
        "results": results,
        "facts": results.facts,
        "named": named,
        "data_name": named.title if named else Path(plan.config.dataset).name or layout.root.name,
        "rows": lambda table, **values: records(results.table(table, **values)),
        "claims": {claim["id"]: claim for claim in records(results.table("claims"))},
        "figures": {f.name: f for figures in catalog.by_study(plan).values() for f in figures},
        "image": image,
        "findings": findings,
        "majority_accuracy": majority_accuracy,
        "provenance": record,
        "reference": provenance.against_reference(record["checksums"]),
        "constants": {"diagnosis": diagnosis, "synthetic": synthetic, "measures": measures},
        "sweep_names": catalog.SWEEP_NAMES,
    }
    page = "mnist.html" if plan.is_mnist else f"{plan.shape.task}.html"
    write_json(layout / "provenance.json", record)
    write_text(layout / "summary.txt", templates.get_template("summary.txt").render())
    write_text(layout / "report.html", templates.get_template(page).render())
