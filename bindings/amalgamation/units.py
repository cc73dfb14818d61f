"""The objects that make builds, each with its flags and the whole of its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

IMPL = Path(__file__).resolve().parents[2] / "impl"
NARROW_TIERS, WIDE_TIERS = ("portable", "avx2"), ("avx512", "ifma")
FLAGS = dict(re.findall(r"(?m)^flags/(\S+) := (.*)", (IMPL / "flags.mk").read_text()))
STRING_OR_COMMENT = re.compile(r"""(?s)("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|/\*.*?\*/|//[^\n]*""")


@dataclass(frozen=True)
class Unit:
    source: Path
    tier: str | None

    @property
    def name(self) -> str:
        return re.sub(r"\.tier$", f".{self.tier}", self.source.stem)

    @property
    def is_only_for_x86(self) -> bool:
        return self.tier == "avx2"

    def flags(self, *conditions: str) -> list[str]:
        keys = ["all", *(["kernels", self.tier] if self.tier else []), self.name]
        lines = (key + ending for key in keys for ending in ("", *(f"/{c}" for c in conditions)))
        return [flag for line in lines for flag in FLAGS.get(line, "").split()]

    def text(self) -> str:
        """With the macros of its flags and with the library's headers in place, but provec.h."""
        macros = (flag[2:].replace("=", " ") for flag in self.flags() if flag.startswith("-D"))
        lines = [f"#define {macro}" for macro in macros]
        return "\n".join([*lines, *_expanded(self.source, [{"provec.h"}])]) + "\n"


def all_units() -> list[Unit]:
    """The kernels come last, so that none is declared again once it is defined."""
    units: list[Unit] = []
    for source in sorted(IMPL.glob("*/*.c")):
        suffix = Path(source.stem).suffix[1:]
        tiers = NARROW_TIERS if suffix == "tier" else [suffix if suffix in WIDE_TIERS else None]
        units += (Unit(source, tier) for tier in tiers)
    return sorted(units, key=lambda unit: bool(unit.tier) or "kernels" in unit.name)


def _expanded(path: Path, included: list[set[str]]) -> Iterator[str]:
    """`included` has the headers of each open branch of an #if. They count until that ends."""
    code = STRING_OR_COMMENT.sub(lambda match: match[1] or " ", path.read_text())
    lines = [re.sub(r" +\\$", r" \\", line.rstrip()) for line in code.splitlines() if line.strip()]
    is_guarded = lines[0].startswith("#ifndef PROVEC_")
    for number, line in enumerate(lines):
        if is_guarded and number in (0, len(lines) - 1):
            pass
        elif header := re.fullmatch(r'#include "(.*)"', line):
            if not any(header[1] in branch for branch in included):
                included[-1].add(header[1])
                yield from _expanded(IMPL / header[1], included)
            continue
        elif line.startswith("#if"):
            included.append(set())
        elif line.startswith("#el"):
            included[-1].clear()
        elif line.startswith("#endif"):
            included.pop()
        yield line
