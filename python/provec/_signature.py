"""Signature formats, and verification that names the cause of a failure."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from typing import Literal

from ._errors import BadSignatureError
from ._native import Bytes, check, choose, exactly, ffi, lib, new_bytes, output, sized, take

SignatureFormat = Literal["der", "raw"]
Verifier = Callable[[bytes, bytes], int]


def _raw(signature: Bytes) -> bytes:
    return exactly(lib.PROVEC_SIGNATURE_BYTES, signature, "a raw signature", BadSignatureError)


def signature_to_der(signature: Bytes) -> bytes:
    """Turn the 64 bytes r || s into DER."""
    der, length = new_bytes(lib.PROVEC_SIGNATURE_MAX_DER_BYTES), ffi.new("size_t *")
    check(lib.provec_signature_to_der(der, length, _raw(signature)))
    return take(der, length[0])


def signature_from_der(signature: Bytes) -> bytes:
    """Turn strict DER into the 64 bytes r || s."""
    return output(lib.PROVEC_SIGNATURE_BYTES, lib.provec_signature_from_der, *sized(signature))


WRITERS = {"der": signature_to_der, "raw": _raw}
READERS = {"der": signature_from_der, "raw": _raw}


def sign(format: SignatureFormat, function: object, *arguments: object) -> bytes:
    """Call one of C's signing functions, and give its signature in a format."""
    write = choose(WRITERS, format, "signature format")
    return write(output(lib.PROVEC_SIGNATURE_BYTES, function, *arguments))


def _cause(
    signature: Bytes, format: str, status_of: Verifier, candidates: Iterable[tuple[str, bytes]]
) -> str | None:
    """What would have to be different for the signature to pass, if anything known would do."""
    readings = {}
    for name, read in READERS.items():
        with suppress(BadSignatureError):
            readings[name] = read(signature)
    if not readings:
        return None
    for cause, digest in candidates:
        for name, raw in readings.items():
            if status_of(raw, digest) == lib.PROVEC_OK:
                other_format = "" if name == format else f"its format is {name}, not {format}"
                return ", and ".join(filter(None, [cause, other_format]))
    return None


def verify(
    signature: Bytes,
    format: SignatureFormat,
    status_of: Verifier,
    digests: Iterable[bytes],
    causes: Iterable[str] = (),
) -> None:
    """Raise unless the signature, read in `format`, is valid for the first of the digests.

    status_of(raw signature, digest) is C's verdict. The other digests are those that a signer with
    other settings would have signed, and `causes` describes each. They and the other format only
    ever change the message of the exception.
    """
    read = choose(READERS, format, "signature format")
    digests = iter(digests)
    digest = next(digests)
    try:
        check(status_of(read(signature), digest))
    except BadSignatureError:
        candidates = zip(["", *causes], chain([digest], digests), strict=True)
        if cause := _cause(signature, format, status_of, candidates):
            raise BadSignatureError(f"the signature does not verify, because {cause}") from None
        raise
