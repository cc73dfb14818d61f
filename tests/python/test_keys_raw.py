"""Raw keys and JWKs: every spelling gives the same key, and no ambiguous one is guessed at."""

import base64
import codecs
import json
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.docs import examples
from support.inputs import big
from support.key_files import KEYS, POINT, SCALAR, SM2, pem, refusal, spki, tlv
from support.package import provec


def url(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


SPELLINGS = {
    "binary": bytes,
    "binary and a line end": lambda raw: raw + b"\n",
    "binary and crlf": lambda raw: raw + b"\r\n",
    "hex": bytes.hex,
    "base64": base64.b64encode,
    "wrapped base64": lambda raw: codecs.BOM_UTF8 + base64.encodebytes(raw),
    "base64 without padding": lambda raw: base64.b64encode(raw).rstrip(b"="),
    "base64url": url,
    "base64url with padding": base64.urlsafe_b64encode,
    "quoted": lambda raw: f'"{url(raw)}"\n',
    "base64 of hex": lambda raw: base64.b64encode(raw.hex().encode()),
}


def samples(curve):
    return [type(KEYS[curve])(provec.SM3(bytes([seed])).digest()) for seed in range(12)]


def raw_forms(public):
    raw = public.to_bytes()
    forms = [raw] if public.curve == "x25519" else [raw, raw[1:], public.to_bytes(compressed=True)]
    return forms + [tlv(4, form) for form in forms]  # as PKCS#11 has them


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("curve", KEYS)
def test_raw_keys(curve, spelling):
    spell = SPELLINGS[spelling]
    for key in samples(curve):
        assert provec.load_private_key(spell(key.to_bytes()), curve=curve) == key
        assert "does not name its curve" in refusal(provec.load_key, spell(key.to_bytes()))
        for form in raw_forms(key.public_key()):
            assert provec.load_public_key(spell(form), curve=curve) == key.public_key()


@given(
    st.sampled_from([b"", b"0", b"\x30\x1e", b"\4\x1e", b"\6\x1e", b"{", b"\xff\xfe"]), st.data()
)
def test_binary_may_begin_and_end_with_anything(start, data):
    end = data.draw(st.sampled_from([b"", b"\n", b"\r\n", b" ", b"\0"]))
    raw = start + provec.SM3(data.draw(st.binary())).digest()[len(start + end) :] + end
    for curve in KEYS:
        for spelt in (raw, base64.b64encode(raw), url(raw)):
            assert provec.load_private_key(spelt, curve=curve).to_bytes() == raw


def test_a_line_end_that_may_be_part_of_the_key():
    points = (provec.P256PrivateKey(big(d)).public_key() for d in count(1))
    public = next(key for key in points if key.to_bytes()[32] == ord("\n"))
    compressed = public.to_bytes(compressed=True)
    assert provec.P256PublicKey.load(compressed) == public
    assert provec.load_key(compressed.hex(), curve="p256") == public
    assert "line end" in refusal(provec.load_key, compressed, curve="p256")
    assert "line end" in refusal(provec.P256PrivateKey.load, compressed)
    assert "line end" in refusal(provec.P256PrivateKey.load, SCALAR + b"\n")  # or a sign byte
    public = next(key for key in points if key.to_bytes().endswith(b"\n"))
    for raw in (public.to_bytes(), public.to_bytes()[1:]):
        assert provec.load_key(raw, curve="p256") == public
        assert provec.load_key(raw + b"\n", curve="p256") == public


def test_a_wrapped_point_is_public_wherever_it_stands():
    public = KEYS["x25519"].public_key()
    assert provec.load_key(tlv(4, public.to_bytes()), curve="x25519") == public
    assert "is a public key" in refusal(provec.X25519PrivateKey.load, tlv(4, public.to_bytes()))
    assert provec.load_key(spki(tlv(4, POINT))) == SM2.public_key()


def test_a_raw_key_in_armour():
    assert provec.load_key(pem(b"PUBLIC KEY", POINT), curve="sm2") == SM2.public_key()
    assert provec.load_key(pem(b"PRIVATE KEY", SCALAR), curve="x25519") == KEYS["x25519"]


SECRET = samples("p256")[0].to_bytes()
REFUSED = {
    "a byte too many": (SECRET.hex() + "9c", "66 hex digits.*too long"),
    "too long, and like a compressed point": ("02" + "ff" * 32, "66 hex digits.*too long"),
    "a digit too many": (SECRET.hex() + "9", "65 hex digits.*too long"),
    "far too long": (SECRET.hex() * 3, "192 hex digits.*too long"),
    "too short": (SECRET.hex()[:-2], "62 hex digits.*cut short"),
    "long binary": (b"\1" + SECRET, "33 bytes.*too long"),
    "short binary": (SECRET[1:], "31 bytes.*cut short"),
    "long base64": (base64.b64encode(SECRET + b"ab"), "34 bytes in base64.*too long"),
    "short base64": (base64.b64encode(SECRET[1:]), "31 bytes in base64.*cut short"),
    "a letter in hex": (SECRET.hex()[:9] + "O" + SECRET.hex()[10:], "character 10 is not a hex"),
    "hex or base64": (url(big(1)), "43 hex digits.*base64.*="),
    "half of the hex": (SECRET.hex()[:32], "32 hex digits"),
    "32 bytes of text": (b"correct horse, battery & staple!", "32 bytes are text"),
    "43 letters": ("the quick brown fox jumps over the lazy dog and a lion", "not a key"),
    "base64 that no encoder writes": (url(SECRET)[:-1] + "B", "damaged"),
    "32 bytes of DER": (SM2.to_der()[:32], "cut short"),
    "32 bytes of UTF-16": ("the passphrase!".encode("utf-16"), "UTF-16"),
}


@pytest.mark.parametrize("case", REFUSED)
@pytest.mark.parametrize("curve", KEYS)
def test_what_is_no_raw_key(curve, case):
    data, cause = REFUSED[case]
    with pytest.raises(provec.InvalidKeyError, match=cause) as caught:
        provec.load_private_key(data, curve=curve)
    assert SECRET.hex()[:8] not in str(caught.value)


# RFC 7517, appendix A.2, and Bob's key of RFC 8037, appendix A.6.
RFC_EC = {
    "kty": "EC",
    "crv": "P-256",
    "x": "MKBCTNIcKUSDii11ySs3526iDZ8AiTo7Tu6KPAqv7D4",
    "y": "4Etl6SRW2YiLUrN5vfvVHuhp7x8PxltmWWlbbM4IFyM",
    "d": "870MB6gfuTJ4HtUnUvYMyJpr5eUZNP4Bk43bVdj3eAE",
}
RFC_OKP = {"kty": "OKP", "crv": "X25519", "x": "3p7bfXt9wbTTW2HC7OQ1Nz-DQ8hbeGdNrfx-FG-IK08"}
BOB = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"


def test_the_jwks_of_the_rfcs():
    key = provec.P256PrivateKey.load(json.dumps(RFC_EC | {"use": "enc", "kid": "1"}))
    assert url(key.to_bytes()) == RFC_EC["d"]
    assert json.loads(key.to_jwk()) == RFC_EC
    assert json.loads(key.public_key().to_jwk()) | {"d": RFC_EC["d"]} == RFC_EC
    bob = provec.load_public_key(json.dumps(RFC_OKP))
    assert bob.to_bytes().hex() == BOB
    assert json.loads(bob.to_jwk()) == RFC_OKP


@pytest.mark.parametrize("curve", KEYS)
def test_jwks_as_people_save_them(curve):
    for key in (KEYS[curve], KEYS[curve].public_key()):
        text = key.to_jwk()
        pretty = json.dumps(json.loads(text), indent=2).replace("\n", "\r\n")
        for data in (text, pretty, codecs.BOM_UTF8 + text, b'{"keys": [%s]}' % text, url(text)):
            assert provec.load_key(data) == key


def test_a_jwk_whose_numbers_lost_or_gained_a_zero():
    jwk = json.loads(SM2.to_jwk())
    assert jwk["crv"] == "SM2"
    jwk |= {"d": url(SCALAR[1:]), "x": url(b"\0" + POINT[1:33])}
    assert provec.load_key(json.dumps(jwk)) == SM2


@pytest.mark.parametrize(
    ("jwk", "cause"),
    [
        (RFC_EC | {"d": url(SCALAR)}, "not that of its private key"),
        (RFC_OKP | {"d": url(SCALAR)}, "not that of its private key"),
        (RFC_EC | {"y": RFC_EC["x"]}, "not on the curve"),
        ({"keys": [RFC_EC, RFC_OKP]}, "JWK Set holds 2 keys"),
        ({"keys": []}, "no key"),
        (RFC_OKP | {"crv": "Ed25519"}, "Ed25519"),
        (RFC_EC | {"crv": "secp256k1"}, "secp256k1"),
        (RFC_EC | {"crv": RFC_EC["d"]}, "names no curve"),
        (RFC_EC | {"crv": []}, "names no curve"),
        (RFC_EC | {"kty": "OKP"}, "must be exactly EC"),
        ({"kty": "RSA", "n": "AQAB", "e": "AQAB"}, "RSA"),
        ({"kty": "oct", "k": RFC_EC["d"]}, "symmetric"),
        (RFC_OKP | {"kty": "EC", "crv": "P-256"}, 'no "y"'),
        (RFC_EC | {"d": 7}, '"d" of the JWK is not base64url'),
        (RFC_OKP | {"x": url(SCALAR[1:])}, "31 bytes"),
        ({"secret": RFC_EC["d"]}, "not a JWK"),
    ],
)
def test_a_refused_jwk_names_the_cause(jwk, cause):
    message = refusal(provec.load_key, json.dumps(jwk))
    assert cause in message
    assert RFC_EC["d"] not in message


def test_broken_json():
    assert "line 1, column" in refusal(provec.load_key, json.dumps(RFC_EC)[:-1])
    assert "not valid JSON" in refusal(provec.load_key, "// ours\n" + json.dumps(RFC_EC))
    assert "nested" in refusal(provec.load_key, "[" * 60000)


def test_the_example_in_the_docs():
    exec(examples("keys.md", "python"), {})
