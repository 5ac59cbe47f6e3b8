from bootstrap import run

from overfitlab.stages.download import download

run(download, snakemake)
