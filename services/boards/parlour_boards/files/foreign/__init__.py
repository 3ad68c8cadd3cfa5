"""Readers for other programs' board files, which infer what their columns and keys mean."""
