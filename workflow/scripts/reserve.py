from bootstrap import run

from overfitlab.stages.reserve import reserve

run(reserve, snakemake)
