"""SM3, alone and across lanes, and the SHA-2 and HMAC inside ECDSA's nonces."""

import hashlib
import hmac
import random

import pytest
from cryptography.hazmat.primitives import hashes
from hypothesis import given
from hypothesis import strategies as st

from support.batches import batch, single
from support.entropy import scripted
from support.inputs import big
from support.library import Length, Out, library, load_shim, sized
from support.protocols import C1C3C2, KEY, NONCE, decrypt, encrypt, number, public_key, refusal

MESSAGE = random.Random("hashes").randbytes(300)


def openssl_sm3(*parts):
    state = hashes.Hash(hashes.SM3())
    for part in parts:
        state.update(part)
    return state.finalize()


def streamed(*parts):
    provec = library()
    state = provec.ffi.new("provec_sm3_state *")
    provec.sm3_init(state)
    for part in parts:
        provec.sm3_update(state, provec.ffi.from_buffer(part), len(part))
    return provec.sm3_final(state, Out(32))


@pytest.mark.parametrize(
    ("message", "digest"),
    [
        (b"abc", "66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0"),
        (b"abcd" * 16, "debe9ff92275b8a138604889c18e5a4d6fdb70e5387e5765293dcba39c0c5732"),
    ],
)
def test_sm3_examples_of_the_standard(message, digest):
    assert library().sm3(Out(32), *sized(message)).hex() == digest


def test_sm3_of_every_length():
    for length in range(len(MESSAGE)):
        message = MESSAGE[:length]
        assert library().sm3(Out(32), *sized(message)) == openssl_sm3(message)


def test_sm3_over_every_split_in_three():
    message = MESSAGE[:131]
    expected = openssl_sm3(message)
    for i in range(len(message) + 1):
        for j in range(i, len(message) + 1):
            assert streamed(message[:i], message[i:j], message[j:]) == expected, (i, j)


@given(st.lists(st.binary(max_size=200), max_size=12))
def test_sm3_over_many_parts(parts):
    assert streamed(*parts) == openssl_sm3(*parts)


def test_sm3_of_more_than_2_to_the_32_bits():
    parts = [MESSAGE * 3500] * 512
    assert 8 * sum(map(len, parts)) > 2**32
    assert streamed(*parts) == openssl_sm3(*parts)


def test_sm3_final_leaves_a_fresh_state():
    provec = library()
    used, fresh = provec.ffi.new("provec_sm3_state *"), provec.ffi.new("provec_sm3_state *")
    provec.sm3_init(fresh)
    provec.sm3_init(used)
    provec.sm3_update(used, *sized(MESSAGE))
    provec.sm3_final(used, Out(32))
    assert bytes(provec.ffi.buffer(used)) == bytes(provec.ffi.buffer(fresh))


def test_sm3_takes_null_only_for_an_empty_message():
    provec = library()
    assert provec.sm3(Out(32), None, 0) == openssl_sm3()
    assert refusal(provec.sm3, Out(32), None, 1) == "NULL"
    assert refusal(provec.sm3_update, None, *sized(MESSAGE)) == "NULL"
    assert refusal(provec.sm3_final, None, Out(32)) == "NULL"


def test_sm3_agrees_with_the_spec(spec):
    messages = [MESSAGE[:length] for length in (1, 55, 56, 63, 64, 65, 119, 120, 200)]
    expected = spec("Hash::SM3", "sm3", [(message,) for message in messages])
    assert [list(library().sm3(Out(32), *sized(message))) for message in messages] == expected


def test_the_key_stream_of_every_length_up_to_three_runs(provec):
    public = public_key(provec, "sm2", KEY)
    shared = provec.sm2_mult(Out(65), Length(), NONCE, *sized(public))[1:]
    stream = b"".join(openssl_sm3(shared, counter.to_bytes(4, "big")) for counter in range(1, 25))
    text = MESSAGE * 3
    masked = bytes(a ^ b for a, b in zip(stream, text, strict=False))
    for length in range(1, len(stream) + 1):
        ciphertext = encrypt(provec, C1C3C2, public, text[:length], NONCE)
        c3 = openssl_sm3(shared[:32], text[:length], shared[32:])
        assert ciphertext[65:] == c3 + masked[:length], length
        assert decrypt(provec, C1C3C2, KEY, ciphertext) == text[:length], length


@pytest.mark.parametrize("count", range(1, 18))
def test_a_batch_of_mixed_lengths_hashes_as_the_single_calls_do(provec, count):
    """With an item's random bytes, the single call gives the same signature, so Z, e and the nonce
    all agree. Some IDs and messages are bad."""
    draw = random.Random(count)

    def text(*special):
        ordinary = draw.randbytes(draw.randrange(300))
        return ordinary if draw.random() < 0.7 else draw.choice((None, b"", *special))

    for _ in range(4):
        entropy = draw.randbytes(32)
        items = [
            (big(draw.getrandbits(255)), text(b"1234567812345678", bytes(8192)), text(MESSAGE * 9))
            for _ in range(count)
        ]
        answers = [
            single("sm2_sign", item, scripted(big(number(entropy) ^ index)))
            for index, item in enumerate(items)
        ]
        assert batch("sm2_sign", items, scripted(entropy)) == answers
        signed = [
            (signature, public_key(provec, "sm2", key), identity, message)
            for (_, signature), (key, identity, message) in zip(answers, items, strict=True)
        ]
        assert batch("sm2_verify_vartime", signed) == [(status, b"") for status, _ in answers]


@pytest.mark.parametrize(
    ("name", "family", "truncated"),
    [("sha224", 256, 1), ("sha256", 256, 0), ("sha384", 512, 1), ("sha512", 512, 0)],
)
def test_sha2_of_every_length(name, family, truncated):
    sha2 = getattr(load_shim("sha2", "portable"), f"sha{family}")
    for length in range(len(MESSAGE)):
        value = sha2(Out(family // 8), truncated, MESSAGE, length)
        assert value.startswith(hashlib.new(name, MESSAGE[:length]).digest())


@pytest.mark.parametrize(("code", "bits"), [(1, 224), (2, 256), (3, 384), (4, 512)])
def test_hmac_of_every_length(code, bits):
    key = MESSAGE[-bits // 8 :]
    for length in range(130):
        mac = load_shim("sha2", "portable").hmac(Out(bits // 8), code, key, MESSAGE, length)
        assert mac == hmac.digest(key, MESSAGE[:length], f"sha{bits}")
