"""Batches on P-256 and SM2.

Keys are objects or raw bytes, and may all differ. A bad item gives None or False in its place and
affects no other; the result's `errors` say why.
"""

from collections.abc import Iterable
from typing import Any

from . import _digest, _signature_batches
from ._batch import (
    Batch,
    Verdicts,
    collect,
    joined,
    joined_keys,
    listed,
    outputs,
    raw_keys,
    run,
    take_items,
    unless_failed,
)
from ._keys import PrivateKey, PublicKey
from ._native import Bytes, choose, ffi, frozen, lib, new_bytes
from ._p256 import HASHES, HashName, P256PrivateKey, P256PublicKey
from ._signature import SignatureFormat
from ._signature_batches import of_digests, of_messages
from ._sm2 import SM2PrivateKey, SM2PublicKey


def _ecdh(
    function: Any,
    kind: type[P256PrivateKey | SM2PrivateKey],
    private_keys: Iterable[PrivateKey | Bytes],
    peer_keys: Iterable[PublicKey | Bytes],
) -> Batch[bytes | None]:
    keys, peers = collect(
        private_keys=raw_keys(private_keys, kind),
        peer_keys=raw_keys(peer_keys, kind._public_type),
    )
    return outputs(len(keys), 32, function, joined_keys(keys), listed(peers))


def _mult(
    function: Any,
    kind: type[PublicKey],
    scalars: Iterable[Bytes],
    points: Iterable[PublicKey | Bytes],
) -> Batch[bytes | None]:
    numbers, raw = collect(scalars=scalars, points=raw_keys(points, kind))
    count, size = len(raw), lib.PROVEC_POINT_BYTES
    buffer, lengths = new_bytes(size * count), ffi.new("size_t[]", count)
    errors = run(count, function, [buffer, lengths], joined(numbers, "a scalar"), listed(raw))
    products = zip(take_items(buffer, size), lengths, strict=True)
    return unless_failed((product[:length] for product, length in products), errors)


def sign(
    function: Any,
    kind: type[PrivateKey],
    hash: str | None,
    format: SignatureFormat,
    private_keys: Iterable[PrivateKey | Bytes],
    digests: Iterable[Bytes],
    **nonces: Iterable[Bytes],
) -> Batch[bytes | None]:
    """Call one of C's batch signing functions, with `nonces` if it takes them."""
    keys, hashed, *given = collect(
        private_keys=raw_keys(private_keys, kind), digests=map(_digest.copy, digests), **nonces
    )
    texts, secrets = of_digests(hashed, hash), joined_keys(keys)
    chosen = (joined(column, "a nonce") for column in given)
    return _signature_batches.sign(function, format, secrets, texts, *chosen)


def _verify(
    function: Any,
    kind: type[PublicKey],
    hash: str,
    format: SignatureFormat,
    public_keys: Iterable[PublicKey | Bytes],
    signatures: Iterable[Bytes],
    digests: Iterable[Bytes],
) -> Verdicts:
    keys, written, hashed = collect(
        public_keys=raw_keys(public_keys, kind),
        signatures=signatures,
        digests=map(_digest.copy, digests),
    )
    texts = of_digests(hashed, hash)
    return _signature_batches.verify(function, format, listed(keys), written, texts)


def _collect_with_ids(id: Bytes | Iterable[Bytes], **columns: Iterable[Bytes]) -> list[list[bytes]]:
    """The items of each argument, and last the ID of each item."""
    if not isinstance(id, Bytes):
        return collect(**columns, IDs=id)
    shared, lists = frozen(id), collect(**columns)
    return [*lists, [shared] * len(lists[0])]


def p256_ecdh_batch(
    private_keys: Iterable[P256PrivateKey | Bytes], peer_keys: Iterable[P256PublicKey | Bytes]
) -> Batch[bytes | None]:
    """The 32-byte secret of each pair of keys. Pass each through a KDF."""
    return _ecdh(lib.provec_p256_ecdh_batch, P256PrivateKey, private_keys, peer_keys)


def sm2_ecdh_batch(
    private_keys: Iterable[SM2PrivateKey | Bytes], peer_keys: Iterable[SM2PublicKey | Bytes]
) -> Batch[bytes | None]:
    """The 32-byte secret of plain ECDH for each pair of keys. Pass each through a KDF."""
    return _ecdh(lib.provec_sm2_ecdh_batch, SM2PrivateKey, private_keys, peer_keys)


def p256_mult_batch(
    scalars: Iterable[Bytes], points: Iterable[P256PublicKey | Bytes]
) -> Batch[bytes | None]:
    """Each scalar, of 32 big-endian bytes, times its SEC1 point. Infinity is the byte 00."""
    return _mult(lib.provec_p256_mult_batch, P256PublicKey, scalars, points)


def sm2_mult_batch(
    scalars: Iterable[Bytes], points: Iterable[SM2PublicKey | Bytes]
) -> Batch[bytes | None]:
    """Each scalar, of 32 big-endian bytes, times its SEC1 point. Infinity is the byte 00."""
    return _mult(lib.provec_sm2_mult_batch, SM2PublicKey, scalars, points)


def p256_sign_digest_batch(
    private_keys: Iterable[P256PrivateKey | Bytes],
    digests: Iterable[Bytes],
    *,
    hash: HashName = "sha256",
    format: SignatureFormat = "der",
) -> Batch[bytes | None]:
    """Each key's signature of its digest, which `hash` made, with a hedged nonce."""
    choose(HASHES, hash, "hash")
    function = lib.provec_p256_sign_digest_batch
    return sign(function, P256PrivateKey, hash, format, private_keys, digests)


def sm2_sign_digest_batch(
    private_keys: Iterable[SM2PrivateKey | Bytes],
    digests: Iterable[Bytes],
    *,
    format: SignatureFormat = "der",
) -> Batch[bytes | None]:
    """Each key's signature of its digest SM3(Z || message), with a hedged nonce."""
    function = lib.provec_sm2_sign_digest_batch
    return sign(function, SM2PrivateKey, "sm3", format, private_keys, digests)


def p256_verify_digest_batch(
    public_keys: Iterable[P256PublicKey | Bytes],
    signatures: Iterable[Bytes],
    digests: Iterable[Bytes],
    *,
    hash: HashName = "sha256",
    format: SignatureFormat = "der",
) -> Verdicts:
    """Whether each key signed its digest, which `hash` made."""
    choose(HASHES, hash, "hash")
    verify = lib.provec_p256_verify_digest_batch_vartime
    return _verify(verify, P256PublicKey, hash, format, public_keys, signatures, digests)


def sm2_verify_digest_batch(
    public_keys: Iterable[SM2PublicKey | Bytes],
    signatures: Iterable[Bytes],
    digests: Iterable[Bytes],
    *,
    format: SignatureFormat = "der",
) -> Verdicts:
    """Whether each key signed its digest."""
    verify = lib.provec_sm2_verify_digest_batch_vartime
    return _verify(verify, SM2PublicKey, "sm3", format, public_keys, signatures, digests)


def sm2_sign_batch(
    private_keys: Iterable[SM2PrivateKey | Bytes],
    messages: Iterable[Bytes],
    *,
    id: Bytes | Iterable[Bytes],
    format: SignatureFormat = "der",
) -> Batch[bytes | None]:
    """Each key's signature of its message. Give one ID for all items, or one for each."""
    keys, texts, ids = _collect_with_ids(
        id, private_keys=raw_keys(private_keys, SM2PrivateKey), messages=messages
    )
    function = lib.provec_sm2_sign_batch
    return _signature_batches.sign(function, format, joined_keys(keys), of_messages(ids, texts))


def sm2_verify_batch(
    public_keys: Iterable[SM2PublicKey | Bytes],
    signatures: Iterable[Bytes],
    messages: Iterable[Bytes],
    *,
    id: Bytes | Iterable[Bytes],
    format: SignatureFormat = "der",
) -> Verdicts:
    """Whether each key signed its message. Give one ID for all items, or one for each."""
    keys, given, texts, ids = _collect_with_ids(
        id,
        public_keys=raw_keys(public_keys, SM2PublicKey),
        signatures=signatures,
        messages=messages,
    )
    function = lib.provec_sm2_verify_batch_vartime
    return _signature_batches.verify(function, format, listed(keys), given, of_messages(ids, texts))
