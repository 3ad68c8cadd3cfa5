"""The engine that every game runs on: a pure `core`, and a `runtime` that stores and serves it."""
