"""From a named data set or a user's file to training, validation and test rows."""
