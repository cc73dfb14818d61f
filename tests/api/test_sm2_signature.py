"""SM2 signatures on a message, a stream and a digest."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curves import SM2
from support.inputs import big, samples
from support.library import Out, sized
from support.protocols import (
    DEFAULT_ID,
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

N, D, K = ORDER["sm2"], number(KEY), number(NONCE)


def digest_of(provec, public, identity, message):
    return provec.sm2_digest(Out(32), *sized(public), *sized(identity), *sized(message))


def sign(provec, private, identity, message):
    return provec.sm2_sign(Out(64), private, *sized(identity), *sized(message))


def sign_with(provec, private, e, nonce):
    return provec.hazardous_sm2_sign_digest(Out(64), private, big(e), nonce)


def verify(provec, signature, public, identity, message):
    provec.sm2_verify_vartime(signature, *sized(public), *sized(identity), *sized(message))


def verify_digest(provec, r, s, e):
    public = public_key(provec, "sm2", KEY)
    provec.sm2_verify_digest_vartime(big(r) + big(s), *sized(public), big(e))


def x_of(provec, k):
    return number(base_mult(provec, "sm2", k)[1:33])


def test_example_of_the_standard(provec):
    public = public_key(provec, "sm2", KEY)
    e = number(digest_of(provec, public, DEFAULT_ID, b"message digest"))
    assert e == 0xF0B43E94BA45ACCAACE692ED534382EB17E6AB5A19CE7B31F4486FDFC0D28640
    signature = sign_with(provec, KEY, e, NONCE)
    assert signature.hex() == (
        "f5a03b0648d2c4630eeac513e1bb81a15944da3827d5b74143ac7eaceee720b3"
        "b1b6aa29df212fd8763182bc0d421ca1bb9038fd1f7f42d4840b69c485bbc1aa"
    )
    verify(provec, signature, public, DEFAULT_ID, b"message digest")


def test_agrees_with_the_spec(provec, spec):
    keys = [big(d + 1) for d in samples("sm2 signature", 4, bits=24)]
    cases = [(key, b"i" * size, b"text") for key, size in zip(keys, (1, 31, 32, 300), strict=True)]
    function = rf"""\key ID M -> (sm2SignWith sm2 (join key)
        (sm2Digest ID (sm2.baseMult (join key)) M) 0x{SHORT_NONCE.hex()}).value"""
    for case, expected in zip(cases, spec("Protocol::SM2Signature", function, cases), strict=True):
        e = digest_of(provec, public_key(provec, "sm2", case[0]), *case[1:])
        assert sign_with(provec, case[0], number(e), SHORT_NONCE) == bytes(expected)


@given(private_keys("sm2"), st.binary(max_size=70), st.binary(max_size=150), st.integers(0, 511))
def test_round_trip_and_tampering(provec, private, identity, message, bit):
    public, other = public_key(provec, "sm2", private), public_key(provec, "sm2", KEY)
    signature = sign(provec, private, identity, message)
    verify(provec, signature, public, identity, message)
    verify(provec, signature, compress(public), identity, message)
    for changed in [
        (flip(signature, bit), public, identity, message),
        (signature, other, identity, message),
        (signature, public, identity + b"\0", message),
        (signature, public, identity, message + b"\0"),
    ]:
        assert refusal(verify, provec, *changed) == "BAD_SIGNATURE"


@given(st.lists(st.binary(max_size=100), max_size=5))
def test_stream_and_digest_sign_the_message(provec, parts):
    public, state = public_key(provec, "sm2", KEY), provec.ffi.new("provec_sm3_state *")
    provec.sm2_digest_init(state, *sized(compress(public)), *sized(b"me"))
    for part in parts:
        provec.sm3_update(state, *sized(part))
    signature = provec.sm2_sign_digest(Out(64), KEY, provec.sm3_final(state, Out(32)))
    verify(provec, signature, public, b"me", b"".join(parts))


def test_hedged_nonces_differ(provec):
    assert len({sign(provec, KEY, DEFAULT_ID, b"same") for _ in range(9)}) == 9


def test_empty_id_is_not_the_default(provec):
    public = public_key(provec, "sm2", KEY)
    signature = provec.sm2_sign(Out(64), KEY, None, 0, None, 0)
    verify(provec, signature, public, b"", b"")
    assert refusal(verify, provec, signature, public, DEFAULT_ID, b"") == "BAD_SIGNATURE"


def check_id(provec, identity):
    public, bits = public_key(provec, "sm2", KEY), (8 * len(identity)).to_bytes(2, "big")
    curve = big(SM2.p - 3) + big(SM2.b) + big(SM2.gx) + big(SM2.gy)
    z = provec.sm3(Out(32), *sized(bits + identity + curve + public[1:]))
    assert digest_of(provec, public, identity, b"m") == provec.sm3(Out(32), *sized(z + b"m"))


def test_longest_id(provec):
    check_id(provec, b"i" * 8191)


def test_ids_at_and_near_the_default(provec):
    near = [flip(DEFAULT_ID, bit) for bit in range(128)]
    for identity in [DEFAULT_ID, DEFAULT_ID[:-1], DEFAULT_ID + b"\0", *near]:
        check_id(provec, identity)


@pytest.mark.parametrize("size", [8192, 8192 + 16, 65536])
def test_id_that_is_too_long(provec, size):
    public, identity = public_key(provec, "sm2", KEY), bytes(size)
    assert refusal(sign, provec, KEY, identity, b"m") == "ID_LENGTH"
    assert refusal(verify, provec, bytes(64), public, identity, b"m") == "ID_LENGTH"
    assert refusal(digest_of, provec, public, identity, b"m") == "ID_LENGTH"


def test_nonces_that_must_be_drawn_again(provec):
    for r in (0, -K, K * pow(D, -1, N)):  # r = 0, r + k = n and s = 0
        assert refusal(sign_with, provec, KEY, (r - x_of(provec, K)) % N, NONCE) == "NONCE"
    for k in (0, N, N + 1):
        assert refusal(sign_with, provec, KEY, 1, big(k)) == "NONCE"
    signature = sign_with(provec, KEY, 1, big(N - 1))
    verify_digest(provec, number(signature[:32]), number(signature[32:]), 1)


def test_n_minus_1_cannot_sign(provec):
    assert refusal(sign, provec, big(N - 1), DEFAULT_ID, b"m") == "PRIVATE_KEY"
    assert refusal(sign_with, provec, big(N - 1), 1, NONCE) == "PRIVATE_KEY"


def test_pairs_that_satisfy_the_equation_but_not_the_rules(provec):
    def fitting_digest(r, s):
        return (r - x_of(provec, s + (r + s) * D)) % N

    verify_digest(provec, 2, 3, fitting_digest(2, 3))
    at_infinity = -2 * D * pow(1 + D, -1, N) % N
    for r, s in [(0, 3), (2, 0), (N + 2, 3), (2, N + 3), (2, N - 2), (2, at_infinity)]:
        assert refusal(verify_digest, provec, r, s, fitting_digest(r, s)) == "BAD_SIGNATURE"


def test_digest_is_taken_modulo_n(provec):
    signature = sign_with(provec, KEY, 2**256 - 1, NONCE)
    assert signature == sign_with(provec, KEY, 2**256 - 1 - N, NONCE)
    verify_digest(provec, number(signature[:32]), number(signature[32:]), 2**256 - 1)
