"""How the command can end."""

from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    REJECTED = 1
    USAGE = 2  # argparse's code too
    INPUT = 3
    SYSTEM = 4


class UsageError(Exception):
    """The options are wrong, or do not go with each other or with the key."""
