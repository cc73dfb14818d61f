"""Which build of the kernels is in use."""

from itertools import count, takewhile

from ._native import check, ffi, lib


def tiers() -> list[str]:
    """The name of every tier, from slowest to fastest, whether or not this CPU can run it."""
    names = takewhile(bool, map(lib.provec_tier_name, count()))
    return [ffi.string(name).decode() for name in names]


def get_tier() -> str:
    """The tier in use: the one that PROVEC_TIER names, or else the fastest that the CPU has."""
    name = ffi.new("const char **")
    check(lib.provec_tier_get(name))
    return str(ffi.string(name[0]).decode())


def set_tier(name: str) -> None:
    """Switch the whole process to a tier."""
    check(lib.provec_tier_set(name.encode()))
