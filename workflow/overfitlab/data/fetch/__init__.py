"""Getting a named data set's files."""
