from bootstrap import run

from overfitlab.stages.estimate import estimate

run(estimate, snakemake)
