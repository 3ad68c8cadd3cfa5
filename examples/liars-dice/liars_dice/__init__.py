"""A game for Parlour. The entry point in pyproject.toml names its rules."""
