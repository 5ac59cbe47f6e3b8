from bootstrap import run

from overfitlab.stages.prepare import prepare

run(prepare, snakemake)
