"""Compiles C to the bitcode that SAW reads."""

import subprocess
from pathlib import Path

from . import ROOT, ProofError
from .jobs import source_file
from .tools import Tools

CLANG_FLAGS = ["--target=x86_64-linux-gnu", "-std=c11", "-O0", "-g", "-Iimpl", "-emit-llvm"]
CLANG_FLAGS += ["-fdebug-compilation-dir=."]  # the same bitcode wherever the tree lies
CLANG_FLAGS += ["-fno-plt", "-fstack-clash-protection"]  # the Makefile's SAFETY
# By the last part of a source's stem, as in the Makefile.
TIER_FLAGS = {
    "portable": ["-DPV_TIER=portable", "-Wno-psabi"],
    "avx2": ["-DPV_TIER=avx2", "-mavx2"],
    "avx512": ["-mavx512f", "-mavx512vl"],
    "ifma": ["-mavx512f", "-mavx512vl", "-mavx512ifma"],
}
FLAGS = {"all": CLANG_FLAGS} | TIER_FLAGS


def unit_path(source: str, folder: Path) -> Path:
    """Where in `folder` the bitcode of a source such as impl/backend/tier.c goes."""
    return folder / f"{Path(source).parent.name}-{Path(source).stem}.bc"


def arguments(source: str) -> list[str]:
    """The flags of a source, and its file."""
    tier_flags = TIER_FLAGS.get(Path(source).stem.rpartition(".")[2], [])
    return [*CLANG_FLAGS, *tier_flags, source_file(source).relative_to(ROOT).as_posix()]


def compile_unit(tools: Tools, source: str, folder: Path, *extra: str, tree: Path = ROOT) -> Path:
    unit = unit_path(source, folder)
    folder.mkdir(parents=True, exist_ok=True)
    command = [tools.clang, *arguments(source), *extra, "-c", "-o", str(unit)]
    if subprocess.run(command, cwd=tree, check=False).returncode != 0:
        raise ProofError(f"{source} does not compile")
    return unit


def link(tools: Tools, units: list[Path], module: Path) -> Path:
    if units:
        subprocess.run([tools.llvm("llvm-link"), *units, "-o", module], check=True)
    return module


def disassemble(tools: Tools, unit: Path) -> str:
    return subprocess.check_output([tools.llvm("llvm-dis"), unit, "-o", "-"], text=True)
