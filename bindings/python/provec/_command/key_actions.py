"""keygen, pubkey, derive and info."""

from argparse import Namespace
from functools import partial
from typing import Any

from .. import __version__
from .._keys import PrivateKey
from .._load import PRIVATE_KEYS, load_either
from .._tier import get_tier, tiers
from . import key_files, passphrases
from .descriptors import STANDARD
from .encodings import encode
from .failures import UsageError
from .key_files import BINARY_FORMATS, KeyFile
from .outputs import Output


def keygen(options: Namespace) -> None:
    encrypted = bool(options.passphrase_file or options.ask_passphrase)
    key_files.check_private_form(options, options.curve, encrypted=encrypted)
    output = Output.of(options, binary=options.format in BINARY_FORMATS)
    passphrase = None
    if encrypted:
        passphrase = passphrases.new(options.passphrase_file, "--passphrase-file", options.sources)
    key = PRIVATE_KEYS[options.curve].generate()
    output.write(key_files.encode_private(key, options, passphrase), secret=True)


def pubkey(options: Namespace) -> None:
    output = Output.of(options, binary=options.format in BINARY_FORMATS)
    # Only this action's purpose tells which half a raw X25519 key is.
    given = KeyFile(partial(load_either, raw_x25519="private"), options, options.curve).key
    key = given.public_key() if isinstance(given, PrivateKey) else given
    output.write(key_files.encode_public(key, options))


def derive(options: Namespace) -> None:
    output = Output.of(options, binary=options.encoding == "binary")
    key = key_files.read_private_key(options, options.curve)
    peer: Any = key_files.read_public_key(options.peer, key.curve)
    output.write(encode(key.exchange(peer), options.encoding), secret=True)


def info(options: Namespace) -> None:
    output = Output(STANDARD, options.sources)
    if options.key is None:
        if options.passphrase_file or options.kind:
            raise UsageError("--passphrase-file and --kind need a key")
        facts = {
            "version": __version__,
            "tier": get_tier(),
            "tiers": " ".join(tiers()),
            "curves": " ".join(PRIVATE_KEYS),
        }
    else:
        key = key_files.read_either(options).key
        public = key.public_key() if isinstance(key, PrivateKey) else key
        facts = {
            "curve": key.curve,
            "kind": "public" if key is public else "private",
            "public key": public.to_bytes().hex(),
        }
    output.write(["".join(f"{name}: {value}\n" for name, value in facts.items()).encode()])
