"""The layouts of an SM2 ciphertext.

The C has all but der_c1c2c3, which is its DER with the last two fields swapped.
"""

from typing import Any, Literal

from . import _der_fields
from ._errors import DecryptionError
from ._native import Bytes, choose, error_of, frozen, lib, output_up_to

Layout = Literal["c1c3c2", "c1c2c3", "c1c3c2_bare", "c1c2c3_bare", "der", "der_c1c2c3"]

LAYOUTS: dict[str, int] = {
    "c1c3c2": lib.PROVEC_SM2_C1C3C2,
    "c1c2c3": lib.PROVEC_SM2_C1C2C3,
    "c1c3c2_bare": lib.PROVEC_SM2_C1C3C2_BARE,
    "c1c2c3_bare": lib.PROVEC_SM2_C1C2C3_BARE,
    "der": lib.PROVEC_SM2_DER,
    "der_c1c2c3": lib.PROVEC_SM2_DER,
}
DER_STRINGS = {"der": ("C3", "C2"), "der_c1c2c3": ("C2", "C3")}
C3_BYTES = 32
C3_FIELD_BYTES = 2 + C3_BYTES


def _rotate(der: bytes, count: int) -> bytes:
    """Move the first `count` bytes after y to the end, or the last -count bytes to the front."""
    places = _der_fields.fields(der, strings=0)
    if len(places) < 3:
        raise error_of(lib.PROVEC_ERR_CIPHERTEXT_DER)
    view, end_of_y = memoryview(der), places[2].stop
    strings = view[end_of_y:]
    return b"".join([view[:end_of_y], strings[count:], strings[:count]])


def _for_c(ciphertext: Bytes, layout: str) -> bytes:
    data = frozen(ciphertext)
    return _rotate(data, -C3_FIELD_BYTES) if layout == "der_c1c2c3" else data


def from_c(ciphertext: bytes, layout: str) -> bytes:
    """What the C wrote for LAYOUTS[layout], in that layout."""
    return _rotate(ciphertext, C3_FIELD_BYTES) if layout == "der_c1c2c3" else ciphertext


def _der_faults(der: bytes, layout: str) -> list[str]:
    faults = _der_fields.faults(der, ("x", "y"), strings=2)
    sizes = dict(zip(DER_STRINGS[layout], map(len, _der_fields.fields(der, 2)[3:]), strict=False))
    if len(sizes) == 2 and sizes["C3"] != C3_BYTES:
        (other,) = DER_STRINGS.keys() - {layout}
        guess = f", so its layout may be {other}" if sizes["C2"] == C3_BYTES else ""
        faults.append(f"C3 has {sizes['C3']} bytes, not {C3_BYTES}{guess}")
    return faults


def _reason(failure: str, ciphertext: Bytes, layout: str) -> str:
    """The message of the C's failure, with the detail that the bytes alone show."""
    if failure != str(error_of(lib.PROVEC_ERR_CIPHERTEXT_DER)):
        return failure
    fields = " and ".join(DER_STRINGS[layout])
    failure = f"the ciphertext is not a strict DER sequence of x, y, {fields}"
    faults = _der_faults(frozen(ciphertext), layout)
    return f"{failure}: {'; '.join(faults)}" if faults else failure


def _call(function: Any, arguments: tuple[object, ...], data: bytes) -> bytes:
    capacity = len(data) + lib.PROVEC_SM2_MAX_OVERHEAD_BYTES
    return output_up_to(capacity, function, *arguments, data, len(data))


def read(ciphertext: Bytes, layout: str, function: Any, *arguments: object) -> bytes:
    """Call function(out, &length, capacity, *arguments, data, size) on a private copy."""
    try:
        return _call(function, arguments, _for_c(ciphertext, layout))
    except DecryptionError as error:
        failure = str(error)  # the error itself would keep the buffers of the call alive
    raise DecryptionError(_reason(failure, ciphertext, layout))


def sm2_convert(ciphertext: Bytes, *, source: Layout, target: Layout) -> bytes:
    """Rewrite a ciphertext in another layout. Without the key, C2 and C3 cannot be checked."""
    layouts = choose(LAYOUTS, target, "layout"), choose(LAYOUTS, source, "layout")
    return from_c(read(ciphertext, source, lib.provec_sm2_convert, *layouts), target)
