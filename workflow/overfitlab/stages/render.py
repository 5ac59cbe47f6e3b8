"""Write the report, the provenance, and the summary for the terminal."""

import base64
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import jinja2

from overfitlab.core.files import write_json, write_text
from overfitlab.core.paths import PACKAGE
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.report import phrases, remedies, words
from overfitlab.report.page import departures, findings
from overfitlab.report.page.formatting import FILTERS, has_evidence
from overfitlab.report.page.provenance import against_reference, gather
from overfitlab.report.page.results import Results
from overfitlab.runs import measures
from overfitlab.stats import diagnosis, metrics
from overfitlab.studies import charts, cited, papers, synthetic
from overfitlab.studies.claims import FiledClaim, claim_named
from overfitlab.studies.design import Design


def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PACKAGE / "report/page/templates"),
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
    claims: list[FiledClaim],
    config: dict[str, Any],
    changes: dict[str, Any],
    reference: dict[str, str],
    facts: Path | None = None,
) -> None:
    results = Results([*tables, facts] if facts else tables, design)
    templates, declared = environment(), {claim.id: claim for claim in claims}
    record, named = gather(results, efforts, config, changes), NAMED.get(config["dataset"])
    files, placed = {file.name: file for file in figures}, set[str]()

    def image(name: str) -> str:
        placed.add(name)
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
        "facts": results.facts if facts else None,
        "named": named,
        "data_name": named.title if named else Path(config["dataset"]).absolute().name,
        "rows": results.rows,
        "claims": {row["id"]: row for row in results.rows("claims")},
        "figures": {chart.name: chart for own in design.charts.values() for chart in own},
        "image": image,
        "placed": placed,
        "declared": declared,
        "findings": findings,
        "remedies": remedies,
        "score_of": partial(metrics.score, design.shape.metric),
        "provenance": record,
        "reference": against_reference(record["checksums"], reference),
        "constants": {
            module.__name__.rpartition(".")[2]: module
            for module in (diagnosis, synthetic, measures, cited, papers, charts)
        },
        "claim_named": claim_named,
        "departures": departures,
        "phrases": phrases,
        "words": words,
        "footnote": footnote,
        "table_names": [file.name for file in tables if len(results.table(file.stem))],
    }
    write_json(provenance, record)
    write_text(summary, templates.get_template("summary.txt").render())
    write_text(page, templates.get_template(f"{design.page}.html").render())
