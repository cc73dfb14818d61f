"""The Python package takes a digest only at its hash's size, and reads each input once."""

import hashlib
import io
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import tee
from threading import Event, Thread
from typing import get_args

import pytest

from support.package import provec
from support.protocols import KEY, NONCE

hazardous = import_module("provec.hazardous")

P256, SM2 = provec.P256PrivateKey(KEY), provec.SM2PrivateKey(KEY)
PAYMENT = b"pay to the order of Alice the sum of 00100"
DIGEST = hashlib.sha256(PAYMENT).digest()
SCALARS = [hashlib.sha256(bytes([i])).digest() for i in range(5)]


@pytest.mark.parametrize("hash", get_args(provec.HashName))
def test_a_digest_of_each_hash_stands_for_its_message(hash):
    digest, public = hashlib.new(hash, PAYMENT).digest(), P256.public_key()
    (batched,) = provec.p256_sign_digest_batch([P256], [digest], hash=hash)
    for signature in (batched, P256.sign_digest(digest, hash=hash)):
        public.verify(signature, PAYMENT, hash=hash)
        public.verify_digest(signature, digest, hash=hash)
        assert provec.p256_verify_digest_batch([public], [signature], [digest], hash=hash) == [True]


@pytest.mark.parametrize(
    ("digest", "advice"),
    [
        (PAYMENT, "not 42: a message must be hashed first"),
        (DIGEST[:31], "not 31"),
        (DIGEST[:20], "not 20"),
        (b"", "not 0"),
        (DIGEST.hex().encode(), "not 64: .* hexdigest"),
        (DIGEST.hex().upper().encode() + b"\n", "not 65: .* hexdigest"),
        (hashlib.sha512(PAYMENT).digest(), "not 64: .* sha512"),
        (hashlib.sha224(PAYMENT).digest(), "not 28: .* sha224"),
    ],
)
def test_a_digest_of_another_size_is_refused(digest, advice):
    public, good = P256.public_key(), P256.sign_digest(DIGEST)
    cut = P256.sign_digest(digest[:32].rjust(32, b"\0"))
    refusal = pytest.raises(provec.InvalidInputError, match=f"sha256 has 32 bytes, {advice}")
    with refusal:
        P256.sign_digest(digest)
    with refusal:
        P256.sign_digest(digest, deterministic=True)
    with refusal:
        public.verify_digest(cut, digest)

    signatures = provec.p256_sign_digest_batch([P256] * 2, [digest, DIGEST])
    assert signatures[0] is None
    public.verify_digest(signatures[1], DIGEST)
    verdicts = provec.p256_verify_digest_batch([public] * 2, [cut, good], [digest, DIGEST])
    assert verdicts == [False, True]
    for batch in (signatures, verdicts):
        assert batch.errors[1] is None
        with refusal:
            raise batch.errors[0]


@pytest.mark.parametrize("key", [P256, SM2], ids=["p256", "sm2"])
@pytest.mark.parametrize(("text", "error"), [(str, TypeError), (str.encode, ValueError)])
def test_a_hexdigest_is_named(key, text, error):
    with pytest.raises(error, match="hexdigest"):
        key.sign_digest(text(DIGEST.hex()))
    with pytest.raises(error, match="hexdigest"):
        key.public_key().verify_digest(key.sign_digest(DIGEST), text(DIGEST.hex()))
    with pytest.raises(error, match="hexdigest"):
        provec.sm2_sign_digest_batch([SM2], [text(DIGEST.hex())])


def test_sm3_is_no_hash_for_p256():
    for call in (
        lambda: P256.public_key().verify_digest(b"", DIGEST, hash="sm3"),
        lambda: provec.p256_sign_digest_batch([], [], hash="sm3"),
        lambda: provec.p256_verify_digest_batch([], [], [], hash="sm3"),
    ):
        with pytest.raises(provec.InvalidInputError, match="unknown hash"):
            call()


def test_the_hazardous_calls_take_a_digest_of_any_size():
    expected = hazardous.p256_sign_digest(P256, PAYMENT[:32], nonce=NONCE)
    assert hazardous.p256_sign_digest(P256, PAYMENT, nonce=NONCE) == expected
    assert hazardous.p256_sign_digest_batch([P256], [PAYMENT], nonces=[NONCE]) == [expected]


def test_a_name_is_not_cut_at_a_nul():
    with pytest.raises(provec.InvalidInputError, match="NUL"):
        provec.set_tier(provec.get_tier() + "\0junk")
    with pytest.raises(provec.InvalidInputError, match="NUL"):
        provec.set_kernel("mult", "default\0junk")


def reusing(items, buffer):
    for item in items:
        buffer[:] = item
        yield buffer


def a_buffer_each(columns):
    return [reusing(column, bytearray()) for column in columns]


def one_buffer(columns):
    buffer = bytearray()
    return [reusing(column, buffer) for column in columns]


def one_generator_of_tuples(columns):
    def member(rows, at):
        return (row[at] for row in rows)

    forks = tee(zip(*a_buffer_each(columns), strict=True), len(columns))
    return [member(rows, at) for at, rows in enumerate(forks)]


def batch_cases(curve, kind):
    keys = [kind(scalar) for scalar in SCALARS]
    public, digests = [key.public_key().to_bytes() for key in keys], SCALARS[::-1]
    signatures = [key.sign_digest(digest) for key, digest in zip(keys, digests, strict=True)]
    signatures[1] = signatures[0]
    sign, verify = (getattr(provec, f"{curve}_{verb}_digest_batch") for verb in ("sign", "verify"))
    given = getattr(hazardous, f"{curve}_sign_digest_batch")
    return {
        f"{curve}_mult": (getattr(provec, f"{curve}_mult_batch"), digests, public),
        f"{curve}_sign": (lambda *c: verify(public, sign(*c), digests), SCALARS, digests),
        f"{curve}_verify": (verify, public, signatures, digests),
        f"{curve}_hazardous": (lambda k, d, n: given(k, d, nonces=n), SCALARS, digests, SCALARS),
    }


P256_KEYS = [provec.P256PrivateKey(scalar).public_key().to_bytes() for scalar in SCALARS]
BATCHES = {
    "x25519": (provec.x25519_batch, SCALARS, SCALARS[::-1]),
    "x25519_public_key": (provec.x25519_public_key_batch, SCALARS),
    "p256_ecdh": (provec.p256_ecdh_batch, SCALARS, P256_KEYS[::-1]),
    **batch_cases("p256", provec.P256PrivateKey),
    **batch_cases("sm2", provec.SM2PrivateKey),
}


@pytest.mark.parametrize("generators", [a_buffer_each, one_buffer, one_generator_of_tuples])
@pytest.mark.parametrize("name", BATCHES)
def test_a_batch_copies_each_item_as_it_is_yielded(name, generators):
    call, *columns = BATCHES[name]
    expected = list(call(*columns))
    assert sum(map(bool, expected)) >= 4
    assert list(call(*generators(columns))) == expected


def test_a_batch_counts_the_items_of_generators():
    with pytest.raises(provec.InvalidInputError, match="2 private keys but 5 peer keys"):
        provec.x25519_batch(iter(SCALARS[:2]), iter(SCALARS))


@pytest.mark.parametrize(("key", "settings"), [(P256, {}), (SM2, {"id": b"a"})])
def test_a_signature_that_changes_while_the_message_is_read_is_not_seen(key, settings):
    signature = bytearray(key.sign(b"another message", **settings))

    class Meddling(io.BytesIO):
        def read(self, size):
            signature[:] = key.sign(PAYMENT, **settings)
            return super().read(size)

    with pytest.raises(provec.BadSignatureError):
        key.public_key().verify(signature, Meddling(PAYMENT), **settings)


@contextmanager
def flickering(buffer):
    """Another thread keeps flipping a bit in the middle of the buffer."""
    done = Event()

    def flip():
        while not done.is_set():
            buffer[len(buffer) // 2] ^= 1

    thread = Thread(target=flip)
    thread.start()
    try:
        yield buffer
    finally:
        done.set()
        thread.join()


@pytest.mark.parametrize("layout", ["der", "der_c1c2c3", "c1c2c3"])
def test_decryption_returns_what_it_checked(layout):
    message = bytes(1 << 17)
    with flickering(bytearray(SM2.public_key().encrypt(message, layout=layout))) as ciphertext:
        for _ in range(30):
            with suppress(provec.DecryptionError):
                assert not any(SM2.decrypt(ciphertext, layout=layout, explain=False))


def test_encryption_masks_what_it_hashed():
    with flickering(bytearray(1 << 17)) as message:
        ciphertexts = [SM2.public_key().encrypt(message) for _ in range(20)]
    for ciphertext in ciphertexts:
        assert sum(SM2.decrypt(ciphertext)) <= 1


@pytest.mark.parametrize("layout", get_args(provec.Layout))
@pytest.mark.parametrize(
    "kind", [bytearray, memoryview, lambda data: memoryview(bytes(data)[::-1])[::-1]]
)
def test_any_buffer_is_encrypted_converted_and_decrypted(kind, layout):
    ciphertext = SM2.public_key().encrypt(kind(PAYMENT), layout=layout)
    converted = provec.sm2_convert(kind(ciphertext), source=layout, target=layout)
    message = SM2.decrypt(kind(converted), layout=layout)
    assert (converted, message) == (ciphertext, PAYMENT)
    assert type(ciphertext) is type(converted) is type(message) is bytes
