"""What the rules need: each one's files, its task, and its resources."""

import shlex
import sys
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from overfitlab import jobs
from overfitlab.data.catalog import NAMED
from overfitlab.errors import UserError
from overfitlab.files import digest, write_text
from overfitlab.layout import PACKAGE, SCRATCH
from overfitlab.planning import config, origin, resolve, resources
from overfitlab.planning.plan import Plan, Schedule
from overfitlab.studies.parts import PARTS, decisions_for
from overfitlab.studies.settings import CHAPTER

MOST_JOBS = 4000


class Pipeline:
    def __init__(self, overlay: Mapping[str, Any]) -> None:
        self.config = config.load(overlay)
        self.source = origin.source_of(self.config)
        self.origin = origin.identify(self.source)
        self.layout = origin.layout_for(self.config, self.source, self.origin)
        shape = origin.survey(self.source, self.origin)
        studies = resolve.studies(self.config, shape)
        self.plan = Plan(self.config, shape, resolve.settings(self.config, shape), studies)
        if (count := sum(map(len, self.plan.schedule.values()))) > MOST_JOBS:
            raise UserError(
                f"Config keys `seeds` and `seed_counts` make {count} training jobs, and the limit "
                f"is {MOST_JOBS}. Use fewer seeds."
            )
        self.report_before = modified(self.layout / "report.html")
        self.need_of_rule = cache(partial(resources.of_rule, self.plan))
        self.need_of_part = cache(partial(resources.of_training, self.plan))

    @staticmethod
    def or_exit(overlay: Mapping[str, Any]) -> "Pipeline":
        try:
            return Pipeline(overlay)
        except (UserError, OSError) as error:
            sys.exit(f"Error: {error}")

    @staticmethod
    def command(in_conda: bool) -> str:
        python = "python" if in_conda else sys.executable
        return shlex.join([python, str(origin.SCRIPT), str(PACKAGE)])

    def downloads(self) -> list[Path]:
        named = NAMED.get(self.source.dataset)
        return [self.layout.data("idx") / file for file in (named.hashes if named else ())]

    def subset_sizes(self, part: str) -> list[int]:
        settings = CHAPTER if PARTS[part].study == "replay" else self.plan.settings
        return sorted({settings.small.rows, settings.large.rows})

    def held_out(self) -> list[Path]:
        return [self.layout.held_out("validation"), self.layout.held_out("test")]

    def training_inputs(self, wildcards: Any) -> list[Path]:
        parts = self.plan.up_to(wildcards.part, int(wildcards.seed))
        return [
            *map(self.layout.subset, self.subset_sizes(wildcards.part)),
            *self.held_out(),
            self.layout.data("facts.json"),
            *map(self.layout.decision, decisions_for(parts, self.plan.settings)),
        ]

    def training_task(self, wildcards: Any) -> str:
        seed = int(wildcards.seed)
        is_replay = PARTS[wildcards.part].study == "replay"
        return jobs.task(
            "studies.training:train",
            ("network", "runs", "studies"),
            settings=CHAPTER if is_replay and seed not in self.config.seeds else self.plan.settings,
            parts=self.plan.up_to(wildcards.part, seed),
            seed=seed,
            subsets=self.subset_sizes(wildcards.part),
            keep_models=seed == self.config.seeds[0],
        )

    def bundles(self, schedule: Schedule) -> list[Path]:
        return [self.layout.bundle(part, seed) for seed in schedule for part in schedule[seed]]

    def tables(self, *names: str) -> list[Path]:
        return [self.layout.table(name) for name in names]

    def measurements(self) -> list[Path]:
        """All that conclusions are drawn from."""
        polynomial = ("polynomial", "polynomial_points") * ("polynomial" in self.plan.studies)
        data = [self.layout.data("facts.json"), *self.held_out()] * self.plan.needs_data
        models = self.layout.data("models.zip")
        return [*self.tables("runs", "epochs", "svm", *polynomial), models, *data]

    def polynomial_inputs(self) -> list[Path]:
        if self.plan.is_mnist:
            return [self.records_began()]
        train = self.layout.subset(self.plan.settings.large.rows)
        return [train, *self.held_out(), self.layout.data("facts.json")]

    def polynomial_task(self) -> str:
        settings, options = self.plan.settings, self.config.polynomial
        code = ("polynomial", "analysis/selection.py", "studies/selection.py", "saved.py")
        task = partial(
            jobs.task, code=code, seed=self.config.seeds[0], penalties=settings.penalties
        )
        if self.plan.is_mnist:
            return task("polynomial.jobs:on_synthetic_data", repeats=options.repeats)
        return task(
            "polynomial.jobs:on_own_data", rows=settings.large.rows, max_terms=options.max_terms
        )

    def resource(self, name: str, rule: str | None = None) -> Callable[[Any, int], int]:
        """mem_mb or runtime, for a kind of rule or else for a training job."""

        def amount(wildcards: Any, attempt: int) -> int:
            need = self.need_of_rule(rule) if rule else self.need_of_part(wildcards.part)
            return int(getattr(need, name)(attempt))

        return amount

    def priority(self, wildcards: Any) -> int:
        """Jobs that others wait for go first, then the long ones, so that no core idles late."""
        awaited = PARTS[wildcards.part].informs is not None
        return int(self.need_of_part(wildcards.part).seconds) * (100 if awaited else 1)

    def records_began(self) -> Path:
        """A file as old as Snakemake's records of this folder.

        Without those, Snakemake would take old results for current ones. This is then newer than
        they are, so the jobs run again, and train only what has changed.
        """
        marker = (SCRATCH / f"began-{digest(str(self.layout.root))}").absolute()
        if not marker.exists():
            write_text(marker, "")
        return marker

    def forget_runs(self, jobs: Iterable[Any]) -> None:
        """Delete what these jobs have stored, so that forcing them really trains again."""
        for job in jobs:
            if job.rule.name.endswith("train") and Path(job.output[0]).exists():
                with zipfile.ZipFile(job.output[0]) as bundle:
                    names = {name.partition("-")[2] for name in bundle.namelist()}
                for file in [
                    file for name in names for file in self.layout.store.glob(f"*/{name}")
                ]:
                    file.unlink()

    def summary(self) -> str | None:
        """Of a report that this run has written."""
        report, summary = self.layout / "report.html", self.layout / "summary.txt"
        if modified(report) in (None, self.report_before):
            return None
        return f"\n{summary.read_text(encoding='utf-8')}Report: {report.absolute()}\n"


def modified(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None
