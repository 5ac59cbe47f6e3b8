"""From stored runs to runs.csv and epochs.csv, and reading tables back."""
