"""Bytes that were written down as hex or base64, with whatever spacing their writer chose.

The text may be a large ciphertext. So it is handled as UTF-8 bytes, where a str could take four
times the room, and in steps that each make one copy and no object for each word.
"""

import binascii
import codecs
import re

Text = str | bytes

SPACES = b" \t\n\r\v\f"
# What Unicode has besides, and text that was copied from a page brings along.
WIDE_SPACES = [c.encode() for c in map(chr, range(0x80, 0x3001)) if c.isspace()]
NOT_SPACED_ASCII = re.compile(rb"[^\0-\x7f%b]" % b"".join([codecs.BOM_UTF8, *WIDE_SPACES]))
HEX_DIGITS = re.compile(rb"[0-9a-f]+")
MISPLACED_HEX_PREFIX = re.compile(rb"x(?<=\w0x)")
FROM_URL_ALPHABET = bytes.maketrans(b"-_", b"+/")
BASE64 = re.compile(rb"[A-Za-z0-9+/]*(={0,2})")


def to_text(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def _plainly_spaced(text: Text) -> bytes:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    if not (data.isascii() or NOT_SPACED_ASCII.search(data)):
        data = data.removeprefix(codecs.BOM_UTF8)
        for space in WIDE_SPACES:
            data = data.replace(space, b" ")
    return data


def is_blank(text: Text) -> bool:
    data = _plainly_spaced(text)
    return not data or data.isspace()


def _hex_digits(text: Text) -> bytes | None:
    data = _plainly_spaced(text).lower()
    if MISPLACED_HEX_PREFIX.search(data):
        return None
    data = data.replace(b"0x", b"")
    data = data.translate(None, SPACES + b":")
    return data if HEX_DIGITS.fullmatch(data) else None


def hex_digits(text: Text) -> str | None:
    """The digits of text that is hex, without 0x, colons and white space. Otherwise None."""
    digits = _hex_digits(text)
    return digits.decode() if digits else None


def from_hex(text: Text) -> bytes | None:
    digits = _hex_digits(text)
    return binascii.a2b_hex(digits) if digits and len(digits) % 2 == 0 else None


def from_base64(text: Text) -> bytes | None:
    """In the standard alphabet or that of URLs, with or without the padding."""
    digits = _plainly_spaced(text).translate(FROM_URL_ALPHABET, SPACES)
    if not (match := BASE64.fullmatch(digits)):
        return None
    if not match[1]:
        digits += b"=" * (-len(digits) % 4)
    try:
        return binascii.a2b_base64(digits)
    except binascii.Error:
        return None
