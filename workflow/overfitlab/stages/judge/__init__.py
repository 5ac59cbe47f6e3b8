"""Give each claim its verdict."""

from functools import partial
from pathlib import Path

import pandas as pd

from overfitlab.core.tables import Tables, write_csv
from overfitlab.stages.judge.quantities import values_of
from overfitlab.stages.judge.verdicts import verdict_on
from overfitlab.studies.claims import FiledClaim
from overfitlab.studies.headers import COLUMNS


def judge(
    verdicts: Path,
    claims: list[FiledClaim],
    sizes: dict[str, int],
    test_rows: int | None,
    tables: list[Path] | None = None,
) -> None:
    """With `test_rows`, comparisons allow for the luck of the rows too."""
    read = Tables(tables or ())
    rows = [
        verdict_on(
            claim, partial(values_of, read, sizes, as_published=claim.source != "user"), test_rows
        )
        for claim in claims
    ]
    write_csv(pd.DataFrame(rows, columns=COLUMNS["claims"]).astype({"seeds": "Int64"}), verdicts)
