"""Reasoning about a field: laying one that needs no guess, and hints. All of it bounds its own work."""
