"""The one kind of failure that the command reports without a traceback."""


class CommandError(Exception):
    """An error that the user can fix. The message names the cause and, if there is one, the remedy."""
