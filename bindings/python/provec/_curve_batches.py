"""Batches on P-256 and SM2.

Keys are objects or raw bytes, and may all differ. A bad item gives None or False in its place and
affects no other; the result's `errors` say why.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from . import _digest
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
from ._errors import BadSignatureError, Error, InvalidInputError
from ._keys import PrivateKey, PublicKey
from ._native import Bytes, choose, ffi, lib, new_bytes
from ._p256 import HASHES, HashName, P256PrivateKey, P256PublicKey
from ._signature import READERS, WRITERS, SignatureFormat
from ._sm2 import SM2PrivateKey, SM2PublicKey


def _digests(digests: Sequence[bytes], hash: str | None) -> tuple[Any, dict[int, Error]]:
    """The digests as C takes them, and the error of each whose size is not that of `hash`."""
    if hash == "sm3":
        for index, digest in enumerate(digests):
            if error := _digest.fault(digest, hash):
                raise InvalidInputError(f"item {index}: {error}")
        return b"".join(digests), {}
    faults: dict[int, Error] = {
        index: error
        for index, digest in enumerate(digests)
        if hash and (error := _digest.fault(digest, hash))
    }
    # C refuses an empty digest, so it neither signs nor accepts these items.
    return listed([b"" if at in faults else digest for at, digest in enumerate(digests)]), faults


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
    write = choose(WRITERS, format, "signature format")
    keys, hashed, *given = collect(
        private_keys=raw_keys(private_keys, kind), digests=map(_digest.copy, digests), **nonces
    )
    for_c, faults = _digests(hashed, hash)
    inputs = (joined_keys(keys), for_c, *(joined(column, "a nonce") for column in given))
    signatures = outputs(len(keys), lib.PROVEC_SIGNATURE_BYTES, function, *inputs)
    errors = (faults.get(index, error) for index, error in enumerate(signatures.errors))
    return Batch((raw and write(raw) for raw in signatures), errors)


def _verify(
    function: Any,
    kind: type[PublicKey],
    hash: str,
    format: SignatureFormat,
    public_keys: Iterable[PublicKey | Bytes],
    signatures: Iterable[Bytes],
    digests: Iterable[Bytes],
) -> Verdicts:
    read = choose(READERS, format, "signature format")
    keys, written, hashed = collect(
        public_keys=raw_keys(public_keys, kind),
        signatures=signatures,
        digests=map(_digest.copy, digests),
    )
    (for_c, faults), raw = _digests(hashed, hash), []
    for index, signature in enumerate(written):
        try:
            raw.append(read(signature))
        except BadSignatureError as error:
            faults.setdefault(index, error)
            raw.append(bytes(lib.PROVEC_SIGNATURE_BYTES))
    errors = run(len(keys), function, [], b"".join(raw), listed(keys), for_c)
    errors = [faults.get(index, error) for index, error in enumerate(errors)]
    return Verdicts((error is None for error in errors), errors)


def p256_ecdh_batch(
    private_keys: Iterable[P256PrivateKey | Bytes], peer_keys: Iterable[P256PublicKey | Bytes]
) -> Batch[bytes | None]:
    """The 32-byte secret of each pair of keys. Pass each through a KDF."""
    keys, peers = collect(
        private_keys=raw_keys(private_keys, P256PrivateKey),
        peer_keys=raw_keys(peer_keys, P256PublicKey),
    )
    return outputs(len(keys), 32, lib.provec_p256_ecdh_batch, joined_keys(keys), listed(peers))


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
