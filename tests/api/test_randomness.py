"""What the calls do with the system's randomness, and without it."""

import hashlib

import pytest

from support.batches import batch_arguments
from support.entropy import scripted
from support.inputs import big
from support.library import Out, Refused, library, sized
from support.protocols import (
    DER,
    KEY,
    NONCE,
    ORDER,
    base_mult,
    encrypt,
    number,
    public_key,
    refusal,
    room,
)

DIGEST = bytes(range(32))


def drawing_calls():
    provec = library()
    public, state = public_key(provec, "sm2", KEY), provec.ffi.new("provec_sm2_exchange *")
    return {
        "x25519_keygen": (Out(32), Out(32)),
        "x25519_keygen_batch": (Out(64), Out(64), 2),
        "p256_keygen": (Out(32), Out(65)),
        "sm2_keygen": (Out(32), Out(65)),
        "p256_sign_digest": (Out(64), KEY, *sized(DIGEST)),
        "sm2_sign_digest": (Out(64), KEY, DIGEST),
        "sm2_sign": (Out(64), KEY, *sized(b"id"), *sized(b"text")),
        "sm2_encrypt": (*room(200), DER, *sized(public), *sized(b"text")),
        "sm2_exchange_start": (state, Out(65), 1, KEY, *sized(b"id")),
    }


def test_failure_is_an_error():
    for name, arguments in drawing_calls().items():
        assert refusal(getattr(scripted(), name), *arguments) == "RANDOM", name


@pytest.mark.parametrize("name", ["p256_keygen", "sm2_keygen", "sm2_encrypt", "sm2_exchange_start"])
def test_generator_stuck_out_of_range_is_an_error(name):
    call = getattr(scripted(bytes(1024)), name)
    assert refusal(call, *drawing_calls()[name]) == "RANDOM"


@pytest.mark.parametrize(("curve", "last"), [("p256", 1), ("sm2", 2)])
def test_keygen_draws_again_and_does_not_reduce(curve, last):
    d = ORDER[curve] - last
    keygen = getattr(scripted(big(0), big(d + 1), big(2**256 - 1), big(d)), f"{curve}_keygen")
    assert keygen(Out(32), Out(65)) == (big(d), base_mult(library(), curve, d))


def test_encryption_draws_again():
    call = scripted(big(0), big(ORDER["sm2"] + 1), NONCE).sm2_encrypt
    expected = encrypt(library(), DER, public_key(library(), "sm2", KEY), b"text", NONCE)
    assert call(*drawing_calls()["sm2_encrypt"]) == expected


def test_hedged_nonces_hash_the_randomness_the_key_and_the_digest():
    provec, seed = library(), NONCE + KEY + DIGEST + b"\0"
    p256_nonce, sm2_nonce = hashlib.sha256(seed).digest(), provec.sm3(Out(32), *sized(seed))
    assert scripted(NONCE).p256_sign_digest(Out(64), KEY, *sized(DIGEST)) == (
        provec.hazardous_p256_sign_digest(Out(64), KEY, *sized(DIGEST), p256_nonce)
    )
    assert scripted(NONCE).sm2_sign_digest(Out(64), KEY, DIGEST) == (
        provec.hazardous_sm2_sign_digest(Out(64), KEY, DIGEST, sm2_nonce)
    )


def sign_batch(curve, items, *draws):
    call = getattr(scripted(*draws), f"{curve}_sign_digest_batch")
    return call(*batch_arguments(f"{curve}_sign_digest", items))


@pytest.mark.parametrize("curve", ORDER)
def test_a_batch_draws_once_and_mixes_in_each_index(curve):
    signatures, _ = sign_batch(curve, [(KEY, DIGEST)] * 9, NONCE)
    digest = sized(DIGEST) if curve == "p256" else (DIGEST,)
    sign = f"{curve}_sign_digest"
    copies = (scripted(big(number(NONCE) ^ index)) for index in range(9))
    assert signatures == b"".join(getattr(copy, sign)(Out(64), KEY, *digest) for copy in copies)


@pytest.mark.parametrize("curve", ORDER)
def test_a_batch_without_randomness_fails_every_item(curve):
    with pytest.raises(Refused, match="RANDOM") as caught:
        sign_batch(curve, [(KEY, DIGEST)] * 2)
    assert caught.value.outputs == [bytes(128), [library().lib.PROVEC_ERR_RANDOM] * 2]
