"""The provec command against the openssl command, in both directions."""

import pytest

from support.command import complaint, openssl, output
from support.package import provec

ALGORITHMS = {
    "x25519": ["-algorithm", "X25519"],
    "p256": ["-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256"],
    "sm2": ["-algorithm", "SM2"],
}
MESSAGE = bytes(range(256)) * 5 + b"\r\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "message").write_bytes(MESSAGE)
    return tmp_path


def openssl_pair(curve, name="key"):
    openssl("genpkey", *ALGORITHMS[curve], "-out", name)
    openssl("pkey", "-in", name, "-pubout", "-out", f"{name}.pub")


@pytest.mark.parametrize("curve", ALGORITHMS)
def test_openssls_keys_are_read_and_written_back_byte_for_byte(curve, folder):
    openssl_pair(curve)
    private, public = (folder / "key").read_bytes(), (folder / "key.pub").read_bytes()
    assert output("pubkey", "key") == public
    key = provec.load_private_key(private)
    assert key.to_pem() == private
    for form in ("pkey", "pkcs8 -topk8 -nocrypt"):
        assert provec.load_key(openssl(*form.split(), "-in", "key", "-outform", "DER")) == key
    assert openssl("pkey", "-in", "key", "-pubout", "-outform", "DER") == key.public_key().to_der()
    assert provec.load_key(openssl("pkey", "-in", "key", "-text")) == key


@pytest.mark.parametrize("name", ["prime256v1", "SM2"])
def test_openssls_older_key_forms(name):
    with_parameters = openssl("ecparam", "-name", name, "-genkey")
    key = provec.load_private_key(with_parameters)
    for options in ["", "-no_public", "-conv_form compressed", "-outform DER"]:
        assert provec.load_key(openssl("ec", *options.split(), stdin=with_parameters)) == key
    compressed = openssl("ec", "-pubout", "-conv_form", "compressed", stdin=with_parameters)
    assert provec.load_public_key(compressed) == key.public_key()


@pytest.mark.parametrize(
    ("curve", "options"),
    [
        ("x25519", ""),
        ("x25519", "--format der"),
        ("p256", ""),
        ("p256", "--sec1 --format der"),
        ("sm2", "--format der"),
        ("sm2", "--sec1"),
    ],
)
def test_openssl_reads_our_keys(curve, options):
    output("keygen", "--curve", curve, *options.split(), "--out", "key")
    assert b"Key is valid" in openssl("pkey", "-in", "key", "-check", "-noout")
    public = output("pubkey", "key")
    assert openssl("pkey", "-in", "key", "-pubout") == public
    assert openssl("pkey", "-pubin", stdin=public) == public


@pytest.mark.parametrize(
    ("making", "cause"),
    [
        ("pkcs8 -topk8 -in key -passout pass:secret", "is encrypted"),
        ("pkcs8 -topk8 -in key -passout pass:secret -outform DER", "is encrypted"),
        ("ec -in key -aes128 -passout pass:secret", "is encrypted"),
        ("ecparam -name secp256k1 -genkey", "secp256k1"),
        ("genpkey -algorithm X448", "X448"),
        ("genrsa 1024", "RSA"),
        ("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -outform DER", "RSA"),
    ],
)
def test_openssls_other_files_are_named(making, cause):
    openssl("genpkey", *ALGORITHMS["p256"], "-out", "key")
    with pytest.raises(provec.InvalidKeyError, match=cause):
        provec.load_key(openssl(*making.split()))


@pytest.mark.parametrize("form", ["PEM", "DER"])
def test_openssls_explicit_parameters_and_certificates_are_read(form, folder):
    openssl_pair("p256")
    key, options = provec.load_private_key((folder / "key").read_bytes()), ("-outform", form)
    assert provec.load_key(openssl("ec", "-in", "key", "-param_enc", "explicit", *options)) == key
    public = openssl("pkey", "-in", "key", "-pubout", "-ec_param_enc", "explicit", *options)
    assert provec.load_key(public) == key.public_key()
    certificate = openssl("req", "-x509", "-key", "key", "-subj", "/CN=a", *options)
    with pytest.warns(provec.CertificateWarning):
        assert provec.load_key(certificate) == key.public_key()


@pytest.mark.parametrize(
    ("curve", "ours", "theirs"),
    [
        ("p256", [], ["-sha256"]),
        ("p256", ["--hash", "sha512"], ["-sha512"]),
        ("sm2", [], ["-sm3", "-sigopt", "distid:1234567812345678"]),
        ("sm2", ["--id", "张三@example.org"], ["-sm3", "-sigopt", "distid:张三@example.org"]),
        ("sm2", ["--id-hex", "00ff" * 200], ["-sm3", "-sigopt", "hexdistid:" + "00ff" * 200]),
    ],
)
def test_signatures(curve, ours, theirs):
    openssl_pair(curve)
    output("sign", "-k", "key", *ours, "message", "-o", "ours")
    verdict = openssl("dgst", *theirs, "-verify", "key.pub", "-signature", "ours", "message")
    assert verdict == b"Verified OK\n"
    openssl("dgst", *theirs, "-sign", "key", "-out", "theirs", "message")
    assert b"valid" in output("verify", "-k", "key.pub", "-s", "theirs", *ours, "message")
    complaint(1, "verify", "-k", "key.pub", "-s", "theirs", *ours, stdin=MESSAGE[1:])


def test_openssl_3_0_takes_an_id_one_byte_shorter_than_ours(folder):
    openssl_pair("sm2")
    key = provec.load_private_key((folder / "key").read_bytes())

    def openssl_verifies(id):
        (folder / "ours").write_bytes(key.sign(MESSAGE, id=id.encode()))
        options = ("-sm3", "-sigopt", f"distid:{id}", "-verify", "key.pub", "-signature", "ours")
        return openssl("dgst", *options, "message") == b"Verified OK\n"

    assert openssl_verifies("a" * 8190)
    if openssl("version").startswith(b"OpenSSL 3.0."):
        with pytest.raises(AssertionError, match="id too large"):
            openssl_verifies("a" * 8191)


@pytest.mark.parametrize("curve", ["p256", "sm2"])
def test_signatures_of_a_digest(curve):
    openssl_pair(curve)
    openssl("dgst", "-sha256", "-binary", "-out", "digest", "message")
    output("sign", "-k", "key", "--prehashed", "digest", "-o", "ours")
    openssl("pkeyutl", "-verify", "-inkey", "key", "-in", "digest", "-sigfile", "ours")
    theirs = openssl("pkeyutl", "-sign", "-inkey", "key", "-in", "digest")
    verdict = output("verify", "-k", "key.pub", "-s", "-", "--prehashed", "digest", stdin=theirs)
    assert b"valid" in verdict


@pytest.mark.parametrize("size", [1, 32, len(MESSAGE)])
def test_ciphertexts(size):
    openssl_pair("sm2")
    message = MESSAGE[:size]
    ours = output("encrypt", "-k", "key.pub", stdin=message)
    assert openssl("pkeyutl", "-decrypt", "-inkey", "key", stdin=ours) == message
    theirs = openssl("pkeyutl", "-encrypt", "-pubin", "-inkey", "key.pub", stdin=message)
    assert output("decrypt", "-k", "key", stdin=theirs) == message


@pytest.mark.parametrize("curve", ["x25519", "p256"])
def test_shared_secrets(curve):
    openssl_pair(curve, "theirs")
    output("keygen", "-c", curve, "-o", "ours")
    output("pubkey", "ours", "-o", "ours.pub")
    secret = openssl("pkeyutl", "-derive", "-inkey", "theirs", "-peerkey", "ours.pub")
    assert len(secret) == 32
    assert output("derive", "-k", "ours", "-p", "theirs.pub") == secret
    assert output("derive", "-k", "theirs", "-p", "ours.pub") == secret
