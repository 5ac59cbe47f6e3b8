import sys

from bootstrap import run

from overfitlab.stages.train import train

sys.modules["scipy.linalg"] = None  # Numba would load it, only to look for a BLAS
run(train, snakemake)
