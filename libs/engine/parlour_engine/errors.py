"""This module imports nothing, so that the command line can catch the error and still start quickly."""


class PluginError(Exception):
    """A game cannot be found or used. The message names it, and the cause."""
