"""The inputs of an action: what each one is, and reading it whole and bounded or as a stream."""

import errno
import io
import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import combinations

from .._errors import InvalidInputError
from . import descriptors
from .descriptors import STANDARD
from .failures import UsageError, naming

CHUNK_BYTES = 1 << 18
CONTENT = re.compile(r"-----BEGIN |^\s*\{.*\"kty\"|^(0x)?[0-9a-fA-F]{64,}$|^[\w+/]{43,}==?$", re.S)


def is_stored(status: os.stat_result) -> bool:
    """Whether a file keeps its bytes, unlike a pipe, a socket or a terminal."""
    return stat.S_ISREG(status.st_mode) or stat.S_ISBLK(status.st_mode)


class Reader(io.RawIOBase):
    """An open input, which waits for its bytes and ends only at its end."""

    def __init__(self, number: int, name: str) -> None:
        self._number, self._name = number, name
        self.ended = False  # a terminal says so only once

    def fileno(self) -> int:
        return self._number

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1, /) -> bytes:
        if size < 0:
            return self.readall()
        if self.ended or not size:
            return b""
        with naming(self._name):
            chunk = descriptors.read(self._number, size)
        self.ended = not chunk
        return chunk

    def seekable(self) -> bool:
        return is_stored(os.fstat(self._number))

    def tell(self) -> int:
        return os.lseek(self._number, 0, os.SEEK_CUR)

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        self.ended = False
        with naming(self._name):
            return os.lseek(self._number, offset, whence)

    def bytes_left(self) -> int | None:
        """None if that is not known. The files of /proc, for one, claim to be empty."""
        status = os.fstat(self._number)
        if not (stat.S_ISREG(status.st_mode) and status.st_size):
            return None
        return max(status.st_size - self.tell(), 0)


class Input:
    """A file to read. Making one opens no file, so a descriptor's number is the caller's."""

    def __init__(self, path: str, role: str) -> None:
        self._path, self.role = path, role
        self.name = "standard input" if path == STANDARD else path
        try:
            with naming(self.name):
                self._descriptor = descriptors.behind(path, standard=0)
                self.status = os.fstat(0) if path == STANDARD else os.stat(path)
                self.is_terminal = self._is_controlling_terminal()
        except OSError as error:
            if error.errno in (errno.ENOENT, errno.ENAMETOOLONG) and CONTENT.search(path):
                advice = "no such file: give the name of a file, not its content"
                raise OSError(error.errno, advice, role) from None  # the content may be secret
            raise

    def _is_controlling_terminal(self) -> bool:
        if stat.S_ISCHR(self.status.st_mode):
            flags = os.O_RDONLY | os.O_NONBLOCK
            with descriptors.opened(self._path, self._descriptor, flags) as n, suppress(OSError):
                os.tcgetpgrp(n)
                return True
        return False

    def shares_stream(self, other: "Input") -> bool:
        """Whether reading one takes bytes from the other. A stored file can be opened twice."""
        if self._descriptor and self._descriptor.ours and self._descriptor == other._descriptor:
            return True
        if self.is_terminal and other.is_terminal:  # /dev/tty is a second file for it
            return True
        return os.path.samestat(self.status, other.status) and not (
            is_stored(self.status) or os.path.samestat(self.status, os.stat(os.devnull))
        )

    @contextmanager
    def open(self) -> Iterator[Reader]:
        with ExitStack() as stack:
            with naming(self.name):
                opened = descriptors.opened(self._path, self._descriptor, os.O_RDONLY)
                reader = Reader(stack.enter_context(opened), self.name)
            if reader.bytes_left() == 0:
                raise InvalidInputError(
                    f"{self.name}: the file is already at its end, since something has read it"
                )
            yield reader

    def read(self, limit: int, what: str) -> bytes:
        """All of it. One that is too large is refused unread, or as soon as that shows."""
        with self.open() as reader:
            if (reader.bytes_left() or 0) <= limit:
                data = io.BytesIO()
                while data.tell() <= limit:
                    if not data.write(reader.read(CHUNK_BYTES)):
                        return data.getvalue()
        raise self.too_large(limit, what)

    def too_large(self, limit: int, what: str) -> InvalidInputError:
        return InvalidInputError(f"{self.name}: too large: {what} has at most {limit} bytes")


def check_distinct(sources: Sequence[Input]) -> None:
    for one, other in combinations(sources, 2):
        if one.shares_stream(other):
            raise UsageError(
                f"{one.role} and {other.role} are the same stream, and only one input can come "
                f"from {other.name}: name a file for the other"
            )
