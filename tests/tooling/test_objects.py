"""What the build makes: its flags, its rebuilding, and the instructions in each tier's objects."""

import os
import platform
import re
import subprocess

import pytest
from elftools.elf.elffile import ELFFile
from iced_x86 import CpuidFeature, Decoder

from support.build import BUILD, ROOT
from support.process import succeed
from support.wide import IS_GENERIC

SMALL = "impl/base/status.o"
FEATURES = {number: name.lower() for name, number in vars(CpuidFeature).items() if name.isupper()}
# What every x86-64 CPU has, and instructions that older ones take for NOPs.
BASELINE = {"intel8086", "intel186", "intel286", "intel386", "intel486", "x64", "fpu", "cmov"}
BASELINE |= {"sse", "sse2", "multibytenop", "cet_ibt"}

on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="is about x86's tiers")
pytestmark = pytest.mark.unsanitized


def make(folder, *arguments, **environment):
    """What make prints, with none of the settings of the make that runs these tests."""
    inherited = ("MAKEFLAGS", "CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "WIDE")
    clean = {name: value for name, value in os.environ.items() if name not in inherited}
    command = ["make", f"BUILD={folder}", *map(str, arguments)]
    return subprocess.check_output(command, cwd=ROOT, env=clean | environment, text=True)


@pytest.mark.parametrize(
    ("flags", "level"), [("", "2"), ("-I/usr/local/include", "2"), ("-g", "2"), ("-g -Os", "s")]
)
def test_the_build_is_optimised_unless_a_level_is_named(tmp_path, flags, level):
    commands = [c for c in make(tmp_path, "-n", CFLAGS=flags).splitlines() if " -c " in c]
    assert len(commands) > 20
    assert {re.findall(r" -O(\w)", command)[-1] for command in commands} == {level}


@pytest.mark.parametrize("change", ["CFLAGS=-g", "CPPFLAGS=-DNAME='a b'", "LDFLAGS=-s", "CC=cc -g"])
def test_a_change_of_settings_rebuilds_once(tmp_path, change):
    def compiles(*settings):
        return " -c " in make(tmp_path, tmp_path / SMALL, *settings)

    runs = [compiles(), compiles(), compiles(change), compiles(change), compiles()]
    assert runs == [True, False, True, False, True]


@pytest.mark.needs("aarch64-linux-gnu-gcc")
def test_another_compiler_gives_its_own_objects(tmp_path):
    make(tmp_path, tmp_path / SMALL)
    make(tmp_path, tmp_path / SMALL, "CC=aarch64-linux-gnu-gcc")
    with (tmp_path / SMALL).open("rb") as file:
        assert ELFFile(file).get_machine_arch() == "AArch64"


@pytest.mark.needs("clang-19")
@pytest.mark.parametrize("compiler", ["cc", "clang-19"])
def test_each_function_starts_a_cache_line_wherever_it_is_linked(tmp_path, compiler):
    path = tmp_path / "impl/hash/sm3.o"
    make(tmp_path, path, f"CC={compiler}")
    with path.open("rb") as file:
        elf = ELFFile(file)
        symbols = elf.get_section_by_name(".symtab").iter_symbols()
        starts = [s["st_value"] for s in symbols if s["st_info"]["type"] == "STT_FUNC"]
        assert elf.get_section_by_name(".text")["sh_addralign"] == 64
    assert len(starts) > 5
    assert {start % 64 for start in starts} == {0}


def tier_sources():
    wide = ["-mavx512f", "-mavx512vl"]
    for pattern, flag_sets in [
        ("*.ifma.c", [[], wide, ["-mavx512ifma"]]),
        ("*.avx512.c", [[], ["-mavx2"]]),
        ("*.tier.c", [[], ["-DPV_TIER=avx2"], ["-DPV_TIER=avx"]]),
    ]:
        for source in sorted(ROOT.glob(f"impl/**/{pattern}")):
            yield from ((source.relative_to(ROOT), flags) for flags in flag_sets)


@on_x86
@pytest.mark.parametrize(("source", "flags"), list(tier_sources()), ids=str)
def test_a_tier_without_its_flags_is_a_compile_error_that_names_them(source, flags):
    command = ["cc", "-Iimpl", *flags, "-E", "-o", os.devnull, str(source)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert re.search(r"error.*compile \*\.\w+\.c .* -mavx", done.stderr)


def features_asked_for():
    """By tier, the CPUID bits without which the library refuses it."""
    asked = {"portable": set()}
    source = (ROOT / "impl/backend/tier.c").read_text().lower()
    for tier, earlier, bits in re.findall(r"for_(\w+) = (?:for_(\w+) \| )?(pv_cpu_.*),", source):
        names = re.findall(r"pv_cpu_(\w+)", bits.replace("ifma", "avx512ifma"))
        asked[tier] = asked[earlier or "portable"] | set(names)
    return asked


def features_used(path):
    with path.open("rb") as file:
        code = [s.data() for s in ELFFile(file).iter_sections() if s.name.startswith(".text")]
    used = {FEATURES[f] for part in code for i in Decoder(64, part) for f in i.cpuid_features()}
    return {name.replace("avx512_", "avx512") for name in used} - BASELINE


@on_x86
@pytest.mark.skipif(IS_GENERIC, reason="needs the real tiers")
def test_each_object_holds_only_instructions_that_its_tier_asks_the_cpu_for():
    asked, seen = features_asked_for(), set()
    members = set(succeed("ar", "t", BUILD / "libprovec.a").split())
    for path in (path for path in BUILD.glob("impl/**/*.o") if path.name in members):
        suffix = path.stem.rpartition(".")[2]
        tier = suffix if suffix in asked else "portable"
        used = features_used(path)
        seen |= used
        if path.name == "registers.o":  # asks the CPU itself
            assert used <= {"avx", "avx2", "avx512f", "avx512vl"}
        elif path.name == "cpu.o":  # runs XGETBV only where CPUID allows it
            assert used <= {"cpuid", "xsave"}
        else:
            assert used - asked[tier] == set(), path.name
    assert {"avx2", "avx512f", "avx512ifma"} <= seen
