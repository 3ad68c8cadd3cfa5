"""One module for each group of commands.

Every server process starts through these modules, so a command imports what it needs when it runs.
"""
