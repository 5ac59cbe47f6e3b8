"""From the config to a list of jobs. The Snakefile imports this, so it stays free of NumPy."""
