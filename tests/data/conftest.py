import pandas as pd
import pytest

from harness import Split
from overfitlab.data.own import own_rows
from overfitlab.data.source import Source


@pytest.fixture
def read(tmp_path):
    """Prepare a DataFrame, by way of a CSV file."""

    def read(table, **options):
        for key, value in {"dataset": table, **options}.items():
            options[key] = str(value) if key.endswith("dataset") else value
            if isinstance(value, pd.DataFrame):
                value.to_csv(tmp_path / f"{key}.csv", index=False)
                options[key] = str(tmp_path / f"{key}.csv")
        return Split(own_rows(Source(**options)))

    return read
