"""The two formats of a signature."""

from typing import Literal

from . import _der_fields
from ._errors import BadSignatureError
from ._native import Bytes, check, choose, ffi, frozen, lib, new_bytes, output, sized, take

SignatureFormat = Literal["der", "raw"]

RAW_BYTES: int = lib.PROVEC_SIGNATURE_BYTES


def _raw(signature: Bytes) -> bytes:
    raw = frozen(signature)
    if len(raw) == RAW_BYTES:
        return raw
    failure = f"a raw signature has {RAW_BYTES} bytes, not {len(raw)}"
    if len(_der_fields.fields(raw, strings=0)) == 3:
        failure += ": its format may be der"
    elif raw[RAW_BYTES:] in (b"\n", b"\r\n"):
        failure += ": it has a trailing newline"
    raise BadSignatureError(failure)


def signature_to_der(signature: Bytes) -> bytes:
    """Turn the 64 bytes r || s into DER."""
    der, length = new_bytes(lib.PROVEC_SIGNATURE_MAX_DER_BYTES), ffi.new("size_t *")
    check(lib.provec_signature_to_der(der, length, _raw(signature)))
    return take(der, length[0])


def signature_from_der(signature: Bytes) -> bytes:
    """Turn strict DER into the 64 bytes r || s."""
    der = frozen(signature)
    try:
        return output(RAW_BYTES, lib.provec_signature_from_der, *sized(der))
    except BadSignatureError as error:
        if faults := _der_fields.faults(der, ("r", "s")):
            raise BadSignatureError(f"{error}: {'; '.join(faults)}") from None
        if len(der) == RAW_BYTES:
            raise BadSignatureError(f"{error}: by its length, its format may be raw") from None
        raise


WRITERS = {"der": signature_to_der, "raw": _raw}
READERS = {"der": signature_from_der, "raw": _raw}


def sign(format: SignatureFormat, function: object, *arguments: object) -> bytes:
    """Call one of C's signing functions, and give its signature in a format."""
    write = choose(WRITERS, format, "signature format")
    return write(output(RAW_BYTES, function, *arguments))
