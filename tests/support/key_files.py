"""Keys to test with, and key files put together byte by byte."""

import base64
import subprocess

import pytest

from support.build import ROOT
from support.package import provec

FILES = ROOT / "tests/key_files"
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
    size = len(body).to_bytes(1 + (len(body) > 255), "big")
    return bytes([tag, *[0x80 + len(size)] * (len(body) > 127)]) + size + body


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


def openssl(command, stdin=b""):
    done = subprocess.run(["openssl", *command.split()], input=stdin, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def tree(der):
    """DER as a list of [tag, content], where the content of a constructed value is such a list."""
    nodes = []
    while der:
        tag, size, der = der[0], der[1], der[2:]
        if size > 127:
            size, der = int.from_bytes(der[: size - 128], "big"), der[size - 128 :]
        nodes.append([tag, tree(der[:size]) if tag & 0x20 else der[:size]])
        der = der[size:]
    return nodes


def flat(nodes, write=tlv):
    return b"".join(write(tag, flat(body, write) if tag & 0x20 else body) for tag, body in nodes)
