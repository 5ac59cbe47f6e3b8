"""One run: its description, its training, and its stored result."""
