"""One module for each rule. A stage's arguments are its rule's inputs, outputs and params."""
