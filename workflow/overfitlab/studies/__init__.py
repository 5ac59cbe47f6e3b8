"""Which runs each study needs, and which job trains them."""
