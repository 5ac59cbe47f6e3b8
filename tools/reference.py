"""Refresh results/reference/ from a default run: `make reference`."""

import shutil
import sys
from pathlib import Path

from overfitlab.core.files import read_json, write_json
from overfitlab.core.paths import REFERENCE
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.plan.config import Config
from overfitlab.plan.resolve import design_of

results = Path(sys.argv[1])
checksums = read_json(results / "provenance.json")["checksums"]
if checksums["plan"] != design_of(Config(), NAMED["mnist"].shape).digest:
    sys.exit(f"Error: {results} is not from the default config.")
write_json(REFERENCE / "checksums.json", checksums)
shutil.copyfile(results / "tables" / "claims.csv", REFERENCE / "claims.csv")
shutil.copyfile(results / "figures" / "gains.png", REFERENCE / "gains.png")
