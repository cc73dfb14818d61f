"""What the batch calls share: arrays in, and a result and an error for each item out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import Any, TypeVar

from ._errors import Error, InvalidInputError, InvalidKeyError
from ._keys import PrivateKey, PublicKey, require_key
from ._native import Bytes, check, error_of, exactly, ffi, frozen, lib, new_bytes, take

T = TypeVar("T")


class Batch(list[T]):
    """The result of each item. errors[i] is None, or what the single call would have raised."""

    def __init__(self, results: Iterable[T], errors: Iterable[Error | None]) -> None:
        super().__init__(results)
        self.errors = list(errors)


class Verdicts(Batch[bool]):
    """Whether each signature is valid. As a condition it is an error, where a list would pass."""

    def __bool__(self) -> bool:
        raise TypeError("a batch has a verdict for each item: test one of them, or all(verdicts)")


def raw_keys(
    keys: Iterable[PrivateKey | PublicKey | Bytes], kind: type[PrivateKey | PublicKey]
) -> Iterator[Bytes]:
    """Keys that are objects of one kind or raw, as raw keys."""
    for key in keys:
        if not isinstance(key, Bytes):
            require_key(key, kind)
            key = key.to_bytes()
        yield key


def collect(**columns: Iterable[Bytes]) -> list[list[bytes]]:
    """The items of each argument, which must be equally many.

    Each item is copied as it is yielded, and the arguments advance in step, since generators may
    reuse their buffers and may draw on one source.
    """
    rows = list(zip_longest(*(map(frozen, column) for column in columns.values())))
    lists = [[row[at] for row in rows if row[at] is not None] for at in range(len(columns))]
    names = (name.replace("_", " ") for name in columns)
    (first, count), *others = zip(names, map(len, lists), strict=True)
    for name, other in others:
        if other != count:
            raise InvalidInputError(f"there are {count} {first} but {other} {name}")
    return lists


def joined(items: Sequence[bytes], what: str, error: type[Error] = InvalidInputError) -> bytes:
    """Items of 32 bytes, end to end."""
    return b"".join(
        item if len(item) == 32 else exactly(32, item, f"item {index}: {what}", error)
        for index, item in enumerate(items)
    )


def joined_keys(keys: Sequence[bytes], what: str = "a private key") -> bytes:
    return joined(keys, what, InvalidKeyError)


def listed(items: Sequence[bytes]) -> Any:
    """Items of any length, as an array of provec_bytes that keeps them alive."""
    data, lengths = ffi.new("uint8_t[]", b"".join(items)), list(map(len, items))
    starts = accumulate(lengths, initial=0)
    entries = [(data + start, length) for start, length in zip(starts, lengths, strict=False)]
    return ffi.gc(ffi.new("provec_bytes[]", entries), lambda _: data)


def run(count: int, function: Any, outputs: Sequence[Any], *inputs: object) -> list[Error | None]:
    """Call function(*outputs, statuses, *inputs, count), and give the error of each item."""
    statuses = ffi.new("provec_status[]", count)
    status = function(*outputs, statuses, *inputs, count)
    if status != lib.PROVEC_ERR_BATCH_ITEM:
        check(status)
    return [error_of(status) if status else None for status in statuses]


def take_items(buffer: Any, size: int) -> list[bytes]:
    """The items of an output buffer, which is wiped."""
    data = take(buffer)
    return [data[at : at + size] for at in range(0, len(data), size)]


def unless_failed(results: Iterable[bytes], errors: list[Error | None]) -> Batch[bytes | None]:
    pairs = zip(results, errors, strict=True)
    return Batch((None if error else result for result, error in pairs), errors)


def outputs(count: int, size: int, function: Any, *inputs: object) -> Batch[bytes | None]:
    """Call function(out, statuses, *inputs, count), which writes `size` bytes for each item."""
    buffer = new_bytes(size * count)
    errors = run(count, function, [buffer], *inputs)
    return unless_failed(take_items(buffer, size), errors)
