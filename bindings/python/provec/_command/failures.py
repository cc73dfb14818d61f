"""How the command can end."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    REJECTED = 1
    USAGE = 2  # argparse's code too
    INPUT = 3
    SYSTEM = 4


class UsageError(Exception):
    """The options are wrong, or do not go with each other or with the key."""


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a failure of the system down to a file, by the name that the user knows."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
