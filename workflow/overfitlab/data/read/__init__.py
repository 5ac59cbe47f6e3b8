"""Reading a user's files into columns and labels."""
