from bootstrap import run

from overfitlab.stages.merge import merge

run(merge, snakemake)
