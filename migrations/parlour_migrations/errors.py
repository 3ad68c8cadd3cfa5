class MigrationError(Exception):
    """The message tells the operator what is wrong."""
