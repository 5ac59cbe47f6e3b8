from bootstrap import run

from overfitlab.stages.evaluate import evaluate

run(evaluate, snakemake)
