"""Digests that a caller supplies: each has exactly the size of its hash."""

import re

from ._errors import InvalidInputError
from ._native import Bytes, frozen

SIZES = {"sha224": 28, "sha256": 32, "sha384": 48, "sha512": 64, "sm3": 32}
HEX = re.compile(rb"[0-9A-Fa-f]{32,}\s*")


def copy(digest: Bytes) -> bytes:
    if isinstance(digest, str):
        raise TypeError("a digest is bytes, not str: pass digest(), not hexdigest()")
    return frozen(digest)


def fault(digest: bytes, hash: str) -> InvalidInputError | None:
    """The error for bytes that cannot be a digest of the hash."""
    if len(digest) == SIZES[hash]:
        return None
    others = [name for name, size in SIZES.items() if size == len(digest)]
    if HEX.fullmatch(digest):
        advice = "this looks like a hexdigest, so pass the bytes that it stands for"
    elif others and hash != "sm3":
        advice = f"if it is one of {others[0]}, name that hash"
    else:
        advice = "a message must be hashed first"
    size = f"a digest of {hash} has {SIZES[hash]} bytes, not {len(digest)}"
    return InvalidInputError(f"{size}: {advice}")


def checked(digest: Bytes, hash: str) -> bytes:
    """A copy of a digest of the hash."""
    digest = copy(digest)
    if error := fault(digest, hash):
        raise error
    return digest
