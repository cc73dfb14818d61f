"""Key files: every form that people save gives the same key, and every other a clear refusal."""

import base64
import codecs

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from hypothesis import given
from hypothesis import strategies as st

from support.package import provec

SCALAR = bytes(1) + bytes(range(1, 32))  # a leading zero, which writers like to drop
KEYS = {
    "x25519": provec.X25519PrivateKey(SCALAR),
    "p256": provec.P256PrivateKey(SCALAR),
    "sm2": provec.SM2PrivateKey(SCALAR),
}
SM2, POINT = KEYS["sm2"], KEYS["sm2"].public_key().to_bytes()
EC_OID = bytes.fromhex("06072a8648ce3d0201")
SM2_OID = bytes.fromhex("06082a811ccf5501822d")
P256_OID = bytes.fromhex("06082a8648ce3d030107")


def tlv(tag, *parts):
    body = b"".join(parts)
    return bytes([tag, *[0x81] * (len(body) > 127), len(body)]) + body


def sec1(scalar=SCALAR, curve=SM2_OID, point=POINT, version=1):
    named = tlv(0xA0, curve) if curve else b""
    public = tlv(0xA1, tlv(3, b"\0", point)) if point else b""
    return tlv(0x30, tlv(2, bytes([version])), tlv(4, scalar), named, public)


def pkcs8(inner, *rest, algorithm=EC_OID + SM2_OID, version=0):
    return tlv(0x30, tlv(2, bytes([version])), tlv(0x30, algorithm), tlv(4, inner), *rest)


def spki(point=POINT, algorithm=EC_OID + SM2_OID, unused_bits=0):
    return tlv(0x30, tlv(0x30, algorithm), tlv(3, bytes([unused_bits]), point))


def pem(label, der):
    return b"-----BEGIN %s-----\n%s-----END %s-----\n" % (label, base64.encodebytes(der), label)


def refusal(load, data, **options):
    with pytest.raises(provec.InvalidKeyError) as caught:
        load(data, **options)
    return str(caught.value)


TEXT_HABITS = {
    "clean": lambda text: text,
    "str": bytes.decode,
    "str with a byte order mark": lambda text: "\ufeff" + text.decode(),
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "cr": lambda text: text.replace(b"\n", b"\r"),
    "byte order mark": lambda text: codecs.BOM_UTF8 + text,
    "blank lines": lambda text: b"\n\n" + text.replace(b"\n", b"\n\n"),
    "no final newline": bytes.strip,
    "indented": lambda text: b"  " + text.replace(b"\n", b" \t\n  "),
    "no-break spaces": lambda text: text.replace(b"\n", "\xa0\n".encode()),
    "one line": lambda text: text.replace(b"\n", b" "),
}
PEM_HABITS = {
    "parameters first": lambda text: pem(b"EC PARAMETERS", SM2_OID) + text,
    "certificate after": lambda text: text + pem(b"CERTIFICATE", b"\x30\0"),
    "notes around": lambda text: "0 测试\n".encode("gbk") + text + b"the end",
    "escaped line ends": lambda text: b'"' + text.replace(b"\n", b"\\n") + b'"',
}
HEX_HABITS = {
    "upper case": bytes.upper,
    "0x": lambda text: b"0x" + text,
    "colons": lambda text: bytes.fromhex(text.decode()).hex(":").encode(),
    "wrapped": lambda text: bytes.fromhex(text.decode()).hex("\n", 15).encode(),
}


@pytest.mark.parametrize("habit", TEXT_HABITS | PEM_HABITS)
def test_pem_as_people_save_it(habit):
    save = (TEXT_HABITS | PEM_HABITS)[habit]
    for key in KEYS.values():
        assert provec.load_private_key(save(key.to_pem())) == key
        assert provec.load_public_key(save(key.public_key().to_pem())) == key.public_key()
    assert provec.load_private_key(save(SM2.to_pem(format="sec1"))) == SM2


@pytest.mark.parametrize("habit", TEXT_HABITS | HEX_HABITS)
def test_hex_as_people_save_it(habit):
    save = (TEXT_HABITS | HEX_HABITS)[habit]
    for private in KEYS.values():
        for key in (private, private.public_key()):
            assert type(key).load(save(key.to_bytes().hex().encode() + b"\n")) == key
            assert provec.load_key(save(key.to_der().hex().encode() + b"\n")) == key


def test_der_is_written_as_the_standards_lay_it_out():
    assert SM2.to_der(format="sec1") == sec1()
    assert SM2.to_der() == pkcs8(sec1(curve=None))
    assert SM2.public_key().to_der() == spki()


PRIVATE_FORMS = {
    "sec1 without the point": sec1(point=None),
    "sec1 with a compressed point": sec1(point=SM2.public_key().to_bytes(compressed=True)),
    "scalar without its leading zero": sec1(SCALAR[1:]),
    "scalar with a sign byte": sec1(b"\0" + SCALAR),
    "pkcs8 that names the curve twice": pkcs8(sec1()),
    "pkcs8 with the scalar alone": pkcs8(sec1(curve=None, point=None)),
    "pkcs8 with SM2 as its algorithm": pkcs8(sec1(), algorithm=SM2_OID + SM2_OID),
    "pkcs8 with empty attributes": pkcs8(sec1(point=None), tlv(0xA0)),
    "pkcs8 with key usage": pkcs8(sec1(), bytes.fromhex("a00d300b0603551d0f310403020080")),
    "pkcs8 version 2": pkcs8(sec1(point=None), tlv(0x81, b"\0", POINT), version=1),
    "OpenSSL's label for SM2": pem(b"SM2 PRIVATE KEY", sec1()),
    "base64 without the armour": base64.b64encode(pkcs8(sec1())),
    "both halves in one file": SM2.public_key().to_pem() + SM2.to_pem(),
}


@pytest.mark.parametrize("form", PRIVATE_FORMS)
def test_private_keys_as_other_libraries_write_them(form):
    assert provec.load_private_key(PRIVATE_FORMS[form]) == SM2


def test_forms_that_need_the_curve():
    for data in (SCALAR.hex(), "00" + SCALAR.hex(), sec1(curve=None)):
        assert provec.load_private_key(data, curve="sm2") == SM2
        assert "does not name its curve" in refusal(provec.load_private_key, data)
    for point in (POINT[1:], SM2.public_key().to_bytes(compressed=True)):
        assert provec.SM2PublicKey.load(point.hex()) == SM2.public_key()


def test_raw_hex_that_starts_like_der_is_still_raw():
    scalar = bytes.fromhex("301e020101") + bytes(27)
    assert provec.SM2PrivateKey.load(scalar.hex()).to_bytes() == scalar
    points = (provec.SM2PrivateKey(k.to_bytes(32, "big")).public_key() for k in range(1, 5000))
    key = next(k for k in points if k.to_bytes()[1] == 0x30 and 2 in k.to_bytes())
    assert provec.SM2PublicKey.load(key.to_bytes()[1:].hex()) == key


def foreign(key, encoding="PEM", structure="PKCS8", password=None):
    protection = (
        serialization.BestAvailableEncryption(password)
        if password
        else serialization.NoEncryption()
    )
    encoding = getattr(serialization.Encoding, encoding)
    return key.private_bytes(encoding, getattr(serialization.PrivateFormat, structure), protection)


P256_KEY = ec.derive_private_key(7, ec.SECP256R1())
ED25519_KEY = ed25519.Ed25519PrivateKey.from_private_bytes(SCALAR)
OTHER_POINT = provec.SM2PrivateKey(bytes(31) + b"\1").public_key().to_bytes()
REFUSED = {
    "encrypted pkcs8": (foreign(P256_KEY, password=b"x"), "is encrypted"),
    "encrypted der": (foreign(P256_KEY, "DER", password=b"x"), "is encrypted"),
    "encrypted sec1": (foreign(P256_KEY, "PEM", "TraditionalOpenSSL", b"x"), "is encrypted"),
    "p384": (foreign(ec.derive_private_key(7, ec.SECP384R1())), "another curve.*P-384"),
    "secp256k1": (sec1(curve=bytes.fromhex("06052b8104000a")), "another curve.*secp256k1"),
    "unknown curve": (sec1(curve=bytes.fromhex("06022a03")), "another curve.*OID 1.2.3"),
    "ed25519": (foreign(ED25519_KEY), "Ed25519"),
    "openssh": (foreign(ED25519_KEY, structure="OpenSSH"), "OpenSSH"),
    "rsa": (pem(b"RSA PRIVATE KEY", b"\x30\0"), "RSA"),
    "explicit parameters": (sec1(curve=tlv(0x30, tlv(2, b"\1"))), "only named curves"),
    "two curves": (pkcs8(sec1(curve=P256_OID)), "two curves"),
    "another point": (sec1(point=OTHER_POINT), "not that of its private key"),
    "another outer point": (
        pkcs8(sec1(point=None), tlv(0x81, b"\0", OTHER_POINT), version=1),
        "not that of its private key",
    ),
    "zero": (sec1(bytes(32), point=None), "out of range"),
    "long scalar": (sec1(b"\1" + SCALAR, point=None), "32 bytes, not 33"),
    "sec1 version": (sec1(version=2), "version"),
    "pkcs8 version": (pkcs8(sec1(), version=2), "version"),
    "public": (SM2.public_key().to_pem(), "is a public key"),
    "two keys": (SM2.to_pem() + KEYS["p256"].to_pem(), "2 keys"),
    "parameters only": (pem(b"EC PARAMETERS", SM2_OID), "no key, only EC PARAMETERS"),
    "certificate": (pem(b"CERTIFICATE", b"\x30\0"), "certificate"),
    "signature": (provec.signature_to_der(SCALAR * 2), "signature"),
    "no end line": (SM2.to_pem()[:-20], "cut short"),
    "not base64": (SM2.to_pem().replace(b"MIG", b"M?G"), "not base64"),
    "bytes after der": (sec1() + b"\n", "followed by other bytes"),
    "ber length": (b"\x30\x81" + sec1()[1:], "strict DER"),
    "empty": (b" \r\n", "empty"),
    "utf-16": (SM2.to_pem().decode().encode("utf-16"), "UTF-16"),
    "too large": (SM2.to_pem() + b"\n" * 65536, "at most 65536 bytes"),
    "deep nesting": (b"\x30\x80" * 30000 + b"\2", "strict DER"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusal_names_the_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(provec.InvalidKeyError, match=cause):
        provec.load_private_key(data)


def test_refusals_that_depend_on_what_is_asked_for():
    assert "curve sm2, but p256" in refusal(provec.P256PrivateKey.load, SM2.to_pem())
    assert "curve sm2, but p256" in refusal(provec.load_key, SM2.to_pem(), curve="p256")
    assert "is a private key" in refusal(provec.load_public_key, SM2.to_pem())
    assert "is a private key" in refusal(provec.SM2PublicKey.load, POINT[1:33].hex())
    assert "leading zeros" in refusal(provec.SM2PrivateKey.load, SCALAR.hex().lstrip("0"))
    assert "private or public" in refusal(provec.load_key, SCALAR.hex(), curve="x25519")
    assert "not on the curve" in refusal(provec.P256PublicKey.load, POINT.hex())
    assert "02, 03 or 04" in refusal(provec.load_public_key, spki(b"\6" + POINT[1:]))
    assert "whole number" in refusal(provec.load_public_key, spki(POINT + b"\0", unused_bits=1))


@pytest.mark.parametrize("der", [sec1(), pkcs8(sec1(curve=None)), spki()], ids=len)
def test_no_cut_or_flipped_bit_gives_a_key(der):
    for at in range(len(der)):
        refusal(provec.load_key, der[:at])
        refusal(provec.load_key, der[:at] + bytes([der[at] ^ 4]) + der[at + 1 :])


@given(st.data())
def test_spliced_der_is_a_key_or_a_refusal(data):
    der = data.draw(st.sampled_from([sec1(), pkcs8(sec1()), spki(), KEYS["x25519"].to_der()]))
    at = data.draw(st.integers(0, len(der)))
    spliced = der[:at] + data.draw(st.binary(max_size=4)) + der[at + data.draw(st.integers(0, 4)) :]
    try:
        key = provec.load_key(spliced)
    except provec.InvalidKeyError:
        return
    assert key.to_bytes() in spliced
