"""What the page is written from."""

from functools import cached_property
from pathlib import Path
from typing import Any

from overfitlab.core.tables import records
from overfitlab.runs.evidence import Evidence
from overfitlab.studies.design import Design


class Results(Evidence):
    def __init__(self, files: list[Path], design: Design) -> None:
        super().__init__(files)
        self.design = design

    def rows(self, table: str, **values: Any) -> list[dict[str, Any]]:
        return records(self.table(table, **values))

    @cached_property
    def best(self) -> dict[str, Any]:
        """The row of comparisons.csv that won on validation data; empty if there is none."""
        return dict(*self.rows("comparisons", study=self.design.study_of_best_model, winner=True))
