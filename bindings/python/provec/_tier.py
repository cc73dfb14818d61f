"""Which tier and which kernels are in use."""

from collections.abc import Callable
from functools import partial
from itertools import count, takewhile
from typing import Any

from ._errors import InvalidInputError
from ._native import check, ffi, lib


def _names(name_of: Callable[[int], Any]) -> list[str]:
    return [ffi.string(name).decode() for name in takewhile(bool, map(name_of, count()))]


def _c_string(name: str) -> bytes:
    if "\0" in name:
        raise InvalidInputError(f"the name {name!r} has a NUL character")
    return name.encode()


def _name_in_use(function: Any, *arguments: bytes) -> str:
    name = ffi.new("const char **")
    check(function(*arguments, name))
    return str(ffi.string(name[0]).decode())


def tiers() -> list[str]:
    """The name of every tier, from slowest to fastest, whether or not this CPU can run it."""
    return _names(lib.provec_tier_name)


def get_tier() -> str:
    """The tier in use: the one that PROVEC_TIER names, or else the fastest here."""
    return _name_in_use(lib.provec_tier_get)


def set_tier(name: str) -> None:
    """Switch the whole process to a tier."""
    check(lib.provec_tier_set(_c_string(name)))


def kernels() -> dict[str, list[str]]:
    """Each operation's kernels, from slowest to fastest, whatever tier they need."""
    return {
        operation: _names(partial(lib.provec_kernel_name, operation.encode()))
        for operation in _names(lib.provec_operation_name)
    }


def get_kernel(operation: str) -> str:
    """The kernel that an operation uses on the tier in use."""
    return _name_in_use(lib.provec_kernel_get, _c_string(operation))


def set_kernel(operation: str, name: str) -> None:
    """Switch an operation to a kernel for the whole process, or back with the name "default"."""
    check(lib.provec_kernel_set(_c_string(operation), _c_string(name)))
