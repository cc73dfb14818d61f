"""provec convert, and keys with a passphrase."""

import base64
import codecs
import json
import os
from pathlib import Path
from typing import get_args

import pytest
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature

from support.command import INPUT, USAGE, complaint, mode, openssl, output
from support.command_files import FILES, ID, MESSAGE, P256, SCALAR, SIGNATURE, SM2, folder  # noqa: F401
from support.package import provec

pytestmark = pytest.mark.usefixtures("folder")

OPEN = ["--passphrase-file", "pass"]


def lock(name, passphrase="file:pass"):
    openssl("pkey", "-in", name, "-aes256", "-passout", passphrase, "-out", "locked")


def test_a_signature_goes_from_der_to_raw_and_back():
    raw = b"".join(number.to_bytes(32, "big") for number in decode_dss_signature(SIGNATURE))
    to_raw = ["convert", "signature", "--from", "der", "--to", "raw"]
    assert output(*to_raw, "sig") == raw
    assert output(*to_raw, "sig.hex", "--encoding", "hex") == raw.hex().encode() + b"\n"
    text = output(*to_raw, "sig.hex", "--encoding", "hex", "--to-encoding", "base64")
    assert text == base64.b64encode(raw) + b"\n"
    to_der = ["convert", "signature", "--from", "raw", "--to", "der", "--from-encoding", "base64"]
    assert output(*to_der, stdin=text) == SIGNATURE


@pytest.mark.parametrize("layout", get_args(provec.Layout))
def test_a_ciphertext_goes_to_each_layout_and_back(layout):
    other = output("convert", "ciphertext", "ct", "--from", "der", "--to", layout)
    assert SM2.decrypt(other, layout=layout) == MESSAGE
    assert (
        output("convert", "ciphertext", "--from", layout, "--to", "der", stdin=other) == FILES["ct"]
    )


@pytest.mark.parametrize("size", [(3 << 16) - 97, 1 << 19])
def test_a_long_result_is_one_line_of_text(size):
    data = SM2.public_key().encrypt(os.urandom(size), layout="c1c3c2")
    line = ["convert", "ciphertext", "--from", "c1c3c2", "--to", "c1c3c2", "--to-encoding"]
    assert output(*line, "hex", stdin=data) == data.hex().encode() + b"\n"
    assert output(*line, "base64", stdin=data) == base64.b64encode(data) + b"\n"


@pytest.mark.parametrize("form", ["der", "jwk", "hex", "base64", "binary"])
@pytest.mark.parametrize("name", ["p256", "p256.pub", "x25519", "x25519.pub", "sm2", "sm2.pub"])
def test_a_key_goes_to_each_format_and_back(name, form):
    curve, public, _ = name.partition(".")
    output("convert", "key", name, "--to", form, "-o", "other")
    assert mode("other") == (0o644 if public else 0o600)
    kind = ["--kind", "public" if public else "private"] if curve == "x25519" else []
    assert output("convert", "key", "other", "--curve", curve, *kind) == FILES[name]


def test_the_formats_of_a_key_hold_the_right_bytes():
    assert output("convert", "key", "p256", "--to", "binary") == SCALAR
    assert output("convert", "key", "p256", "--to", "base64") == base64.b64encode(SCALAR) + b"\n"
    jwk = json.loads(output("convert", "key", "p256", "--to", "jwk"))
    assert base64.urlsafe_b64decode(jwk["d"] + "=") == SCALAR
    assert output("convert", "key", "p256", "--sec1") == openssl("ec", "-in", "p256")
    point = output("convert", "key", "p256.pub", "--to", "binary", "--compressed")
    assert point == P256.public_key().to_bytes(compressed=True)


def test_each_action_opens_an_encrypted_key():
    lock("sm2")
    assert output("pubkey", "locked", *OPEN) == FILES["sm2.pub"]
    assert output("info", "locked", *OPEN) == output("info", "sm2")
    assert output("decrypt", "-k", "locked", "ct", *OPEN) == MESSAGE
    SM2.public_key().verify(output("sign", "-k", "locked", "message", *OPEN), MESSAGE, id=ID)
    lock("p256")
    secret = output("derive", "-k", "locked", "-p", "p256.pub", *OPEN)
    assert secret == P256.exchange(P256.public_key())


def test_an_encrypted_key_that_stays_shut_is_told_why():
    lock("sm2")
    assert "no terminal to ask at: give --passphrase-file" in complaint(INPUT, "pubkey", "locked")
    assert "public key is needed" in complaint(INPUT, "encrypt", "-k", "locked", "message")
    for content, cause in [
        (b"tea at five\r\n", "passphrase"),
        (b"\ntea at four\n", "first line of standard input is blank"),
        (b"tea at four \r\n", "ends with white space"),
        ("tea at four".encode("utf-16"), "UTF-16"),
    ]:
        assert cause in complaint(
            INPUT, "pubkey", "locked", "--passphrase-file", "-", stdin=content
        )


@pytest.mark.parametrize(
    ("content", "passphrase"),
    [
        (b"tea", "tea"),
        (b"tea\nnot this\n", "tea"),
        (b"tea\r\n", "tea"),
        (codecs.BOM_UTF8 + " thé \r\n".encode(), " thé "),
    ],
)
def test_the_passphrase_is_the_first_line_as_editors_save_it(content, passphrase):
    Path("pass").write_bytes(content)
    for by_openssl in (f"pass:{passphrase}", "file:pass"):
        lock("p256", by_openssl)
        assert output("pubkey", "locked", *OPEN) == FILES["p256.pub"]
    output("keygen", "-c", "p256", "-o", "new", *OPEN)
    assert b"BEGIN ENCRYPTED PRIVATE KEY" in Path("new").read_bytes()
    public = openssl("pkey", "-in", "new", "-passin", f"pass:{passphrase}", "-pubout")
    assert public == output("pubkey", "new", *OPEN)


def test_a_key_that_opens_is_not_blamed_on_its_passphrase():
    lock("p256")
    Path("pass").write_bytes(b"tea at four\r\n")
    assert "curve p256, but sm2" in complaint(INPUT, "decrypt", "-k", "locked", "ct", *OPEN)


def test_a_passphrase_is_added_kept_changed_and_removed_only_on_request():
    output("convert", "key", "p256", "--new-passphrase-file", "pass", "-o", "locked")
    convert = ["convert", "key", "locked", *OPEN]
    kept = output(*convert, "--to", "der")
    changed = output(*convert, "--new-passphrase-file", "-", stdin=b"new\n")
    for data, passphrase in ((kept, "tea at four"), (changed, "new")):
        assert provec.load_key(data, passphrase=passphrase) == P256
        with pytest.raises(provec.InvalidKeyError, match="encrypted"):
            provec.load_key(data)
    for form in (["--to", "hex"], ["--to", "jwk"], ["--sec1"]):
        assert "give --no-passphrase" in complaint(USAGE, *convert, *form)
    assert output(*convert, "--no-passphrase") == FILES["p256"]
