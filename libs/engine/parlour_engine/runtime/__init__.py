"""A service's process: the engine's I/O. `wiring` builds the parts, and `serving` starts and stops them."""
