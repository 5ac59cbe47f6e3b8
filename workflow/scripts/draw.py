from bootstrap import run

from overfitlab.stages.draw import draw

run(draw, snakemake)
