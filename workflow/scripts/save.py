from bootstrap import run

from overfitlab.stages.save import save

run(save, snakemake)
