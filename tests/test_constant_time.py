"""No branch or address in the built library depends on a secret, as far as Valgrind can tell."""

import os
import re
import shutil
import subprocess

import pytest

from support.build import BUILD, make
from support.library import tiers

pytestmark = [
    pytest.mark.unsanitized,
    pytest.mark.skipif(not shutil.which("valgrind"), reason="needs Valgrind"),
]


def findings(calls, tier):
    """What Memcheck says, and in which function, at each place that a secret steers."""
    program = make("programs/secret_flow")
    run = subprocess.run(
        ["valgrind", "--quiet", "--read-inline-info=no", program, *calls.split()],
        env={**os.environ, "PROVEC_TIER": tier},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    return re.findall(r"== (\w+) .*\n==\d+== +at \w+: (\S+)", run.stderr)


def protocol_functions():
    objects = list((BUILD / "impl/protocol").glob("*.o"))
    symbols = subprocess.run(["nm", *objects], capture_output=True, text=True, check=True)
    return set(re.findall(r" [tT] (\S+)", symbols.stdout))


def test_nothing_depends_on_the_secret(tier):
    calls = "x25519 x25519_public_key x25519_batch p256_mult p256_base_mult sm2_mult sm2_base_mult"
    assert findings(f"{calls} sm3", tier) == []


def test_only_the_protocol_itself_branches(tier):
    """A protocol has to act on verdicts: a key is in range, a nonce is usable, C3 matches."""
    calls = """p256_ecdh p256_sign_digest p256_sign_digest_rfc6979
        sm2_sign_digest hazardous_sm2_encrypt sm2_decrypt sm2_exchange_derive"""
    allowed = {("Conditional", function) for function in protocol_functions()}
    assert set(findings(calls, tier)) <= allowed


def test_a_variable_time_call_is_caught():
    assert findings("sm2_double_mult_vartime", tiers()[-1]) != []
