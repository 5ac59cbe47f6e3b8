"""Write the report, the provenance, and the summary for the terminal."""

import base64
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import jinja2

from overfitlab.core import diagnosis
from overfitlab.core.files import read_json, write_json, write_text
from overfitlab.core.tables import Tables, records
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.runs import measures
from overfitlab.stages.render import departures, findings
from overfitlab.stages.render.formatting import FILTERS, has_evidence
from overfitlab.stages.render.provenance import against_reference, gather
from overfitlab.stages.render.results import Results
from overfitlab.studies import cited, papers, phrases, synthetic, words
from overfitlab.studies.claims import claim_named
from overfitlab.studies.design import Design
from overfitlab.studies.figures import charts


def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= FILTERS
    templates.tests["has_evidence"] = has_evidence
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
    changes: dict[str, Any],
    reference: dict[str, str],
    facts: Path | None = None,
) -> None:
    results, templates = (
        Results(design, Tables(tables), read_json(facts) if facts else {}),
        environment(),
    )
    record, named = gather(results, efforts, config, changes), NAMED.get(config["dataset"])
    files = {file.name: file for file in figures}

    def image(name: str) -> str:
        # As an image, an SVG cannot run scripts or clash with another's ids.
        content = base64.b64encode(files[f"{name}.svg"].read_bytes()).decode()
        return f"data:image/svg+xml;base64,{content}"

    def footnote(name: str) -> str:
        return ElementTree.parse(files[f"{name}.svg"]).findtext(".//{*}description", "")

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
        "provenance": record,
        "reference": against_reference(record["checksums"], reference),
        "constants": {
            module.__name__.rpartition(".")[2]: module
            for module in (diagnosis, synthetic, measures, cited, papers)
        },
        "claim_named": claim_named,
        "departures": departures,
        "phrases": phrases,
        "words": words,
        "footnote": footnote,
        "table_names": [file.name for file in tables if len(results.table(file.stem))],
    }
    template = "cited" if design.is_cited else "mnist" if design.is_mnist else "own_data"
    write_json(provenance, record)
    write_text(summary, templates.get_template("summary.txt").render())
    write_text(page, templates.get_template(f"{template}.html").render())
