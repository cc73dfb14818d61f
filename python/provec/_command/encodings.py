"""Signatures, ciphertexts, digests and secrets as binary, hex or base64."""

import base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .._errors import BadSignatureError, DecryptionError, InvalidInputError
from .._text import from_base64, from_hex, to_text
from . import inputs

ENCODERS: dict[str, Callable[[bytes], bytes]] = {
    "binary": bytes,
    "hex": lambda data: data.hex().encode() + b"\n",
    "base64": lambda data: base64.b64encode(data) + b"\n",
}
TEXT_DECODERS = {"hex": from_hex, "base64": from_base64}
# Leaves room for a separator after each byte of hex, and for line ends.
TEXT_BYTES_PER_BYTE = 4


def read(path: str, encoding: str, limit: int, what: str) -> bytes:
    """An input that stands for at most `limit` bytes."""
    if encoding == "binary":
        return inputs.read(path, limit, what)
    text = to_text(inputs.read(path, limit * TEXT_BYTES_PER_BYTE, f"{what} in {encoding}"))
    data = TEXT_DECODERS[encoding](text) if text.strip() else b""
    if data is None:
        raise InvalidInputError(
            f"{inputs.input_name(path)}: {what} was expected in {encoding}, as ASCII or UTF-8 text"
        )
    if len(data) > limit:
        raise InvalidInputError(
            f"{inputs.input_name(path)}: too large: {what} has at most {limit} bytes"
        )
    return data


@contextmanager
def naming_the_form(data: bytes) -> Iterator[None]:
    """If a signature or a ciphertext is rejected because it is empty or is text, say so."""
    try:
        yield
    except (BadSignatureError, DecryptionError) as error:
        if not data:
            raise type(error)(f"{error}; it is empty") from None
        text = to_text(data)
        for name, decode in TEXT_DECODERS.items():
            if decode(text):
                raise type(error)(f"{error}; it looks like {name}: try --encoding {name}") from None
        raise
