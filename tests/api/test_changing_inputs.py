"""A call answers for its inputs as it first read them, whatever another thread does afterwards."""

import platform
import struct

import pytest

from support import probes
from support.key_objects import ID, objects
from support.library import Out, library, sized
from support.probes import Listed, Request, Split
from support.protocols import C1C3C2, DER, KEY, NONCE, compress, decrypt, encrypt, public_key

DIGEST, TEXT, OUT = bytes(range(32)), b"pay 100 to the bearer", bytes(256)
INITIATOR, SHA256 = 1, 2

pytestmark = [
    pytest.mark.unsanitized,
    pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x86's single steps"),
]


def repeatable_calls():
    provec = library()
    p256, sm2 = (public_key(provec, curve, KEY) for curve in ("p256", "sm2"))
    ecdsa = provec.p256_sign_digest(Out(64), KEY, *sized(DIGEST))
    signature = provec.sm2_sign_digest(Out(64), KEY, DIGEST)
    ciphertext = encrypt(provec, C1C3C2, sm2, TEXT, NONCE)
    c2_apart = Split(ciphertext, 97), len(ciphertext)
    p256s, sm2s, digests = (Listed([sized(item)]) for item in (p256, sm2, DIGEST))
    (p256_own, p256_peer), (sm2_own, sm2_peer) = objects("p256"), objects("sm2")
    of_text = provec.sm2_sign(Out(64), KEY, *sized(ID), *sized(TEXT))
    hashed = provec.p256_sign(Out(64), KEY, *sized(TEXT), SHA256)
    ids, texts = Listed([sized(ID)]), Listed([sized(TEXT)])
    return {
        "x25519": (OUT, KEY, DIGEST),
        "montgomery_mult": (OUT, bytes([6, *[0] * 31]), KEY, DIGEST),
        "p256_decode_point": (OUT, *sized(compress(p256))),
        "p256_mult": (OUT, OUT, KEY, *sized(p256)),
        "p256_public_key": (OUT, KEY),
        "sm2_public_key": (OUT, KEY),
        "p256_ecdh": (OUT, KEY, *sized(p256)),
        "sm2_ecdh": (OUT, KEY, *sized(sm2)),
        "p256_normalize_s": (OUT, ecdsa),
        "p256_verify_vartime": (hashed, *sized(p256), *sized(TEXT), SHA256),
        "p256_key_verify_vartime": (hashed, p256_peer, *sized(TEXT), SHA256),
        "p256_sign_digest_rfc6979": (OUT, KEY, *sized(DIGEST), SHA256),
        "hazardous_p256_sign_digest": (OUT, KEY, *sized(DIGEST), NONCE),
        "hazardous_sm2_sign_digest": (OUT, KEY, DIGEST, NONCE),
        "p256_verify_digest_vartime": (ecdsa, *sized(p256), *sized(DIGEST)),
        "sm2_verify_digest_vartime": (signature, *sized(sm2), DIGEST),
        "hazardous_sm2_encrypt": (OUT, OUT, 256, DER, *sized(sm2), *sized(TEXT), NONCE),
        "sm2_decrypt": (OUT, OUT, 256, C1C3C2, KEY, *c2_apart),
        "sm2_convert": (OUT, OUT, 256, DER, C1C3C2, *c2_apart),
        "hazardous_sm2_exchange_start": (OUT, OUT, INITIATOR, KEY, *sized(b"ID"), NONCE),
        "p256_ecdh_batch": (OUT, OUT, KEY, p256s, 1),
        "hazardous_p256_sign_digest_batch": (OUT, OUT, KEY, digests, NONCE, 1),
        "hazardous_sm2_sign_digest_batch": (OUT, OUT, KEY, DIGEST, NONCE, 1),
        "p256_verify_digest_batch_vartime": (OUT, ecdsa, p256s, digests, 1),
        "sm2_verify_digest_batch_vartime": (OUT, signature, sm2s, DIGEST, 1),
        "sm2_digest_batch": (OUT, OUT, sm2s, ids, texts, 1),
        "sm2_verify_batch_vartime": (OUT, of_text, sm2s, ids, texts, 1),
        "p256_public_init": (OUT, *sized(compress(p256))),
        "p256_private_init": (OUT, KEY),
        "sm2_public_init": (OUT, *sized(sm2), *sized(ID)),
        "sm2_private_init": (OUT, KEY, *sized(ID)),
        "p256_key_sign_digest_rfc6979": (OUT, p256_own, *sized(DIGEST), SHA256),
        "p256_key_verify_digest_vartime": (ecdsa, p256_peer, *sized(DIGEST)),
        "sm2_key_verify_vartime": (of_text, sm2_peer, *sized(TEXT)),
        "sm2_key_verify_digest_vartime": (signature, sm2_peer, DIGEST),
        "sm2_key_decrypt": (OUT, OUT, 256, C1C3C2, sm2_own, *c2_apart),
        "p256_key_ecdh_batch": (OUT, OUT, p256_own, p256s, 1),
        "p256_key_verify_digest_batch_vartime": (OUT, ecdsa, p256_peer, digests, 1),
        "sm2_key_verify_batch_vartime": (OUT, of_text, sm2_peer, texts, 1),
        "sm2_key_verify_digest_batch_vartime": (OUT, signature, sm2_peer, DIGEST, 1),
    }


def outcome(request, outputs, page, tier):
    """The status, whether the page was changed during the call, and the outputs."""
    reply = probes.run([*probes.command("spoil.static"), page], [request], tier)
    status, was_spoilt = struct.unpack_from("ii", reply)
    return status, was_spoilt, [reply[8 + at :][: len(OUT)] for at in outputs]


def test_no_input_is_read_again(tier):
    faults = []
    for name, arguments in repeatable_calls().items():
        request = Request(name, arguments)
        places = list(zip(arguments, request.offsets, strict=True))
        outputs = [at for argument, at in places if argument is OUT]
        status, _, expected = outcome(request, outputs, len(request.arena), tier)
        assert (name, status) == (name, 0)
        # Key objects, whose type derives from bytes, must not change while a call uses them.
        pages = {at: i for i, (data, at) in enumerate(places) if type(data) is bytes}
        pages |= {at + data.at: i for i, (data, at) in enumerate(places) if isinstance(data, Split)}
        for page in pages.keys() - outputs:
            if outcome(request, outputs, page, tier) != (0, True, expected):
                faults.append(f"{name}, argument {pages[page]}")
    assert faults == []


def spoilt(name, arguments, key, tier):
    """The first output of a call whose argument `key` is changed while it runs."""
    request = Request(name, arguments)
    page = request.offsets[arguments.index(key)]
    status, was_spoilt, [output] = outcome(request, request.offsets[:1], page, tier)
    assert (name, status, was_spoilt) == (name, 0, True)
    return output


@pytest.mark.parametrize(
    ("curve", "form", "one", "many"),
    [
        ("p256", "_digest", sized(DIGEST), [Listed([sized(DIGEST)])]),
        ("sm2", "_digest", [DIGEST], [DIGEST]),
        ("sm2", "", [*sized(ID), *sized(TEXT)], [Listed([sized(ID)]), Listed([sized(TEXT)])]),
    ],
)
def test_a_hedged_signature_is_by_the_key_that_was_checked(provec, tier, curve, form, one, many):
    verify = getattr(provec, f"{curve}_verify{form}_vartime")
    for signature in (
        spoilt(f"{curve}_sign{form}", (OUT, KEY, *one), KEY, tier),
        spoilt(f"{curve}_sign{form}_batch", (OUT, OUT, KEY, *many, 1), KEY, tier),
    ):
        verify(signature[:64], *sized(public_key(provec, curve, KEY)), *one)


def test_a_ciphertext_is_for_the_key_that_was_checked(provec, tier):
    key = public_key(provec, "sm2", KEY)
    output = spoilt("sm2_encrypt", (OUT, OUT, 256, C1C3C2, *sized(key), *sized(TEXT)), key, tier)
    assert decrypt(provec, C1C3C2, KEY, output[: 97 + len(TEXT)]) == TEXT
