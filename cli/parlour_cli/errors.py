"""The one kind of failure that the command reports without a traceback."""


class CommandError(Exception):
    """Something that the user can put right. The message names the cause and, if there is one, the cure."""
