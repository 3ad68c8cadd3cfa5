"""The engine that every game runs on: a pure `core`, and a `runtime` that stores and serves it.

A package describes its game with `game.Game`, `plugins` finds it, and `testing` has tests for it to inherit.
"""
