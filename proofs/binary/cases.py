"""The arguments of each public call: which bytes are secret, which are public, and which are known.

A secret or a public byte stands for all its values. Lengths, counts and the bytes that decide a
layout are known, so a call has a case for each that leads another way.
"""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Secret:
    size: int


@dataclass(frozen=True)
class Public:
    size: int


Piece = bytes | Secret | Public


@dataclass(frozen=True)
class Pointer:
    pieces: tuple[Piece, ...]
    is_writable: bool = False

    @property
    def size(self) -> int:
        return sum(len(piece) if isinstance(piece, bytes) else piece.size for piece in self.pieces)


@dataclass(frozen=True)
class Listed:
    """An array of provec_bytes."""

    item: Pointer
    count: int


Argument = int | Pointer | Listed


@dataclass(frozen=True)
class Case:
    """`c1` repeats to give the point that an encryption publishes, if its layout needs that."""

    call: str  # without provec_
    arguments: tuple[Argument, ...]
    c1: bytes = b""
    draws: bool = False

    @property
    def has_secret(self) -> bool:
        pointers = (given.item if isinstance(given, Listed) else given for given in self.arguments)
        pieces = (
            piece for given in pointers if isinstance(given, Pointer) for piece in given.pieces
        )
        return self.draws or any(isinstance(piece, Secret) for piece in pieces)


def _case(call: str, *arguments: Argument, c1: bytes = b"") -> Case:
    return Case(call, arguments, c1, "keygen" in call)


def given(*pieces: Piece) -> Pointer:
    return Pointer(pieces)


def changed(*pieces: Piece) -> Pointer:
    return Pointer(pieces, is_writable=True)


def out(size: int) -> Pointer:
    return changed(Public(size))


def sized(*pieces: Piece) -> tuple[Pointer, int]:
    return given(*pieces), given(*pieces).size


KEY, WORD, LENGTH, SIGNATURE = given(Secret(32)), given(Public(32)), out(8), given(Public(64))
WHOLE, COMPRESSED = sized(b"\4", Public(64)), sized(b"\2", Public(32))
ID, DIGEST = sized(Public(16)), sized(Public(32))
PUBLIC = {"p256": given(Public(73)), "sm2": given(Public(105))}
PRIVATE = {
    "p256": given(Public(8), Secret(32), Public(73)),
    "sm2": given(Public(8), Secret(64), Public(105)),
}
STATE_BYTES, EXCHANGE_BYTES, PREPARED_BYTES = 104, 136, {"p256": 90200, "sm2": 90232}
# A whole round; one that ends in a part of a group, or in a single item; and an item alone.
COUNTS = (8, 13, 1)
# A whole run of the key stream and a part of the next, and less than a block.
TEXTS = (300, 1)


def _x25519() -> Iterator[Case]:
    yield _case("x25519", out(32), KEY, WORD)
    yield _case("x25519_public_key", out(32), KEY)
    yield _case("x25519_keygen", out(32), out(32))
    yield _case("x25519_check_public_key", WORD)
    yield _case("montgomery_mult", out(32), WORD, KEY, KEY)
    for n in COUNTS:
        keys = given(Secret(32 * n))
        yield _case("x25519_batch", out(32 * n), out(4 * n), keys, given(Public(32 * n)), n)
        yield _case("x25519_public_key_batch", out(32 * n), keys, n)
        yield _case("x25519_keygen_batch", out(32 * n), out(32 * n), n)


def _points(curve: str) -> Iterator[Case]:
    identity = ID if curve == "sm2" else ()
    yield _case(f"{curve}_keygen", out(32), out(65))
    yield _case(f"{curve}_public_key", out(65), KEY)
    yield _case(f"{curve}_check_private_key", KEY)
    yield _case(f"{curve}_private_init", out(PRIVATE[curve].size), KEY, *identity)
    yield _case(f"{curve}_public_init", out(PUBLIC[curve].size), *WHOLE, *identity)
    yield _case(f"{curve}_prepared_init", out(PREPARED_BYTES[curve]), PUBLIC[curve])
    yield _case(f"{curve}_base_mult", out(65), LENGTH, KEY)
    yield _case(f"{curve}_check_public_key", *WHOLE)
    yield _case(f"{curve}_decode_point", out(65), *COMPRESSED)
    yield _case(f"{curve}_double_mult_vartime", out(65), LENGTH, WORD, *WHOLE, WORD, *WHOLE)
    for point in (WHOLE, COMPRESSED, sized(b"\0")):
        yield _case(f"{curve}_mult", out(65), LENGTH, KEY, *point)
    for n in COUNTS:
        outputs = out(65 * n), out(8 * n), out(4 * n)
        yield _case(f"{curve}_mult_batch", *outputs, given(Secret(32 * n)), Listed(WHOLE[0], n), n)


def _signatures(curve: str) -> Iterator[Case]:
    digest = DIGEST if curve == "p256" else (WORD,)
    prepared = given(Public(PREPARED_BYTES[curve]))
    yield _case(f"{curve}_sign_digest", out(64), KEY, *digest)
    yield _case(f"{curve}_key_sign_digest", out(64), PRIVATE[curve], *digest)
    yield _case(f"hazardous_{curve}_sign_digest", out(64), KEY, *digest, KEY)
    yield _case(f"{curve}_verify_digest_vartime", SIGNATURE, *WHOLE, *digest)
    yield _case(f"{curve}_key_verify_digest_vartime", SIGNATURE, PUBLIC[curve], *digest)
    yield _case(f"{curve}_prepared_verify_digest_vartime", SIGNATURE, prepared, *digest)
    for n in COUNTS:
        digests = Listed(WORD, n) if curve == "p256" else given(Public(32 * n))
        keys, outputs, signed = (
            given(Secret(32 * n)),
            (out(64 * n), out(4 * n)),
            (out(4 * n), given(Public(64 * n))),
        )
        yield _case(f"{curve}_sign_digest_batch", *outputs, keys, digests, n)
        yield _case(f"{curve}_key_sign_digest_batch", *outputs, PRIVATE[curve], digests, n)
        yield _case(f"hazardous_{curve}_sign_digest_batch", *outputs, keys, digests, keys, n)
        yield _case(
            f"{curve}_verify_digest_batch_vartime", *signed, Listed(WHOLE[0], n), digests, n
        )
        yield _case(f"{curve}_key_verify_digest_batch_vartime", *signed, PUBLIC[curve], digests, n)


def _ecdh(curve: str) -> Iterator[Case]:
    yield _case(f"{curve}_ecdh", out(32), KEY, *WHOLE)
    yield _case(f"{curve}_key_ecdh", out(32), PRIVATE[curve], PUBLIC[curve])
    for n in COUNTS:
        outputs, peers = (out(32 * n), out(4 * n)), Listed(WHOLE[0], n)
        yield _case(f"{curve}_ecdh_batch", *outputs, given(Secret(32 * n)), peers, n)
        yield _case(f"{curve}_key_ecdh_batch", *outputs, PRIVATE[curve], peers, n)


def _p256() -> Iterator[Case]:
    own, prepared = PRIVATE["p256"], given(Public(PREPARED_BYTES["p256"]))
    for hash_number, size in ((2, 32), (1, 28), (3, 48), (4, 64)):
        yield _case("p256_sign_digest_rfc6979", out(64), KEY, *sized(Public(size)), hash_number)
        yield _case("p256_sign", out(64), KEY, *sized(Secret(4 * size - 4)), hash_number)
    yield _case("p256_key_sign_digest_rfc6979", out(64), own, *DIGEST, 2)
    yield _case("p256_key_sign", out(64), own, *sized(Secret(32)), 2)
    yield _case("p256_verify_vartime", SIGNATURE, *WHOLE, *DIGEST, 2)
    yield _case("p256_key_verify_vartime", SIGNATURE, PUBLIC["p256"], *DIGEST, 2)
    yield _case("p256_prepared_verify_vartime", SIGNATURE, prepared, *DIGEST, 2)
    yield _case("p256_normalize_s", out(64), SIGNATURE)


def _sm2_messages() -> Iterator[Case]:
    own, peer, text = PRIVATE["sm2"], PUBLIC["sm2"], sized(Secret(32))
    yield _case("sm2_sign", out(64), KEY, *ID, *text)
    yield _case("sm2_key_sign", out(64), own, *text)
    yield _case("sm2_digest", out(32), *WHOLE, *ID, *sized(Secret(TEXTS[0])))
    yield _case("sm2_digest_init", out(STATE_BYTES), *WHOLE, *ID)
    yield _case("sm2_key_digest_init", out(STATE_BYTES), peer)
    yield _case("sm2_verify_vartime", SIGNATURE, *WHOLE, *ID, *DIGEST)
    yield _case("sm2_key_verify_vartime", SIGNATURE, peer, *DIGEST)
    yield _case(
        "sm2_prepared_verify_vartime", SIGNATURE, given(Public(PREPARED_BYTES["sm2"])), *DIGEST
    )
    for n in COUNTS:
        points, ids, texts = (Listed(item[0], n) for item in (WHOLE, ID, text))
        outputs, signed = (out(64 * n), out(4 * n)), (out(4 * n), given(Public(64 * n)))
        yield _case(
            "sm2_digest_batch",
            out(32 * n),
            out(4 * n),
            points,
            ids,
            Listed(given(Secret(100)), n),
            n,
        )
        yield _case("sm2_sign_batch", *outputs, given(Secret(32 * n)), ids, texts, n)
        yield _case("sm2_key_sign_batch", *outputs, own, texts, n)
        yield _case("sm2_verify_batch_vartime", *signed, points, ids, Listed(WORD, n), n)
        yield _case("sm2_key_verify_batch_vartime", *signed, peer, Listed(WORD, n), n)


def _sm2_encryption() -> Iterator[Case]:
    room, der = (out(512), LENGTH, 512), 5
    integer = b"\2\x20" + b"\x11" * 32
    in_der = sized(b"\x30\x69" + 2 * integer + b"\4\x20" + b"\x22" * 32 + b"\4\1\x33")
    for size in TEXTS:
        text, ciphertext = sized(Secret(size)), sized(b"\4", Public(96 + size))
        yield _case("sm2_encrypt", *room, 1, *WHOLE, *text)
        yield _case("sm2_decrypt", *room, 1, KEY, *ciphertext)
    yield _case("sm2_key_encrypt", *room, 2, PUBLIC["sm2"], *text)
    yield _case("sm2_key_decrypt", *room, 2, PRIVATE["sm2"], *ciphertext)
    yield _case("sm2_convert", *room, 2, 1, *ciphertext)
    for layout, c1 in ((3, b""), (4, b""), (der, b"\x80"), (der, b"\0\0\1")):
        yield _case("hazardous_sm2_encrypt", *room, layout, *WHOLE, *text, KEY, c1=c1)
    for layout, ciphertext in (
        (3, sized(Public(97))),
        (4, sized(Public(97))),
        (1, sized(b"\2", Public(65))),
        (der, in_der),
    ):
        yield _case("sm2_decrypt", *room, layout, KEY, *ciphertext)


def _sm2_exchange() -> Iterator[Case]:
    outputs = out(EXCHANGE_BYTES), out(65)
    for role, size in zip((1, 2), TEXTS[::-1], strict=True):
        state = changed(Public(4), role.to_bytes(4, "little"), Secret(32), Public(96))
        yield _case("sm2_exchange_start", *outputs, role, KEY, *ID)
        yield _case("sm2_exchange_derive", state, out(size), size, out(32), *WHOLE, *WHOLE, *ID)
    yield _case("sm2_key_exchange_start", *outputs, role, PRIVATE["sm2"])
    yield _case("hazardous_sm2_exchange_start", *outputs, role, KEY, *ID, KEY)
    yield _case("sm2_key_exchange_derive", state, out(32), 32, out(32), PUBLIC["sm2"], *WHOLE)
    yield _case("sm2_exchange_confirm", state, WORD)


def _bytes() -> Iterator[Case]:
    yield _case("sm3_init", out(STATE_BYTES))
    yield _case("wipe", changed(Secret(100)), 100)
    yield _case("signature_to_der", out(72), LENGTH, given(b"\x80" * 64))
    yield _case("signature_from_der", out(64), *sized(b"\x30\6\2\1\1\2\1\1"))
    for size, absorbed in zip(TEXTS, (0, 60), strict=True):
        state = changed(Secret(32), absorbed.to_bytes(8, "little"), Secret(64))
        yield _case("sm3", out(32), *sized(Secret(size)))
        yield _case("sm3_update", state, *sized(Secret(size)))
        yield _case("sm3_final", state, out(32))


CASES = [
    *_x25519(),
    *(
        case
        for curve in ("p256", "sm2")
        for case in (*_points(curve), *_ecdh(curve), *_signatures(curve))
    ),
    *_p256(),
    *_sm2_messages(),
    *_sm2_encryption(),
    *_sm2_exchange(),
    *_bytes(),
]
# A call's usual case is its first.
USUAL = {case.call: case for case in reversed(CASES)}

# Calls that reach the kernels of each operation that has a choice of them and takes a secret.
REACHING = {
    "x25519": ["x25519"],
    "x25519_batch": ["x25519_batch"],
    "x25519_keygen": ["x25519_public_key", "x25519_public_key_batch"],
    "mult": ["p256_mult", "sm2_mult"],
    "batch": [
        "p256_ecdh_batch",
        "sm2_mult_batch",
        "p256_sign_digest_batch",
        "sm2_sign_digest_batch",
    ],
}
