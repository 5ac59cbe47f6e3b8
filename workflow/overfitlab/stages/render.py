"""Write the report, the provenance, and the summary for the terminal."""

from functools import partial
from pathlib import Path
from typing import Any

import jinja2
import yaml

from overfitlab.core.files import write_json, write_text
from overfitlab.core.paths import PACKAGE
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.report import phrases, remedies, words
from overfitlab.report.page import departures, findings
from overfitlab.report.page.advice import Advice
from overfitlab.report.page.formatting import FILTERS, has_evidence
from overfitlab.report.page.gallery import Gallery
from overfitlab.report.page.playgrounds import parts
from overfitlab.report.page.playgrounds.errors_by_width import width, worst_width
from overfitlab.report.page.playgrounds.fitted_polynomial import polynomial
from overfitlab.report.page.playgrounds.remedies_by_epoch import network
from overfitlab.report.page.provenance import against_reference, gather
from overfitlab.report.page.results import Results
from overfitlab.report.page.topics import topics_of
from overfitlab.runs import measures
from overfitlab.stats import diagnosis
from overfitlab.studies import capacity, charts, cited, papers, synthetic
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
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    templates.filters |= FILTERS
    templates.tests["has_evidence"] = has_evidence
    return templates


def render(
    tables: list[Path],
    figures: list[Path],
    efforts: list[Path],
    pages: list[Path],
    provenance: Path,
    summary: Path,
    settings: Path,
    design: Design,
    claims: list[FiledClaim],
    config: dict[str, Any],
    changes: dict[str, Any],
    given: dict[str, Any],
    reference: dict[str, str],
    facts: Path | None = None,
) -> None:
    results = Results([*tables, facts] if facts else tables, design)
    templates, declared = environment(), {claim.id: claim for claim in claims}
    record, named = gather(results, efforts, config, changes), NAMED.get(config["dataset"])
    gallery = Gallery(figures)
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
        "gallery": gallery,
        "topics": topics_of(design),
        "playgrounds": {f.__name__: partial(f, results) for f in (network, polynomial, width)},
        "worst_width": partial(worst_width, results),
        "declared": declared,
        "findings": findings,
        "advice": Advice(results, config, str(settings.parent.parent)),
        "remedies": remedies,
        "provenance": record,
        "reference": against_reference(record["checksums"], reference),
        "constants": {
            module.__name__.rpartition(".")[2]: module
            for module in (diagnosis, synthetic, measures, capacity, cited, papers, charts, parts)
        },
        "claim_named": claim_named,
        "departures": departures,
        "phrases": phrases,
        "words": words,
        "table_names": [
            file.name for file in tables if file.suffix == ".csv" and len(results.table(file.stem))
        ],
    }
    write_json(provenance, record)
    write_text(settings, yaml.safe_dump(given, sort_keys=False))
    write_text(summary, templates.get_template("summary.txt").render())
    for page, template in zip(pages, (design.page, "appendix"), strict=False):
        gallery.page = page.name
        write_text(page, templates.get_template(f"{template}.html").render())
