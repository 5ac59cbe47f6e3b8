from bootstrap import run

from overfitlab.stages.interpolate import interpolate

run(interpolate, snakemake)
