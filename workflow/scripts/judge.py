from bootstrap import run

from overfitlab.stages.judge import judge

run(judge, snakemake)
