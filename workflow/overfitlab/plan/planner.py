"""From a config to what each rule reads. What waits for a checkpoint is found on first use."""

import csv
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatch
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from overfitlab.core.code import code_digest
from overfitlab.core.errors import UserError
from overfitlab.core.files import digest, read_json, reading
from overfitlab.core.owner import Owner
from overfitlab.data.fetch.catalog import NAMED
from overfitlab.data.source import Shape
from overfitlab.models.contest import Contest, Estimator
from overfitlab.plan import folder, resolve, resources
from overfitlab.plan.config import Config
from overfitlab.plan.packing import LATE_SECONDS, SECONDS, Job, pack
from overfitlab.runs.run import without_defaults
from overfitlab.studies import experiments
from overfitlab.studies.declare import Chart, Entry, Part
from overfitlab.studies.design import Design
from overfitlab.studies.settings import CHAPTER


class Planner:
    def __init__(
        self, config: Config, facts: Callable[[], str], choose: Callable[..., Any]
    ) -> None:
        """`facts` and `choose` ask Snakemake for a checkpoint, and raise if it has yet to run."""
        self.config, self.facts_file, self.choose = config, facts, choose
        self.source = resolve.source_of(config)
        self.named = NAMED.get(self.source.dataset)
        self.is_known = bool(self.named) and not config.classes  # its shape, before it is read
        self.root = folder.folder_for(resolve.name_of(config), self.source.dataset)
        self.owner = folder.owner_of(self.root)
        for name in "choices", "entries", "jobs":
            setattr(self, name, cache(getattr(self, name)))
        if self.owner:  # as far as that can be told without reading the file
            unread = Owner(self.owner.dataset, "", (self.source.label or "").lower())
            self.owner.refuse_another(self.origin if self.is_known else unread)

    @cached_property
    def facts(self) -> dict[str, Any]:
        if self.named and self.is_known:  # its files are checked against their hashes
            name, code = self.source.dataset, code_digest("data/dataset.py")
            origin = {"dataset": name, "content": name, "label": ""}
            return {"shape": self.named.shape, "digest": [name, code], "origin": origin}
        return dict(read_json(Path(self.facts_file())))

    @property
    def origin(self) -> Owner:
        return Owner(**self.facts["origin"])

    @cached_property
    def design(self) -> Design:
        shape = TypeAdapter(Shape).validate_python(self.facts["shape"])
        return resolve.design_of(self.config, shape)

    @cached_property
    def contest(self) -> Contest | None:
        return resolve.contest_of(self.config, self.design)

    @cached_property
    def estimators(self) -> dict[str, Estimator]:
        """By the name of each one's folder, since the user's own name may not suit a path."""
        named = self.config.estimators.items()
        return {digest(name): Estimator(name, **dict(keys)) for name, keys in named}

    def of_estimators(self, file: str) -> list[Path]:
        return [self.root / "parts/estimators" / key / file for key in self.estimators]

    @cached_property
    def store(self) -> Path:
        """Named for the data and the trainer's code, as a bundle in it is for its runs."""
        return self.root / "runs" / digest([self.facts["digest"], code_digest("stages/train.py")])

    def choices(self, part: str) -> Path:
        """Named for the candidates and the rule, so that a file which exists can be trusted."""
        candidates = [(e.variant, e.run.key) for e in self.entries(part)]
        name = digest([candidates, code_digest("stages/choose.py")])
        return self.store / f"{part}.{name}" / "choices.csv"

    def awaited(self, part: str) -> list[Path]:
        """Snakemake is asked only for what is missing: it overlooks a finished checkpoint that
        comes into view behind another, and would leave the jobs after it as they were."""
        files = {name: self.choices(name) for name in self.design.awaited_by(self.part(part).name)}
        for sweeps, file in files.items():
            if not file.exists():
                self.choose(store=self.store.name, part=sweeps, job=file.parent.suffix[1:])
        return list(files.values())

    def entries(self, part: str) -> list[Entry]:
        choices: dict[int, dict[tuple[str, int], float]] = {}
        for path in self.awaited(part):
            with reading(path), path.open(encoding="utf-8") as file:
                for row in (row for row in csv.DictReader(file) if row["chosen"] == "True"):
                    own = choices.setdefault(int(row["fold"]), {})
                    own[row["sweep"], int(row["n_train"])] = float(row["value"])
        return list(self.design.entries(part, choices))

    def jobs(self, part: str) -> tuple[dict[str, Job], list[tuple[str, Job]]]:
        """By name, the jobs for the runs that no earlier part has; and all that this part needs."""
        entries, parts = self.entries(part), list(self.design.training)
        trained: dict[str, list[tuple[str, Job, Entry]]] = {}
        for earlier in parts[: parts.index(part)]:
            for job in self.jobs(earlier)[0].values():
                for entry in job.entries:
                    trained.setdefault(entry.run.key, []).append((earlier, job, entry))
        new: dict[str, Entry] = {}
        borrowed = {}
        for entry in entries:
            key = entry.run.key
            for earlier, job, twin in trained.get(key, ()):
                if set(entry.record) <= set(twin.record):
                    borrowed[job.name] = earlier, job
                    break
            else:
                first = new.get(key, entry)
                new[key] = replace(first, record=tuple(sorted({*first.record, *entry.record})))
        most = LATE_SECONDS if self.design.parts[part].awaits else SECONDS
        if not self.design.parts[part].is_packed:
            most = 0
        own = pack(list(new.values()), partial(resources.seconds, self.design.shape), most)
        return {job.name: job for job in own}, [*borrowed.values(), *((part, job) for job in own)]

    def job(self, wildcards: Any) -> Job:
        job = self.jobs(wildcards.part)[0].get(wildcards.job)
        if not job or wildcards.store != self.store.name:
            raise UserError(f"This config has no job {wildcards.store}/{wildcards.job}.")
        return job

    def priority(self, wildcards: Any) -> int:
        """Jobs that a choice waits for go first, then the long ones, so that no core idles late."""
        design, job = self.design, self.job(wildcards)
        sweeps = {name for part in design.training for name in design.awaited_by(part)}
        first = (name for name in sweeps if not design.parts[name].awaits)  # which borrow runs
        awaited = wildcards.part in sweeps or any(
            job is lent for name in first for _, lent in self.jobs(name)[1]
        )
        seconds = int(resources.for_training(self.design.shape, job.entries).seconds)
        return 100 * seconds if awaited else seconds

    def bundles(self, part: str) -> list[Path]:
        return [self.store / f"{owner}.{job.name}.npz" for owner, job in self.jobs(part)[1]]

    def listings(self, part: str) -> list[object]:
        """A part's names for its runs, and whether the chapter's settings give the same."""
        design, published = self.design, set()
        if design.page != "own_data" and design.parts[part].is_published:
            usual = replace(CHAPTER, cited_recipes=design.settings.cited_recipes)
            published = {
                (e.variant, e.run) for e in replace(design, settings=usual).entries(part, {})
            }
        return [
            {"run": e.run.key, "chapter_settings": (e.variant, e.run) in published}
            | {key: value for key, value in without_defaults(e).items() if key != "run"}
            for e in self.entries(part)
        ]

    def baselines(self, part: str) -> dict[int, dict[str, str]]:
        """By rows, the name of each experiment's baseline. Other parts have one for all."""
        found: dict[int, dict[str, str]] = {}
        if part == "experiments":
            for (name, rows), baseline in experiments.baselines(self.design.settings).items():
                found.setdefault(rows, {})[name] = baseline.name
        return found

    def files(self, *names: str, of: str = "") -> list[Path]:
        """The files that the part `of` means by these names. Part explains their three forms."""
        found = []
        for name in names:
            owner, _, file = name.rpartition("/")
            if owner in ("data", "tables"):
                found.append(self.root / name)
            for part in self.design.training if owner == "*" else self.design.among(owner or of):
                is_choice = file == "choices.csv"
                found.append(self.choices(part) if is_choice else self.root / "parts" / part / file)
        return found

    def pieces(self, table: str) -> list[Path]:
        if table in ("runs", "epochs"):
            return self.files(f"*/{table}.csv")
        parts = self.design.parts.values()
        return self.files(*(f"{part.name}/{table}.csv" for part in parts if table in part.pieces))

    def part(self, name: str) -> Part:
        if name not in self.design.parts:
            raise UserError(f"This config has no part {name}.")
        return self.design.parts[name]

    def chart(self, name: str) -> tuple[str, Chart]:
        """A figure, and the part that it is drawn with."""
        charts = {c.name: (part, c) for part, own in self.design.charts.items() for c in own}
        if name not in charts:
            raise UserError(f"This config has no figure {name}. It has {', '.join(charts)}.")
        return charts[name]

    @property
    def pages(self) -> list[str]:
        has_appendix = self.is_known and self.design.has_appendix
        return ["report.html", "appendix.html"] if has_appendix else ["report.html"]

    def shown(self, pattern: str = "*") -> list[Path]:
        """What a whole run shows its reader."""
        design, names = self.design, [*self.pages, "provenance.json", "summary.txt"]
        if design.has_model:
            names.append("model.npz")
        own = (table for part in design.parts.values() for table in part.tables)
        shared = () if design.studies == ("models",) else (*folder.MERGED, "claims")
        names += [f"tables/{name}.csv" for name in (*shared, *own)]
        for chart in (chart for charts in design.charts.values() for chart in charts):
            names += [f"figures/{chart.name}.{suffix}" for suffix in ("svg", "png", "csv")]
        return [self.root / name for name in names if fnmatch(name, pattern)]
