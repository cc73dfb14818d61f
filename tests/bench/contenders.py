"""Building and loading the shared objects that the benchmark times."""

import re
import subprocess
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any

from cffi import FFI

from support.build import BUILD, ROOT, make

PEERS = {
    "OpenSSL": "openssl",
    "AWS-LC": "aws-lc",
    "s2n-bignum": "s2n-bignum",
    "gmsm": "gmsm",
    "lib25519": "lib25519",
    "libsodium": "libsodium",
    "crypto_mb": "crypto_mb",
}

ffi: Any = FFI()
ffi.cdef(
    re.sub(r"(?m)^#.*", "", (ROOT / "tests/bench/bench.h").read_text())
    + """
    extern const bench_row bench_rows[];
    int bench_runs_here(void);
    double bench_time(const bench_row *row, bench_data *d, uint64_t start, uint64_t calls);
    """
)


class Unavailable(Exception):
    """A peer cannot be timed on this machine."""


@dataclass(frozen=True)
class Row:
    """One implementation of one operation. Only ours have a tier."""

    op: str
    name: str
    tier: str | None
    pointer: Any
    shared_object: Any  # unloaded when the last reference goes


def _rows(shared_object: Any, tier: str | None) -> list[Row]:
    table = (shared_object.bench_rows + index for index in count())
    rows = []
    for pointer in takewhile(lambda row: row.op, table):
        op, name = ffi.string(pointer.op).decode(), ffi.string(pointer.name).decode()
        rows.append(Row(op, name, tier if name == "provec" else None, pointer, shared_object))
    return rows


def load(name: str) -> Any:
    """A shared object of the benchmark that needs nothing from outside."""
    return ffi.dlopen(str(make(f"bench/{name}.so")), ffi.RTLD_LAZY)


def our_rows(tiers: list[str]) -> list[Row]:
    """The public calls on each tier, and on AVX2 the rows that test the papers' claims."""
    rows = [row for tier in tiers for row in _rows(load("provec"), tier)]
    if "avx2" in tiers:
        for source in sorted((ROOT / "tests/bench/claims").glob("*.c")):
            rows += _rows(load(f"claims/{source.stem}"), "avx2")
    return rows


def peer_rows(peer: str) -> list[Row]:
    """A peer's rows, after installing it if need be."""
    log = BUILD / f"bench/{PEERS[peer]}.log"
    log.parent.mkdir(exist_ok=True)
    try:
        with log.open("w") as output:
            path = make(f"bench/{PEERS[peer]}.so", output)
        shared_object = ffi.dlopen(str(path), ffi.RTLD_NOW | ffi.RTLD_NODELETE)
    except subprocess.CalledProcessError:
        raise Unavailable(f"could not be installed; see {log}") from None
    except OSError as error:
        raise Unavailable(f"could not be loaded: {error}") from None
    if hasattr(shared_object, "bench_runs_here") and not shared_object.bench_runs_here():
        raise Unavailable("has no code for this CPU")
    return _rows(shared_object, None)
