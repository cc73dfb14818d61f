"""ECDSA on P-256."""

import hashlib

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from hypothesis import given
from hypothesis import strategies as st

from support.batches import batch, single
from support.inputs import big, samples
from support.library import Out, sized
from support.protocols import (
    KEY,
    NONCE,
    ORDER,
    SHORT_NONCE,
    base_mult,
    compress,
    flip,
    number,
    private_keys,
    public_key,
    refusal,
)

N = ORDER["p256"]
HASHES = {1: hashes.SHA224(), 2: hashes.SHA256(), 3: hashes.SHA384(), 4: hashes.SHA512()}
RFC_KEY = big(0xC9AFA9D845BA75166B5C215767B1D6934E50C3DB36E89B127B8A622B120F6721)
DIGEST_SIZES = (20, 28, 32, 48, 64)
DIGESTS = st.sampled_from(DIGEST_SIZES[:3]).flatmap(lambda n: st.binary(min_size=n, max_size=n))
DIGEST = hashlib.sha256(b"sample").digest()


def verify(provec, signature, public, digest):
    provec.p256_verify_digest_vartime(signature, *sized(public), *sized(digest))


def sign_with(provec, private, digest, nonce):
    return provec.hazardous_p256_sign_digest(Out(64), private, *sized(digest), nonce)


@pytest.mark.parametrize(
    ("message", "s"),
    [
        (b"sample", 0xF7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8),
        # The first candidate for this nonce is n or more.
        (b"wv[vnX", 0x3DB4706C9D9F4A4FE13BB5E08EF0FAB53A57DBAB2061C83A35FA411C68D2BA33),
    ],
)
def test_rfc6979_known_answers(provec, message, s):
    digest = hashlib.sha256(message).digest()
    signature = provec.p256_sign_digest_rfc6979(Out(64), RFC_KEY, *sized(digest), 2)
    assert signature[32:] == big(s)
    verify(provec, signature, public_key(provec, "p256", RFC_KEY), digest)


@given(private_keys("p256"), st.sampled_from(list(HASHES)), st.binary(min_size=64, max_size=64))
def test_rfc6979_agrees_with_openssl(provec, private, code, data):
    digest = data[: HASHES[code].digest_size]
    algorithm = ec.ECDSA(utils.Prehashed(HASHES[code]), deterministic_signing=True)
    theirs = ec.derive_private_key(number(private), ec.SECP256R1()).sign(digest, algorithm)
    signature = provec.p256_sign_digest_rfc6979(Out(64), private, *sized(digest), code)
    assert signature == b"".join(map(big, utils.decode_dss_signature(theirs)))


def test_agrees_with_the_spec(provec, spec):
    cases = [(KEY, big(e), SHORT_NONCE) for e in (0, N, 2**256 - 1, *samples("ecdsa", 3))]
    function = r"\d e k -> (ecdsaSignWith p256 (join d) (join e) (join k)).value"
    expected = spec("Protocol::ECDSA", function, cases)
    assert [list(sign_with(provec, *case)) for case in cases] == expected


@given(private_keys("p256"), DIGESTS, st.integers(0, 511))
def test_round_trip_and_tampering(provec, private, digest, bit):
    public = public_key(provec, "p256", private)
    signature = provec.p256_sign_digest(Out(64), private, *sized(digest))
    verify(provec, signature, public, digest)
    verify(provec, signature, compress(public), digest)
    assert refusal(verify, provec, flip(signature, bit), public, digest) == "BAD_SIGNATURE"
    assert refusal(verify, provec, signature, public, flip(digest, bit)) == "BAD_SIGNATURE"
    other = base_mult(provec, "p256", number(KEY))
    assert refusal(verify, provec, signature, other, digest) == "BAD_SIGNATURE"


def test_hedged_nonces_differ(provec):
    assert len({provec.p256_sign_digest(Out(64), KEY, *sized(DIGEST))[:32] for _ in range(9)}) == 9


def test_digest_is_its_leftmost_32_bytes_as_a_number(provec):
    assert sign_with(provec, KEY, DIGEST + b"more", NONCE) == sign_with(provec, KEY, DIGEST, NONCE)
    assert sign_with(provec, KEY, b"\7", NONCE) == sign_with(provec, KEY, big(N + 7), NONCE)


def test_r_and_s_must_be_in_range(provec):
    # With this digest s is 1, so that s + n also fits in 32 bytes.
    r = number(base_mult(provec, "p256", number(NONCE))[1:33]) % N
    digest, public = big((number(NONCE) - r * number(KEY)) % N), public_key(provec, "p256", KEY)
    verify(provec, big(r) + big(1), public, digest)
    verify(provec, big(r) + big(N - 1), public, digest)
    for pair in [(r, N + 1), (r, 0), (0, 1), (0, 0), (N, 1), (r, N)]:
        signature = b"".join(map(big, pair))
        assert refusal(verify, provec, signature, public, digest) == "BAD_SIGNATURE"


def test_digest_that_cancels_the_key(provec):
    """e = -r d makes s zero when signing, and the sum infinity when verifying."""
    r = number(base_mult(provec, "p256", number(NONCE))[1:33]) % N
    digest, public = big(-r * number(KEY) % N), public_key(provec, "p256", KEY)
    assert refusal(sign_with, provec, KEY, digest, NONCE) == "NONCE"
    assert refusal(verify, provec, big(r) + big(5), public, digest) == "BAD_SIGNATURE"


def test_bad_arguments(provec):
    for k in (0, N, N + 1):
        assert refusal(sign_with, provec, KEY, DIGEST, big(k)) == "NONCE"
    deterministic = provec.p256_sign_digest_rfc6979
    assert refusal(provec.p256_sign_digest, Out(64), big(N), *sized(DIGEST)) == "PRIVATE_KEY"
    assert refusal(deterministic, Out(64), big(0), *sized(DIGEST), 2) == "PRIVATE_KEY"
    assert refusal(provec.p256_sign_digest, Out(64), KEY, DIGEST, 0) == "DIGEST_EMPTY"
    for code in (0, 5):
        assert refusal(deterministic, Out(64), KEY, *sized(DIGEST), code) == "HASH"
    assert refusal(verify, provec, bytes(64), b"\0", DIGEST) == "POINT_INFINITY"


def test_only_the_hazardous_calls_take_a_digest_that_no_hash_gives(provec):
    public = public_key(provec, "p256", KEY)
    digests = [bytes(range(1, size + 1)) for size in range(1, 131)]
    expected = ["OK" if len(digest) in DIGEST_SIZES else "DIGEST_LENGTH" for digest in digests]
    signatures = [sign_with(provec, KEY, digest, NONCE) for digest in digests]
    pairs = list(zip(signatures, digests, strict=True))
    for name, items in [
        ("p256_sign_digest", [(KEY, digest) for digest in digests]),
        ("p256_verify_digest_vartime", [(signature, public, d) for signature, d in pairs]),
    ]:
        assert [single(name, item)[0] for item in items] == expected
        assert [status for status, _ in batch(name, items)] == expected
    answers = batch("hazardous_p256_sign_digest", [(KEY, digest, NONCE) for digest in digests])
    assert answers == [("OK", signature) for signature in signatures]
    deterministic = provec.p256_sign_digest_rfc6979
    assert refusal(deterministic, Out(64), KEY, *sized(digests[41]), 2) == "DIGEST_LENGTH"
