from bootstrap import run

from overfitlab.stages.regress import regress

run(regress, snakemake)
