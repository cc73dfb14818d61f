"""What X25519 in doubles asks of the CPU, of the caller's MXCSR and of the compiler."""

import struct
import subprocess
from itertools import product

import pytest

from support.build import ROOT
from support.inputs import little, samples
from support.library import Out, Words, library, load_shim, tiers

pytestmark = pytest.mark.skipif("avx2" not in tiers(), reason="needs the tier avx2")

SOURCE = "impl/backend/x25519_kernels.fma.tier.c"
MASKS, FLAGS, FLUSHING = 0x1F80, 0x3F, 0x8040
ROUNDINGS = [0x0000, 0x2000, 0x4000, 0x6000]


def bits(number):
    return int.from_bytes(struct.pack("<d", number), "little")


def operands():
    """Whole numbers of every size and sign, with zeros, ties and the constants of the field."""
    edges = [0, 1, -1, 2**51 + 2**24, -(2**51), 2**52 + 1, 2**53 - 1]
    addends = [0, -1, 3 * 2**51, 2**53, 3 * 2**102, -3 * 2**103]
    yield from product(edges, edges, addends)
    yield from ((2**53, odd, 2**53) for odd in (1, 3, -3))
    yield from ((odd * 2**25, 2**26, 3 * 2**103) for odd in (1, 3, -1, -3))
    drawn = zip(*(samples(name, 105, 53) for name in "abc"), strict=True)
    for size, (a, b, c) in enumerate(drawn):
        a, b = (a >> size // 2) * (-1) ** size, (b >> 1 + size // 3) * (-1) ** (size // 2)
        yield a, b, (c << size) >> 53
        yield a, b, -int(float(a * b))
        yield (a << size) >> 53, (c << size) >> 54, 0


def test_the_operations_follow_the_models_that_the_proofs_assume(spec):
    """The models say nothing of a result beyond 2^106, or of a product less zero."""
    cases = list(operands())
    known = [
        [True, True, abs(a * b + c) < 2**106, c != 0 and abs(a * b - c) < 2**106]
        for a, b, c in cases
    ]
    words = [tuple(map(bits, case)) for case in cases]
    function = r"""\a b c known -> [if k then r else 0 | k <- known | r <-
        [wordFadd a b, wordFsub a b, wordFmadd a b c, wordFmsub a b c]]"""
    models = spec("lib::Doubles", function, [(*w, k) for w, k in zip(words, known, strict=True)])
    for i, case in enumerate(words):
        results = load_shim("fma", "avx2").operations(Words(4), *case, i % 4)
        assert [r * k for r, k in zip(results, known[i], strict=True)] == models[i], cases[i]


@pytest.mark.parametrize("rounding", ROUNDINGS, ids=hex)
@pytest.mark.parametrize("rest", [MASKS, MASKS | FLAGS, MASKS | FLUSHING, 0, 0x01], ids=hex)
def test_the_callers_mxcsr_neither_matters_nor_changes(rounding, rest):
    keys, us = ([little(n) for n in samples(name, 4)] for name in ("keys", "us"))
    us[1] = little(486662)
    provec = library()
    provec.tier_set(b"portable")
    secrets = [provec.x25519(Out(32), key, u) for key, u in zip(keys, us, strict=True)]
    public = [provec.x25519_public_key(Out(32), key) for key in keys]
    multiple = provec.montgomery_mult(Out(32), us[1], keys[0], us[0])

    out, after = load_shim("fma", "avx2").calls_under(
        Out(352), Words(5), rounding | rest, b"".join(keys), b"".join(us)
    )
    assert out == b"".join([*secrets, secrets[0], *public, public[0], multiple])
    assert after == [rounding | rest] * 5


LOOSE_FLAGS = ["-ffast-math", "-Ofast", "-fassociative-math -fno-signed-zeros -fno-trapping-math"]


def compile_kernels(compiler, flags, *mode):
    command = [compiler, "-Iimpl", "-DPV_TIER=avx2", "-mavx2", *flags.split(), *mode, SOURCE]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.unsanitized
@pytest.mark.needs("gcc")
@pytest.mark.parametrize("flags", LOOSE_FLAGS)
def test_gcc_refuses_leave_to_regroup_doubles(flags):
    done = compile_kernels("gcc", flags, "-fsyntax-only")
    assert done.returncode != 0
    assert "provec needs exact doubles" in done.stderr


@pytest.mark.unsanitized
@pytest.mark.needs("clang-19")
@pytest.mark.parametrize("flags", LOOSE_FLAGS)
def test_clang_gives_no_operation_on_doubles_that_leave(flags):
    done = compile_kernels(
        "clang-19", f"{flags} -Xclang -disable-llvm-passes", "-S", "-emit-llvm", "-o-"
    )
    lines = [line for line in done.stdout.splitlines() if "double>" in line]
    assert any("@llvm.fma" in line for line in lines)
    assert [line for line in lines if " fast " in line or " reassoc " in line] == []
