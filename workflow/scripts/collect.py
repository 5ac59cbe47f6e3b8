from bootstrap import run

from overfitlab.stages.collect import collect

run(collect, snakemake)
