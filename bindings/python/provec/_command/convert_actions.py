"""convert: the same key, signature or ciphertext in another form."""

from argparse import Namespace
from collections.abc import Callable

from .._ciphertext import sm2_convert
from .._keys import PrivateKey
from .._signature import READERS, WRITERS
from . import key_files, passphrases
from .encodings import Encoded, encode
from .failures import UsageError
from .message_actions import MAX_CIPHERTEXT_BYTES, MAX_SIGNATURE_FILE_BYTES
from .outputs import Output


def _convert(options: Namespace, limit: int, what: str, rewrite: Callable[[bytes], bytes]) -> None:
    encoding = options.to_encoding or options.encoding
    output = Output.of(options, binary=encoding == "binary")
    given = Encoded(
        options.input, options.from_encoding or options.encoding, limit, what, "--from-encoding"
    )
    with given.naming_the_form():
        result = rewrite(given.data)
    output.write(encode(result, encoding))


def signature(options: Namespace) -> None:
    read, write = READERS[options.source], WRITERS[options.target]
    _convert(options, MAX_SIGNATURE_FILE_BYTES, "a signature file", lambda data: write(read(data)))


def ciphertext(options: Namespace) -> None:
    def rewrite(data: bytes) -> bytes:
        return sm2_convert(data, source=options.source, target=options.target)

    _convert(options, MAX_CIPHERTEXT_BYTES, "a ciphertext", rewrite)


def _passphrase_to_write(options: Namespace, old: bytes | None) -> bytes | None:
    if options.new_passphrase_file or options.ask_new_passphrase:
        flag = "--new-passphrase-file"
        return passphrases.new(options.new_passphrase_file, flag, options.sources)
    if options.no_passphrase:
        return None
    if old is None and options.passphrase_file:
        raise UsageError(
            "--passphrase-file opens a key, and this one is not encrypted: "
            "to encrypt it, give --new-passphrase-file"
        )
    if old is not None and not key_files.can_encrypt(options):
        raise UsageError(
            "the key is encrypted, and only PKCS#8 in PEM or DER can be: "
            "give --no-passphrase to write it unencrypted"
        )
    return old


def key(options: Namespace) -> None:
    output = Output.of(options, binary=options.format in key_files.BINARY_FORMATS)
    file = key_files.read_either(options)
    encrypt = bool(options.new_passphrase_file or options.ask_new_passphrase)
    if not isinstance(file.key, PrivateKey):
        if options.sec1 or encrypt:
            raise UsageError("--sec1 and a passphrase are for private keys, and this one is public")
        output.write(key_files.encode_public(file.key, options))
        return
    if options.compressed:
        raise UsageError("--compressed is for public keys, and this one is private: see pubkey")
    key_files.check_private_form(options, file.key.curve, encrypted=encrypt)
    passphrase = _passphrase_to_write(options, file.passphrase)
    output.write(key_files.encode_private(file.key, options, passphrase), secret=True)
