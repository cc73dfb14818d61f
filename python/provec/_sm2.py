"""SM2 signatures (GB/T 32918.2) and encryption (GB/T 32918.4)."""

from contextlib import suppress
from functools import cached_property
from typing import Literal

from . import _signature
from ._errors import DecryptionError
from ._keys import PointPublicKey, PrivateKey
from ._message import Message, digest_of, digests_of
from ._native import Bytes, check, choose, exactly, lib, output_up_to, sized
from ._signature import SignatureFormat
from ._sm3 import SM3

Layout = Literal["c1c3c2", "c1c2c3", "c1c3c2_bare", "c1c2c3_bare", "der"]

SM2_DEFAULT_ID = b"1234567812345678"

LAYOUTS: dict[str, int] = {
    "c1c3c2": lib.PROVEC_SM2_C1C3C2,
    "c1c2c3": lib.PROVEC_SM2_C1C2C3,
    "c1c3c2_bare": lib.PROVEC_SM2_C1C3C2_BARE,
    "c1c2c3_bare": lib.PROVEC_SM2_C1C2C3_BARE,
    "der": lib.PROVEC_SM2_DER,
}
COMMON_IDS = {
    SM2_DEFAULT_ID: f"it was made with the default ID {SM2_DEFAULT_ID.decode()}",
    b"": "it was made with the empty ID",
    None: "it was made over the plain SM3 digest, without an ID and Z",
}


def sm2_digest(digest: Bytes) -> bytes:
    return exactly(SM3.digest_size, digest, "an SM2 digest")


def encrypt(
    function: object, key: "SM2PublicKey", message: Bytes, layout: Layout, *nonce: bytes
) -> bytes:
    """Call one of C's two encrypting functions."""
    data, size = sized(message)
    arguments = (choose(LAYOUTS, layout, "layout"), *sized(key.to_bytes()), data, size, *nonce)
    return output_up_to(size + lib.PROVEC_SM2_MAX_OVERHEAD_BYTES, function, *arguments)


def sm2_convert(ciphertext: Bytes, *, source: Layout, target: Layout) -> bytes:
    """Rewrite a ciphertext in another layout. Without the key, C2 and C3 cannot be checked."""
    data, size = sized(ciphertext)
    layouts = choose(LAYOUTS, target, "layout"), choose(LAYOUTS, source, "layout")
    capacity = size + lib.PROVEC_SM2_MAX_OVERHEAD_BYTES
    return output_up_to(capacity, lib.provec_sm2_convert, *layouts, data, size)


class SM2PublicKey(PointPublicKey):
    """An SM2 public key."""

    curve = "sm2"

    def hasher(self, *, id: Bytes) -> SM3:
        """A hash that has taken in Z. Give it a message, and its digest is the one to sign."""
        hasher = SM3()
        check(lib.provec_sm2_digest_init(hasher._state, *sized(self._raw), *sized(id)))
        return hasher

    def verify(
        self, signature: Bytes, message: Message, *, id: Bytes, format: SignatureFormat = "der"
    ) -> None:
        """Raise BadSignatureError unless this key and ID signed the message: bytes or a file."""
        ids = [other for other in COMMON_IDS if other != id]
        others = (SM3() if other is None else self.hasher(id=other) for other in ids)
        digests = digests_of(message, self.hasher(id=id), others)
        causes = [COMMON_IDS[other] for other in ids]
        _signature.verify(signature, format, self._status, digests, causes)

    def verify_digest(
        self, signature: Bytes, digest: Bytes, *, format: SignatureFormat = "der"
    ) -> None:
        """Raise BadSignatureError unless this key signed the digest SM3(Z || message)."""
        _signature.verify(signature, format, self._status, [sm2_digest(digest)])

    def _status(self, signature: bytes, digest: bytes) -> int:
        return int(lib.provec_sm2_verify_digest_vartime(signature, *sized(self._raw), digest))

    def encrypt(self, message: Bytes, *, layout: Layout = "der") -> bytes:
        """Encrypt a message, which must not be empty."""
        return encrypt(lib.provec_sm2_encrypt, self, message, layout)


class SM2PrivateKey(PrivateKey):
    """An SM2 private key: 1 to n - 2, big-endian."""

    curve = "sm2"

    @cached_property
    def _public(self) -> SM2PublicKey:
        return SM2PublicKey(self._derive_public())

    def public_key(self) -> SM2PublicKey:
        return self._public

    def sign(self, message: Message, *, id: Bytes, format: SignatureFormat = "der") -> bytes:
        """Sign bytes or a binary file, with a hedged nonce. Verifying needs the same ID."""
        return self.sign_digest(digest_of(message, self._public.hasher(id=id)), format=format)

    def sign_digest(self, digest: Bytes, *, format: SignatureFormat = "der") -> bytes:
        """Sign the digest SM3(Z || message), which SM2PublicKey.hasher computes."""
        return _signature.sign(format, lib.provec_sm2_sign_digest, self._secret, sm2_digest(digest))

    def decrypt(self, ciphertext: Bytes, *, layout: Layout = "der") -> bytes:
        """The message, or DecryptionError. Another layout is never accepted, only named."""
        try:
            return self._decrypt(ciphertext, layout)
        except DecryptionError:
            for other in LAYOUTS.keys() - {layout}:
                with suppress(DecryptionError):
                    self._decrypt(ciphertext, other)
                    break
            else:
                raise
        raise DecryptionError(
            f"decryption failed, because the ciphertext's layout is {other}, not {layout}"
        )

    def _decrypt(self, ciphertext: Bytes, layout: str) -> bytes:
        data, size = sized(ciphertext)
        number = choose(LAYOUTS, layout, "layout")
        return output_up_to(size, lib.provec_sm2_decrypt, number, self._secret, data, size)
