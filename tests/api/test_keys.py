"""Generating and validating keys, and ECDH."""

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import given

from support.inputs import big, little
from support.library import Out, sized
from support.protocols import (
    KEY,
    ORDER,
    base_mult,
    compress,
    flip,
    number,
    private_keys,
    public_key,
    refusal,
)

LAST_KEY = {"p256": ORDER["p256"] - 1, "sm2": ORDER["sm2"] - 2}
ORDER_8 = 0x00B8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0


@pytest.mark.parametrize(("curve", "size"), [("x25519", 32), ("p256", 65), ("sm2", 65)])
def test_keygen_gives_fresh_matching_pairs(provec, curve, size):
    pairs = {getattr(provec, f"{curve}_keygen")(Out(32), Out(size)) for _ in range(20)}
    assert len(pairs) == 20
    for private, public in pairs:
        assert getattr(provec, f"{curve}_public_key")(Out(size), private) == public


@pytest.mark.parametrize("curve", ORDER)
def test_range_of_private_keys(provec, curve):
    check = getattr(provec, f"{curve}_check_private_key")
    for d in (1, 2, LAST_KEY[curve]):
        check(big(d))
        assert public_key(provec, curve, big(d)) == base_mult(provec, curve, d)
    for d in (0, LAST_KEY[curve] + 1, ORDER[curve], ORDER[curve] + 1, 2**256 - 1):
        assert refusal(check, big(d)) == "PRIVATE_KEY"
        assert refusal(public_key, provec, curve, big(d)) == "PRIVATE_KEY"


@pytest.mark.parametrize(("curve", "other"), [("p256", "sm2"), ("sm2", "p256")])
def test_public_key_validation(provec, curve, other):
    check = getattr(provec, f"{curve}_check_public_key")
    point = public_key(provec, curve, KEY)
    check(*sized(point))
    check(*sized(compress(point)))
    assert refusal(check, *sized(b"\0")) == "POINT_INFINITY"
    assert refusal(check, *sized(point[:-1])) == "POINT_LENGTH"
    assert refusal(check, *sized(b"\6" + point[1:])) == "POINT_PREFIX"
    assert refusal(check, *sized(b"\4" + b"\xff" * 64)) == "POINT_RANGE"
    assert refusal(check, *sized(public_key(provec, other, KEY))) == "POINT_OFF_CURVE"


def test_x25519_public_key_validation(provec):
    p = 2**255 - 19
    for u in (9, 2, p + 9, 2**256 - 1):
        provec.x25519_check_public_key(little(u))
    for u in (0, 1, p - 1, p, p + 1, ORDER_8, 2**255 + ORDER_8):
        assert refusal(provec.x25519_check_public_key, little(u)) == "ZERO_SECRET"


@given(private_keys("p256"), private_keys("p256"))
def test_ecdh_agrees_with_openssl(provec, ours, theirs):
    point = public_key(provec, "p256", ours)
    expected = ec.derive_private_key(number(theirs), ec.SECP256R1()).exchange(
        ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    )
    peer = public_key(provec, "p256", theirs)
    assert provec.p256_ecdh(Out(32), ours, *sized(peer)) == expected
    assert provec.p256_ecdh(Out(32), ours, *sized(compress(peer))) == expected


def test_ecdh_secret_may_be_zero(provec):
    assert provec.p256_ecdh(Out(32), big(1), *sized(b"\2" + bytes(32))) == bytes(32)


@given(private_keys("sm2"), private_keys("sm2"))
def test_sm2_ecdh_is_the_x_of_the_product(provec, ours, theirs):
    expected = base_mult(provec, "sm2", number(ours) * number(theirs) % ORDER["sm2"])[1:33]
    peer = public_key(provec, "sm2", theirs)
    assert provec.sm2_ecdh(Out(32), ours, *sized(peer)) == expected
    assert provec.sm2_ecdh(Out(32), ours, *sized(compress(peer))) == expected


@pytest.mark.parametrize("curve", ["p256", "sm2"])
def test_ecdh_validates_both_keys(provec, curve):
    ecdh, peer = getattr(provec, f"{curve}_ecdh"), public_key(provec, curve, KEY)
    assert refusal(ecdh, Out(32), big(0), *sized(peer)) == "PRIVATE_KEY"
    assert refusal(ecdh, Out(32), KEY, *sized(flip(peer, 0))) == "POINT_OFF_CURVE"
    assert refusal(ecdh, Out(32), KEY, *sized(b"\0")) == "POINT_INFINITY"


def test_wipe(provec):
    memory = provec.ffi.new("uint8_t[]", b"secrets")
    provec.wipe(memory, 6)
    provec.wipe(None, 6)
    assert bytes(memory)[:7] == bytes(6) + b"s"
