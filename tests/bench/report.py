"""Writes the times of a whole run into the docs: two tables and a chart."""

import os
import re
import subprocess
from pathlib import Path

from bench import papers
from bench.chart import chart
from bench.contenders import Row, Timed, load
from bench.limits import limb_products
from support.build import ROOT
from support.library import all_tiers, kernels

DOCS = ROOT / "docs"
GENERATED = re.compile(r"(<!-- make bench-report: begin -->\n).*?(<!-- end -->)", re.DOTALL)
HEAD = """\
| Operation | Kernel | µs | Of its limit | Portable, µs | Fastest peer | Its µs | Ratio |
| --- | --- | --: | --: | --: | --- | --: | --: |"""
MULTIPLIER = "limb_products"
WIDE_TIERS = ("avx512", "ifma")
CHARTED = re.compile(r"(x25519(_keygen)?|p256_ecdh|sm2_mult|.*_sign|.*_verify)(_batch|_prepared)?")
TIE = 0.97  # a ratio from here to 1 is within the noise


def _figure(time: float | None) -> str:
    return "" if time is None else f"{time:.0f}" if time >= 99.95 else f"{time:#.3g}"


def _portable_time(row: Row, timed: Timed) -> float | None:
    """That of the tier's own default beside a default, and otherwise that of the same kernel."""
    if row.tier != "avx2":
        return None
    portable = ((r, time) for r, time in timed if r.tier == "portable")
    alike = (t for r, t in portable if (r.is_default if row.is_default else r.kernel == row.kernel))
    return next(alike, None)


def _fastest_peer(timed: Timed, tier: str | None) -> tuple[float, str] | None:
    """crypto_mb needs IFMA, so it is a peer of that tier alone."""
    peers = ((time, row.name) for row, time in timed if not row.tier)
    return min((peer for peer in peers if tier == "ifma" or peer[1] != "crypto_mb"), default=None)


def _shown(timed: Timed) -> Timed:
    """Each kernel once: on avx2, or else on the first wide tier that has it. An operation without
    a choice of kernels is shown on ifma too."""
    shown: dict[str | None, tuple[Row, float]] = {}
    for tier in ("avx2", *WIDE_TIERS):
        for row, time in timed:
            if row.tier == tier and (row.kernel or tier != "avx512"):
                shown.setdefault(row.kernel or tier, (row, time))
    return list(shown.values())


def _line(row: Row, time: float, timed: Timed, product_time: float) -> str:
    products = limb_products(row) if row.tier == "avx2" else None
    kernel = f"`{row.kernel}`" if row.kernel else ""
    kernel = f"{kernel} on {row.tier}".lstrip() if row.tier != "avx2" else kernel
    cells = [
        f"`{row.op}`" if row.is_default and row.tier == "avx2" else "",
        kernel,
        _figure(time),
        f"{products * product_time / time:.0%}" if products else "",
        _figure(_portable_time(row, timed)),
    ]
    peer = _fastest_peer(timed, row.tier)
    cells += [peer[1], _figure(peer[0]), f"{peer[0] / time:.2f}"] if peer else [""] * 3
    return f"| {' | '.join(cells)} |"


def _machine() -> str:
    cpu = dict(re.findall(r"(?m)^(.*?)\s*: (.*)", Path("/proc/cpuinfo").read_text()))
    compiler = subprocess.check_output([os.environ.get("CC", "cc"), "--version"], text=True)
    name = f"{cpu['model name']} (family {cpu['cpu family']}, model {cpu['model']})"
    return f"{name}, {os.cpu_count()} cores; {compiler.splitlines()[0]}"


def _codes(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def render(times: dict[str, Timed], missing: list[str]) -> tuple[str, str]:
    """The generated part of the page, and the chart."""
    product_time = times[MULTIPLIER][0][1] / load("timer").BENCH_LIMB_PRODUCTS
    lines, ratios = [], []
    for op, timed in times.items():
        if op != MULTIPLIER:
            shown = _shown(timed)
            lines += [_line(row, time, timed, product_time) for row, time in shown]
            if peer := _fastest_peer(timed, "avx2"):
                ratios.append((op, peer[0] / shown[0][1], peer[1]))

    rows = [row for timed in times.values() for row, _ in timed]
    notes = [f"The multiplier takes {product_time * 4000:.3f} ns for four products of limbs."]
    if losses := [f"`{op}` ({ratio:.2f})" for op, ratio, _ in ratios if ratio < TIE]:
        notes.append(f"**Slower than the fastest peer:** {', '.join(losses)}.")
    if tiers := [tier for tier in all_tiers() if all(row.tier != tier for row in rows)]:
        names = dict.fromkeys(name for names in kernels().values() for name in names)
        absent = [name for name in names if all(row.kernel != name for row in rows)]
        notes.append(
            f"**Not timed**, since this CPU lacks them: the tiers {_codes(tiers)},"
            f" with the kernels {_codes(absent)}."
        )
    notes += [f"{line}." for line in missing]
    text = "\n".join(
        [f"Machine: {_machine()}.\n", HEAD, *lines, "", *(f"- {n}" for n in notes), ""]
    )
    title = "provec on AVX2: times as fast as the fastest peer"
    return text, chart(title, [bar for bar in ratios if CHARTED.fullmatch(bar[0])])


def _replace_generated(page: Path, text: str) -> None:
    new = GENERATED.sub(lambda match: match[1] + text + match[2], page.read_text("utf-8"))
    page.write_text(new, "utf-8")


def write(times: dict[str, Timed], missing: list[str]) -> None:
    text, picture = render(times, missing)
    _replace_generated(DOCS / "performance.md", text)
    _replace_generated(DOCS / "algorithms.md", papers.table(times))
    (DOCS / "performance.svg").write_text(picture, "utf-8")
