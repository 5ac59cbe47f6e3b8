from bootstrap import run

from overfitlab.stages.publish import publish

run(publish, snakemake)
