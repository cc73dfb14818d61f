"""P-256: ECDH (SP 800-56A) and ECDSA (FIPS 186-5, but for the hedged nonce)."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Literal

from . import _digest, _signature, _signature_batches, _verify
from ._batch import Batch, Verdicts, collect
from ._message import Hasher, Message, Source
from ._native import Bytes, choose, frozen, lib, sized
from ._point_keys import PointPrivateKey, PointPublicKey
from ._signature import SignatureFormat
from ._signature_batches import of_digests

HashName = Literal["sha224", "sha256", "sha384", "sha512"]

HASHES: dict[str, int] = {
    "sha224": lib.PROVEC_HASH_SHA224,
    "sha256": lib.PROVEC_HASH_SHA256,
    "sha384": lib.PROVEC_HASH_SHA384,
    "sha512": lib.PROVEC_HASH_SHA512,
}


def _hasher(name: HashName) -> Hasher:
    choose(HASHES, name, "hash")
    return hashlib.new(name)


def _guesses(source: Source, hash: HashName) -> Iterator[_verify.Guess]:
    yield from _verify.unhashed(source)
    hashers: dict[str, Hasher] = {
        f"it was made with the hash {name}, not {hash}": hashlib.new(name)
        for name in HASHES
        if name != hash
    }
    sha1 = hashlib.sha1(usedforsecurity=False)
    hashers["it was made with the hash sha1, which is broken and not accepted"] = sha1
    yield from _verify.rehashed(source, hashers)


def p256_normalize_s(signature: Bytes, *, format: SignatureFormat = "der") -> bytes:
    """The same signature with s in the lower half of its range, which some verifiers require."""
    raw = choose(_signature.READERS, format, "signature format")(signature)
    return _signature.sign(format, lib.provec_p256_normalize_s, raw)


class P256PublicKey(PointPublicKey):
    """A P-256 public key."""

    curve = "p256"

    def verify(
        self,
        signature: Bytes,
        message: Message,
        *,
        hash: HashName = "sha256",
        format: SignatureFormat = "der",
        explain: bool = False,
    ) -> None:
        """Raise BadSignatureError unless this key signed the message: bytes or a binary file.

        With `explain`, a failure tries other settings and names one that would have passed.
        """
        signature, source = frozen(signature), Source(message, keep=explain)
        guesses = _guesses(source, hash) if explain else None
        _verify.verify(signature, format, self._status, source.digest(_hasher(hash)), guesses)

    def verify_digest(
        self,
        signature: Bytes,
        digest: Bytes,
        *,
        hash: HashName = "sha256",
        format: SignatureFormat = "der",
        explain: bool = False,
    ) -> None:
        """Raise BadSignatureError unless this key signed the digest, which `hash` made."""
        choose(HASHES, hash, "hash")
        digest = _digest.checked(digest, hash)
        _verify.verify(signature, format, self._status, digest, () if explain else None)

    def verify_digest_batch(
        self,
        signatures: Iterable[Bytes],
        digests: Iterable[Bytes],
        *,
        hash: HashName = "sha256",
        format: SignatureFormat = "der",
    ) -> Verdicts:
        """Whether this key signed each digest, which `hash` made."""
        choose(HASHES, hash, "hash")
        given, hashed = collect(signatures=signatures, digests=map(_digest.copy, digests))
        verify, texts = lib.provec_p256_key_verify_digest_batch_vartime, of_digests(hashed, hash)
        return _signature_batches.verify(verify, format, self._object, given, texts)

    def _status(self, signature: bytes, digest: bytes) -> int:
        verify, key = lib.provec_p256_key_verify_digest_vartime, self._object
        if self._prepared is not None:
            verify, key = lib.provec_p256_prepared_verify_digest_vartime, self._prepared
        return int(verify(signature, key, *sized(digest)))


class P256PrivateKey(PointPrivateKey[P256PublicKey]):
    """A P-256 private key: 1 to n - 1, big-endian."""

    curve = "p256"
    _public_type = P256PublicKey

    def sign(
        self,
        message: Message,
        *,
        hash: HashName = "sha256",
        deterministic: bool = False,
        format: SignatureFormat = "der",
    ) -> bytes:
        """Sign bytes or a binary file, with a hedged nonce or, if deterministic, RFC 6979's."""
        digest = Source(message).digest(_hasher(hash))
        return self.sign_digest(digest, hash=hash, deterministic=deterministic, format=format)

    def sign_digest(
        self,
        digest: Bytes,
        *,
        hash: HashName = "sha256",
        deterministic: bool = False,
        format: SignatureFormat = "der",
    ) -> bytes:
        """Sign a digest, which `hash` made and which must have its size."""
        hash_number = choose(HASHES, hash, "hash")
        arguments = (self._object, *sized(_digest.checked(digest, hash)))
        if deterministic:
            rfc6979 = lib.provec_p256_key_sign_digest_rfc6979
            return _signature.sign(format, rfc6979, *arguments, hash_number)
        return _signature.sign(format, lib.provec_p256_key_sign_digest, *arguments)

    def sign_digest_batch(
        self,
        digests: Iterable[Bytes],
        *,
        hash: HashName = "sha256",
        format: SignatureFormat = "der",
    ) -> Batch[bytes | None]:
        """Sign each digest, which `hash` made, with a hedged nonce."""
        choose(HASHES, hash, "hash")
        sign = lib.provec_p256_key_sign_digest_batch
        texts = of_digests(list(map(_digest.copy, digests)), hash)
        return _signature_batches.sign(sign, format, self._object, texts)
