"""Hashing a message that is either bytes or a stream."""

import io
import select
from collections.abc import Collection, Iterator
from typing import Any, Protocol

from ._errors import InvalidInputError
from ._native import Bytes

CHUNK_BYTES = 1 << 18
KEPT_BYTES = 1 << 20

TEXT_STREAM = 'a message is bytes or a binary file, not a text stream: open it with "rb"'
AT_ITS_END = (
    "the stream is already at its end, so the message would be empty: rewind it with seek(0)"
)
WOULD_BLOCK = "the stream is non-blocking, has no data yet and has no fileno() to wait on"


class Hasher(Protocol):
    def update(self, data: Bytes, /) -> None: ...
    def digest(self) -> bytes: ...


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | None: ...


Message = Bytes | Readable


def _position(stream: Any) -> int | None:
    """Where a stream stands, unless it cannot seek."""
    try:
        return int(stream.tell()) if not hasattr(stream, "seekable") or stream.seekable() else None
    except (AttributeError, OSError):
        return None


def _seek(stream: Any, position: int) -> bool:
    """Whether the stream went there. A decompressor over a pipe only claims that it can."""
    try:
        stream.seek(position)
    except (AttributeError, OSError):
        return False
    return True


def _wait(stream: Any) -> None:
    poll = select.poll()
    try:
        poll.register(stream.fileno(), select.POLLIN)
    except (AttributeError, OSError):
        raise InvalidInputError(WOULD_BLOCK) from None
    poll.poll()


def _read(stream: Readable) -> bytes:
    """The next piece of a stream, which is empty only at its end."""
    while True:
        try:
            chunk = stream.read(CHUNK_BYTES)
        except BlockingIOError:
            chunk = None
        if isinstance(chunk, str):
            raise TypeError(TEXT_STREAM)
        if chunk is not None:
            return chunk
        _wait(stream)


def _is_empty(stream: Readable, position: int) -> bool:
    """Whether a stream that has nothing at `position` has nothing before it either.

    This reads, since the size that a file states may be false, as in /proc.
    """
    empty = _seek(stream, 0) and not _read(stream)
    _seek(stream, position)
    return empty


class Source:
    """A message, and what it takes to hash it a second time."""

    def __init__(self, message: Message, *, keep: bool = False) -> None:
        """With `keep`, the first KEPT_BYTES of the message stay in `start`."""
        if isinstance(message, io.TextIOBase):
            raise TypeError(TEXT_STREAM)
        if not isinstance(message, Bytes) and not hasattr(message, "read"):
            raise TypeError(f"a message is bytes or a binary file, not {type(message).__name__}")
        self._message = message
        self._position = None if isinstance(message, Bytes) else _position(message)
        self._room = KEPT_BYTES if keep else 0
        self.start = bytearray()
        self.is_kept_whole = keep

    def _chunks(self) -> Iterator[Bytes]:
        if isinstance(self._message, Bytes):
            yield self._message
            return
        chunk = _read(self._message)
        if not chunk and self._position and not _is_empty(self._message, self._position):
            raise InvalidInputError(AT_ITS_END)
        while chunk:
            yield chunk
            chunk = _read(self._message)

    def _keep(self, chunk: Bytes) -> None:
        with memoryview(chunk) as view:
            room = self._room - len(self.start)
            self.is_kept_whole = view.nbytes <= room
            if view.nbytes:
                self.start += view.cast("B")[:room]

    def digest(self, hasher: Hasher) -> bytes:
        """Read the message, or what is left of the stream, and give its digest."""
        for chunk in self._chunks():
            hasher.update(chunk)
            if self.is_kept_whole:
                self._keep(chunk)
        return hasher.digest()

    def hash_again(self, hashers: Collection[Hasher]) -> bool:
        """Give the message to every hasher in one more pass, unless it is gone."""
        at_hand = self.is_kept_whole or isinstance(self._message, Bytes)
        if not at_hand and (self._position is None or not _seek(self._message, self._position)):
            return False
        for chunk in [self.start] if self.is_kept_whole else self._chunks():
            for hasher in hashers:
                hasher.update(chunk)
        return True
