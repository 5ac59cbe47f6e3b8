from bootstrap import run

from overfitlab.stages.references import references

run(references, snakemake)
