"""The C library, and what every call into it needs: buffers in, buffers out, a checked status."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

from ._errors import (
    BadSignatureError,
    DecryptionError,
    Error,
    ExchangeError,
    InvalidInputError,
    InvalidKeyError,
)
from ._header import ffi as ffi

T = TypeVar("T")
Bytes = bytes | bytearray | memoryview

lib: Any = ffi.dlopen(str(Path(__file__).with_name("libprovec.so")))

# By how a status's name goes on after PROVEC_ERR_. Any other is an InvalidInputError.
ERRORS: dict[tuple[str, ...], type[Error]] = {
    ("TIER_", "KERNEL_TIER", "RANDOM"): Error,
    ("POINT_", "PRIVATE_KEY", "KEY_OBJECT", "ZERO_SECRET"): InvalidKeyError,
    ("BAD_SIGNATURE", "SIGNATURE_DER"): BadSignatureError,
    ("CIPHERTEXT_", "DECRYPT"): DecryptionError,
    ("EXCHANGE_", "CONFIRMATION"): ExchangeError,
}


def error_of(status: int) -> Error:
    """The exception that stands for a status other than PROVEC_OK."""
    name = ffi.string(ffi.cast("provec_status", status)).removeprefix("PROVEC_ERR_")
    kinds = (kind for starts, kind in ERRORS.items() if name.startswith(starts))
    return next(kinds, InvalidInputError)(ffi.string(lib.provec_strerror(status)).decode())


def check(status: int) -> None:
    if status:
        raise error_of(status)


def frozen(data: Bytes) -> bytes:
    """The content of a buffer, which no other thread or generator can change any more."""
    return data if type(data) is bytes else bytes(memoryview(data))


def sized(data: Bytes) -> tuple[bytes, int]:
    """The pointer and the length that C takes for a buffer, whose content is read only once."""
    copy = frozen(data)
    return copy, len(copy)


def exactly(size: int, data: Bytes, what: str, error: type[Error] = InvalidInputError) -> bytes:
    """A copy of a buffer from which C will read `size` bytes without being told its length."""
    copy = frozen(data)
    if len(copy) != size:
        raise error(f"{what} has {size} bytes, not {len(copy)}")
    return copy


def choose(options: Mapping[str, T], name: str, what: str) -> T:
    """The option that a caller named."""
    if name not in options:
        raise InvalidInputError(f"unknown {what} {name!r}: choose from {', '.join(options)}")
    return options[name]


def new_bytes(size: int) -> Any:
    return ffi.new("uint8_t[]", size)


def _wipe(memory: Any, lib: Any = lib, ffi: Any = ffi) -> None:
    # The defaults outlive the module's globals, for secrets that are collected at exit.
    lib.provec_wipe(memory, len(ffi.buffer(memory)))


def new_secret(ctype: str) -> Any:
    """C memory that is wiped when it is collected."""
    return ffi.gc(ffi.new(ctype), _wipe)


def take(buffer: Any, size: int | None = None) -> bytes:
    """The first `size` bytes of an output buffer, or all. The buffer is wiped."""
    result: bytes = ffi.buffer(buffer)[:size]
    _wipe(buffer)
    return result


def output(size: int, function: Any, *arguments: object) -> bytes:
    """Call function(out, *arguments), which writes `size` bytes."""
    buffer = new_bytes(size)
    check(function(buffer, *arguments))
    return take(buffer)


def output_up_to(capacity: int, function: Any, *arguments: object) -> bytes:
    """Call function(out, &length, capacity, *arguments), which says how much it wrote."""
    # A BytesIO gives up its memory as bytes without a copy, and these outputs can be large.
    result, length = BytesIO(bytes(capacity)), ffi.new("size_t *")
    with result.getbuffer() as view, ffi.from_buffer("uint8_t[]", view) as buffer:
        check(function(buffer, length, capacity, *arguments))
    result.truncate(length[0])
    return result.getvalue()
