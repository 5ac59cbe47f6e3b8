from snakemake.settings.types import DeploymentMethod

from overfitlab.figures.catalog import by_study
from overfitlab.jobs import task
from overfitlab.planning import console
from overfitlab.planning.pipeline import Pipeline

pipeline = Pipeline.or_exit(config)
plan, layout = pipeline.plan, pipeline.layout

ENVIRONMENT = "../envs/overfitlab.yaml"
JOB = "{params.python} {log:q} {params.task:q}"


wildcard_constraints:
    rows=r"\d+",
    seed=r"\d+",
    split="validation|test",
    decision="rate|settings",


def python(wildcards, threads):
    """Snakemake does not track a parameter that takes `threads`, so another path reruns nothing."""
    return pipeline.command(
        DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
    )


def call(function, code, **arguments):
    """A task as a function, so that Snakemake does not look for wildcards in its text."""
    return lambda wildcards: task(function, code, **arguments)


onstart:
    console.condense(logger, workflow.output_settings, workflow.non_local_exec)
    forced = workflow.dag_settings.forceall or "train" in workflow.dag_settings.forcerun
    if forced and not workflow.touch:
        pipeline.forget_runs(workflow.dag.needrun_jobs())


onsuccess:
    if summary := pipeline.summary():
        console.say(summary)
