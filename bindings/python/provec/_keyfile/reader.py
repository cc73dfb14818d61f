"""Finds out how a key file is written down: as binary, PEM, JSON, hex or base64."""

import base64
import os
import re

from .._errors import InvalidKeyError
from .._native import Bytes
from .._text import from_base64, hex_digits, to_text
from . import binary, documents, foreign, jwk, names, pem, raw
from .parts import KeyParts, Request

MAX_KEY_FILE_BYTES = 65536

# Control characters other than white space, and what stands for bytes that are not UTF-8.
NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x1b\x7f\ufffd]")
# A key that was copied out of JSON or an environment file keeps its escapes.
ESCAPE = re.compile(r"\\{1,4}([nrt/]|u00[0-7][0-9a-fA-F])")
NOT_A_KEY = "this is not a key in PEM, DER, JWK, hex or base64"


def _unescaped(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        code = match[1]
        return chr(int(code[1:], 16)) if code[0] == "u" else "/" if code == "/" else "\n"

    return ESCAPE.sub(character, text)


def _is_encoded(data: bytes, text: str) -> bool:
    """Whether an encoder wrote this base64. Any 43 letters would decode to a private key."""
    digits = "".join(text.split())
    written = (base64.b64encode(data), base64.urlsafe_b64encode(data))
    exact = digits.rstrip("=").encode() in [each.rstrip(b"=") for each in written]
    return exact and not names.is_wordy(digits)


def _from_decoded(data: bytes, request: Request, encoding: raw.Encoding) -> KeyParts:
    """A whole key file may have been encoded again, as a secret store does it."""
    text = to_text(data)
    if len(data) > 33 and (pem.BEGIN.search(text) or not NOT_TEXT.search(text)):
        return _from_file(data, request)
    return binary.decode(data, request, encoding)


def _other_cause(text: str, size: int) -> str | None:
    """What text is that is in none of the encodings."""
    if known := foreign.of_text(text):
        return str(known)
    if names.is_file_name(text.strip("\"'")):
        return names.FILE_NAME
    strays = [match.start() for match in re.finditer(r"[^0-9a-fA-F\s:]", text)]
    if len(text) >= 60 and 1 <= len(strays) <= 3:
        return f"the key is not hex: its character {strays[0] + 1} is not a hex digit"
    if size == 32:
        return f"{NOT_A_KEY}: its 32 bytes are text, and a raw key's are not"
    return None


def _from_text(text: str, request: Request, size: int) -> KeyParts:
    if not text:
        raise InvalidKeyError("the key file is empty")
    if text.startswith(("{", "[")):
        return jwk.decode(text)
    bare = _unescaped(text).strip("\"'")
    if digits := hex_digits(bare):
        if len(digits) % 2:
            raise raw.wrong_length(len(digits), "hex", request.curve)
        return _from_decoded(bytes.fromhex(digits), request, "hex")
    if data := from_base64(bare):
        if document := documents.recognise(data):
            return documents.key_of(document, request)
        # Much that is no key decodes as base64, and then has a truer cause than its length.
        if _is_encoded(data, bare) and (
            len(data) in (32, 33) or not _other_cause(bare.strip(), size)
        ):
            return _from_decoded(data, request, "base64")
    doubt = (
        ": if it is base64, it is damaged or needs its closing =" if len(data or b"") > 31 else ""
    )
    raise InvalidKeyError(_other_cause(text, size) or NOT_A_KEY + doubt)


def _from_file(content: bytes, request: Request) -> KeyParts:
    if document := documents.recognise(content):
        return documents.key_of(document, request)
    text = to_text(content)
    if pem.BEGIN.search(text):
        return pem.decode(_unescaped(text), request)
    if NOT_TEXT.search(text):
        return binary.decode(content, request, "binary")
    return _from_text(text.strip(), request, len(content))


def decode(data: Bytes | str, request: Request) -> KeyParts:
    if isinstance(data, os.PathLike):
        raise InvalidKeyError("this is a file's path, not a key: pass its read_bytes()")
    content = data.encode(errors="replace") if isinstance(data, str) else bytes(memoryview(data))
    if len(content) > MAX_KEY_FILE_BYTES:
        raise InvalidKeyError(f"a key file has at most {MAX_KEY_FILE_BYTES} bytes")
    if isinstance(data, str) and NOT_TEXT.search(data) and not pem.BEGIN.search(data):
        raise foreign.of_magic(content) or InvalidKeyError(
            "the key is a str that is not text: pass a binary key as bytes"
        )
    return _from_file(content, request)
