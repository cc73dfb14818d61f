"""Bytes, as a file has them or as hex or base64 gave them: an ASN.1 structure, or a raw key."""

import re

from . import documents, foreign, raw
from .parts import KeyParts, Request

# How the structures begin, so that one cut to the length of a raw key is not taken for it. Fewer
# than one raw key in 2^32 begins so too.
LENGTHS = {
    b"any": rb"(?:[\x00-\x80]|\x81.|\x82..|\x83\x00..|\x84\x00\x00..)",
    b"short": rb"(?:[\x81-\x84]\x00{0,3})?[\x01-\x0a]",
}
STRUCTURE = re.compile(
    rb"""\x30 %(any)b (?:
          \x02 %(short)b [\x00\x01] \x30 %(any)b \x06   # PKCS#8
        | \x02 %(short)b \x01 (?: \x04 | \x24\x80 )     # SEC1
        | \x30 %(any)b \x06 %(short)b [\x2a\x2b]        # SPKI and encrypted PKCS#8
        | \x30 %(any)b \xa0 \x03 \x02 \x01              # a certificate
    )"""
    % LENGTHS,
    re.DOTALL | re.VERBOSE,
)


def decode(data: bytes, request: Request, encoding: raw.Encoding) -> KeyParts:
    if encoding == "hex" and len(data) in (32, 33):
        return raw.decode(data, request, encoding)
    if document := documents.recognise(data):
        return documents.key_of(document, request)
    if STRUCTURE.match(data) or (data.startswith(b"\x30") and len(data) > max(raw.SIZES)):
        raise documents.refusal(data)
    if known := foreign.of_binary(data):
        raise known
    return raw.decode(data, request, encoding)
