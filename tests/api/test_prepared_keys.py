"""Public keys with a table."""

import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.affine import CURVES, add, encode, multiply, point_from
from support.inputs import big, carry_heavy, samples
from support.key_objects import DIGEST, ID, TEXT, key_object, objects, room_for
from support.library import Out, library, sized, tiers
from support.protocols import KEY, NONCE, base_mult, flip, number, private_keys, refusal

each_curve = pytest.mark.parametrize("curve", CURVES)
OTHER = {"p256": "sm2", "sm2": "p256"}


def init(curve):
    return getattr(library(), f"{curve}_prepared_init")


def prepare(curve, public):
    return init(curve)(room_for(f"{curve}_prepared"), public)


def digest_arguments(curve, digest):
    return sized(digest) if curve == "p256" else (digest,)


def verify(curve, signature, prepared, digest):
    call = getattr(library(), f"{curve}_prepared_verify_digest_vartime")
    call(signature, prepared, *digest_arguments(curve, digest))


def sign(curve, private, digest):
    call = getattr(library(), f"hazardous_{curve}_sign_digest")
    return call(Out(64), private, *digest_arguments(curve, digest), NONCE)


def signed_with_weights(curve, u, v, x):
    """A signature and a digest that pass if u * G + v * Q has this x."""
    n = CURVES[curve].n
    if curve == "sm2":
        return big((v - u) % n) + big(u), big((v - u - x) % n)
    s = x * pow(v, -1, n) % n
    return big(x % n) + big(s), big(u * s % n)


@each_curve
def test_the_table_holds_the_odd_multiples_of_each_power_of_64(provec, curve):
    law, expected = CURVES[curve], []
    base = key = point_from(law, 0)
    for _ in range(44):
        entry, twice = base, add(law, base, base)
        for _ in range(32):
            stored = (coordinate * 2**260 % law.p for coordinate in entry)
            expected += [
                value >> shift & 2**64 - 1 for value in stored for shift in range(0, 256, 64)
            ]
            entry = add(law, entry, twice)
        base = multiply(law, 64, base)
    public = key_object(f"{curve}_public", encode(key))
    prepared = prepare(curve, public)
    key_at, table_at = (
        provec.ffi.offsetof(f"provec_{curve}_prepared", f) for f in ("public_key", "table")
    )
    assert prepared[key_at:].startswith(public)
    assert list(struct.unpack(f"={len(expected)}Q", prepared[table_at:])) == expected


@each_curve
def test_a_table_from_one_tier_serves_every_other(provec, curve):
    prepared, signature = prepare(curve, objects(curve)[1]), sign(curve, KEY, DIGEST)
    for name in tiers():
        provec.tier_set(name.encode())
        verify(curve, signature, prepared, DIGEST)


@each_curve
@settings(max_examples=15)
@given(data=st.data())
def test_round_trip_and_tampering(tier, curve, data):
    private, bit = data.draw(private_keys(curve)), data.draw(st.integers(0, 511))
    digest = big(data.draw(carry_heavy(256, (CURVES[curve].n,))))
    prepared, signature = prepare(curve, objects(curve, private)[1]), sign(curve, private, digest)
    verify(curve, signature, prepared, digest)
    assert refusal(verify, curve, flip(signature, bit), prepared, digest) == "BAD_SIGNATURE"
    assert refusal(verify, curve, signature, prepared, flip(digest, bit)) == "BAD_SIGNATURE"
    assert refusal(verify, curve, sign(curve, KEY, digest), prepared, digest) == "BAD_SIGNATURE"


@each_curve
def test_every_window_in_every_row(provec, curve):
    n, prepared = CURVES[curve].n, prepare(curve, objects(curve)[1])
    scalars = [(2 * sum(t << 6 * i for i in range(43)) + 1) % 2**256 % n for t in range(64)]
    scalars += [2, n - 1, n - 2]
    for u, v in zip(scalars, scalars[1:] + scalars[:1], strict=True):
        x = number(base_mult(provec, curve, u + v * number(KEY))[1:33])
        signature, digest = signed_with_weights(curve, u, v, x)
        verify(curve, signature, prepared, digest)


@each_curve
def test_equal_and_opposite_products(provec, curve):
    n, prepared = CURVES[curve].n, prepare(curve, objects(curve)[1])
    (v,) = samples("prepared", 1)
    u, v = v * number(KEY) % n, v % n
    x = number(base_mult(provec, curve, 2 * u)[1:33])
    signature, digest = signed_with_weights(curve, u, v, x)
    verify(curve, signature, prepared, digest)
    for wrong_x in (x, 0):  # the sum is infinity, which has no x
        signature, digest = signed_with_weights(curve, n - u, v, wrong_x)
        assert refusal(verify, curve, signature, prepared, digest) == "BAD_SIGNATURE"


def test_an_sm2_key_keeps_its_id(provec):
    call, prepared = provec.sm2_prepared_verify_vartime, prepare("sm2", objects("sm2")[1])
    for message in (TEXT, b""):
        signature = provec.sm2_sign(Out(64), KEY, *sized(ID), *sized(message))
        call(signature, prepared, message or None, len(message))
        assert refusal(call, signature, prepared, *sized(message + b"0")) == "BAD_SIGNATURE"
        other = prepare("sm2", objects("sm2", KEY, b"BILL")[1])
        assert refusal(call, signature, other, *sized(message)) == "BAD_SIGNATURE"


@each_curve
def test_a_key_may_be_prepared_in_place(curve):
    ffi, public = library().ffi, objects(curve)[1]
    memory = ffi.new("uint8_t[]", room_for(f"{curve}_prepared").size)
    inside = memory + ffi.offsetof(f"provec_{curve}_prepared", "public_key")
    ffi.memmove(inside, public, len(public))
    init(curve)(memory, inside[0 : len(public)])
    verify(curve, sign(curve, KEY, DIGEST), bytes(memory), DIGEST)


@each_curve
def test_only_a_public_object_of_the_curve_is_prepared(provec, curve):
    private, public = objects(curve)
    for wrong in (bytes(len(public)), private, objects(OTHER[curve])[1], flip(public, -1)):
        assert refusal(prepare, curve, wrong.ljust(len(public), b"\0")) == "KEY_OBJECT"


@each_curve
def test_only_a_prepared_key_of_the_curve_verifies(provec, curve):
    public, signature = objects(curve)[1], sign(curve, KEY, DIGEST)
    prepared, foreign = prepare(curve, public), prepare(OTHER[curve], objects(OTHER[curve])[1])
    for wrong in (bytes(len(prepared)), bytes(8) + prepared[8:], foreign, public):
        assert refusal(verify, curve, signature, wrong, DIGEST) == "KEY_OBJECT"
        if curve == "sm2":
            call = provec.sm2_prepared_verify_vartime
            assert refusal(call, signature, wrong, *sized(TEXT)) == "KEY_OBJECT"


def test_other_bad_arguments(provec):
    p256, sm2 = (prepare(curve, objects(curve)[1]) for curve in ("p256", "sm2"))
    calls = {
        "p256_prepared_init": (room_for("p256_prepared"), objects("p256")[1]),
        "sm2_prepared_init": (room_for("sm2_prepared"), objects("sm2")[1]),
        "p256_prepared_verify_digest_vartime": (bytes(64), p256, *sized(DIGEST)),
        "sm2_prepared_verify_digest_vartime": (bytes(64), sm2, DIGEST),
        "sm2_prepared_verify_vartime": (bytes(64), sm2, *sized(TEXT)),
    }
    for name, arguments in calls.items():
        for i, argument in enumerate(arguments):
            if not isinstance(argument, int):
                changed = (*arguments[:i], None, *arguments[i + 1 :])
                assert refusal(getattr(provec, name), *changed) == "NULL", (name, i)
    assert refusal(verify, "p256", bytes(64), p256, DIGEST[1:]) == "DIGEST_LENGTH"
