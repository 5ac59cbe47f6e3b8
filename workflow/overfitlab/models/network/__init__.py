"""The chapter's network. step.py has the equations."""
