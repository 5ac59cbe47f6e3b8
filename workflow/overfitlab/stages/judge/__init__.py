"""Give each claim its verdict."""

from functools import partial
from pathlib import Path

import pandas as pd

from overfitlab.core.schema import COLUMNS, Intervals
from overfitlab.core.tables import write_csv
from overfitlab.runs.evidence import Evidence
from overfitlab.stages.judge.differences import over_rows, over_seeds
from overfitlab.stages.judge.quantities import values_of
from overfitlab.stages.judge.verdicts import verdict_on
from overfitlab.studies.claims import FiledClaim


def judge(
    verdicts: Path,
    claims: list[FiledClaim],
    sizes: dict[str, int],
    intervals: Intervals,
    files: list[Path] | None = None,
) -> None:
    evidence, rows = Evidence(files or []), []
    difference = partial(over_rows, evidence, sizes) if intervals == "rows" else over_seeds
    for claim in claims:
        values = partial(values_of, evidence, sizes, as_published=claim.source != "user")
        rows.append(verdict_on(claim, values, difference))
    write_csv(pd.DataFrame(rows, columns=COLUMNS["claims"]).astype({"seeds": "Int64"}), verdicts)
