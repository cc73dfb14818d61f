"""Building, installing and loading the module."""

import os
import subprocess
import sys

import pytest

from provider.installations import CONFIG, Installation
from provider.sides import SM3, Side
from support.build import BUILD, ROOT
from support.docs import examples
from support.process import succeed


def test_the_module_exports_only_its_entry_point(module):
    listing = succeed("nm", "--dynamic", "--defined-only", "--format=just-symbols", module)
    assert listing.split() == ["OSSL_provider_init"]


def test_the_manual_prints_the_stanza():
    lines = [line for line in CONFIG.read_text().splitlines() if line and not line.startswith("#")]
    assert [line for line in examples("openssl.md", "ini").splitlines() if line] == lines


def test_it_lists_its_version_and_tier(ours):
    text = ours.run("list -providers -verbose", PROVEC_TIER="portable").decode()
    assert "name: provec\n    version: 0." in text
    assert "build info: portable" in text


@pytest.mark.parametrize("providers", ["default provec", "provec default", "provec"])
def test_it_loads_from_the_command_line_in_any_order(ours, theirs, providers):
    options = "".join(f" -provider {name}" for name in providers.split())
    ours.environment["OPENSSL_CONF"] = os.devnull
    digest = ours.run(f"dgst{options} -propquery ?provider=provec -sm3")
    assert (digest, ours.calls()) == (theirs.run("dgst -sm3"), {SM3})
    for group, calls in ("P-256", {"p256_keygen"}), ("P-384", set()):
        line = f"genpkey{options} -propquery ?provider=provec -algorithm EC -pkeyopt group:{group}"
        assert b"Key is valid" in theirs.run("pkey -check -noout", input=ours.run(line))
        assert ours.calls() == calls


def test_a_program_can_still_ask_for_the_default_provider(ours):
    ours.run("genpkey -propquery provider=default -algorithm SM2 -out key")
    ours.run("pkeyutl -propquery provider=default -sign -rawin -digest sm3 -inkey key -in key")
    assert ours.calls() == set()


def test_the_stanza_adds_to_a_config_that_has_its_own_sections(ours, tmp_path):
    own = "openssl_conf = openssl_init\n[openssl_init]\nproviders = provider_sect\n"
    own += "[provider_sect]\ndefault = default_sect\n[default_sect]\n"
    own += "[req]\nprompt = no\ndistinguished_name = name\n[name]\nCN = kept\n"
    (tmp_path / "openssl.cnf").write_text(own + CONFIG.read_text())
    line = "req -new -newkey sm2 -nodes -keyout key -subject -noout"
    assert b"kept" in ours.run(line, OPENSSL_CONF="openssl.cnf")
    assert "sm2_keygen" in ours.calls()


def test_a_bad_tier_stops_it_from_loading(ours):
    """From a config, OpenSSL goes on without it. Asked for by name, it says why."""
    assert b"provec" not in ours.run("list -providers", PROVEC_TIER="fastest")
    done = ours.attempt("list -providers -provider provec", PROVEC_TIER="fastest")
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"PROVEC_TIER: " in done.stderr


# A core that says that it is version 4, and prints the details of each error.
OTHER_CORE = """
import ctypes as c, sys
from provider.evp import Param
version = c.create_string_buffer(b"4.0.0")

def get_params(_, params):
    c.cast(params[0].data, c.POINTER(c.c_void_p))[0] = c.addressof(version)
    return 1

def set_error(_, reason, text, details):
    c.CDLL(None).vprintf(c.c_char_p(text), c.c_void_p(details))

P = c.c_void_p
calls = {id: c.CFUNCTYPE(None)(lambda: None) for id in (5, 6, 8, 10)}
calls[2] = c.CFUNCTYPE(c.c_int, P, c.POINTER(Param))(get_params)
calls[7] = c.CFUNCTYPE(None, P, c.c_uint32, c.c_char_p, P)(set_error)
table = [word for id, call in calls.items() for word in (id, c.cast(call, P).value)] + [0, 0]
table = (c.c_size_t * len(table))(*table)
sys.exit(c.CDLL(sys.argv[1]).OSSL_provider_init(None, table, c.byref(P()), c.byref(P())))
"""


def test_it_refuses_another_major_version(module):
    environment = {"PYTHONPATH": str(ROOT / "tests"), "OPENSSL_CONF": os.devnull}
    text = succeed(sys.executable, "-c", OTHER_CORE, module, **environment)
    assert text == "provec needs OpenSSL 3, not 4.0.0"


def run_make(*arguments):
    command = ["make", "-s", f"BUILD={os.path.relpath(BUILD, ROOT)}", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_install_adds_the_module_only_on_request(module, tmp_path):
    staged = f"DESTDIR={tmp_path}"
    assert run_make("install", staged).returncode == 0
    assert list(tmp_path.rglob("provec.so")) == []

    assert run_make("install", staged, "WITH_PROVIDER=1").returncode == 0
    [installed] = tmp_path.rglob("provec.so")
    side = Side(Installation(), installed, tmp_path, "installed")
    folder = side.run("version -m").decode().split('"')[1]
    assert str(installed) == f"{tmp_path}{folder}/provec.so"
    assert b"name: provec" in side.run("list -providers")

    assert run_make("uninstall", staged, "WITH_PROVIDER=1").returncode == 0
    assert not installed.exists()


def test_install_refuses_an_unknown_folder(module, tmp_path):
    done = run_make("install-provider", f"DESTDIR={tmp_path}", "MODULESDIR=")
    assert "MODULESDIR must be the absolute path" in done.stderr
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])


def test_the_benchmark_prints_its_rows(module):
    done = run_make("bench-provider", "BENCH_FLAGS=--rounds 0 --turns 1", "SECOND_OPENSSL=")
    assert done.returncode == 0, done.stderr
    assert "| SM2 signing |" in done.stdout
    assert "| TLS 1.2, P-256, both ends |" in done.stdout
