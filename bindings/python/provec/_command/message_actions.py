"""sign, verify, encrypt and decrypt."""

import hashlib
from argparse import Namespace
from typing import Any, cast

from .._errors import InvalidInputError, InvalidKeyError
from .._native import lib
from .._sm2 import SM2_DEFAULT_ID, SM2PrivateKey, SM2PublicKey
from .._sm3 import SM3
from .._text import from_hex, hex_digits
from .._x25519 import X25519PrivateKey, X25519PublicKey
from . import progress
from .descriptors import STANDARD
from .encodings import UTF16, UTF16_MARKS, Encoded, encode
from .failures import UsageError
from .key_files import read_private_key, read_public_key
from .outputs import Output

MAX_PLAINTEXT_BYTES = 64 << 20
MAX_CIPHERTEXT_BYTES = MAX_PLAINTEXT_BYTES + lib.PROVEC_SM2_MAX_OVERHEAD_BYTES
MAX_SIGNATURE_FILE_BYTES = 4096

NO_SIGNATURES = "an X25519 key cannot sign or verify: use a p256 or an sm2 key"


def _settings(options: Namespace, curve: str) -> dict[str, Any]:
    """The keyword arguments of the key's method. An option that would be ignored is an error."""
    deterministic = getattr(options, "deterministic", False)
    settings = {"format": options.format}
    if curve == "p256":
        if options.id is not None:
            raise UsageError("--id and --id-hex are for sm2 keys, and this key is p256")
        if deterministic:
            settings["deterministic"] = True
        return settings | {"hash": options.hash or "sha256"}
    if options.hash or deterministic:
        raise UsageError("--hash and --deterministic are for p256 keys, and this key is sm2")
    if not options.prehashed:
        return settings | {"id": SM2_DEFAULT_ID if options.id is None else options.id}
    if options.id is not None:
        raise UsageError("--prehashed takes no ID: the digest SM3(Z || message) includes it")
    return settings


def _read_digest(options: Namespace, settings: dict[str, Any]) -> bytes:
    """The input of --prehashed, whose length guards against a message that is given instead."""
    name = settings.get("hash", "sm3")
    size = SM3.digest_size if name == "sm3" else hashlib.new(name).digest_size
    data = options.input.read(MAX_SIGNATURE_FILE_BYTES, "a digest file")
    digits = hex_digits(data)
    digest: bytes | None = from_hex(data) if digits else data
    utf16 = data.startswith(UTF16_MARKS) and hex_digits(data[2:].replace(b"\0", b""))
    if digest is not None and len(digest) == size and not utf16:
        return digest
    found = f"it has {len(digits)} hex digits" if digits else f"it has {len(data)} bytes"
    raise InvalidInputError(
        f"{options.input.name}: not a digest of {name}, which is {size} bytes or {2 * size} hex "
        f"digits and nothing else; {UTF16 if utf16 else found}"
    )


def sign(options: Namespace) -> None:
    output = Output.of(options, binary=options.encoding == "binary")
    key = read_private_key(options, options.curve)
    if isinstance(key, X25519PrivateKey):
        raise InvalidKeyError(NO_SIGNATURES)
    settings = _settings(options, key.curve)
    if options.prehashed:
        signature = key.sign_digest(_read_digest(options, settings), **settings)
    else:
        with progress.stream(options.input, "signing", quiet=options.quiet) as message:
            signature = key.sign(message, **settings)
    output.write(encode(signature, options.encoding))


def verify(options: Namespace) -> None:
    output = None if options.quiet else Output(STANDARD, options.sources)
    key = read_public_key(options.key, options.curve)
    if isinstance(key, X25519PublicKey):
        raise InvalidKeyError(NO_SIGNATURES)
    settings = _settings(options, key.curve)
    signature = Encoded(
        options.signature, options.encoding, MAX_SIGNATURE_FILE_BYTES, "a signature file"
    )
    with signature.naming_the_form():
        if options.prehashed:
            digest = _read_digest(options, settings)
            key.verify_digest(signature.data, digest, explain=True, **settings)
        else:
            with progress.stream(options.input, "verifying", quiet=options.quiet) as message:
                key.verify(signature.data, message, explain=True, **settings)
    if output:
        output.write([b"the signature is valid\n"])


def encrypt(options: Namespace) -> None:
    output = Output.of(options, binary=options.encoding == "binary")
    key = cast(SM2PublicKey, read_public_key(options.key, "sm2"))
    message = options.input.read(MAX_PLAINTEXT_BYTES, "a message to encrypt")
    if not message:
        name = options.input.name
        raise InvalidInputError(f"{name}: the message is empty, and SM2 cannot encrypt that")
    output.write(encode(key.encrypt(message, layout=options.layout), options.encoding))


def decrypt(options: Namespace) -> None:
    output = Output.of(options, binary=False)
    key = cast(SM2PrivateKey, read_private_key(options, "sm2"))
    ciphertext = Encoded(options.input, options.encoding, MAX_CIPHERTEXT_BYTES, "a ciphertext")
    with ciphertext.naming_the_form():
        message = key.decrypt(ciphertext.data, layout=options.layout, explain=True)
    output.write([message], secret=True)
