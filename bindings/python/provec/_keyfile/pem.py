"""PEM (RFC 7468). What a block holds counts for more than its label."""

import base64
import re
import textwrap
from dataclasses import dataclass, field, replace
from functools import cached_property

from .._errors import InvalidKeyError
from .._text import from_base64
from . import asn1, binary, certificates, curves, documents, foreign
from .documents import Document, Role
from .parts import NOT_PUBLIC, KeyParts, Kind, Request, damaged, unsupported

BEGIN = re.compile(r"-----BEGIN ([A-Z0-9 ]{1,40})-----")
END = re.compile(r"-----END [A-Z0-9 ]{1,40}-----")
ENCRYPTION = re.compile(
    r"Proc-Type:\s*4,\s*ENCRYPTED\s*DEK-Info:\s*([\w-]{1,24}),\s*((?:[0-9A-Fa-f]{16}){1,2})"
)
ROLES: dict[str, Role] = {
    "PRIVATE KEY": "private",
    "PUBLIC KEY": "public",
    "CERTIFICATE": "certificate",
}


def encode(label: str, der: bytes) -> bytes:
    lines = textwrap.wrap(base64.b64encode(der).decode(), 64)
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()


@dataclass(frozen=True)
class Block:
    label: str
    rest: str = field(repr=False)  # up to the next block

    @cached_property
    def content(self) -> bytes | None:
        body, *after = END.split(self.rest, maxsplit=1)
        content = from_base64(ENCRYPTION.sub("", body)) if after else None
        if content and self.label == "TRUSTED CERTIFICATE":  # OpenSSL appends the trust settings.
            return content.removesuffix(asn1.parse_start(content, asn1.LIST)[1])
        return content

    @cached_property
    def document(self) -> Document | None:
        return documents.recognise(self.content or b"")

    @property
    def claim(self) -> Role | None:
        return next((role for end, role in ROLES.items() if self.label.endswith(end)), None)

    @property
    def role(self) -> Role | None:
        return self.document.role if self.document else self.claim


def _content(block: Block) -> bytes:
    if not END.search(block.rest):
        raise InvalidKeyError(f"the key is cut short: there is no line -----END {block.label}-----")
    if block.content is None:
        raise damaged(f"its {block.label} block is not base64")
    return block.content


def _key_of(block: Block, request: Request) -> KeyParts:
    content = _content(block)
    if block.document:
        return documents.key_of(block.document, request)
    if (header := ENCRYPTION.search(block.rest)) and request.kind == "public":
        raise InvalidKeyError(NOT_PUBLIC)
    if block.label.startswith(("RSA ", "DSA ")) and not header:
        raise unsupported(block.label[:3])
    if header:
        from .encryption import decrypt_pem

        iv = bytes.fromhex(header[2])
        return documents.from_decrypted(decrypt_pem(header[1], iv, content, request.passphrase))
    if block.label.startswith("OPENSSH"):
        raise InvalidKeyError(foreign.OPENSSH_PRIVATE)
    if block.claim == "certificate":
        raise foreign.of_binary(content) or InvalidKeyError("the certificate is damaged")
    # Some programs put the armour around a raw key.
    kind: Kind = "public" if block.claim == "public" else "private"
    return binary.decode(content, replace(request, kind=None, raw_x25519=kind), "base64")


def _choose(blocks: list[Block], role: Role) -> Block:
    """The block to read, of those that have the role."""
    blocks = [block for block in blocks if block.claim == role] or blocks
    blocks = list({block.content or block.rest: block for block in blocks}.values())
    if role == "certificate":
        chain = [block.document.value for block in blocks if block.document]
        if len(chain) < len(blocks):
            return next(block for block in blocks if not block.document)
        leaf = certificates.leaf(chain)
        return next(block for block, link in zip(blocks, chain, strict=True) if link is leaf)
    if len(blocks) > 1:
        raise InvalidKeyError(f"the file holds {len(blocks)} keys: keep only the one to use")
    return blocks[0]


def _with_parameters(key: KeyParts, blocks: list[Block]) -> KeyParts:
    """A key that names no curve has that of an EC PARAMETERS or SM2 PARAMETERS block."""
    if key.curve is not None:
        return key
    parameters = (block for block in blocks if block.label in ("EC PARAMETERS", "SM2 PARAMETERS"))
    named = {curves.of_parameters(_content(block)) for block in parameters}
    if len(named) > 1:
        raise InvalidKeyError(f"the file names two curves, {' and '.join(sorted(named))}")
    return replace(key, curve=next(iter(named), None))


def decode(text: str, request: Request) -> KeyParts:
    """Read the one key of the half that is asked for, or else of the other half."""
    _, *pieces = BEGIN.split(text)
    blocks = list(map(Block, pieces[::2], pieces[1::2]))
    order: tuple[Role, ...] = ("private", "public", "certificate")
    if (request.kind or request.raw_x25519) == "public":
        order = ("public", "certificate", "private")
    # Where either half will do, a block that says it is a key comes before any that does not.
    labelled = [block for block in blocks if block.claim in ("private", "public")]
    candidates = labelled if labelled and request.kind is None else blocks
    for role in order:
        if chosen := [block for block in candidates if block.role == role]:
            return _with_parameters(_key_of(_choose(chosen, role), request), blocks)
    labels = ", ".join(sorted({block.label for block in blocks}))
    raise (
        foreign.of_text(END.sub("", text))
        or foreign.of_binary(blocks[0].content or b"")
        or InvalidKeyError(f"the file holds no key, only {labels}")
    )
