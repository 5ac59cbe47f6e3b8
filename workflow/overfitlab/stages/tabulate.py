"""Fit the polynomial at every setting of the page's sliders."""

from pathlib import Path

import pandas as pd

from overfitlab.core.schema import COLUMNS
from overfitlab.core.tables import write_csv
from overfitlab.studies.synthetic import DRAWS, Synthetic


def tabulate(table: Path, seed: int) -> None:
    states = [state for draw in range(DRAWS) for state in Synthetic(seed).states(draw)]
    write_csv(pd.DataFrame(states, columns=COLUMNS["polynomial_states"]), table)
