"""Board definitions, as pure functions."""
