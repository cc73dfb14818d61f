"""Descriptors that other processes share: the paths that name them, and waiting on them.

Whether a descriptor blocks is shared too, so that is never changed.
"""

import os
import re
import select
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

STANDARD = "-"
DESCRIPTOR_PATH = re.compile(r"(?:/dev|(/proc/\d+)(?:/task/\d+)?)/fd/(\d{1,9})")
MAX_LINKS = 40


class Descriptor(NamedTuple):
    number: int
    ours: bool


def reserve_standard() -> None:
    """Keep files from getting the numbers 0 to 2. One that was closed still fails when used."""
    for number, useless_way in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_RDONLY)):
        try:
            os.fstat(number)
        except OSError:
            os.open(os.devnull, useless_way)  # takes the lowest free number


def behind(path: str, standard: int) -> Descriptor | None:
    """The descriptor that a path stands for, as -, /dev/stdout and a link to /dev/fd/3 do."""
    if path == STANDARD:
        return Descriptor(standard, ours=True)
    for _ in range(MAX_LINKS):
        folder, name = os.path.split(path)
        path = os.path.join(os.path.realpath(folder), name)
        if match := DESCRIPTOR_PATH.fullmatch(path):
            return Descriptor(int(match[2]), match[1] in (None, os.path.realpath("/proc/self")))
        if not os.path.islink(path):
            break
        path = os.path.join(os.path.dirname(path), os.readlink(path))
    return None


@contextmanager
def opened(path: str, descriptor: Descriptor | None, flags: int) -> Iterator[int]:
    """A descriptor of this process as it is, with its position. Anything else is opened."""
    if descriptor and descriptor.ours:
        yield descriptor.number
        return
    number = os.open(path, flags | os.O_NOCTTY)
    try:
        yield number
    finally:
        os.close(number)


def _wait(number: int, event: int, patience_ms: int | None) -> bool:
    poll = select.poll()
    poll.register(number, event)
    return bool(poll.poll(patience_ms))


def read(number: int, size: int) -> bytes:
    """Up to `size` bytes, and none only at the end."""
    while True:
        try:
            return os.read(number, size)
        except BlockingIOError:
            _wait(number, select.POLLIN, None)


def write(number: int, data: bytes, patience_ms: int | None = None) -> None:
    """Write all of the data, or raise."""
    rest = memoryview(data)
    while rest:
        try:
            rest = rest[os.write(number, rest) :]
        except BlockingIOError:
            if not _wait(number, select.POLLOUT, patience_ms):
                raise
