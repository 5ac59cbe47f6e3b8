"""Refresh results/reference/ from a default run: `make reference`."""

import json
import shutil
import sys
from pathlib import Path

from overfitlab.files import write_json
from overfitlab.layout import REFERENCE, Layout
from overfitlab.planning.pipeline import Pipeline
from overfitlab.report.provenance import plan_digest


def refresh(layout: Layout) -> None:
    checksums = json.loads((layout / "provenance.json").read_bytes())["checksums"]
    if checksums["plan"] != plan_digest(Pipeline({}).plan):
        sys.exit(f"Error: {layout.root} is not from the default config.")
    write_json(REFERENCE / "checksums.json", checksums)
    shutil.copyfile(layout.table("claims"), REFERENCE / "claims.csv")
    shutil.copyfile(layout.figure("gains", "png"), REFERENCE / "gains.png")


if __name__ == "__main__":
    refresh(Layout(Path(sys.argv[1])))
