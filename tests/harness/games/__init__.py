"""Bare games, as an outside author would write them."""
