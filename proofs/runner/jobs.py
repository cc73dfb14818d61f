"""The proof jobs, and the files that each one reads."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import ROOT, ProofError

PROOFS = ROOT / "proofs"
SPEC = ROOT / "spec"
CRYPTOL_PATH = (SPEC, SPEC / "standards", SPEC / "algorithms", SPEC / "checks", PROOFS)
NARROW_TIERS = ("portable", "avx2")

SOURCES = re.compile(r"^// sources:(.*)", re.M)
SAW_READS = re.compile(r'\b(?:include|include_once|import|cryptol_load)\s+"([^"]+)"')
C_READS = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.M)
CRYPTOL_NAME = re.compile(r"\w+(?:::\w+)*")
CRYPTOL_READS = re.compile(r"^\s*(?:import|module|submodule|interface)\b.*", re.M)


@dataclass(frozen=True)
class Job:
    """One run of SAW: a script proofs/jobs/NAME.saw, and the sources named in its header."""

    script: Path

    @property
    def name(self) -> str:
        return self.script.stem

    @property
    def sources(self) -> list[str]:
        lines = SOURCES.findall(self.script.read_text())
        return [name for line in lines for name in line.split()]

    def files(self) -> set[Path]:
        """Every file of the project that the job reads, directly or not."""
        return set(self._files)

    @cached_property
    def _files(self) -> set[Path]:
        return files_read([self.script, *map(source_file, self.sources)])


def source_file(source: str) -> Path:
    """A source is named as its object is: x.portable.c and x.avx2.c are both the file x.tier.c."""
    return ROOT / re.sub(rf"\.({'|'.join(NARROW_TIERS)})\.c$", ".tier.c", source)


def files_read(paths: list[Path]) -> set[Path]:
    """These files, and all that they include or import."""
    found: set[Path] = set()
    pending = list(paths)
    while pending:
        path = pending.pop().resolve()
        if path not in found:
            if not path.is_file():
                raise ProofError(f"the proofs read {path}, which does not exist")
            found.add(path)
            pending.extend(_read_by(path))
    return found


def _read_by(path: Path) -> Iterator[Path]:
    text = path.read_text()
    if path.suffix == ".saw":
        for name in SAW_READS.findall(re.sub(r"//.*", "", text)):
            beside = path.parent / name
            yield beside if beside.is_file() else PROOFS / name
    elif path.suffix == ".cry":
        for name in CRYPTOL_NAME.findall(" ".join(CRYPTOL_READS.findall(text))):
            # Keywords, aliases and Cryptol's own modules are no files of ours.
            candidates = (root / (name.replace("::", "/") + ".cry") for root in CRYPTOL_PATH)
            yield from filter(Path.is_file, candidates)
    else:
        for name in C_READS.findall(text):
            beside = path.parent / name
            yield beside if beside.is_file() else ROOT / "impl" / name


def all_jobs() -> list[Job]:
    return [Job(script) for script in sorted(ROOT.glob("proofs/jobs/*.saw"))]


def library_sources() -> list[str]:
    files = (path.relative_to(ROOT).as_posix() for path in ROOT.glob("impl/*/*.c"))
    return sorted({file.replace(".tier.", f".{tier}.") for file in files for tier in NARROW_TIERS})


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def hashes(files: set[Path]) -> dict[str, str]:
    return {path.relative_to(ROOT).as_posix(): digest(path) for path in sorted(files)}
