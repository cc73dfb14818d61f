"""ECDSA on messages, and the lower half of s."""

import hashlib

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from hypothesis import given
from hypothesis import strategies as st

from support.inputs import big
from support.key_objects import objects
from support.library import Out, sized
from support.protocols import KEY, NONCE, ORDER, flip, number, public_key, refusal
from support.spec import spec

N = ORDER["p256"]
HASHES = {1: hashes.SHA224(), 2: hashes.SHA256(), 3: hashes.SHA384(), 4: hashes.SHA512()}
THEIR_KEY = ec.derive_private_key(number(KEY), ec.SECP256R1())
# Each side of every boundary in the padding, and many blocks.
LENGTHS = [0, 1, 55, 56, 63, 64, 65, 111, 112, 127, 128, 129, 247, 70_000]


@pytest.mark.parametrize("code", HASHES)
def test_messages_cross_with_openssl(provec, code):
    point, scheme = sized(public_key(provec, "p256", KEY)), ec.ECDSA(HASHES[code])
    own, public = objects("p256", KEY)
    for length in LENGTHS:
        message = hashlib.shake_128(b"message").digest(length)
        text = (*sized(message), code)
        for ours in (
            provec.p256_sign(Out(64), KEY, *text),
            provec.p256_key_sign(Out(64), own, *text),
        ):
            der = utils.encode_dss_signature(number(ours[:32]), number(ours[32:]))
            THEIR_KEY.public_key().verify(der, message, scheme)
        theirs = b"".join(map(big, utils.decode_dss_signature(THEIR_KEY.sign(message, scheme))))
        provec.p256_verify_vartime(theirs, *point, *text)
        provec.p256_key_verify_vartime(theirs, public, *text)
        for other in (*sized(message + b"\0"), code), (*sized(message), code % 4 + 1):
            assert refusal(provec.p256_verify_vartime, theirs, *point, *other) == "BAD_SIGNATURE"


@pytest.mark.spec
@pytest.mark.parametrize("length", [0, 55, 56, 112, 200])
def test_the_spec_hashes_a_message_as_the_c_does(provec, length):
    message, point = hashlib.shake_128(b"spec").digest(length), public_key(provec, "p256", KEY)
    hashed = f"\\(M : [{length}][8]) hash -> (hashedMessage (textFrom M) hash).1"
    numbers = spec("api::Signatures Text", hashed, [(message, code) for code in HASHES])
    for code, e in zip(HASHES, numbers, strict=True):
        signature = provec.p256_sign_digest(Out(64), KEY, *sized(big(e)))
        provec.p256_verify_vartime(signature, *sized(point), *sized(message), code)


@pytest.mark.spec
def test_the_spec_normalises_as_the_c_does(provec):
    signatures = [KEY + big(s) for s in (1, N // 2, N // 2 + 1, N - 1)]
    lower = "\\signature -> join (withLowerS p256 signature).value"
    numbers = spec("Protocol::ECDSA Protocol::P256", lower, [(item,) for item in signatures])
    assert numbers == [number(provec.p256_normalize_s(Out(64), item)) for item in signatures]


def test_a_prepared_key_verifies_a_message(provec):
    prepared = provec.ffi.new("provec_p256_prepared *")
    provec.p256_prepared_init(prepared, objects("p256", KEY)[1])
    verify = provec.p256_prepared_verify_vartime
    signature = provec.p256_sign(Out(64), KEY, *sized(b"text"), 3)
    verify(signature, prepared, *sized(b"text"), 3)
    assert refusal(verify, signature, prepared, *sized(b"test"), 3) == "BAD_SIGNATURE"
    assert refusal(verify, signature, prepared, *sized(b"text"), 0) == "HASH"
    assert refusal(verify, signature, prepared, None, 4, 3) == "NULL"


def test_an_empty_message_may_be_null(provec):
    signature = provec.p256_sign(Out(64), KEY, None, 0, 2)
    digest = sized(hashlib.sha256().digest())
    provec.p256_verify_digest_vartime(signature, *sized(public_key(provec, "p256", KEY)), *digest)
    assert refusal(provec.p256_sign, Out(64), KEY, None, 1, 2) == "NULL"


@pytest.mark.parametrize("code", [0, 5, 2**31 - 1])
def test_an_unknown_hash_is_refused(provec, code):
    point, text = sized(public_key(provec, "p256", KEY)), sized(b"text")
    assert refusal(provec.p256_sign, Out(64), KEY, *text, code) == "HASH"
    assert refusal(provec.p256_verify_vartime, KEY + KEY, *point, *text, code) == "HASH"


@given(st.one_of(st.integers(1, N - 1), st.sampled_from([1, N // 2, N // 2 + 1, N - 1])))
def test_normalising_gives_the_smaller_s(provec, s):
    assert provec.p256_normalize_s(Out(64), KEY + big(s)) == KEY + big(min(s, N - s))


def test_a_normalised_signature_verifies_just_if_the_given_one_does(provec):
    point, digest = sized(public_key(provec, "p256", KEY)), sized(bytes(range(32)))
    signature = provec.hazardous_p256_sign_digest(Out(64), KEY, *digest, NONCE)
    for s in number(signature[32:]), N - number(signature[32:]):
        low = provec.p256_normalize_s(Out(64), signature[:32] + big(s))
        provec.p256_verify_digest_vartime(low, *point, *digest)
    wrong = provec.p256_normalize_s(Out(64), flip(signature, 0))
    assert refusal(provec.p256_verify_digest_vartime, wrong, *point, *digest) == "BAD_SIGNATURE"


@pytest.mark.parametrize("bad", [0, N, N + 1, 2**256 - 1])
def test_normalising_refuses_a_number_out_of_range(provec, bad):
    for signature in KEY + big(bad), big(bad) + KEY:
        assert refusal(provec.p256_normalize_s, Out(64), signature) == "BAD_SIGNATURE"
