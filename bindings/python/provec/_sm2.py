"""SM2 signatures (GB/T 32918.2) and encryption (GB/T 32918.4)."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from . import _ciphertext, _digest, _signature, _signature_batches, _verify
from ._batch import Batch, Verdicts, collect
from ._ciphertext import DER_STRINGS, Layout
from ._ciphertext import LAYOUTS as LAYOUTS
from ._errors import DecryptionError
from ._message import Message, Source
from ._native import Bytes, check, choose, frozen, lib, output_up_to, sized
from ._point_keys import PointPrivateKey, PointPublicKey
from ._signature import SignatureFormat
from ._signature_batches import of_digests, of_messages
from ._sm3 import SM3

SM2_DEFAULT_ID = b"1234567812345678"

ORDER = 0xFFFFFFFE_FFFFFFFF_FFFFFFFF_FFFFFFFF_7203DF6B_21C6052B_53BBF409_39D54123
COMMON_IDS = {
    SM2_DEFAULT_ID: f"it was made with the default ID {SM2_DEFAULT_ID.decode()}",
    b"": "it was made with the empty ID",
    None: "it was made over the plain SM3 digest, without an ID and Z",
}


def _encrypt(
    function: object, layout: int, key: tuple[object, ...], message: bytes, *nonce: bytes
) -> bytes:
    capacity = len(message) + lib.PROVEC_SM2_MAX_OVERHEAD_BYTES
    return output_up_to(capacity, function, layout, *key, *sized(message), *nonce)


def encrypt(
    function: object, key: tuple[object, ...], message: Bytes, layout: Layout, *nonce: bytes
) -> bytes:
    """Call one of C's encrypting functions, with the arguments that are its key."""
    number = choose(LAYOUTS, layout, "layout")
    return _ciphertext.from_c(_encrypt(function, number, key, frozen(message), *nonce), layout)


def _without_newline(data: Bytes) -> bytes | None:
    data = frozen(data)
    return next((data[: -len(end)] for end in (b"\r\n", b"\n") if data.endswith(end)), None)


class SM2PublicKey(PointPublicKey):
    """An SM2 public key."""

    curve = "sm2"
    _id = sized(SM2_DEFAULT_ID)

    def _bound_to(self, id: Bytes) -> Any:
        """The key as a C object with that ID."""
        wanted = sized(id)
        return self._object if wanted == self._id else self._new_object(self._raw, *wanted)

    def hasher(self, *, id: Bytes) -> SM3:
        """A hash that has taken in Z. Give it a message, and its digest is the one to sign."""
        hasher, id = SM3(), frozen(id)
        if id == SM2_DEFAULT_ID:
            check(lib.provec_sm2_key_digest_init(hasher._state, self._object))
        else:
            check(lib.provec_sm2_digest_init(hasher._state, *sized(self._raw), *sized(id)))
        return hasher

    def verify(
        self,
        signature: Bytes,
        message: Message,
        *,
        id: Bytes,
        format: SignatureFormat = "der",
        explain: bool = False,
    ) -> None:
        """Raise BadSignatureError unless this key and ID signed the message: bytes or a file.

        With `explain`, a failure tries other settings and names one that would have passed.
        """
        signature, id, source = frozen(signature), frozen(id), Source(message, keep=explain)
        guesses = self._guesses(source, id) if explain else None
        _verify.verify(signature, format, self._status, source.digest(self.hasher(id=id)), guesses)

    def verify_digest(
        self,
        signature: Bytes,
        digest: Bytes,
        *,
        format: SignatureFormat = "der",
        explain: bool = False,
    ) -> None:
        """Raise BadSignatureError unless this key signed the digest SM3(Z || message)."""
        digest = _digest.checked(digest, "sm3")
        _verify.verify(signature, format, self._status, digest, () if explain else None)

    def verify_batch(
        self,
        signatures: Iterable[Bytes],
        messages: Iterable[Bytes],
        *,
        id: Bytes,
        format: SignatureFormat = "der",
    ) -> Verdicts:
        """Whether this key and ID signed each message."""
        verify, key = lib.provec_sm2_key_verify_batch_vartime, self._bound_to(id)
        given, texts = collect(signatures=signatures, messages=messages)
        return _signature_batches.verify(verify, format, key, given, of_messages(texts))

    def verify_digest_batch(
        self,
        signatures: Iterable[Bytes],
        digests: Iterable[Bytes],
        *,
        format: SignatureFormat = "der",
    ) -> Verdicts:
        """Whether this key signed each digest SM3(Z || message)."""
        given, hashed = collect(signatures=signatures, digests=map(_digest.copy, digests))
        verify, texts = lib.provec_sm2_key_verify_digest_batch_vartime, of_digests(hashed, "sm3")
        return _signature_batches.verify(verify, format, self._object, given, texts)

    def _guesses(self, source: Source, id: bytes) -> Iterator[_verify.Guess]:
        yield from _verify.unhashed(source)
        if source.is_kept_whole:  # other signers take all of the message as the number e
            e = int.from_bytes(source.start, "big") % ORDER
            yield _verify.UNHASHED, e.to_bytes(SM3.digest_size, "big")
        hashers = {
            cause: SM3() if other is None else self.hasher(id=other)
            for other, cause in COMMON_IDS.items()
            if other != id
        }
        yield from _verify.rehashed(source, hashers)

    def _status(self, signature: bytes, digest: bytes) -> int:
        verify, key = lib.provec_sm2_key_verify_digest_vartime, self._object
        if self._prepared is not None:
            verify, key = lib.provec_sm2_prepared_verify_digest_vartime, self._prepared
        return int(verify(signature, key, digest))

    def encrypt(self, message: Bytes, *, layout: Layout = "der") -> bytes:
        """Encrypt a message, which must not be empty."""
        return encrypt(lib.provec_sm2_key_encrypt, (self._object,), message, layout)


class SM2PrivateKey(PointPrivateKey[SM2PublicKey]):
    """An SM2 private key: 1 to n - 2, big-endian."""

    curve = "sm2"
    _public_type = SM2PublicKey
    _id = sized(SM2_DEFAULT_ID)

    def _bound_to(self, id: Bytes) -> Any:
        """The key as a C object with that ID. Another than the default derives the key again."""
        wanted = sized(id)
        return self._object if wanted == self._id else self._new_object(self._secret, *wanted)

    def sign(self, message: Message, *, id: Bytes, format: SignatureFormat = "der") -> bytes:
        """Sign bytes or a binary file, with a hedged nonce. Verifying needs the same ID."""
        id = frozen(id)
        if type(message) is bytes and id == SM2_DEFAULT_ID:  # one call of C takes half the time
            return _signature.sign(format, lib.provec_sm2_key_sign, self._object, *sized(message))
        return self.sign_digest(Source(message).digest(self._public.hasher(id=id)), format=format)

    def sign_digest(self, digest: Bytes, *, format: SignatureFormat = "der") -> bytes:
        """Sign the digest SM3(Z || message), which SM2PublicKey.hasher computes."""
        digest = _digest.checked(digest, "sm3")
        return _signature.sign(format, lib.provec_sm2_key_sign_digest, self._object, digest)

    def sign_batch(
        self, messages: Iterable[Bytes], *, id: Bytes, format: SignatureFormat = "der"
    ) -> Batch[bytes | None]:
        """Sign each message under one ID, with a hedged nonce."""
        key, texts = self._bound_to(id), of_messages(list(map(frozen, messages)))
        return _signature_batches.sign(lib.provec_sm2_key_sign_batch, format, key, texts)

    def sign_digest_batch(
        self, digests: Iterable[Bytes], *, format: SignatureFormat = "der"
    ) -> Batch[bytes | None]:
        """Sign each digest SM3(Z || message), with a hedged nonce."""
        sign = lib.provec_sm2_key_sign_digest_batch
        texts = of_digests(list(map(_digest.copy, digests)), "sm3")
        return _signature_batches.sign(sign, format, self._object, texts)

    def decrypt(self, ciphertext: Bytes, *, layout: Layout = "der", explain: bool = True) -> bytes:
        """The message, or DecryptionError.

        With `explain`, a failure tries the other layouts and names one that would have passed.
        """
        try:
            return self._decrypt(ciphertext, layout)
        except DecryptionError:
            if explain and (cause := self._cause(ciphertext, layout)):
                raise DecryptionError(f"decryption failed, because {cause}") from None
            raise

    def _decrypt(self, ciphertext: Bytes, layout: str) -> bytes:
        decrypt, number = lib.provec_sm2_key_decrypt, choose(LAYOUTS, layout, "layout")
        return _ciphertext.read(ciphertext, layout, decrypt, number, self._object)

    def _cause(self, ciphertext: Bytes, layout: str) -> str | None:
        # Most attempts stop at C1, which is on the curve only in a layout that starts alike.
        for other in LAYOUTS:
            if other != layout:
                with suppress(DecryptionError):
                    self._decrypt(ciphertext, other)
                    return f"the ciphertext's layout is {other}, not {layout}"
        if layout not in DER_STRINGS and (line := _without_newline(ciphertext)):
            with suppress(DecryptionError):
                self._decrypt(line, layout)
                return "the ciphertext has a trailing newline"
        return None
