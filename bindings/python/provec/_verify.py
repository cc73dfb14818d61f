"""Verification, which on request names the setting under which a signature would have passed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain

from ._errors import BadSignatureError
from ._message import KEPT_BYTES, Hasher, Source
from ._native import Bytes, check, choose, frozen, lib
from ._signature import READERS, SignatureFormat

Verifier = Callable[[bytes, bytes], int]
Guess = tuple[str, bytes]  # what a signer may have done, and the digest that it then signed

UNHASHED = "it was made over the message unhashed, as if that were the digest"
NOT_KEPT = (
    f"other settings were not tried: the stream cannot seek and is over {KEPT_BYTES >> 20} MiB"
)


def unhashed(source: Source) -> Iterator[Guess]:
    """What a signer signs that takes the message for a digest, and cuts or pads it to 32 bytes."""
    if source.start:
        yield UNHASHED, bytes(source.start[:32]).rjust(32, b"\0")


def rehashed(source: Source, hashers: Mapping[str, Hasher]) -> Iterator[Guess]:
    """The digest under each of the hashers, with the cause that is its key."""
    if not source.hash_again(hashers.values()):
        raise BadSignatureError(NOT_KEPT)
    for cause, hasher in hashers.items():
        yield cause, hasher.digest()


def _cause(
    readings: Mapping[str, bytes], format: str, status_of: Verifier, guesses: Iterable[Guess]
) -> str | None:
    """What would have to be different for the signature to pass, if anything known would do."""
    for cause, digest in guesses:
        for name, raw in readings.items():
            changes = [cause, "" if name == format else f"its format is {name}, not {format}"]
            if any(changes) and status_of(raw, digest) == lib.PROVEC_OK:
                return ", and ".join(filter(None, changes))
    return None


def _readings(signature: bytes) -> dict[str, bytes]:
    readings = {}
    for name, read in READERS.items():
        with suppress(BadSignatureError):
            readings[name] = read(signature)
    return readings


def verify(
    signature: Bytes,
    format: SignatureFormat,
    status_of: Verifier,
    digest: bytes,
    guesses: Iterable[Guess] | None,
) -> None:
    """Raise unless the signature, read in `format`, is valid for the digest.

    status_of(raw signature, digest) is C's verdict. Unless `guesses` is None, they and the other
    format are tried after a failure, and only ever change the message of the exception.
    """
    read, signature = choose(READERS, format, "signature format"), frozen(signature)
    try:
        return check(status_of(read(signature), digest))
    except BadSignatureError as error:
        if guesses is None or not (readings := _readings(signature)):
            raise
        failure = str(error)
    try:
        if cause := _cause(readings, format, status_of, chain([("", digest)], guesses)):
            failure = f"the signature does not verify, because {cause}"
    except BadSignatureError as limit:
        failure += f" ({limit})"
    raise BadSignatureError(failure)
