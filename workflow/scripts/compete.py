from bootstrap import run

from overfitlab.stages.compete import compete

run(compete, snakemake)
