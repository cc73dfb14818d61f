"""Where the fields of a signature or a ciphertext in DER lie, and what is wrong with them.

Only headers are decoded, so nothing large is copied. The C alone decides what is accepted.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from pyasn1.codec.ber.decoder import StreamingDecoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import univ

INTEGER, STRING, SEQUENCE = b"\x02", b"\x04", b"\x30"
TYPES = {
    INTEGER: univ.OctetString(tagSet=univ.Integer.tagSet),  # its bytes, as they were written
    STRING: univ.OctetString(),
    SEQUENCE: univ.Sequence(),
}
MAX_HEADER_BYTES = 8
MAX_INTEGER_BITS = 256


def _content(data: bytes, at: int, tag: bytes) -> range | None:
    """The place of the content of the element that starts at `at`, if it has that tag."""

    def locate(_value: Any, header: Any, length: int, _options: Any) -> Iterator[range]:
        start = at + header.tell()
        yield range(start, start + length)

    if not data.startswith(tag, at):
        return None
    header = BytesIO(data[at : at + MAX_HEADER_BYTES])
    try:
        place = next(iter(StreamingDecoder(header, asn1Spec=TYPES[tag], substrateFun=locate)))
    except PyAsn1Error:
        return None
    return place if isinstance(place, range) else None


def fields(data: bytes, strings: int) -> list[range]:
    """The contents of a sequence, of its two integers and of its strings, as far as they parse."""
    places: list[range] = []
    at = 0
    for tag in (SEQUENCE, INTEGER, INTEGER, *[STRING] * strings):
        if (place := _content(data, at, tag)) is None:
            break
        places.append(place)
        at = place.start if tag == SEQUENCE else place.stop
    return places


def _integer_fault(name: str, data: bytes, place: range) -> str | None:
    if not place:
        return f"{name} is empty"
    if data[place.start] >= 0x80:
        return f"{name} is negative: it lacks its sign byte, a leading 00"
    if len(place) > 1 and data[place.start] == 0 and data[place.start + 1] < 0x80:
        return f"{name} has a redundant leading zero"
    if 8 * (len(place) - 1) + data[place.start].bit_length() > MAX_INTEGER_BITS:
        return f"{name} has more than {MAX_INTEGER_BITS} bits, so it may be for another curve"
    return None


def _header_bytes(length: int) -> int:
    return 2 if length < 0x80 else 2 + (length.bit_length() + 7) // 8


def _bytes(count: int, adjective: str = "") -> str:
    return f"{count} {adjective}byte{'' if count == 1 else 's'}"


def faults(data: bytes, integers: Sequence[str], strings: int = 0) -> list[str]:
    """Why a sequence of two named integers, then strings, is not strict DER, if that shows."""
    places = fields(data, strings)
    if len(places) < 2:
        return []
    whole, *parts = places
    if whole.stop < whole.start:
        return ["its length is indefinite, which is BER"]
    if whole.stop > len(data):
        return [f"it is cut short, by {_bytes(whole.stop - len(data))}"]
    if len(parts) < len(integers) + strings or parts[-1].stop > whole.stop:
        return []
    found = [
        _integer_fault(name, data, place) for name, place in zip(integers, parts, strict=False)
    ]
    starts = [0, whole.start, *(part.stop for part in parts)]
    headers = zip(starts, places, strict=False)
    if any(place.start - start > _header_bytes(len(place)) for start, place in headers):
        found.append("a length is not in its shortest form, which is BER")
    if parts[-1].stop < whole.stop:
        found.append("its sequence has further fields")
    if extra := len(data) - whole.stop:
        newline = ", a newline" if extra <= 2 and data[-extra:] in (b"\n", b"\r\n") else ""
        found.append(f"it has {_bytes(extra, 'trailing ')} after the sequence{newline}")
    return list(filter(None, found))
