"""The families of models, their contest on a user's table, and the file of its winner."""
