"""Keys under a passphrase, against OpenSSL and the files of other libraries."""

import subprocess
import sys

import pytest
from cryptography.exceptions import UnsupportedAlgorithm

from support.key_files import FILES, KEYS, SM2, flat, openssl, pem, refusal, tree
from support.package import FOLDER, provec

WORDS = "tea-at-four"


def encrypted(key, options, words=WORDS):
    return openssl(f"{options} -passout pass:{words}", key.to_pem())


LEGACY = "-provider legacy -provider default"
PRFS = ["MD5", "SHA1", "SHA224", "SHA256", "SHA384", "SHA512", "SHA512-224", "SHA512-256"]
SCHEMES = [
    *(f"-v2 {cipher}" for cipher in ("aes128", "aes192", "aes256", "des3", "sm4")),
    *(f"-v2 aes256 -v2prf hmacWith{prf}" for prf in PRFS),
    "-scrypt",
    "-v1 PBE-SHA1-3DES",
    "-v1 PBE-SHA1-2DES",
    f"-v1 PBE-MD5-DES {LEGACY}",
    f"-v1 PBE-SHA1-DES {LEGACY}",
]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_openssls_schemes(scheme):
    for key, form in zip(KEYS.values(), ("PEM", "DER", "PEM"), strict=True):
        data = encrypted(key, f"pkcs8 -topk8 {scheme} -outform {form}", "茶-at-four")
        assert provec.load_private_key(data, passphrase="茶-at-four") == key
        assert "passphrase is wrong" in refusal(provec.load_key, data, passphrase="coffee")


@pytest.mark.parametrize("cipher", ["aes128", "aes192", "aes256", "des3", "sm4"])
def test_openssls_old_pem(cipher):
    for key in (KEYS["p256"], SM2):
        data = encrypted(key, f"ec -{cipher}")
        assert b"Proc-Type" in data
        for saved in (data, data.replace(b"\n", b"\r\n"), data.replace(b"\n", b"\\n")):
            assert provec.load_key(saved, passphrase=WORDS) == key
        assert "passphrase is wrong" in refusal(provec.load_key, data, passphrase="coffee")
        assert refusal(provec.load_key, data) == provec._load.NO_PASSPHRASE


@pytest.mark.parametrize("path", sorted(FILES.glob("*.der")), ids=lambda path: path.stem)
def test_java_and_go(path):
    key, data = KEYS[path.name.split("-")[0]], path.read_bytes()
    assert type(key).load(data, passphrase=WORDS.encode()) == key
    assert provec.load_key(pem(b"PRIVATE KEY", data), passphrase=lambda: WORDS) == key
    assert "passphrase is wrong" in refusal(provec.load_key, data, passphrase=b"")
    assert refusal(provec.load_key, data) == provec._load.NO_PASSPHRASE


def test_a_wrong_passphrase_with_lucky_padding_is_still_named():
    data = (FILES / "sm2-gmsm-sm3-sm4-cbc.der").read_bytes()
    for guess in range(600):
        assert "passphrase is wrong" in refusal(provec.load_key, data, passphrase=str(guess))


def test_a_system_without_sm4(monkeypatch):
    def lacking(*_):
        raise UnsupportedAlgorithm("cipher SM4 is not supported")

    monkeypatch.setattr("provec._keyfile.ciphers.Cipher", lacking)
    data = (FILES / "sm2-gmsm-sm3-sm4-cbc.der").read_bytes()
    assert "cannot decrypt the key: cipher SM4" in refusal(provec.load_key, data, passphrase=WORDS)


def never():
    raise AssertionError("the passphrase was asked for")


def test_the_passphrase_is_asked_for_only_when_it_is_needed():
    data = pem(b"ENCRYPTED PRIVATE KEY", (FILES / "sm2-gmsm-sm-pbes.der").read_bytes())
    assert provec.load_key(SM2.to_pem(), passphrase=never) == SM2
    assert "is a private key" in refusal(provec.load_public_key, data, passphrase=never)
    both = data + SM2.public_key().to_pem()
    assert provec.SM2PublicKey.load(both, passphrase=never) == SM2.public_key()


@pytest.mark.parametrize(
    ("name", "index", "value", "cause"),
    [
        ("sm2-gmsm-sm3-sm4-cbc", 1, 2**31 - 1, "too long to decrypt"),
        ("sm2-gmsm-sm3-sm4-cbc", 1, 2**9000, "too long to decrypt"),
        ("sm2-gmsm-sm3-sm4-cbc", 1, 0, "not positive"),
        ("sm2-gmsm-sm3-sm4-cbc", 2, 2**30, "key's length"),
        ("sm2-gmsm-scrypt-aes-gcm", 1, 2**30, "too long to decrypt"),
        ("sm2-gmsm-scrypt-aes-gcm", 1, 1000, "power of 2"),
        ("sm2-gmsm-scrypt-aes-gcm", 2, 2**20, "too long to decrypt"),
        ("sm2-gmsm-scrypt-aes-gcm", 3, 2**20, "too long to decrypt"),
        ("p256-java-PBEWithSHA1AndDESede", 1, 2**30, "too long to decrypt"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.bit_length(),
)
def test_absurd_costs_are_refused_before_any_work(name, index, value, cause):
    nodes = tree((FILES / f"{name}.der").read_bytes())
    parameters = nodes[0][1][0][1][1][1]
    if "gmsm" in name:
        parameters = parameters[0][1][1][1]
    parameters[index][1] = value.to_bytes(value.bit_length() // 8 + 1, "big")
    assert cause in refusal(provec.load_key, flat(nodes), passphrase=never)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("pkcs8 -topk8 -v2 camellia256", "Camellia"),
        (f"pkcs8 -topk8 -v1 PBE-SHA1-RC2-40 {LEGACY}", "RC2"),
        ("ec -aria128", "ARIA-128-CBC"),
    ],
)
def test_other_ciphers_are_named(options, cause):
    assert cause in refusal(provec.load_key, encrypted(SM2, options), passphrase=never)


@pytest.mark.parametrize("options", ["", "-traditional"])
def test_an_encrypted_rsa_key_is_named(options):
    data = openssl(f"genrsa -aes128 {options} -passout pass:{WORDS} 1024")
    assert "RSA" in refusal(provec.load_key, data, passphrase=WORDS)


@pytest.mark.parametrize("curve", KEYS)
def test_openssl_reads_what_is_written(curve):
    key = KEYS[curve]
    data = key.to_pem(passphrase="茶")
    assert provec.load_key(openssl("pkey -passin pass:茶", data)) == key
    assert provec.load_key(key.to_der(passphrase="茶".encode()), passphrase="茶") == key
    listing = openssl("asn1parse", data).decode()
    for word in ("PBES2", "PBKDF2", "hmacWithSHA256", "aes-256-cbc", f":0{600_000:X}"):
        assert word in listing


def test_each_writing_has_its_own_salt_and_iv():
    first, second = (tree(SM2.to_der(passphrase=WORDS))[0][1][0][1][1][1] for _ in range(2))
    assert first[0] != second[0]
    assert first[1] != second[1]


def test_what_is_not_written():
    for empty in ("", b""):
        with pytest.raises(provec.InvalidInputError, match="empty"):
            SM2.to_pem(passphrase=empty)
    with pytest.raises(provec.InvalidInputError, match="only PKCS#8"):
        SM2.to_der(format="sec1", passphrase=WORDS)


@pytest.mark.unsanitized
def test_plain_keys_do_not_load_the_ciphers():
    program = "import provec, sys; provec.load_key(provec.P256PrivateKey.generate().to_pem())\n"
    program += "sys.exit('cryptography' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], cwd=FOLDER, check=True)
