"""s_server and s_client on loopback, with the provider at one end and not at the other."""

import re

import pytest

from provider.sides import P256_SIGN, P256_VERIFY

EXCHANGE = {
    "X25519": {"x25519_keygen", "x25519"},
    "P-256": {"p256_keygen", "p256_ecdh"},
    "P-384": set(),
    "X448": set(),
    "X25519MLKEM768": {"x25519_keygen", "x25519"},
    "SecP256r1MLKEM768": {"p256_keygen", "p256_ecdh"},
}


def connect(server, client, server_options, client_options):
    """The page in which the server describes the connection, after the client's own account."""
    with server.serving(f"-cert server.crt -key server.key {server_options}") as port:
        line = f"s_client -connect 127.0.0.1:{port} -CAfile server.crt -verify_return_error"
        text = client.run(f"{line} -ign_eof {client_options}", input=b"GET / HTTP/1.0\r\n\r\n")
    assert b"HTTP/1.0 200 ok" in text
    return text.decode()


def ends(ours, theirs, role):
    return (ours, theirs) if role == "server" else (theirs, ours)


@pytest.mark.parametrize("role", ["server", "client"])
@pytest.mark.parametrize("version", ["1.2", "1.3"])
@pytest.mark.parametrize(
    ("group", "kind"),
    [("X25519", "P-256"), ("P-256", "P-256"), ("P-384", "P-384"), ("X448", "Ed25519")],
)
def test_a_handshake(ours, theirs, role, version, group, kind):
    theirs.make_certificate("server", kind)
    # In TLS 1.2 the client also lists the curve of the certificate.
    groups = f"{group}:P-256" if group == "X25519" else group
    options = f"-tls{version.replace('.', '_')} -groups {groups}"
    assert f"TLSv{version}" in connect(*ends(ours, theirs, role), options, options)
    signing = {P256_SIGN if role == "server" else P256_VERIFY} if kind == "P-256" else set()
    assert ours.calls() == EXCHANGE[group] | signing


@pytest.mark.parametrize("installation", ["second"], indirect=True)
@pytest.mark.parametrize("role", ["server", "client"])
@pytest.mark.parametrize("group", ["X25519MLKEM768", "SecP256r1MLKEM768"])
def test_a_hybrid_group(ours, theirs, role, group):
    assert ours.version() >= (3, 5), "SECOND_OPENSSL must be one that has hybrid groups"
    theirs.make_certificate("server", "Ed25519")
    text = connect(*ends(ours, theirs, role), f"-groups {group}", f"-groups {group}")
    assert f"Negotiated TLS1.3 group: {group}" in text
    assert ours.calls() == EXCHANGE[group]


def test_an_rsa_server_asks_for_a_p256_client_after_a_retry(ours, theirs):
    theirs.make_certificate("server", "RSA")
    theirs.make_certificate("client", "P-256")
    server = "-groups P-256 -Verify 1 -verify_return_error -CAfile client.crt"
    connect(ours, ours, server, "-groups X25519:P-256 -cert client.crt -key client.key")
    assert ours.calls() == EXCHANGE["P-256"] | {"x25519_keygen", P256_SIGN, P256_VERIFY}


def test_the_groups_on_offer_are_the_same(ours, theirs):
    theirs.make_certificate("server", "P-256")
    texts = [connect(side, side, "", "") for side in (ours, theirs)]
    here, there = (re.findall(r"(?m)^(?:Supported|Shared) groups: .*", text) for text in texts)
    assert here == there
    assert "secp521r1" in here[0]
    assert "x25519" in ours.calls()


@pytest.mark.parametrize("group", ["X25519", "P-256"])
def test_an_asynchronous_job_is_left_to_the_default_provider(ours, theirs, group):
    """Its stack is too small for provec."""
    theirs.make_certificate("server", "P-256")
    options = "-async -Verify 1 -verify_return_error -CAfile server.crt"
    connect(ours, theirs, options, f"-groups {group} -cert server.crt -key server.key")
    assert ours.calls() == set()
