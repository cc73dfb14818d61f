"""The `openssl` command: each side reads what the other wrote, and both print the same."""

import re

import pytest

from provider.sides import (
    KEY_OPTIONS,
    P256_SIGN,
    P256_VERIFY,
    SM2_SIGN,
    SM2_VERIFY,
    SM3,
)

KEYGEN = {"P-256": "p256_keygen", "SM2": "sm2_keygen", "X25519": "x25519_keygen"}
SIGN = {"P-256": P256_SIGN, "explicit": P256_SIGN, "SM2": SM2_SIGN}
VERIFY = {"P-256": P256_VERIFY, "explicit": P256_VERIFY, "SM2": SM2_VERIFY}


def ran(side, call):
    """Whether provec ran that call since the last look, or for None that it ran none."""
    calls = side.calls()
    return call in calls if call else not calls


def assert_alike(ours, theirs, line):
    here, there = ours.attempt(line), theirs.attempt(line)
    assert (here.returncode, here.stdout) == (there.returncode, there.stdout), line
    return here.returncode == 0


@pytest.fixture(autouse=True)
def message(tmp_path):
    (tmp_path / "message").write_bytes(b"a message\r\n")
    (tmp_path / "empty").touch()


@pytest.mark.parametrize("kind", ["X25519", "P-256", "SM2", "P-384", "explicit"])
def test_a_generated_key_is_read_alike(ours, theirs, kind):
    ours.run(f"genpkey {KEY_OPTIONS[kind]} -aes128 -pass pass:secret -out locked")
    assert ran(ours, KEYGEN.get(kind))
    assert b"Key is valid" in theirs.run("pkey -in locked -passin pass:secret -check -noout")
    ours.run("pkey -in locked -passin pass:secret -out key")
    lines = ["pkey -text", "pkey -pubout -outform DER", "pkey -check", "pkcs8 -topk8 -nocrypt"]
    if kind not in ("X25519", "SM2"):
        lines += ["pkey -traditional", "ec -text", "ec -no_public", "ec -param_enc explicit"]
        lines += ["ec -pubout -conv_form compressed", "pkey -ec_conv_form hybrid"]
    assert all(assert_alike(ours, theirs, f"{line} -in key") for line in lines)


@pytest.mark.parametrize("curve", ["prime256v1", "SM2", "secp384r1", "sect233k1"])
def test_ecparam(ours, theirs, curve):
    for options in ("-text", "-check", "-param_enc explicit -conv_form compressed -text"):
        assert assert_alike(ours, theirs, f"ecparam -name {curve} {options}")
    for options in ("", "-param_enc explicit -no_seed", "-conv_form compressed"):
        keys = [side.run(f"ecparam -name {curve} -genkey {options}") for side in (ours, theirs)]
        assert len(keys[0]) == len(keys[1])
        assert b"Key is valid" in theirs.run("pkey -check -noout", input=keys[0])
    assert ran(ours, {"prime256v1": "p256_keygen", "SM2": "sm2_keygen"}.get(curve))


@pytest.mark.parametrize("kind", ["P-256", "SM2", "P-384", "explicit"])
@pytest.mark.parametrize("file", ["message", "empty"])
def test_dgst(ours, theirs, kind, file):
    theirs.run(f"genpkey {KEY_OPTIONS[kind]} -out key")
    theirs.run("pkey -in key -pubout -out public")
    for signer, verifier in (ours, theirs), (theirs, ours):
        signer.run(f"dgst -sign key -out signature {file}")
        verifier.run(f"dgst -verify public -signature signature {file}")
        assert ran(ours, (SIGN if signer is ours else VERIFY).get(kind))
    assert not assert_alike(ours, theirs, "dgst -verify public -signature signature key")
    assert not assert_alike(ours, theirs, f"dgst -verify public -signature key {file}")


def test_pkeyutl_with_sm2(ours, theirs):
    theirs.run("genpkey -algorithm SM2 -out key")
    raw = "pkeyutl -inkey key -in message -rawin -digest sm3"
    for writer, reader in (ours, theirs), (theirs, ours):
        writer.run(f"{raw} -sign -pkeyopt distid:alice -out signature")
        reader.run(f"{raw} -verify -pkeyopt distid:alice -sigfile signature")
        for other in ("-pkeyopt distid:bob", ""):
            assert reader.attempt(f"{raw} -verify {other} -sigfile signature").returncode == 1
        writer.run("pkeyutl -inkey key -encrypt -in message -out ciphertext")
        assert reader.run("pkeyutl -inkey key -decrypt -in ciphertext") == b"a message\r\n"
    assert ours.calls() == {SM2_SIGN, SM2_VERIFY, SM3, "sm2_encrypt", "sm2_decrypt"}


@pytest.mark.parametrize(
    ("kind", "call"), [("X25519", "x25519"), ("P-256", "p256_ecdh"), ("P-384", None)]
)
def test_pkeyutl_derives(ours, theirs, kind, call):
    for name in ("key", "peer"):
        theirs.run(f"genpkey {KEY_OPTIONS[kind]} -out {name}")
    theirs.run("pkey -in peer -pubout -out public")
    assert assert_alike(ours, theirs, "pkeyutl -derive -inkey key -peerkey public")
    assert ran(ours, call)


def make_chain(side, kind, id):
    """A root, an intermediate and a leaf. With an ID, each request and certificate is under it."""
    sign, check = (f"-sigopt distid:{id}", f"-vfyopt distid:{id}") if id else ("", "")
    for name in ("root", "middle", "leaf"):
        side.run(f"genpkey {KEY_OPTIONS[kind]} -out {name}.key")
    authority = "-addext basicConstraints=critical,CA:TRUE"
    side.run(f"req -x509 -key root.key -subj /CN=root {authority} {sign} -out root.crt")
    for name, issuer, extension in ("middle", "root", authority), ("leaf", "middle", ""):
        side.run(f"req -new -key {name}.key -subj /CN={name} {extension} {sign} -out {name}.csr")
        side.run(
            f"x509 -req -in {name}.csr -CA {issuer}.crt -CAkey {issuer}.key {sign} {check}"
            f" -copy_extensions copy -out {name}.crt"
        )


@pytest.mark.parametrize("kind", ["SM2", "P-256", "P-384"])
@pytest.mark.parametrize("maker", ["ours", "theirs"])
def test_a_chain_made_on_one_side_is_verified_on_the_other(ours, theirs, kind, maker):
    maker, checker = (ours, theirs) if maker == "ours" else (theirs, ours)
    make_chain(maker, kind, None)
    line = "verify -check_ss_sig -CAfile root.crt -untrusted middle.crt"
    assert checker.run(f"{line} leaf.crt") == b"leaf.crt: OK\n"
    assert ran(ours, (SIGN if maker is ours else VERIFY).get(kind))
    assert assert_alike(ours, theirs, "x509 -in leaf.crt -text -pubkey")

    forged = bytearray(checker.run("x509 -in leaf.crt -outform DER"))
    forged[-1] ^= 1
    checker.run("x509 -inform DER -out forged.crt", input=forged)
    assert b"certificate signature failure" in checker.attempt(f"{line} forged.crt").stderr


@pytest.mark.parametrize("maker", ["ours", "theirs"])
def test_an_sm2_chain_under_an_id(ours, theirs, maker):
    """`verify` gives the ID only to the last certificate, so the links are checked one by one."""
    maker, checker = (ours, theirs) if maker == "ours" else (theirs, ours)
    make_chain(maker, "SM2", "1234567812345678")
    for name, issuer in ("middle", "root"), ("leaf", "middle"):
        line = f"verify -partial_chain -CAfile {issuer}.crt"
        checker.run(f"{line} -vfyopt distid:1234567812345678 {name}.crt")
        for other in ("-vfyopt distid:other", ""):
            assert b"signature failure" in checker.attempt(f"{line} {other} {name}.crt").stderr
    assert ran(ours, SM2_SIGN if maker is ours else SM2_VERIFY)


@pytest.mark.parametrize("kind", ["P-256", "P-384"])
def test_cms_and_pkcs12(ours, theirs, kind):
    theirs.make_certificate("me", kind)
    for writer, reader in (ours, theirs), (theirs, ours):
        writer.run("cms -sign -nodetach -in message -signer me.crt -inkey me.key -out signed")
        assert reader.run("cms -verify -in signed -CAfile me.crt") == b"a message\r\n"
        assert ran(ours, (SIGN if writer is ours else VERIFY).get(kind))
        writer.run("cms -encrypt -aes128 -in message -out sealed me.crt")
        assert reader.run("cms -decrypt -in sealed -inkey me.key") == b"a message\r\n"
        writer.run("pkcs12 -export -in me.crt -inkey me.key -passout pass:x -macalg sm3 -out store")
        keys = reader.run("pkcs12 -in store -passin pass:x -nodes -nocerts")
        assert reader.run("pkey", input=keys) == theirs.run("pkey -in me.key")
        assert ran(ours, SM3)


def test_sm3_and_hmac(ours, theirs):
    abc = "66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0"  # GB/T 32905, A.1
    assert re.findall(rb"= (\w+)", ours.run("dgst -sm3", input=b"abc")) == [abc.encode()]
    assert ran(ours, SM3)
    for key in ("short", "long" * 20):
        assert assert_alike(ours, theirs, f"mac -digest SM3 -macopt key:{key} -in message HMAC")
        assert ran(ours, SM3)
