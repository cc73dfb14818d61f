"""The Python package's key objects, batches and errors. test_openssl.py has the outside view."""

import copy
import hashlib
import io
import pickle
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from itertools import permutations
from typing import get_args

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from hypothesis import given
from hypothesis import strategies as st

from support.package import provec
from support.protocols import KEY, NONCE, flip

hazardous = import_module("provec.hazardous")

SM2 = provec.SM2PrivateKey(KEY)
P256 = provec.P256PrivateKey(NONCE)
ID = provec.SM2_DEFAULT_ID
LAYOUTS = get_args(provec.Layout)
CLASSES = [provec.X25519PrivateKey, provec.P256PrivateKey, provec.SM2PrivateKey]
SIGNERS = {"p256": (P256, {}), "sm2": (SM2, {"id": ID})}


class Pipe:
    """A stream that cannot be rewound, and gives less than it is asked for."""

    def __init__(self, data):
        self.file = io.BytesIO(data)

    def read(self, size):
        return self.file.read(min(size, 5))


def after_a_header(data):
    file = io.BytesIO(b"header" + data)
    file.seek(6)
    return file


SOURCES = [bytes, bytearray, memoryview, after_a_header, Pipe]


@pytest.mark.parametrize("kind", CLASSES)
def test_keys_compare_by_value_and_keep_their_secret(kind):
    key = kind.generate()
    twin = kind(bytearray(key.to_bytes()))
    assert len({key, twin, kind.generate()}) == 2
    assert len({key.public_key(), twin.public_key(), kind.generate().public_key()}) == 2
    assert key != key.public_key()
    assert key.to_bytes().hex() not in repr(key)
    assert pickle.loads(pickle.dumps(key.public_key())) == key.public_key()
    with pytest.raises(TypeError):
        pickle.dumps(key)


def test_equal_scalars_of_two_curves_differ():
    assert provec.SM2PrivateKey(NONCE) != provec.P256PrivateKey(NONCE)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (provec.InvalidKeyError, lambda: provec.X25519PrivateKey(bytes(31))),
        (provec.InvalidKeyError, lambda: provec.X25519PublicKey(bytes(32))),
        (provec.InvalidKeyError, lambda: provec.P256PrivateKey(bytes(32))),
        (provec.InvalidKeyError, lambda: provec.SM2PrivateKey(b"\xff" * 32)),
        (provec.InvalidKeyError, lambda: provec.SM2PublicKey(b"\0")),
        (provec.InvalidKeyError, lambda: P256.exchange(SM2.public_key())),
        (provec.InvalidKeyError, lambda: P256.exchange(P256)),
        (provec.InvalidKeyError, lambda: provec.x25519_batch([P256], [NONCE])),
        (provec.InvalidKeyError, lambda: provec.x25519_batch([NONCE[1:]], [NONCE])),
        (provec.InvalidInputError, lambda: provec.x25519_batch([NONCE], [])),
        (provec.InvalidInputError, lambda: provec.X25519PrivateKey(NONCE).to_pem(format="sec1")),
        (provec.InvalidInputError, lambda: provec.load_key(SM2.to_pem(), curve="p384")),
        (provec.InvalidInputError, lambda: P256.sign(b"", hash="md5")),
        (provec.InvalidInputError, lambda: P256.sign(b"", format="p1363")),
        (provec.InvalidInputError, lambda: P256.sign_digest(b"")),
        (provec.InvalidInputError, lambda: SM2.sign_digest(bytes(31))),
        (provec.InvalidInputError, lambda: SM2.sign(b"", id=bytes(8192))),
        (provec.InvalidInputError, lambda: SM2.public_key().verify(b"", b"", id=bytes(8192))),
        (provec.InvalidInputError, lambda: SM2.public_key().encrypt(b"")),
        (provec.InvalidInputError, lambda: SM2.decrypt(bytes(99), layout="asn1")),
        (provec.InvalidInputError, lambda: hazardous.sm2_sign_digest(SM2, NONCE, nonce=bytes(32))),
        (provec.BadSignatureError, lambda: P256.public_key().verify(b"", b"", format="raw")),
        (provec.DecryptionError, lambda: SM2.decrypt(b"")),
        (provec.Error, lambda: provec.set_tier("sse9")),
        (TypeError, lambda: provec.X25519PrivateKey(32)),
        (TypeError, lambda: P256.exchange(P256.public_key().to_bytes())),
        (TypeError, lambda: SM2.sign("text", id=ID)),
        (TypeError, lambda: SM2.sign(io.StringIO(""), id=ID)),
        (TypeError, lambda: SM2.sign(b"", id="text")),
    ],
)
def test_each_mistake_has_its_exception(error, call):
    with pytest.raises(error) as caught:
        call()
    assert type(caught.value) is error


def test_tier_is_the_librarys(tier):
    assert provec.get_tier() == tier
    assert tier in provec.tiers()


@pytest.mark.parametrize("count", [0, 1, 4, 7])
def test_batches_agree_with_openssl(tier, count):
    raw = [hashlib.sha256(bytes([i])).digest() for i in range(count)]
    theirs = [x25519.X25519PrivateKey.from_private_bytes(key) for key in raw]
    public = [key.public_key().public_bytes_raw() for key in theirs]
    secrets = [a.exchange(b.public_key()) for a, b in zip(theirs, theirs[::-1], strict=True)]
    assert provec.x25519_public_key_batch(raw) == public
    assert provec.x25519_batch(raw, public[::-1]) == secrets
    objects = map(provec.X25519PrivateKey, raw), map(provec.X25519PublicKey, public[::-1])
    assert provec.x25519_batch(*objects) == secrets


def test_a_failed_batch_item_spares_the_others():
    secret = provec.X25519PrivateKey(NONCE).exchange(provec.X25519PublicKey(NONCE))
    assert provec.x25519_batch([NONCE] * 3, [NONCE, bytes(32), NONCE]) == [secret, None, secret]


def test_sm3_behaves_as_hashlib_objects_do():
    hasher = provec.SM3(b"ab")
    fork, early = copy.copy(hasher), hasher.digest()
    hasher.update(bytearray(b"c"))
    assert hasher.hexdigest() == "66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0"
    assert fork.digest() == early != hasher.digest()


def test_one_hasher_takes_updates_from_many_threads():
    hasher, chunk = provec.SM3(), bytes(10007)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(hasher.update, [chunk] * 200))
    assert hasher.digest() == provec.SM3(chunk * 200).digest()


def test_the_standards_examples():
    hasher = SM2.public_key().hasher(id=ID)
    hasher.update(b"message digest")
    signature = hazardous.sm2_sign_digest(SM2, hasher.digest(), nonce=NONCE, format="raw")
    assert signature.hex().upper() == (
        "F5A03B0648D2C4630EEAC513E1BB81A15944DA3827D5B74143AC7EACEEE720B3"
        "B1B6AA29DF212FD8763182BC0D421CA1BB9038FD1F7F42D4840B69C485BBC1AA"
    )
    message = b"encryption standard"
    ciphertext = hazardous.sm2_encrypt(SM2.public_key(), message, nonce=NONCE, layout="c1c3c2")
    assert ciphertext.hex().upper().endswith("21886CA989CA9C7D58087307CA93092D651EFA")


@pytest.mark.parametrize("name", get_args(provec.HashName))
def test_deterministic_signatures_equal_openssls(name):
    theirs = ec.derive_private_key(int.from_bytes(NONCE, "big"), ec.SECP256R1())
    scheme = ec.ECDSA(getattr(hashes, name.upper())(), deterministic_signing=True)
    assert P256.sign(b"sample", hash=name, deterministic=True) == theirs.sign(b"sample", scheme)


def test_a_given_ecdsa_nonce_decides_r():
    signature = hazardous.p256_sign_digest(P256, NONCE, nonce=NONCE, format="raw")
    assert signature[:32] == P256.public_key().to_bytes()[1:33]
    P256.public_key().verify_digest(signature, NONCE, format="raw")


@pytest.mark.parametrize("curve", SIGNERS)
@given(st.binary(min_size=1), st.sampled_from(["der", "raw"]), st.integers(0), st.data())
def test_signatures_verify_until_a_bit_flips(curve, message, form, bit, data):
    key, settings = SIGNERS[curve]
    source, verify = data.draw(st.sampled_from(SOURCES)), key.public_key().verify
    signature = key.sign(source(message), format=form, **settings)
    assert signature != key.sign(message, format=form, **settings)
    for source in SOURCES:
        verify(signature, source(message), format=form, **settings)
    for pair in [(flip(signature, bit), message), (signature, flip(message, bit))]:
        with pytest.raises(provec.BadSignatureError) as caught:
            verify(*pair, format=form, **settings)
        assert "because" not in str(caught.value)


@pytest.mark.parametrize("source", SOURCES)
def test_a_failed_verification_names_the_setting_that_differs(source):
    message = b"a message of several chunks"
    for key, signature, settings, cause in [
        (SM2, SM2.sign(message, id=b""), {"id": ID}, "the empty ID$"),
        (SM2, SM2.sign(message, id=ID), {"id": b"bob"}, "the default ID 1234567812345678$"),
        (SM2, SM2.sign_digest(provec.SM3(message).digest()), {"id": ID}, "without an ID"),
        (SM2, SM2.sign(message, id=ID, format="raw"), {"id": ID}, "because its format is raw"),
        (SM2, SM2.sign(message, id=b""), {"id": ID, "format": "raw"}, "empty ID, and .* is der"),
        (P256, P256.sign(message, hash="sha512"), {}, "hash sha512, not sha256"),
    ]:
        with pytest.raises(provec.BadSignatureError, match=cause):
            key.public_key().verify(signature, source(message), explain=True, **settings)


@given(st.binary(min_size=1), st.sampled_from(LAYOUTS), st.integers(0))
def test_ciphertexts_decrypt_until_a_bit_flips(message, layout, bit):
    ciphertext = SM2.public_key().encrypt(message, layout=layout)
    assert SM2.decrypt(ciphertext, layout=layout) == message
    with pytest.raises(provec.DecryptionError) as caught:
        SM2.decrypt(flip(ciphertext, bit), layout=layout)
    assert "because" not in str(caught.value)


def test_another_layout_converts_and_is_named_but_never_accepted():
    for source, target in permutations(LAYOUTS, 2):
        ciphertext = SM2.public_key().encrypt(b"secret", layout=source)
        converted = provec.sm2_convert(ciphertext, source=source, target=target)
        assert SM2.decrypt(converted, layout=target) == b"secret"
        with pytest.raises(provec.DecryptionError, match=f"layout is {source}, not {target}$"):
            SM2.decrypt(ciphertext, layout=target)


def exchange(id_that_bob_expects):
    bob_key = provec.SM2PrivateKey.generate()
    alice = hazardous.sm2_exchange(SM2, role="initiator", id=b"alice", nonce=NONCE)
    bob = provec.SM2Exchange(bob_key, role="responder", id=b"bob")
    assert alice.ephemeral_key == provec.SM2PrivateKey(NONCE).public_key()
    ours = alice.derive(bob_key.public_key(), bob.ephemeral_key, peer_id=b"bob", length=48)
    theirs = bob.derive(
        SM2.public_key(), alice.ephemeral_key, peer_id=id_that_bob_expects, length=48
    )
    return alice, ours, bob, theirs


def test_an_exchange_agrees_and_serves_once():
    alice, (key, s_a), bob, (same_key, s_b) = exchange(b"alice")
    assert (key, len(key)) == (same_key, 48)
    alice.confirm(s_b)
    bob.confirm(s_a)
    with pytest.raises(provec.ExchangeError, match="not at that step"):
        alice.derive(SM2.public_key(), bob.ephemeral_key, peer_id=b"bob", length=48)


def test_an_exchange_with_another_id_fails_to_confirm():
    alice, (key, _), _, (other_key, s_b) = exchange(b"carol")
    assert key != other_key
    with pytest.raises(provec.ExchangeError, match="does not match"):
        alice.confirm(s_b)


@pytest.mark.parametrize("length", [-1, 0, 1 << 40])
def test_an_exchange_refuses_a_length_before_allocating_it(length):
    side = provec.SM2Exchange(SM2, role="initiator", id=ID)
    with pytest.raises(provec.InvalidInputError):
        side.derive(SM2.public_key(), SM2.public_key(), peer_id=ID, length=length)


def test_sm2_keys_agree_by_plain_ecdh():
    ours, theirs = provec.SM2PrivateKey.generate(), provec.SM2PrivateKey.generate()
    (product,) = provec.sm2_mult_batch([ours.to_bytes()], [theirs.public_key()])
    assert ours.exchange(theirs.public_key()) == product[1:33]
    assert theirs.exchange_batch([ours.public_key(), b"\0"]) == [product[1:33], None]
    assert provec.sm2_ecdh_batch([ours], [theirs.public_key()]) == [product[1:33]]
    with pytest.raises(provec.InvalidKeyError):
        ours.exchange(provec.P256PrivateKey.generate().public_key())


def test_normalising_s_keeps_the_format():
    key = provec.P256PrivateKey(
        bytes.fromhex("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721")
    )
    high = key.sign(b"sample", deterministic=True, format="raw")
    low = provec.p256_normalize_s(high, format="raw")
    assert (low[:32], high[32], low[32]) == (high[:32], 0xF7, 0x08)
    der = provec.p256_normalize_s(provec.signature_to_der(high))
    assert provec.signature_from_der(der) == low
    key.public_key().verify(der, b"sample")
