"""Building and loading the shared objects that the benchmark times."""

import os
import re
import subprocess
from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import Any

from cffi import FFI

from support.build import BUILD, ROOT, make
from support.library import kernels_here, library

PEERS = {
    "OpenSSL": "openssl",
    "AWS-LC": "aws-lc",
    "s2n-bignum": "s2n-bignum",
    "gmsm": "gmsm",
    "lib25519": "lib25519",
    "libsodium": "libsodium",
    "libgcrypt": "libgcrypt",
    "crypto_mb": "crypto_mb",
}

# The benchmark's operations that reach the kernels of each of the library's operations.
KERNEL_OPERATIONS = {
    op: operation
    for operation, ops in {
        "x25519": "x25519",
        "x25519_batch": "x25519_batch",
        "x25519_keygen": "x25519_keygen x25519_keygen_batch",
        "mult": "p256_ecdh p256_mult sm2_mult",
        "verify": "p256_verify sm2_verify",
        "double_mult": "p256_double_mult sm2_double_mult",
        "batch": "p256_ecdh_batch p256_sign_batch p256_verify_batch"
        " sm2_mult_batch sm2_sign_batch sm2_verify_batch",
    }.items()
    for op in ops.split()
}

# No peer has a table for a key, so these run against the peers' verification with a key object.
PEER_OPERATIONS = {"p256_verify_prepared": "p256_verify", "sm2_verify_prepared": "sm2_verify"}

ffi: Any = FFI()
ffi.cdef(
    re.sub(r"(?m)^#(.*\\\n)*.*", "", (ROOT / "tests/bench/bench.h").read_text())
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
    """One implementation of one operation. Only ours have a tier, and may name a kernel."""

    op: str
    name: str
    tier: str | None
    pointer: Any
    shared_object: Any  # unloaded when the last reference goes
    kernel: str | None = None
    is_default: bool = True


Timed = list[tuple[Row, float]]  # with the microseconds that an item takes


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


def _by_kernel(row: Row, tier: str) -> list[Row]:
    """A row for each kernel that the tier has for the row's operation, with the default first."""
    if row.op not in KERNEL_OPERATIONS:
        return [row]
    library().tier_set(tier.encode())
    names = kernels_here(KERNEL_OPERATIONS[row.op])[::-1]
    if row.op == "x25519_keygen":  # one key takes the same way under every Edwards kernel
        names = [name for name in names if not name.endswith("8x1")]
    return [replace(row, kernel=name, is_default=name == names[0]) for name in names]


def our_rows(tiers: list[str]) -> list[Row]:
    """The public calls on each tier and kernel, and on AVX2 the rows of the papers' claims."""
    ours = load("provec")
    rows = [each for tier in tiers for row in _rows(ours, tier) for each in _by_kernel(row, tier)]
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
        raise Unavailable(f"could not be installed; see {os.path.relpath(log, ROOT)}") from None
    except OSError as error:
        raise Unavailable(f"could not be loaded: {error}") from None
    if hasattr(shared_object, "bench_runs_here") and not shared_object.bench_runs_here():
        raise Unavailable("has no code for this CPU")
    rows = _rows(shared_object, None)
    pairs = PEER_OPERATIONS.items()
    return rows + [replace(row, op=op) for op, theirs in pairs for row in rows if row.op == theirs]
