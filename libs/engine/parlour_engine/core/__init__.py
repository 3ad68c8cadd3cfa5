"""The game interface, seats, clocks, randomness and replay. Nothing here does I/O or reads a clock."""
