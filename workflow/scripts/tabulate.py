from bootstrap import run

from overfitlab.stages.tabulate import tabulate

run(tabulate, snakemake)
