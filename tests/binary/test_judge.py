"""SAW proves the machine code of a function, and no longer does once a fault is planted in it."""

import hashlib
import json
import shutil
import sys
import time
from pathlib import Path

import iced_x86 as iced
import pytest

from binary import DIFFERS, RefusalError
from binary import judge as judging
from binary.correctness import Correctness
from binary.decode import MNEMONICS
from binary.theorem import Theorem
from runner import page_binary
from runner.saw import Saw
from runner.tools import find_tools
from support.build import BUILD, ROOT, make
from support.patching import patch
from support.process import succeed

pytestmark = [pytest.mark.unsanitized, pytest.mark.needs("saw", "clang-19")]


def shifted_further(image, raw):
    if MNEMONICS[raw.mnemonic] == "vpsrlq" and raw.op2_kind == iced.OpKind.IMMEDIATE8:
        return raw.next_ip - 1, bytes([raw.immediate8 + 1])
    return None


def changed(raw):
    encoder = iced.Encoder(64)
    return (raw.ip, encoder.take_buffer()) if encoder.encode(raw, raw.ip) == raw.len else None


def swapped(image, raw):
    if MNEMONICS[raw.mnemonic] in ("vsubpd", "vpsubq") and raw.op2_kind == iced.OpKind.REGISTER:
        raw.op1_register, raw.op2_register = raw.op2_register, raw.op1_register
        return changed(raw)
    return None


def other_constant(image, raw):
    if raw.is_ip_rel_memory_operand and MNEMONICS[raw.mnemonic].startswith("v"):
        return raw.memory_displacement, bytes([image.bytes[raw.memory_displacement] ^ 1])
    return None


def spilled_elsewhere(image, raw):
    if (
        MNEMONICS[raw.mnemonic].startswith("vmov")
        and raw.op0_kind == iced.OpKind.MEMORY
        and raw.memory_base == iced.Register.RSP
    ):
        raw.memory_displacement = (raw.memory_displacement - 32) % 2**64
        return changed(raw)
    return None


def judged(image, name, call="x25519", tier="avx2", minutes=5, shapes=1):
    tools = find_tools(None, "clang-19", BUILD, None, None)
    correctness = Correctness(image.path, Saw(tools, 8, minutes), image.path.parent)
    correctness.lift([tier], [call])
    found = [lifted for lifted in correctness.functions() if lifted.function.name == name]
    assert len(found) == shapes
    return judging.judge(
        Theorem(found[-1], correctness.contract_of),
        correctness.sources,
        correctness.saw,
        image.path.parent,
    )


def plant(image, change, name="way4_step"):
    [function] = [
        f
        for f in image.functions.values()
        if (f.name, f.member) == (name, "x25519_kernels.fma.avx2")
    ]
    code = iced.Decoder(
        64, bytes(image.bytes[function.start :][: function.size]), ip=function.start
    )
    patch(image, *next(filter(None, (change(image, raw) for raw in code))))


def test_the_step_is_proved(image):
    assert judged(image, "way4_step").problem == ""


@pytest.mark.parametrize("change", [shifted_further, swapped, other_constant, spilled_elsewhere])
def test_a_changed_instruction_is_caught(image, change):
    plant(image, change)
    try:
        problem = judged(image, "way4_step").problem
    except RefusalError as error:
        problem = str(error)
    assert problem in (DIFFERS, "it depends on a value that its C is not given")


def test_saw_and_not_the_search_for_rules_is_the_judge(image, monkeypatch):
    """Here the search takes the function to be as it was."""
    sweeps, real = [], judging.Sweep
    monkeypatch.setattr(judging, "Sweep", lambda *given: sweeps.append(real(*given)) or sweeps[-1])
    assert judged(image, "fe4_to_bytes").problem == ""
    plant(image, shifted_further, "fe4_to_bytes")
    monkeypatch.setattr(judging, "Sweep", lambda *given: sweeps[0])
    assert judged(image, "fe4_to_bytes").problem == "SAW failed on the whole"


@pytest.mark.parametrize(
    ("name", "call", "tier"),
    [
        ("hamburg_4way_enter", "p256_ecdh", "portable"),  # reads some lanes of a vector
        ("ecdsa_weights", "p256_verify_digest_vartime", "avx2"),  # ends in a jump
        ("provec_sm3_init", "sm3_init", "avx2"),  # has no input
    ],
)
def test_an_unusual_function_is_proved(image, name, call, tier):
    assert judged(image, name, call, tier).problem == ""


def test_a_copy_of_no_bytes_is_proved(image):
    assert judged(image, "rfc6979_rekey", "p256_sign_digest_rfc6979", shapes=3).problem == ""


def test_a_search_that_outlasts_saw_ends_with_that_problem(image, monkeypatch):
    real = judging.Sweep
    monkeypatch.setattr(judging, "Sweep", lambda *given: time.sleep(6) or real(*given))
    assert judged(image, "fe4_to_bytes", minutes=0.1).problem.startswith("SAW ran out of time")


# ---- The command ----


def test_the_report_is_of_the_archive_as_it_stands(tmp_path):
    archive = Path(shutil.copy(make("libprovec.a"), tmp_path))
    script = ROOT / "proofs/prove_binary.py"
    succeed(
        sys.executable, script, "--build", tmp_path, "p256_check_private_key", "--tiers", "avx2"
    )
    report = json.loads((tmp_path / "binary.json").read_text())
    assert report["calls"] == [
        {
            "call": "provec_p256_check_private_key",
            "tier": "avx2",
            "proved_share": 1,
            "constant_time": True,
        }
    ]
    assert (
        report["objects"]["keys.o"]
        == hashlib.sha256((BUILD / "impl/protocol/keys.o").read_bytes()).hexdigest()
    )
    assert "1.000" in page_binary.section(tmp_path)
    succeed("ar", "d", archive, "wipe.o")
    assert "no report" in page_binary.section(tmp_path)
