"""Signatures, ciphertexts, digests and secrets as binary, hex or base64."""

import binascii
import codecs
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from .._errors import BadSignatureError, DecryptionError, InvalidInputError
from .._text import from_base64, from_hex, hex_digits, is_blank
from .inputs import Input

TEXT_ENCODERS: dict[str, Callable[[bytes], bytes]] = {
    "hex": binascii.b2a_hex,
    "base64": partial(binascii.b2a_base64, newline=False),
}
TEXT_DECODERS = {"hex": from_hex, "base64": from_base64}
ENCODINGS = ("binary", *TEXT_ENCODERS)
# Leaves room for a separator after each byte of hex, and for line ends.
TEXT_BYTES_PER_BYTE = 4
CHUNK_BYTES = 3 << 16  # base64 pads no multiple of three
SAMPLE_BYTES = 4096
NOT_HEX = re.compile(rb"[^0-9a-fA-F\s]")

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
UTF16 = "it is UTF-16 text: save it as UTF-8"


def encode(data: bytes, encoding: str) -> Iterator[bytes]:
    """The data as it is, or as one line of text in chunks."""
    if encoding == "binary":
        yield data
        return
    for start in range(0, len(data), CHUNK_BYTES):
        end = start + CHUNK_BYTES
        yield TEXT_ENCODERS[encoding](data[start:end]) + (b"" if end < len(data) else b"\n")


def _apparent_encoding(sample: bytes) -> str | None:
    if hex_digits(sample):
        return "hex"
    # Hex with a few stray letters is valid base64 too.
    if len(NOT_HEX.findall(sample)) * 4 < len(sample):
        return None
    # Wherever base64 is cut, it is whole with or without one more digit.
    return "base64" if from_base64(sample) or from_base64(sample + b"A") else None


class Encoded:
    """An input that stands for at most `limit` bytes. `flag` is the option for its encoding."""

    def __init__(
        self, source: Input, encoding: str, limit: int, what: str, flag: str = "--encoding"
    ) -> None:
        self._encoding, self._flag = encoding, flag
        if encoding == "binary":
            self.data = source.read(limit, what)
            self._sample = self.data[:SAMPLE_BYTES]
            return
        text = source.read(limit * TEXT_BYTES_PER_BYTE, f"{what} in {encoding}")
        self._sample = text[:SAMPLE_BYTES]
        data = TEXT_DECODERS[encoding](text)
        if data is None and not is_blank(text):
            cause = self._mistake() or self._flaw(text)
            raise InvalidInputError(f"{source.name}: {what} was expected in {encoding}; {cause}")
        self.data = data or b""
        if len(self.data) > limit:
            raise source.too_large(limit, what)

    def _mistake(self) -> str | None:
        """What the input is, if it is plainly something else."""
        sample = self._sample
        if sample.startswith(UTF16_MARKS) and b"\0" in sample[2:4]:
            return UTF16
        if os.path.isfile(sample.strip()):
            return "it holds the name of a file, where that file's content belongs"
        if (apparent := _apparent_encoding(sample)) in (None, self._encoding):
            return None
        return f"it looks like {apparent}: try {self._flag} {apparent}"

    def _flaw(self, text: bytes) -> str:
        if b"\0" in self._sample or not self._sample.removeprefix(codecs.BOM_UTF8).isascii():
            return f"it is not ASCII text: if it is binary, give {self._flag} binary"
        if self._encoding == "hex" and hex_digits(text):
            return "it has an odd number of digits"
        return "it is cut short, or has other characters"

    @contextmanager
    def naming_the_form(self) -> Iterator[None]:
        """If the data is rejected because it is empty or in another encoding, say so."""
        try:
            yield
        except (BadSignatureError, DecryptionError) as error:
            cause = self._mistake() if self.data else "it is empty"
            if not cause and (inner := _apparent_encoding(self.data[:SAMPLE_BYTES])):
                cause = f"it looks like {inner} that was encoded once more"
            if cause:
                raise type(error)(f"{error}; {cause}") from None
            raise
