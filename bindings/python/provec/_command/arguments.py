"""The command line."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from .. import __version__
from .._ciphertext import LAYOUTS
from .._load import PRIVATE_KEYS
from .._p256 import HASHES
from .._signature import READERS
from .._sm2 import SM2_DEFAULT_ID
from .._text import from_hex
from . import convert_actions, key_actions, key_files, message_actions
from .descriptors import STANDARD
from .encodings import ENCODINGS
from .inputs import Input, check_distinct

if TYPE_CHECKING:
    from argparse import _SubParsersAction

# The options that name an input, and what a message calls each.
INPUT_OPTIONS = {
    "key": "the key file",
    "peer": "the peer's key file",
    "signature": "the signature file",
    "passphrase_file": "the passphrase file",
    "new_passphrase_file": "the new passphrase's file",
    "input": "the input file",
}
RAW_FORMATS = "binary, hex and base64 are the raw key"

EPILOG = """\
Keys are PEM, DER, JWK or raw. The file - is standard input or output.

exit codes:
  0  success
  1  the signature or the ciphertext is rejected
  2  bad usage
  3  a key or another input is unusable or too large
  4  a file cannot be read or written, or another failure of the system
"""


def _hex_id(text: str) -> bytes:
    value = from_hex(text) if text else b""
    if value is None:
        raise ArgumentTypeError("not an even number of hex digits")
    return value


def _key(parser: ArgumentParser, what: str) -> None:
    parser.add_argument("-k", "--key", required=True, metavar="FILE", help=what)


def _passphrase(parser: ArgumentParser) -> None:
    text = "its first line opens an encrypted key (default: ask at the terminal)"
    parser.add_argument("--passphrase-file", metavar="FILE", help=text)


def _private_key(parser: ArgumentParser) -> None:
    _key(parser, "your private key")
    _passphrase(parser)


def _kind(parser: ArgumentParser) -> None:
    text = "which half the key is; needed for a raw x25519 key"
    parser.add_argument("--kind", choices=("private", "public"), help=text)


def _sec1(parser: ArgumentParser) -> None:
    parser.add_argument("--sec1", action="store_true", help="write SEC1 rather than PKCS#8")


def _compressed(parser: ArgumentParser) -> None:
    parser.add_argument("--compressed", action="store_true", help="compress a raw public key")


def _curve(parser: ArgumentParser) -> None:
    parser.add_argument("-c", "--curve", choices=PRIVATE_KEYS, help="needed for a raw key")


def _input(parser: ArgumentParser, what: str, name: str = "input") -> None:
    text = f"{what} (default: standard input)"
    parser.add_argument(name, nargs="?", default=STANDARD, metavar="FILE", help=text)


def _output(parser: ArgumentParser) -> None:
    text = "where to write (default: standard output)"
    parser.add_argument("-o", "--out", default=STANDARD, metavar="FILE", help=text)
    parser.add_argument("-f", "--force", action="store_true", help="replace that file if it exists")


def _choice(
    parser: ArgumentParser, flag: str, choices: Iterable[str], default: str, what: str
) -> None:
    text = f"{what} (default: {default})"
    parser.add_argument(flag, choices=list(choices), default=default, help=text)


def _encoding(parser: ArgumentParser, what: str) -> None:
    _choice(parser, "--encoding", ENCODINGS, "binary", f"how {what} is written down")


def _signing(parser: ArgumentParser) -> None:
    _input(parser, "the message, of any size")
    _curve(parser)
    _choice(parser, "--format", READERS, "der", "the signature's format; raw is r || s")
    _encoding(parser, "the signature")
    text = "the input is the digest, in binary or hex; for sm2, SM3(Z || message)"
    parser.add_argument("--prehashed", action="store_true", help=text)
    parser.add_argument("--hash", choices=HASHES, help="p256: the hash (default: sha256)")
    ids = parser.add_mutually_exclusive_group()
    text = f"sm2: the signer's ID, which may be empty (default: {SM2_DEFAULT_ID.decode()})"
    ids.add_argument("--id", type=os.fsencode, metavar="TEXT", help=text)
    ids.add_argument("--id-hex", dest="id", type=_hex_id, metavar="HEX", help="sm2: the ID in hex")
    parser.add_argument(
        "-q", "--quiet", action="store_true", help="show no progress and no verdict"
    )


def _ciphertext(parser: ArgumentParser) -> None:
    _choice(parser, "--layout", LAYOUTS, "der", "the ciphertext's layout; der is OpenSSL's")
    _encoding(parser, "the ciphertext")
    _output(parser)


def _command(
    commands: "_SubParsersAction[ArgumentParser]", action: Callable[[Namespace], None], summary: str
) -> ArgumentParser:
    parser = commands.add_parser(
        action.__name__, help=summary, description=summary, allow_abbrev=False
    )
    parser.set_defaults(action=action)
    return parser


def _conversion(parser: ArgumentParser, what: str, forms: Iterable[str]) -> None:
    _input(parser, what)
    choices = list(forms)
    parser.add_argument("--from", dest="source", choices=choices, required=True, help="as it is")
    parser.add_argument("--to", dest="target", choices=choices, required=True, help="as it will be")
    _encoding(parser, what)
    for flag, side in (("--from-encoding", "input"), ("--to-encoding", "output")):
        parser.add_argument(flag, choices=ENCODINGS, help=f"the encoding of the {side} alone")
    _output(parser)


def _convert(convert: ArgumentParser) -> None:
    command = partial(_command, convert.add_subparsers(required=True, metavar="WHAT"))

    parser = command(convert_actions.key, "write a key in another format, or change its passphrase")
    _input(parser, "a private or a public key", "key")
    _curve(parser)
    _kind(parser)
    parser.add_argument(
        "--to",
        "--format",
        dest="format",
        choices=key_files.FORMATS,
        default="pem",
        help=f"the new format; {RAW_FORMATS} (default: pem)",
    )
    _sec1(parser)
    _compressed(parser)
    _passphrase(parser)
    new = parser.add_mutually_exclusive_group()
    text = "encrypt the key with this file's first line (default: keep the passphrase, if any)"
    new.add_argument("--new-passphrase-file", metavar="FILE", help=text)
    text = "encrypt the key with a passphrase typed at the terminal"
    new.add_argument("--ask-new-passphrase", action="store_true", help=text)
    new.add_argument("--no-passphrase", action="store_true", help="write the key unencrypted")
    _output(parser)

    parser = command(convert_actions.signature, "write a signature as DER or as raw r || s")
    _conversion(parser, "the signature", READERS)

    parser = command(convert_actions.ciphertext, "write an SM2 ciphertext in another layout")
    _conversion(parser, "the ciphertext", LAYOUTS)


def _parser() -> ArgumentParser:
    root = ArgumentParser(
        prog="provec",
        description="Keys, signatures, encryption and key agreement with X25519, P-256 and SM2.",
        epilog=EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    root.add_argument("--version", action="version", version=f"provec {__version__}")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")
    command = partial(_command, commands)

    parser = command(key_actions.keygen, "generate a private key")
    parser.add_argument("-c", "--curve", choices=PRIVATE_KEYS, required=True, help="its curve")
    _choice(parser, "--format", key_files.FORMATS, "pem", f"the key's format; {RAW_FORMATS}")
    _sec1(parser)
    new = parser.add_mutually_exclusive_group()
    text = "encrypt the key with this file's first line"
    new.add_argument("--passphrase-file", metavar="FILE", help=text)
    text = "encrypt the key with a passphrase typed at the terminal"
    new.add_argument("--ask-passphrase", action="store_true", help=text)
    _output(parser)

    parser = command(key_actions.pubkey, "write the public key of a key")
    _input(parser, "a private or a public key", "key")
    _curve(parser)
    _passphrase(parser)
    _choice(parser, "--format", key_files.FORMATS, "pem", f"the public key's format; {RAW_FORMATS}")
    _compressed(parser)
    _output(parser)

    parser = command(
        key_actions.derive, "compute the secret shared with a peer, by X25519 or plain ECDH"
    )
    _private_key(parser)
    parser.add_argument("-p", "--peer", required=True, metavar="FILE", help="their public key")
    _curve(parser)
    _encoding(parser, "the secret")
    _output(parser)

    parser = command(message_actions.sign, "sign a message (p256, sm2)")
    _private_key(parser)
    _signing(parser)
    parser.add_argument("--deterministic", action="store_true", help="p256: RFC 6979's nonce")
    _output(parser)

    parser = command(message_actions.verify, "verify a signature (p256, sm2)")
    _key(parser, "the signer's public key")
    parser.add_argument("-s", "--signature", required=True, metavar="FILE", help="the signature")
    _signing(parser)

    parser = command(message_actions.encrypt, "encrypt a message (sm2)")
    _key(parser, "the recipient's public key")
    _input(parser, f"the message, of at most {message_actions.MAX_PLAINTEXT_BYTES >> 20} MiB")
    _ciphertext(parser)

    parser = command(message_actions.decrypt, "decrypt a ciphertext (sm2)")
    _private_key(parser)
    _input(parser, "the ciphertext")
    _ciphertext(parser)

    text = "write a key, a signature or a ciphertext in another form"
    _convert(commands.add_parser("convert", help=text, description=text, allow_abbrev=False))

    parser = command(key_actions.info, "describe a key or, without one, the library")
    parser.add_argument("key", nargs="?", metavar="FILE", help="a private or a public key")
    _curve(parser)
    _kind(parser)
    _passphrase(parser)
    return root


def parse(argv: Sequence[str] | None) -> Namespace:
    """The options, with the function to run as `action`. Exits on bad usage, and after --help."""
    return _parser().parse_args(argv)


def find_inputs(options: Namespace) -> None:
    """Turn each option that names an input into an Input, and list them all as `sources`."""
    options.sources = []
    for name, role in INPUT_OPTIONS.items():
        if (path := getattr(options, name, None)) is not None:
            setattr(options, name, source := Input(path, role))
            options.sources.append(source)
    check_distinct(options.sources)
