"""Write the report, the provenance, and the summary for the terminal."""

import base64
import math
import re
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
import yaml
from markupsafe import Markup

from overfitlab.core import diagnosis
from overfitlab.core.choice import majority_accuracy
from overfitlab.core.files import read_json, write_json, write_text
from overfitlab.core.tables import Tables, records
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.runs import measures
from overfitlab.stages.render import findings
from overfitlab.stages.render.provenance import against_reference, gather
from overfitlab.stages.render.results import Results
from overfitlab.studies import synthetic
from overfitlab.studies.design import Design
from overfitlab.studies.figures import SWEEP_NAMES, charts
from overfitlab.studies.variants import title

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


def render(
    tables: list[Path],
    figures: list[Path],
    efforts: list[Path],
    page: Path,
    provenance: Path,
    summary: Path,
    design: Design,
    config: dict[str, Any],
    reference: dict[str, str],
    facts: Path | None = None,
) -> None:
    results, templates = (
        Results(design, Tables(tables), read_json(facts) if facts else {}),
        environment(),
    )
    record, named = gather(results, efforts, config), NAMED.get(config["dataset"])
    files = {file.name: file for file in figures}

    def image(name: str) -> str:
        # As an image, an SVG cannot run scripts or clash with another's ids.
        content = base64.b64encode(files[f"{name}.svg"].read_bytes()).decode()
        return f"data:image/svg+xml;base64,{content}"

    templates.globals |= {
        "design": design,
        "config": config,
        "settings": design.settings,
        "results": results,
        "facts": results.facts,
        "named": named,
        "data_name": named.title if named else Path(config["dataset"]).absolute().name,
        "rows": lambda table, **values: records(results.table(table, **values)),
        "claims": {claim["id"]: claim for claim in records(results.table("claims"))},
        "figures": {chart.name: chart for group in charts(design).values() for chart in group},
        "image": image,
        "findings": findings,
        "majority_accuracy": majority_accuracy,
        "provenance": record,
        "reference": against_reference(record["checksums"], reference),
        "constants": {"diagnosis": diagnosis, "synthetic": synthetic, "measures": measures},
        "sweep_names": SWEEP_NAMES,
    }
    template = "mnist.html" if design.is_mnist else f"{design.shape.task}.html"
    write_json(provenance, record)
    write_text(summary, templates.get_template("summary.txt").render())
    write_text(page, templates.get_template(template).render())
