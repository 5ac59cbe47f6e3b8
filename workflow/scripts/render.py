from bootstrap import run

from overfitlab.stages.render import render

run(render, snakemake)
