"""A copy of the library whose randomness a test gives: see tests/shims/entropy.c."""

from functools import cache

from support.build import make
from support.library import (
    Library,
    declarations,
    kernel_in_use,
    kernels,
    load_shim,
    sized,
    tier_in_use,
)


@cache
def _copy() -> Library:
    return Library(make("shims/entropy.portable.so"), declarations(), prefix="provec_")


def scripted(*draws: bytes) -> Library:
    """The copy, on the tier and the kernels in use. Its generator gives these bytes, then fails."""
    load_shim("entropy", "portable").set_entropy(*sized(b"".join(draws)))
    _copy().tier_set(tier_in_use().encode())
    for operation in kernels():
        _copy().kernel_set(operation.encode(), kernel_in_use(operation).encode())
    return _copy()
