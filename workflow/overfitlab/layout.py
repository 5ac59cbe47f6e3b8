"""Where files lie: the project's own, and those of one results folder."""

from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).absolute().parent
# A wheel carries the Snakefile, the defaults and the profiles inside the package.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent.parent
REFERENCE = PROJECT / "results" / "reference"
USER_CONFIG = Path("overfitlab.yaml")
SCRATCH = Path(".snakemake") / "overfitlab"


@dataclass(frozen=True)
class Layout:
    """The Snakefile asks for these paths with wildcards, and the jobs with values."""

    root: Path

    def __truediv__(self, name: str) -> Path:
        return self.root / name

    def data(self, name: str) -> Path:
        return self.root / "data" / name

    def subset(self, rows: int | str) -> Path:
        return self.data(f"train-{rows}.npz")

    def held_out(self, split: str) -> Path:
        return self.data(f"{split}.npz")

    def bundle(self, part: str, seed: int | str) -> Path:
        return self.root / "runs" / f"{part}.{seed}.zip"

    def decision(self, name: str) -> Path:
        return self.root / "runs" / f"{name}.json"

    def svm(self, rows: int | str) -> Path:
        return self.root / "runs" / f"svm-{rows}.txt"

    def table(self, name: str) -> Path:
        return self.root / "tables" / f"{name}.csv"

    def figure(self, name: str, suffix: str) -> Path:
        return self.root / "figures" / f"{name}.{suffix}"

    def log(self, name: str) -> Path:
        return self.root / "logs" / f"{name}.log"

    @property
    def store(self) -> Path:
        """Each run as soon as it ends. No rule owns these, so no rerun deletes them."""
        return self.root / "runs" / "finished"
