"""Calls into the C library and the shims, with every buffer checked.

    secret = provec.x25519(Out(32), private, public)
    point = provec.sm2_base_mult(Out(65), Length(), scalar)
    limbs = shim("field").mul(Words(10), a, b)

A call returns its outputs (as a tuple if there are several), after the C result if that is neither
void nor a status. A status other than PROVEC_OK raises Refused.
"""

import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from cffi import FFI

from support.build import BUILD, ROOT, make

UNWRITTEN = 0xA5
GUARD = bytes([UNWRITTEN]) * 32


@dataclass(frozen=True)
class Out:
    """An output of `size` bytes."""

    size: int


@dataclass(frozen=True)
class Length:
    """A size_t that holds the room in the Out before it, and receives the length used."""


@dataclass(frozen=True)
class Words:
    """An output of `count` integers, of the type that the function declares."""

    count: int


class Refused(Exception):
    """A call failed. `status` is the name of its status, such as "PROVEC_ERR_NULL"."""

    def __init__(self, status: str, outputs: list[Any]) -> None:
        super().__init__(status)
        self.status = status
        self.outputs = outputs


class Library:
    """A shared object. `lib` and `ffi` are its bare cffi, and other attributes checked calls."""

    def __init__(self, path: Path, declarations: str, prefix: str = "") -> None:
        self.ffi: Any = FFI()
        self.ffi.cdef(declarations)
        self.lib: Any = self.ffi.dlopen(str(path))
        self._prefix = prefix

    def __getattr__(self, name: str) -> Callable[..., Any]:
        return partial(self._call, getattr(self.lib, self._prefix + name))

    def status_name(self, status: int) -> str:
        return str(self.ffi.string(self.ffi.cast("provec_status", status)))

    def _call(self, function: Any, *arguments: Any) -> Any:
        signature = self.ffi.typeof(function)
        passed = self._allocate(arguments, signature.args)
        result = function(*passed)
        outputs = self._collect(arguments, passed)
        if signature.result.cname == "provec_status":
            if result != 0:
                raise Refused(self.status_name(result), outputs)
        elif result is not None:
            outputs.insert(0, result)
        return tuple(outputs) if len(outputs) > 1 else next(iter(outputs), None)

    def _allocate(self, arguments: tuple[Any, ...], types: tuple[Any, ...]) -> list[Any]:
        passed = []
        room = 0
        for argument, ctype in zip(arguments, types, strict=True):
            match argument:
                case Out(size):
                    room = size
                    passed.append(self.ffi.new("uint8_t[]", [UNWRITTEN] * (size + len(GUARD))))
                case Length():
                    passed.append(self.ffi.new("size_t *", room))
                case Words(count):
                    passed.append(self.ffi.new(self.ffi.getctype(ctype.item, "[]"), count))
                case bytes() if ctype.item.cname != "char":
                    # An allocation of the exact size lets AddressSanitizer see a read past its end.
                    passed.append(self.ffi.new(f"uint8_t[{len(argument)}]", argument))
                case None:
                    passed.append(self.ffi.NULL)
                case _:
                    passed.append(argument)
        return passed

    def _collect(self, arguments: tuple[Any, ...], passed: list[Any]) -> list[Any]:
        outputs: list[Any] = []
        for argument, memory in zip(arguments, passed, strict=True):
            match argument:
                case Out(size):
                    written = bytes(memory)
                    assert written[size:] == GUARD, "the call wrote past the end of an output"
                    outputs.append(written[:size])
                case Length():
                    outputs[-1] = outputs[-1][: memory[0]]
                case Words():
                    outputs.append(list(memory))
        return outputs


def sized(data: bytes) -> tuple[bytes, int]:
    """The pointer and the length of an input: call(*sized(message))."""
    return data, len(data)


@cache
def declarations() -> str:
    """What provec.h declares, with its numeric constants, in the C that cffi reads."""
    header = re.sub(r"#include .*", "", (ROOT / "impl/provec.h").read_text())
    command = ["cc", "-E", "-P", "-dD", "-D__attribute__(x)=", "-x", "c", "-"]
    text = subprocess.run(command, input=header, stdout=subprocess.PIPE, text=True, check=True)
    return re.sub(r"(?m)^#(?!define PROVEC_\w+ \d+$).*", "", text.stdout)


@cache
def library() -> Library:
    """libprovec.so, whose calls go without their prefix."""
    return Library(BUILD / "libprovec.so", declarations(), prefix="provec_")


@cache
def load_shim(name: str, tier: str) -> Library:
    """tests/shims/`name`.c, built for a tier."""
    path = make(f"shims/{name}.{tier}.so")
    prototypes = re.findall(r"\bSHIM\s+([^{;]*)\{", path.with_suffix(".i").read_text())
    return Library(path, declarations() + "".join(f"{line};\n" for line in prototypes))


@cache
def tiers() -> list[str]:
    """The tiers that this CPU runs, from slowest to fastest."""
    provec = library()
    names: list[bytes] = []
    while name := provec.lib.provec_tier_name(len(names)):
        names.append(provec.ffi.string(name))
    return [name.decode() for name in names if provec.lib.provec_tier_set(name) == 0]
