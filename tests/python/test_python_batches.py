"""The Python package's batches on P-256 and SM2, its Montgomery ladder and its kernels by name."""

import hashlib
from importlib import import_module

import pytest

from support.inputs import big, little
from support.library import kernels, kernels_here
from support.package import provec
from support.protocols import KEY, NONCE, ORDER

hazardous = import_module("provec.hazardous")

PRIVATE = {"p256": provec.P256PrivateKey, "sm2": provec.SM2PrivateKey}
DIGESTS = [hashlib.sha256(bytes([i])).digest() for i in range(5)]
P = 2**255 - 19


def keys_of(curve):
    keys = [PRIVATE[curve](digest) for digest in DIGESTS[::-1]]
    return keys, [key.public_key() for key in keys]


def kinds(batch):
    return [error and type(error) for error in batch.errors]


def test_ecdh_takes_objects_and_raw_keys(tier):
    keys, public = keys_of("p256")
    secrets = [key.exchange(peer) for key, peer in zip(keys, public[::-1], strict=True)]
    assert provec.p256_ecdh_batch(keys, reversed(public)) == secrets
    raw = (bytearray(key.to_bytes(compressed=True)) for key in public[::-1])
    assert provec.p256_ecdh_batch(DIGESTS[::-1], raw) == secrets


def test_a_bad_key_has_its_error_and_spares_the_others():
    key, peer = (column[0] for column in keys_of("p256"))
    batch = provec.p256_ecdh_batch([key, bytes(32), key, key], [b"", peer, peer, b"\0"])
    assert batch == [None, None, key.exchange(peer), None]
    assert kinds(batch) == [provec.InvalidKeyError] * 2 + [None, provec.InvalidKeyError]
    assert len(set(map(str, batch.errors))) == 4
    assert kinds(provec.x25519_batch([KEY] * 2, [KEY, bytes(32)])) == [None, provec.InvalidKeyError]


@pytest.mark.parametrize("curve", PRIVATE)
def test_products_include_infinity(curve):
    generator, public = (PRIVATE[curve](d).public_key() for d in (big(1), KEY))
    scalars, points = [KEY, big(ORDER[curve]), KEY, KEY], [generator, public, b"\0", b"\4"]
    products = getattr(provec, f"{curve}_mult_batch")(scalars, points)
    assert products == [public.to_bytes(), b"\0", b"\0", None]


@pytest.mark.parametrize("format", ["der", "raw"])
@pytest.mark.parametrize("curve", PRIVATE)
def test_signatures_pass_between_batches_and_single_calls(curve, format):
    keys, public = keys_of(curve)
    sign, verify = (getattr(provec, f"{curve}_{verb}_digest_batch") for verb in ("sign", "verify"))
    *signatures, failed = sign([*keys, bytes(32)], [*DIGESTS, KEY], format=format)
    assert failed is None
    for key, signature, digest in zip(public, signatures, DIGESTS, strict=True):
        key.verify_digest(signature, digest, format=format)

    signatures[0] = keys[0].sign_digest(DIGESTS[0], format=format)
    signatures[1], signatures[2], public[3] = signatures[0], signatures[2][:-1], b"\4"
    verdicts = verify(public, signatures, DIGESTS, format=format)
    assert verdicts == [True, False, False, False, True]
    bad = provec.BadSignatureError
    assert kinds(verdicts) == [None, bad, bad, provec.InvalidKeyError, None]
    with pytest.raises(TypeError, match="all"):
        bool(verdicts)
    assert sign([], []) == verify([], [], []) == []


@pytest.mark.parametrize("curve", PRIVATE)
def test_given_nonces(curve):
    key = PRIVATE[curve](KEY)
    expected = getattr(hazardous, f"{curve}_sign_digest")(key, DIGESTS[0], nonce=NONCE)
    sign = getattr(hazardous, f"{curve}_sign_digest_batch")
    batch = sign([key, key], DIGESTS[:2], nonces=[NONCE, bytes(32)])
    assert (batch, kinds(batch)) == ([expected, None], [None, provec.InvalidInputError])


def test_drawn_x25519_keys_have_their_public_keys():
    keys = provec.x25519_keygen_batch(9)
    assert len({key.to_bytes() for key in keys}) == 9
    derived = [provec.X25519PrivateKey(key.to_bytes()).public_key() for key in keys]
    assert [key.public_key() for key in keys] == derived
    assert provec.x25519_keygen_batch(0) == []


def test_the_montgomery_ladder_doubles_on_another_curve():
    u, a = 5, 6
    double = (u * u - 1) ** 2 * pow(4 * u * (u * u + a * u + 1), -1, P) % P
    assert provec.montgomery_mult(little(2), little(u), coefficient=a) == little(double)


def test_kernels_by_name(tier):
    assert provec.kernels() == kernels()
    for operation in kernels():
        names = kernels_here(operation)
        for name in names[::-1]:
            provec.set_kernel(operation, name)
            assert provec.get_kernel(operation) == name
        provec.set_kernel(operation, "default")
        assert provec.get_kernel(operation) == names[-1]


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (provec.InvalidInputError, lambda: provec.p256_ecdh_batch([KEY], [])),
        (provec.InvalidKeyError, lambda: provec.p256_ecdh_batch([KEY[1:]], [b""])),
        (provec.InvalidKeyError, lambda: provec.p256_ecdh_batch(*keys_of("sm2"))),
        (provec.InvalidInputError, lambda: provec.sm2_mult_batch([KEY[1:]], [b"\0"])),
        (provec.InvalidInputError, lambda: provec.sm2_sign_digest_batch([KEY], [KEY[1:]])),
        (provec.InvalidInputError, lambda: provec.sm2_sign_digest_batch([], [], format="p1363")),
        (provec.InvalidInputError, lambda: provec.p256_verify_digest_batch([b""], [b""], [])),
        (provec.InvalidInputError, lambda: hazardous.sm2_sign_digest_batch([], [], nonces=[KEY])),
        (provec.InvalidInputError, lambda: provec.x25519_keygen_batch(-1)),
        (provec.InvalidInputError, lambda: provec.montgomery_mult(KEY, KEY[1:], coefficient=6)),
        *[
            (provec.InvalidInputError, lambda a=a: provec.montgomery_mult(KEY, KEY, coefficient=a))
            for a in (2, P - 2, P, -6, 2**256)
        ],
        (provec.InvalidInputError, lambda: provec.get_kernel("x448")),
        (provec.InvalidInputError, lambda: provec.set_kernel("mult", "fastest")),
        (TypeError, lambda: provec.p256_sign_digest_batch([KEY], ["text"])),
        (TypeError, lambda: provec.p256_sign_digest_batch([KEY], [32])),
    ],
)
def test_each_mistake_has_its_exception(error, call):
    with pytest.raises(error) as caught:
        call()
    assert type(caught.value) is error
