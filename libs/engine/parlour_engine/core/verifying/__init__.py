"""Verifying a recorded game: recover each command from its events, decide it again, and compare."""
