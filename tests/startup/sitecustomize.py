"""Every Python that a test starts runs this first.

A quarter of a short Snakemake's time would go into searching its libraries for garbage.
"""

import atexit
import gc

gc.set_threshold(200_000)
atexit.register(gc.freeze)
