"""Finds the key in a file: PEM, DER, or hex of the raw key or of its DER."""

import base64
import re
import textwrap
from collections.abc import Callable
from typing import Literal

from . import _der
from ._der import KeyParts
from ._errors import InvalidKeyError
from ._native import Bytes
from ._text import from_base64, hex_digits, to_text

Kind = Literal["private", "public"]
Passphrase = bytes | str | Callable[[], bytes | str] | None

MAX_KEY_FILE_BYTES = 65536

# Every key structure is a SEQUENCE with an INTEGER or an OID in it, whose tags no text contains.
DER = re.compile(rb"\x30.*[\x02\x06]", re.DOTALL)
PEM_BEGIN = re.compile(r"-----BEGIN ([A-Z0-9 ]{1,40})-----")
FOREIGN_LABELS = {"RSA": "RSA", "DSA": "DSA", "OPENSSH": "in OpenSSH's format"}


def encode_pem(label: str, der: bytes) -> bytes:
    lines = textwrap.wrap(base64.b64encode(der).decode(), 64)
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()


def _pem_block(text: str, kind: Kind | None) -> tuple[str, str]:
    """The label and the body of the one block that holds the key, preferring keys of `kind`."""
    _, *pieces = PEM_BEGIN.split(text)
    blocks = list(zip(pieces[::2], pieces[1::2], strict=True))
    private = [block for block in blocks if block[0].endswith("PRIVATE KEY")]
    public = [block for block in blocks if block[0].endswith("PUBLIC KEY")]
    keys = (public or private) if kind == "public" else (private or public)
    if len(keys) > 1:
        raise InvalidKeyError(f"the file holds {len(keys)} keys: keep only the one to use")
    if not keys:
        labels = sorted({label for label, _ in blocks})
        if "CERTIFICATE" in labels:
            raise InvalidKeyError(_der.CERTIFICATE)
        raise InvalidKeyError(f"the file holds no key, only {', '.join(labels)}")
    label, rest = keys[0]
    body, end, _ = rest.partition(f"-----END {label}-----")
    if not end:
        raise InvalidKeyError(f"the key is cut short: there is no line -----END {label}-----")
    return label, body


def _from_pem(text: str, kind: Kind | None) -> KeyParts:
    label, body = _pem_block(text, kind)
    if label.startswith("ENCRYPTED") or "4,ENCRYPTED" in body:
        raise InvalidKeyError(_der.ENCRYPTED)
    if foreign := FOREIGN_LABELS.get(label.split()[0]):
        raise _der.unsupported(foreign)
    # A key that was copied out of JSON or an environment file has its line ends as escapes.
    der = from_base64(body.replace("\\r", "").replace("\\n", ""))
    if der is None:
        raise InvalidKeyError(f"the key is damaged: its {label} block is not base64")
    return _der.decode(der)


def _from_hex(digits: str, curve: str | None, kind: Kind | None) -> KeyParts:
    raw = bytes.fromhex(digits) if len(digits) % 2 == 0 else b""
    # Of the lengths that a raw key has, DER can have 64 too, and then its header says so.
    if DER.match(raw) and len(raw) > 33 and (len(raw) != 64 or raw.startswith(b"\x30\x3e\x02\x01")):
        return _der.decode(raw)
    if curve is None:
        return KeyParts(None)
    if curve == "x25519":
        if len(raw) != 32:
            raise InvalidKeyError(f"an X25519 key has 64 hex digits, not {len(digits)}")
        if kind is None:
            raise InvalidKeyError("an X25519 key in hex does not say if it is private or public")
        return KeyParts(curve, raw) if kind == "private" else KeyParts(curve, None, (raw,))
    if len(raw) == 32 or (len(raw) == 33 and raw[0] == 0):  # Java adds a byte for the sign
        return KeyParts(curve, raw[-32:])
    if len(raw) in (33, 64, 65):
        return KeyParts(curve, None, (b"\x04" + raw if len(raw) == 64 else raw,))
    raise InvalidKeyError(
        f"the key has {len(digits)} hex digits, but a private key has 64 and a public key 66, 128 "
        "or 130: it is cut short, or its leading zeros were dropped and must be put back"
    )


def decode(data: Bytes | str, curve: str | None, kind: Kind | None) -> KeyParts:
    """Read a key file. `curve` and `kind` only settle what the file itself leaves open."""
    content = data.encode(errors="replace") if isinstance(data, str) else bytes(memoryview(data))
    if len(content) > MAX_KEY_FILE_BYTES:
        raise InvalidKeyError(f"a key file has at most {MAX_KEY_FILE_BYTES} bytes")
    if DER.match(content):
        return _der.decode(content)
    text = to_text(content)
    if not text.strip():
        raise InvalidKeyError("the key file is empty")
    if PEM_BEGIN.search(text):
        return _from_pem(text, kind)
    if digits := hex_digits(text):
        return _from_hex(digits, curve, kind)
    if (der := from_base64(text)) and DER.match(der):  # PEM's body alone, as Java code prints it
        return _der.decode(der)
    raise InvalidKeyError(
        "this is not a key in PEM, DER or hex (text must be ASCII or UTF-8, not UTF-16)"
    )
