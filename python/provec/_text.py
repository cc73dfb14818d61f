"""Bytes that were written down as hex or base64, with whatever spacing their writer chose."""

import base64
import re

HEX_PREFIX = re.compile(r"\b0x", re.IGNORECASE)
HEX_SEPARATOR = re.compile(r"[\s:]")
HEX_DIGITS = re.compile(r"[0-9a-fA-F]+")


def to_text(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def hex_digits(text: str) -> str | None:
    """The digits of text that is hex, without 0x, colons and white space. Otherwise None."""
    digits = HEX_SEPARATOR.sub("", HEX_PREFIX.sub("", text))
    return digits if HEX_DIGITS.fullmatch(digits) else None


def from_hex(text: str) -> bytes | None:
    digits = hex_digits(text)
    return bytes.fromhex(digits) if digits and len(digits) % 2 == 0 else None


def from_base64(text: str) -> bytes | None:
    """In the standard alphabet or that of URLs, with or without the padding."""
    digits = "".join(text.split())
    padding = "" if digits.endswith("=") else "=" * (-len(digits) % 4)
    try:
        return base64.b64decode(digits + padding, altchars="-_", validate=True)
    except ValueError:
        return None
