"""How every action reads a key, and how those that write one choose its form."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from .._errors import InvalidKeyError
from .._keys import Curve, PrivateKeyFormat
from .._load import (
    MAX_KEY_FILE_BYTES,
    NO_CURVE,
    NO_PASSPHRASE,
    AnyPrivateKey,
    AnyPublicKey,
    CertificateWarning,
    load_key,
    load_private_key,
    load_public_key,
)
from .._x25519 import X25519PublicKey
from . import passphrases
from .encodings import ENCODINGS, encode
from .failures import UsageError
from .inputs import Input
from .standard_error import plain_warnings

Key = TypeVar("Key")

STRUCTURED_FORMATS = ("pem", "der")
FORMATS = (*STRUCTURED_FORMATS, "jwk", *ENCODINGS)
BINARY_FORMATS = ("der", "binary")


class KeyFile(Generic[Key]):
    """The key of --key, and the passphrase that opened it if it was encrypted."""

    def __init__(self, load: Callable[..., Key], options: Namespace, curve: Curve | None) -> None:
        self._options = options
        self.passphrase: bytes | None = None
        source, file = options.key, options.passphrase_file
        data = source.read(MAX_KEY_FILE_BYTES, "a key file")
        readings = passphrases.from_file(file) if file else []
        self._untried = readings.copy()
        while True:
            try:
                self.key = _parse(load, source, data, curve, self._next_passphrase)
                return
            except InvalidKeyError as error:
                if not (file and "the passphrase is wrong" in str(error)):
                    raise
                if not self._untried:
                    raise InvalidKeyError(f"{error}{_remark(readings[0], file)}") from None

    def _next_passphrase(self) -> bytes:
        if self._untried:
            self.passphrase = self._untried.pop(0)
        else:
            name = self._options.key.name
            self.passphrase = passphrases.ask(
                f"Passphrase for {name}: ",
                f"{name}: the key is encrypted",
                "--passphrase-file",
                self._options.sources,
            )
        return self.passphrase


def _remark(passphrase: bytes, file: Input) -> str:
    """What an editor would not show of a passphrase that failed."""
    if not passphrase.strip():
        return f"; the first line of {file.name} is blank"
    if passphrase != passphrase.strip():
        return f"; the first line of {file.name} starts or ends with white space, which counts"
    return ""


def _parse(
    load: Callable[..., Key],
    source: Input,
    data: bytes,
    curve: Curve | None,
    passphrase: Callable[[], bytes] | None,
) -> Key:
    try:
        with plain_warnings(source.name, CertificateWarning):
            return load(data, curve=curve, passphrase=passphrase)
    except InvalidKeyError as error:
        cause = {
            NO_CURVE: f"{NO_CURVE}, with --curve",
            NO_PASSPHRASE: "this is an encrypted private key, but a public key is needed",
        }.get(str(error), str(error))
        raise InvalidKeyError(f"{source.name}: {cause}") from None


def read_private_key(options: Namespace, curve: Curve | None) -> AnyPrivateKey:
    return KeyFile(load_private_key, options, curve).key


def read_either(options: Namespace) -> KeyFile[AnyPrivateKey | AnyPublicKey]:
    """A key of the half that --kind names or, without it, that the file shows."""
    loaders: dict[str | None, Callable[..., AnyPrivateKey | AnyPublicKey]] = {
        "private": load_private_key,
        "public": load_public_key,
        None: load_key,
    }
    try:
        return KeyFile(loaders[options.kind], options, options.curve)
    except InvalidKeyError as error:
        if "private or public" in str(error):
            raise InvalidKeyError(f"{error}: give --kind") from None
        raise


def read_public_key(source: Input, curve: Curve | None) -> AnyPublicKey:
    """A public key is never encrypted, so nobody is asked for a passphrase in vain."""
    data = source.read(MAX_KEY_FILE_BYTES, "a key file")
    return _parse(load_public_key, source, data, curve, None)


def check_private_form(options: Namespace, curve: str, *, encrypted: bool) -> None:
    if options.sec1 and (curve == "x25519" or options.format not in STRUCTURED_FORMATS):
        raise UsageError("--sec1 is for p256 and sm2 keys in PEM or DER")
    if encrypted and not can_encrypt(options):
        raise UsageError("only PKCS#8 in PEM or DER can have a passphrase")


def can_encrypt(options: Namespace) -> bool:
    return options.format in STRUCTURED_FORMATS and not options.sec1


def encode_private(
    key: AnyPrivateKey, options: Namespace, passphrase: bytes | None
) -> Iterable[bytes]:
    if options.format in ENCODINGS:
        return encode(key.to_bytes(), options.format)
    if options.format == "jwk":
        return [key.to_jwk().rstrip() + b"\n"]
    structure: PrivateKeyFormat = "sec1" if options.sec1 else "pkcs8"
    write = key.to_pem if options.format == "pem" else key.to_der
    return [write(format=structure, passphrase=passphrase)]


def encode_public(key: AnyPublicKey, options: Namespace) -> Iterable[bytes]:
    if options.compressed:
        if options.format not in ENCODINGS:
            raise UsageError("--compressed needs --format hex, base64 or binary")
        if isinstance(key, X25519PublicKey):
            raise UsageError("--compressed is for p256 and sm2 keys")
        return encode(key.to_bytes(compressed=True), options.format)
    if options.format in ENCODINGS:
        return encode(key.to_bytes(), options.format)
    if options.format == "jwk":
        return [key.to_jwk().rstrip() + b"\n"]
    return [key.to_pem() if options.format == "pem" else key.to_der()]
