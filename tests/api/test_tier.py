"""The choice of a tier, each time in a fresh process, on this CPU and on emulated ones."""

import os
import platform
import subprocess
from pathlib import Path

import pytest

from support.build import make
from support.library import library, tiers
from support.wide import IS_GENERIC, WIDE_TIERS, narrow_tiers

CPUINFO = Path("/proc/cpuinfo")
AVX512 = {"avx512f", "avx512vl", "avx512dq"}
SECRET = "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079"

emulated = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs x86-64")


def run(program, *arguments, variable=None, cpu=None):
    environment = {name: value for name, value in os.environ.items() if name != "PROVEC_TIER"}
    if variable is not None:
        environment["PROVEC_TIER"] = variable
    command = [*(["qemu-x86_64", "-cpu", cpu] if cpu else []), make(program), *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def report(*arguments, **options):
    result = run("programs/tier_report", *arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def message(status):
    provec = library()
    return provec.ffi.string(provec.strerror(getattr(provec.lib, status))).decode()


def working(name):
    return [name, f"success: {SECRET}", f"success: {SECRET}"]


def failing(status):
    return [message(status)] + [f"{message(status)}: {'00' * 32}"] * 2


@pytest.mark.parametrize("variable", [None, ""])
def test_the_default_is_the_fastest_tier_that_is_not_generic(variable):
    automatic = narrow_tiers() if IS_GENERIC else tiers()
    assert report(variable=variable) == working(automatic[-1])


@pytest.mark.skipif(IS_GENERIC or not CPUINFO.exists(), reason="needs Linux and the real tiers")
@pytest.mark.parametrize(
    ("name", "needs"),
    [("avx512", AVX512), ("ifma", AVX512 | {"avx512ifma"})],
)
def test_a_wide_tier_runs_exactly_where_linux_enables_its_instructions(name, needs):
    enabled = needs <= set(CPUINFO.read_text().split())
    expected = working(name) if enabled else failing("PROVEC_ERR_TIER_UNSUPPORTED")
    assert report(variable=name) == expected


@emulated
@pytest.mark.unsanitized
@pytest.mark.skipif(IS_GENERIC, reason="generic wide tiers run on any CPU")
@pytest.mark.parametrize("name", WIDE_TIERS)
def test_with_only_avx2_a_wide_tier_is_refused(name):
    refusal = "PROVEC_ERR_TIER_UNSUPPORTED"
    assert report(name, cpu="Haswell") == [*working("avx2"), message(refusal), *working("avx2")]


def test_the_variable_names_a_tier(tier):
    assert report(variable=tier) == working(tier)


@pytest.mark.parametrize("name", ["avx1024", "avx", "avx22", "fastest"])
def test_an_unknown_name_fails_every_call_until_a_tier_is_set(name):
    expected = [*failing("PROVEC_ERR_TIER_UNKNOWN"), "success", *working("portable")]
    assert report("portable", variable=name) == expected


def test_a_failed_switch_keeps_the_tier(tier):
    expected = [*working(tier), message("PROVEC_ERR_TIER_UNKNOWN"), *working(tier)]
    assert report("none", variable=tier) == expected


@emulated
@pytest.mark.unsanitized
@pytest.mark.parametrize("cpu", ["qemu64", "SandyBridge", "Haswell,-xsave", "Haswell,-fma"])
def test_without_avx2_the_portable_tier_runs(cpu):
    refusal = "PROVEC_ERR_TIER_UNSUPPORTED"
    assert report("avx2", cpu=cpu) == [*working("portable"), message(refusal), *working("portable")]
    assert report(variable="avx2", cpu=cpu) == failing(refusal)


@emulated
@pytest.mark.unsanitized
@pytest.mark.parametrize(("cpu", "expected"), [("qemu64", "portable"), ("Haswell", "avx2")])
def test_the_demo_runs_every_curve_on_the_best_tier_of_a_cpu(cpu, expected):
    result = run("demo", cpu=cpu)
    assert result.returncode == 0, result.stderr
    assert f"tier: {expected}\n" in result.stdout


def test_the_demo_explains_a_bad_tier():
    result = run("demo", variable="avx")
    assert result.returncode == 1
    assert message("PROVEC_ERR_TIER_UNKNOWN") in result.stderr
