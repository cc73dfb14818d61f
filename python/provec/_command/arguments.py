"""The command line."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Sequence

from .. import __version__
from .._load import PRIVATE_KEYS
from .._p256 import HASHES
from .._signature import READERS
from .._sm2 import LAYOUTS, SM2_DEFAULT_ID
from .._text import from_hex
from . import key_actions, message_actions
from .encodings import ENCODERS
from .inputs import STANDARD

KEY_FORMATS = ("pem", "der", "hex")
INPUT_OPTIONS = ("key", "peer", "signature", "input")

EPILOG = """\
Keys are PKCS#8, SEC1 or SPKI, as PEM or DER, or hex. The file - is standard input or output.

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


def _curve(parser: ArgumentParser) -> None:
    parser.add_argument("-c", "--curve", choices=PRIVATE_KEYS, help="needed for a key in hex")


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
    _choice(parser, "--encoding", ENCODERS, "binary", f"how {what} is written down")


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
    parser.add_argument("-q", "--quiet", action="store_true", help="show errors only")


def _ciphertext(parser: ArgumentParser) -> None:
    _choice(parser, "--layout", LAYOUTS, "der", "the ciphertext's layout; der is OpenSSL's")
    _encoding(parser, "the ciphertext")
    _output(parser)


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

    def command(action: Callable[[Namespace], None], summary: str) -> ArgumentParser:
        parser = commands.add_parser(
            action.__name__, help=summary, description=summary, allow_abbrev=False
        )
        parser.set_defaults(action=action)
        return parser

    parser = command(key_actions.keygen, "generate a private key")
    parser.add_argument("-c", "--curve", choices=PRIVATE_KEYS, required=True, help="its curve")
    _choice(parser, "--format", KEY_FORMATS, "pem", "the key's format")
    parser.add_argument("--sec1", action="store_true", help="write SEC1 rather than PKCS#8")
    _output(parser)

    parser = command(key_actions.pubkey, "write the public key of a key")
    _input(parser, "a private or a public key", "key")
    _curve(parser)
    _choice(parser, "--format", KEY_FORMATS, "pem", "the public key's format")
    parser.add_argument("--compressed", action="store_true", help="compress the point in hex")
    _output(parser)

    parser = command(key_actions.derive, "compute the secret shared with a peer (x25519, p256)")
    _key(parser, "your private key")
    parser.add_argument("-p", "--peer", required=True, metavar="FILE", help="their public key")
    _curve(parser)
    _encoding(parser, "the secret")
    _output(parser)

    parser = command(message_actions.sign, "sign a message (p256, sm2)")
    _key(parser, "your private key")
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
    _key(parser, "your private key")
    _input(parser, "the ciphertext")
    _ciphertext(parser)

    parser = command(key_actions.info, "describe a key or, without one, the library")
    parser.add_argument("key", nargs="?", metavar="FILE", help="a private or a public key")
    _curve(parser)
    return root


def parse(argv: Sequence[str] | None) -> Namespace:
    """The options, with the function to run as `action`. Exits on bad usage."""
    parser = _parser()
    options = parser.parse_args(argv)
    if [getattr(options, name, None) for name in INPUT_OPTIONS].count(STANDARD) > 1:
        parser.error("only one input can come from standard input: name a file for the other")
    return options
