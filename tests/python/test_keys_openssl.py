"""Explicit parameters and certificates, as OpenSSL writes them."""

import base64

import pytest

from support.key_files import KEYS, P256_OID, SM2, SM2_OID, flat, openssl, pem, refusal, sec1, tree
from support.package import provec

NAMES = {"p256": "prime256v1", "sm2": "SM2"}


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("points", ["compressed", "uncompressed"])
@pytest.mark.parametrize("curve", NAMES)
def test_explicit_parameters_of_a_named_curve(curve, points):
    key = KEYS[curve]
    explicit = openssl(f"ec -param_enc explicit -conv_form {points}", key.to_pem())
    assert b"prime-field" in openssl("asn1parse", explicit)
    for form in ("PEM", "DER"):
        for command in ("ec", "pkcs8 -topk8 -nocrypt"):
            assert provec.load_key(openssl(f"{command} -outform {form}", explicit)) == key
        assert provec.load_key(openssl(f"ec -pubout -outform {form}", explicit)) == key.public_key()


def domain(curve, options=""):
    return tree(openssl(f"ecparam -name {curve} -param_enc explicit -outform DER {options}"))


@pytest.mark.parametrize("curve", NAMES)
def test_the_seed_and_the_cofactor_may_be_left_out(curve):
    key, nodes = KEYS[curve], domain(NAMES[curve], "-no_seed")
    assert provec.load_key(sec1(curve=flat(nodes), point=None)) == key
    del nodes[0][1][5]
    assert provec.load_key(sec1(curve=flat(nodes), point=None)) == key
    public = tree(key.public_key().to_der())
    public[0][1][0][1][1] = nodes[0]
    if curve == "sm2":
        assert provec.load_key(flat(public)) == key.public_key()
    else:  # RFC 3279, section 2.3.5
        assert "lack the cofactor" in refusal(provec.load_key, flat(public))


FIELDS = {
    "version": [0],
    "prime": [1, 1],
    "coefficient a": [2, 0],
    "coefficient b": [2, 1],
    "seed": [2, 2],
    "generator": [3],
    "order": [4],
    "cofactor": [5],
}


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("curve", NAMES)
def test_a_differing_field_is_named(curve, field):
    nodes = domain(NAMES[curve])
    if curve == "sm2" and field == "seed":
        nodes[0][1][2][1].append([3, bytes(21)])
    node = nodes[0]
    for index in FIELDS[field]:
        node = node[1][index]
    node[1] = node[1][:-1] + bytes([node[1][-1] ^ 2])
    block = pem(b"EC PARAMETERS", flat(nodes)) + pem(b"EC PRIVATE KEY", sec1(curve=None))
    for data in (sec1(curve=flat(nodes), point=None), block):
        assert refusal(provec.load_key, data).endswith(f"in the {field}")


def test_the_negated_generator_is_another():
    nodes = domain("prime256v1", "-conv_form compressed")
    generator = nodes[0][1][3]
    generator[1] = bytes([generator[1][0] ^ 1]) + generator[1][1:]
    assert "generator" in refusal(provec.load_key, sec1(curve=flat(nodes), point=None))


@pytest.mark.parametrize("name", ["secp256k1", "secp384r1", "sect233k1"])
def test_explicit_parameters_of_other_curves(name):
    data = openssl(f"ecparam -name {name} -param_enc explicit -genkey")
    assert "another curve" in refusal(provec.load_key, data)


def test_a_block_of_parameters_names_the_curve_of_a_key_without_one():
    bare = pem(b"EC PRIVATE KEY", sec1(curve=None, point=None))
    assert provec.load_key(pem(b"EC PARAMETERS", P256_OID) + bare) == KEYS["p256"]
    assert provec.load_key(openssl("ecparam -name SM2 -param_enc explicit") + bare) == SM2
    named = pem(b"EC PARAMETERS", SM2_OID) + bare
    assert "curve sm2, but p256" in refusal(provec.load_key, named, curve="p256")


def certificate(key, subject, issuer="root"):
    """Version 1, from an issuer of the given name with the key 000102... of P-256."""
    for name, data in (("signer", KEYS["p256"].to_pem()), ("subject", key.public_key().to_pem())):
        with open(name, "wb") as file:
            file.write(data)
    openssl(f"req -x509 -key signer -subj /CN={issuer} -out issuer")
    return openssl(f"x509 -new -subj /CN={subject} -force_pubkey subject -CA issuer -CAkey signer")


def certified(data, load=provec.load_public_key):
    with pytest.warns(provec.CertificateWarning, match="not validated") as caught:
        key = load(data)
    assert [warning.filename for warning in caught] == [__file__]
    return key


@pytest.mark.parametrize("curve", KEYS)
def test_a_certificate_gives_its_key_and_a_warning(curve):
    public, text = KEYS[curve].public_key(), certificate(KEYS[curve], "leaf")
    der = openssl("x509 -outform DER", text)
    trusted = openssl("x509 -trustout -addtrust serverAuth", text)
    forms = [text, der, base64.b64encode(der), base64.b64encode(text), pem(b"PUBLIC KEY", der)]
    for data in (*forms, trusted, openssl("x509 -text", text)):
        for load in (provec.load_public_key, provec.load_key, type(public).load):
            assert certified(data, load) == public
        assert "is a certificate" in refusal(provec.load_private_key, data)


def test_a_certificate_signed_with_sm2():
    data = openssl("req -x509 -key /dev/stdin -subj /CN=a -sm3", SM2.to_pem())
    assert certified(data) == SM2.public_key()


def test_a_chain_gives_its_leaf_in_any_order():
    leaf, middle = certificate(SM2, "leaf", "middle"), certificate(KEYS["p256"], "middle")
    root = openssl("req -x509 -newkey rsa:1024 -nodes -keyout rsa -subj /CN=root")
    for chain in (leaf + middle + root, root + middle + leaf, leaf + leaf + middle):
        assert certified(chain) == SM2.public_key()
    assert "2 certificates that are not one chain" in refusal(provec.load_key, leaf + root)
    assert "RSA" in refusal(provec.load_key, root)


@pytest.mark.filterwarnings("error")
def test_a_key_beside_its_certificate():
    text = certificate(SM2, "leaf")
    for bundle in (SM2.to_pem() + text, text + SM2.to_pem()):
        assert provec.load_private_key(bundle) == provec.load_key(bundle) == SM2
        assert certified(bundle) == SM2.public_key()
    assert provec.load_public_key(text + SM2.public_key().to_pem()) == SM2.public_key()


@pytest.mark.parametrize("form", ["PEM", "DER"])
def test_a_certificates_neighbours_are_named(form):
    with open("leaf", "wb") as file:
        file.write(certificate(SM2, "leaf"))
    for command, cause in {
        "req -new -key signer -subj /CN=a": "certificate request (CSR)",
        "crl2pkcs7 -nocrl -certfile leaf": "PKCS#7",
        "ecparam -name prime256v1": "no key, only EC PARAMETERS",
    }.items():
        assert cause in refusal(provec.load_key, openssl(f"{command} -outform {form}"))
