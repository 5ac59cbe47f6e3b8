"""What every layer shares: errors, files, tables, intervals, choice and diagnosis."""
