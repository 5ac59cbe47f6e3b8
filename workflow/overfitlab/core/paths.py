"""Where the project's own files lie."""

from pathlib import Path

PACKAGE = Path(__file__).absolute().parent.parent
# A wheel carries the Snakefile, the defaults and the profiles inside the package.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent.parent
REFERENCE = PROJECT / "results" / "reference"
USER_CONFIG = Path("overfitlab.yaml")
SCRATCH = Path(".snakemake") / "overfitlab"
