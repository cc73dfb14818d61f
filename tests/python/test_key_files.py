"""Key files: every form that people save gives the same key, and every other a clear refusal."""

import base64
import codecs
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from hypothesis import given
from hypothesis import strategies as st

from support.key_files import (
    FILES,
    KEYS,
    P256_OID,
    POINT,
    SCALAR,
    SM2,
    SM2_OID,
    flat,
    pem,
    pkcs8,
    refusal,
    sec1,
    spki,
    tlv,
    tree,
)
from support.package import provec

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
    "base64 of it all": base64.b64encode,
    "wrapped base64 of it all": lambda text: base64.encodebytes(text.replace(b"\n", b"\r\n")),
    "base64url of it all": lambda text: base64.urlsafe_b64encode(text).rstrip(b"="),
    "base64 twice": lambda text: base64.b64encode(base64.b64encode(text)),
    "base64 of escaped line ends": lambda text: base64.b64encode(text.replace(b"\n", b"\\n")),
    "hex of it all": lambda text: text.hex(),
    "twice over": lambda text: text * 2,
    "escaped twice": lambda text: text.replace(b"\n", b"\\\\n"),
    "escaped by PHP and .NET": lambda text: text.replace(b"/", b"\\/").replace(b"+", b"\\u002B"),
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


LABELS = "PRIVATE KEY,EC PRIVATE KEY,RSA PRIVATE KEY,ENCRYPTED PRIVATE KEY,OPENSSH PRIVATE KEY,"
LABELS += "PUBLIC KEY,EC PUBLIC KEY,RSA PUBLIC KEY,CERTIFICATE,EC PARAMETERS,KEY"


@pytest.mark.parametrize("label", LABELS.encode().split(b","))
def test_the_content_counts_and_not_the_label(label):
    for key in KEYS.values():
        public = key.public_key()
        assert provec.load_private_key(pem(label, key.to_der())) == key
        assert provec.load_public_key(pem(label, public.to_der())) == public
        assert "is a private key" in refusal(provec.load_public_key, pem(label, key.to_der()))
        assert "is a public key" in refusal(provec.load_private_key, pem(label, public.to_der()))
    assert provec.load_key(pem(label, sec1())) == SM2
    assert provec.load_key(SM2.to_pem().replace(b"BEGIN PRIVATE KEY", b"BEGIN " + label)) == SM2


def test_a_labelled_key_comes_first_where_either_half_will_do():
    both = pem(b"NOTES", SM2.to_der()) + KEYS["p256"].public_key().to_pem()
    assert provec.load_key(both) == KEYS["p256"].public_key()
    assert provec.load_private_key(both) == SM2


def long_form(tag, body):
    return bytes([tag, 0x84]) + len(body).to_bytes(4, "big") + body


def indefinite(tag, body):
    return bytes([tag, 0x80]) + body + b"\0\0" if tag & 0x20 else tlv(tag, body)


def in_pieces(tag, body):
    return indefinite(0x24, tlv(4, body[:5]) + tlv(4, body[5:])) if tag == 4 else tlv(tag, body)


@pytest.mark.parametrize("write", [long_form, indefinite, in_pieces])
@pytest.mark.parametrize("curve", KEYS)
def test_ber_at_every_depth(curve, write):
    key = KEYS[curve]
    nested = tree(key.to_der())
    nested[0][1][2][1] = flat(tree(nested[0][1][2][1]), write)
    files = {flat(nested): key, flat(nested, write): key}
    files[flat(tree(key.public_key().to_der()), write)] = key.public_key()
    if curve != "x25519":
        files[flat(tree(key.to_der(format="sec1")), write)] = key
    for ber, expected in files.items():
        for data in (ber, ber.hex(), base64.b64encode(ber), pem(b"PRIVATE KEY", ber)):
            assert provec.load_key(data) == expected
        assert "followed by other bytes" in refusal(provec.load_key, ber + b"\0\0")
        for size in range(len(ber)):
            refusal(provec.load_key, ber[:size], curve=curve)


@pytest.mark.parametrize(
    "name",
    [
        "private",
        "key.pem",
        "/etc/keys/server.pem\n",
        "../keys/server",
        "~/.keys/Server",
        '"C:\\Users\\Ann\\new keys\\root.der"',
        "密钥/服务器.pem",
        "/etc/provec/keys/production/main",  # 32 bytes
        "/home/Alice/Documents/keys/server/firstKeys",  # also base64 of 32 bytes
        "/srv/Keys_2026/SM2_PROD_Signing/KEY-00017-A",
    ],
)
def test_a_name_is_not_taken_for_the_content(name):
    for data in (name, name.encode(), name.encode("gbk"), Path(name)):
        for curve in (None, *KEYS):
            message = refusal(provec.load_private_key, data, curve=curve)
            assert "path" in message
            assert name not in message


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
OPENSSH = foreign(P256_KEY, structure="OpenSSH")
OPENSSH_PUBLIC = P256_KEY.public_key().public_bytes(
    serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH
)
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
    "half of explicit parameters": (sec1(curve=tlv(0x30, tlv(2, b"\1"))), "damaged.*parameters"),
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
    "no begin line": (SM2.to_pem()[20:], "no -----BEGIN line"),
    "pkcs12": ((FILES / "store.p12").read_bytes(), "PKCS#12"),
    "pkcs12 as base64": (base64.encodebytes((FILES / "store.p12").read_bytes()), "PKCS#12"),
    "java key store": (bytes.fromhex("feedfeed00000002") + bytes(200), "Java key store"),
    "openssh without armour": (b"".join(OPENSSH.splitlines()[1:-1]), "OpenSSH"),
    "openssh public": (OPENSSH_PUBLIC + b" me@example.org\n", "OpenSSH"),
    "openssh public without its type": (OPENSSH_PUBLIC.split()[1], "OpenSSH"),
    "putty": (b"PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n", "PuTTY"),
    "pgp": (pem(b"PGP PRIVATE KEY BLOCK", SCALAR), "OpenPGP"),
    "a web page": (b"<!DOCTYPE html>\n<title>404</title>", "HTML"),
    "ciphertext": (SM2.public_key().encrypt(b"text"), "SM2 ciphertext"),
    "binary as str": (SM2.to_der().decode("latin-1"), "pass a binary key as bytes"),
    "utf-16 without a mark": (SM2.to_pem().decode().encode("utf-16-be"), "UTF-16"),
    "empty": (b" \r\n", "empty"),
    "utf-16": (SM2.to_pem().decode().encode("utf-16"), "UTF-16"),
    "too large": (SM2.to_pem() + b"\n" * 65536, "at most 65536 bytes"),
    "deep nesting": (b"\x30\x80" * 30000 + b"\2", "damaged"),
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
    assert "damaged" in refusal(provec.load_public_key, spki(b"", unused_bits=3))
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
