"""The network and its trainer. Nothing here knows of studies, result files or Snakemake."""
