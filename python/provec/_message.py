"""Hashing a message that is either bytes or a stream."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from ._native import Bytes

CHUNK_BYTES = 1 << 18


class Hasher(Protocol):
    def update(self, data: Bytes, /) -> None: ...
    def digest(self) -> bytes: ...


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


Message = Bytes | Readable


def _chunks(message: Message) -> Iterator[Bytes]:
    if isinstance(message, Bytes):
        yield message
    elif hasattr(message, "read"):
        # The None of a stream that would block is no end of file: the hash refuses it.
        yield from iter(lambda: message.read(CHUNK_BYTES), b"")
    else:
        raise TypeError(f"a message is bytes or a binary file, not {type(message).__name__}")


def feed(message: Message, hashers: Sequence[Hasher]) -> None:
    """Give the message, or what is left of the stream, to every hasher in one pass."""
    for chunk in _chunks(message):
        for hasher in hashers:
            hasher.update(chunk)


def digest_of(message: Message, hasher: Hasher) -> bytes:
    feed(message, [hasher])
    return hasher.digest()


def digests_of(message: Message, first: Hasher, others: Iterable[Hasher]) -> Iterator[bytes]:
    """The digest under `first`, then under each of `others`.

    The others cost nothing until they are asked for, unless the message cannot be read twice.
    """
    stream = message if isinstance(message, io.IOBase) and message.seekable() else None
    if stream is None and not isinstance(message, Bytes):
        others = list(others)
        feed(message, [first, *others])
        yield first.digest()
    else:
        start = stream.tell() if stream else 0
        yield digest_of(message, first)
        if stream:
            stream.seek(start)
        others = list(others)
        feed(message, others)
    yield from (hasher.digest() for hasher in others)
