"""sign, verify, encrypt and decrypt."""

import hashlib
from argparse import Namespace
from typing import Any, cast

from .._errors import InvalidInputError, InvalidKeyError
from .._load import load_private_key, load_public_key
from .._native import lib
from .._sm2 import SM2_DEFAULT_ID, SM2PrivateKey, SM2PublicKey
from .._sm3 import SM3
from .._text import from_hex, to_text
from .._x25519 import X25519PrivateKey, X25519PublicKey
from . import encodings, inputs
from .encodings import ENCODERS, naming_the_form
from .failures import UsageError
from .key_actions import encoded_output, read_key
from .outputs import Output, report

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
    data = inputs.read(options.input, MAX_SIGNATURE_FILE_BYTES, "a digest file")
    digest = from_hex(to_text(data)) or data
    if len(digest) != size:
        raise InvalidInputError(
            f"{inputs.input_name(options.input)}: not a digest of {name}, "
            f"which is {size} bytes or {2 * size} hex digits and nothing else"
        )
    return digest


def sign(options: Namespace) -> None:
    key = read_key(load_private_key, options.key, options.curve)
    if isinstance(key, X25519PrivateKey):
        raise InvalidKeyError(NO_SIGNATURES)
    settings = _settings(options, key.curve)
    output = encoded_output(options, secret=False)
    if options.prehashed:
        signature = key.sign_digest(_read_digest(options, settings), **settings)
    else:
        with inputs.stream(options.input, "signing", quiet=options.quiet) as message:
            signature = key.sign(message, **settings)
    output.write(ENCODERS[options.encoding](signature))


def verify(options: Namespace) -> None:
    key = read_key(load_public_key, options.key, options.curve)
    if isinstance(key, X25519PublicKey):
        raise InvalidKeyError(NO_SIGNATURES)
    settings = _settings(options, key.curve)
    signature = encodings.read(
        options.signature, options.encoding, MAX_SIGNATURE_FILE_BYTES, "a signature file"
    )
    with naming_the_form(signature):
        if options.prehashed:
            key.verify_digest(signature, _read_digest(options, settings), format=options.format)
        else:
            with inputs.stream(options.input, "verifying", quiet=options.quiet) as message:
                key.verify(signature, message, **settings)
    if not options.quiet:
        report("the signature is valid\n")


def encrypt(options: Namespace) -> None:
    key = cast(SM2PublicKey, read_key(load_public_key, options.key, "sm2"))
    output = encoded_output(options, secret=False)
    message = inputs.read(options.input, MAX_PLAINTEXT_BYTES, "a message to encrypt")
    if not message:
        name = inputs.input_name(options.input)
        raise InvalidInputError(f"{name}: the message is empty, and SM2 cannot encrypt that")
    output.write(ENCODERS[options.encoding](key.encrypt(message, layout=options.layout)))


def decrypt(options: Namespace) -> None:
    key = cast(SM2PrivateKey, read_key(load_private_key, options.key, "sm2"))
    output = Output(options.out, force=options.force, binary=False, secret=True, keys=[options.key])
    ciphertext = encodings.read(
        options.input, options.encoding, MAX_CIPHERTEXT_BYTES, "a ciphertext"
    )
    with naming_the_form(ciphertext):
        message = key.decrypt(ciphertext, layout=options.layout)
    output.write(message)
