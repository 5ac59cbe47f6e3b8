"""How long the default run would take on more cores. Run it in the folder of a finished one.

This is a calculation. It takes each job's time and files from Snakemake's records, and starts the
jobs in the workflow's order of priority, each as soon as its inputs and a core are free. It leaves
out Snakemake's own time, and whatever the cores take from each other.
"""

import base64
import heapq
import json
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

from overfitlab.plan.loading import load
from overfitlab.plan.planner import Planner
from overfitlab.plan.resources import URGENT

URGENT_RULES = ("collect", "choose", "conclude", "model")


@dataclass(eq=False)
class Job:
    rule: str
    seconds: float
    inputs: list[str]
    outputs: list[str] = field(default_factory=list)


def recorded_jobs() -> list[Job]:
    jobs: dict[tuple[str, str], Job] = {}
    for file in Path(".snakemake/metadata").iterdir():
        record, output = json.loads(file.read_bytes()), base64.urlsafe_b64decode(file.name).decode()
        rule, seconds = record["rule"], record["endtime"] - record["starttime"]
        job = jobs.setdefault((rule, str(record["log"])), Job(rule, 0, record["input"]))
        job.seconds = max(job.seconds, seconds)
        job.outputs.append(output)
    return list(jobs.values())


def priority(job: Job, plan: Planner) -> float:
    if job.rule != "train":
        return URGENT if job.rule in URGENT_RULES else 0
    part, name, _ = Path(job.outputs[0]).name.split(".")
    return plan.priority(SimpleNamespace(part=part, job=name, store=plan.store.name))


def seconds_on(cores: int, jobs: list[Job]) -> float:
    """`jobs` are in order of priority."""
    waiting, running, now = list(jobs), list[tuple[float, int, Job]](), 0.0
    missing = {output for job in jobs for output in job.outputs}
    while waiting or running:
        ready = [job for job in waiting if missing.isdisjoint(job.inputs)]
        for job in ready[: cores - len(running)]:
            waiting.remove(job)
            heapq.heappush(running, (now + job.seconds, id(job), job))
        now, _, done = heapq.heappop(running)
        missing -= set(done.outputs)
    return now


def main() -> None:
    plan = Planner(load({}), str, print)
    jobs = sorted(recorded_jobs(), key=lambda job: -priority(job, plan))
    for rule in dict.fromkeys(job.rule for job in jobs):
        own = [job.seconds for job in jobs if job.rule == rule]
        print(f"{rule:18} {len(own):3} jobs {sum(own):7.1f} s, the longest {max(own):5.1f} s")
    alone = seconds_on(1, jobs)
    for cores in 1, 2, 8, 32, len(jobs):
        seconds = seconds_on(cores, jobs)
        print(f"{cores:3} cores: {seconds:6.0f} s, {alone / seconds:.1f} times as fast as one")


if __name__ == "__main__":
    main()
