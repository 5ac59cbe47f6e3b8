from bootstrap import run

from overfitlab.stages.conclude import conclude

run(conclude, snakemake)
