from bootstrap import run

from overfitlab.stages.svm import svm

run(svm, snakemake)
