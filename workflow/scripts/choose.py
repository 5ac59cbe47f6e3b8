from bootstrap import run

from overfitlab.stages.choose import choose

run(choose, snakemake)
