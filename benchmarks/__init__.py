"""Measurements, each run as `python -m benchmarks.NAME`."""

BUILT_IN = ("minesweeper", "jackaroo", "boards")
