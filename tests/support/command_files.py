"""Files for the command to work on, and a fixture that starts a test in a folder of them."""

import base64
import codecs
import os
from pathlib import Path

import pytest

from support.package import provec

SCALAR = bytes(range(1, 33))
SM2, P256 = provec.SM2PrivateKey(SCALAR), provec.P256PrivateKey(SCALAR)
X25519 = provec.X25519PrivateKey(SCALAR)
ID = provec.SM2_DEFAULT_ID
MESSAGE = b"\xef\xbb\xbfa message is never text\r\n\0"
SIGNATURE = SM2.sign(MESSAGE, id=ID)
CIPHERTEXT = SM2.public_key().encrypt(MESSAGE)
FILES = {
    "message": MESSAGE,
    "empty": b"",
    "key.hex": SCALAR.hex().encode(),
    "sig": SIGNATURE,
    "sig.cut": SIGNATURE[:-1],
    "sig.hex": codecs.BOM_UTF8 + SIGNATURE.hex().upper().encode() + b"\r\n",
    "sig.raw": provec.signature_from_der(SIGNATURE),
    "sig.noid": SM2.sign(MESSAGE, id=b""),
    "ct": CIPHERTEXT,
    "ct.changed": CIPHERTEXT[:-1] + bytes([CIPHERTEXT[-1] ^ 1]),
    "ct.b64": base64.encodebytes(CIPHERTEXT),
    "ct.c1c2c3": provec.sm2_convert(CIPHERTEXT, source="der", target="c1c2c3"),
    "pass": b"tea at four\n",
    "small.hex": b"00" * 32,
    **{key.curve: key.to_pem() for key in (SM2, P256, X25519)},
    **{f"{key.curve}.pub": key.public_key().to_pem() for key in (SM2, P256, X25519)},
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        Path(name).write_bytes(content)
    mask = os.umask(0o022)
    yield
    os.umask(mask)
