"""Refresh results/reference/ from a default run, or from one of config/cited.yaml."""

import shutil
import sys
from pathlib import Path

from overfitlab.core.files import read_json, write_json
from overfitlab.core.paths import REFERENCE
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.plan.config import Config
from overfitlab.plan.resolve import design_of


def plan_of(config: Config) -> str:
    return design_of(config, NAMED["mnist"].shape).digest


results = Path(sys.argv[1])
checksums = read_json(results / "provenance.json")["checksums"]
if checksums["plan"] == plan_of(Config()):
    write_json(REFERENCE / "checksums.json", checksums)
    claims, figure = "claims.csv", "gains.png"
elif checksums["plan"] == plan_of(Config(studies=("cited",))):
    claims, figure = "cited-claims.csv", "cited-numbers.png"
else:
    sys.exit(f"Error: {results} is from neither the default config nor config/cited.yaml.")
shutil.copyfile(results / "tables" / "claims.csv", REFERENCE / claims)
shutil.copyfile(results / "figures" / figure, REFERENCE / figure)
