"""The system's nginx and curl, started by the commands in docs/openssl.md."""

import os
import signal
import time
from contextlib import contextmanager

import pytest

from provider.installations import Installation
from provider.sides import P256_SIGN, P256_VERIFY, Side, free_port
from support.build import ROOT
from support.docs import examples

pytestmark = pytest.mark.needs("/usr/sbin/nginx", "curl", "bash")
GREETING = b"hello from provec\n"


@contextmanager
def following_the_manual(module, folder):
    """Runs the commands in a folder that stands for a clone after `make provider`. Only the port
    is changed. Gives the side that ran them, the port and nginx's process ID."""
    (folder / "build").mkdir()
    (folder / "build/provec.so").symlink_to(module)
    (folder / "bindings").symlink_to(ROOT / "bindings")
    side, port = Side(Installation(), None, folder, "manual"), free_port()
    script = examples("openssl.md", "sh").replace("8443", str(port))
    pid_file = folder / "build/nginx/nginx.pid"
    try:
        done = side.execute("bash", "-euc", script, no_proxy="*")
        assert (done.returncode, done.stdout[-len(GREETING) :]) == (0, GREETING), done.stderr
        yield side, port, int(pid_file.read_text())
    finally:
        if pid_file.exists():
            os.kill(int(pid_file.read_text()), signal.SIGTERM)
            for _ in range(200):
                time.sleep(0.05 * pid_file.exists())


def test_the_manual_works_with_the_module_as_it_is_built(module, tmp_path):
    with following_the_manual(module, tmp_path) as (_, _, pid), open(f"/proc/{pid}/maps") as maps:
        assert str(module.resolve()) in maps.read()


@pytest.fixture(scope="module")
def nginx(traced, tmp_path_factory):
    with following_the_manual(traced, tmp_path_factory.mktemp("nginx")) as (side, port, _):
        assert side.calls() >= {"p256_keygen", "x25519", P256_SIGN, P256_VERIFY}
        yield side, port


@pytest.mark.parametrize("version", ["1.2", "1.3"])
@pytest.mark.parametrize(
    ("groups", "exchange"),
    [
        ("X25519:P-256", {"x25519_keygen", "x25519"}),
        ("P-256", {"p256_keygen", "p256_ecdh"}),
        ("P-384:P-256", set()),
    ],
)
@pytest.mark.parametrize("curl_has_provec", [False, True])
def test_nginx_serves_curl(nginx, traced, version, groups, exchange, curl_has_provec):
    server, port = nginx
    client = Side(Installation(), traced if curl_has_provec else None, server.folder, "curl")
    options = f"--tlsv{version} --tls-max {version} --curves {groups} --noproxy *"
    line = f"curl -sS --cacert build/nginx/cert.pem {options} https://127.0.0.1:{port}/"
    done = client.execute(*line.split())
    assert done.stdout == GREETING, done.stderr
    assert server.calls() == exchange | {P256_SIGN}
    assert client.calls() == (exchange | {P256_VERIFY} if curl_has_provec else set())
