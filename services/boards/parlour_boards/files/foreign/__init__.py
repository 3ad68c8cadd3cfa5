"""Other people's files, read by what their columns and keys mean."""
