"""Batches of signatures, under one key or many: their digests, formats and errors."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from . import _digest
from ._batch import Batch, Verdicts, listed, outputs, run
from ._errors import BadSignatureError, Error, InvalidInputError
from ._native import choose, lib
from ._signature import READERS, WRITERS, SignatureFormat


class Texts(NamedTuple):
    """What the items sign: their number, C's arguments for them, and the errors found so far."""

    size: int
    for_c: tuple[object, ...]
    faults: Mapping[int, Error]


def of_messages(*columns: Sequence[bytes]) -> Texts:
    """The messages, after their IDs if each has its own."""
    return Texts(len(columns[0]), tuple(map(listed, columns)), {})


def of_digests(digests: Sequence[bytes], hash: str | None) -> Texts:
    """Digests, each of which must have the size of `hash`, if that is given."""
    faults = {
        index: error
        for index, digest in enumerate(digests)
        if hash and (error := _digest.fault(digest, hash))
    }
    if hash == "sm3":
        if faults:
            raise InvalidInputError(f"item {min(faults)}: {faults[min(faults)]}")
        return Texts(len(digests), (b"".join(digests),), {})
    # C refuses an empty digest, so it neither signs nor accepts these items.
    kept = [b"" if index in faults else digest for index, digest in enumerate(digests)]
    return Texts(len(digests), (listed(kept),), faults)


def sign(
    function: Any, format: SignatureFormat, keys: object, texts: Texts, *nonces: bytes
) -> Batch[bytes | None]:
    """Call function(signatures, statuses, keys, *texts, *nonces, count)."""
    write = choose(WRITERS, format, "signature format")
    raw = outputs(texts.size, lib.PROVEC_SIGNATURE_BYTES, function, keys, *texts.for_c, *nonces)
    errors = (texts.faults.get(index, error) for index, error in enumerate(raw.errors))
    return Batch((signature and write(signature) for signature in raw), errors)


def verify(
    function: Any, format: SignatureFormat, keys: object, signatures: Sequence[bytes], texts: Texts
) -> Verdicts:
    """Call function(statuses, signatures, keys, *texts, count)."""
    read, faults, raw = choose(READERS, format, "signature format"), dict(texts.faults), []
    for index, signature in enumerate(signatures):
        try:
            raw.append(read(signature))
        except BadSignatureError as error:
            faults.setdefault(index, error)
            raw.append(bytes(lib.PROVEC_SIGNATURE_BYTES))
    errors = run(texts.size, function, [], b"".join(raw), keys, *texts.for_c)
    errors = [faults.get(index, error) for index, error in enumerate(errors)]
    return Verdicts((error is None for error in errors), errors)
