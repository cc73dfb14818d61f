"""Calls into the C library and the shims, with every buffer checked.

    secret = provec.x25519(Out(32), private, public)
    point = provec.sm2_base_mult(Out(65), Length(), scalar)
    limbs = shim("way2").mul(Words(20), a, b)

A call returns its outputs (as a tuple if there are several), after the C result if that is neither
void nor a status. A status other than PROVEC_OK raises Refused.
"""

import re
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from cffi import FFI

from support import probes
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


@dataclass(frozen=True)
class Items:
    """An input that is an array of provec_bytes. None is a NULL pointer, with a length of 1."""

    items: Sequence[bytes | None]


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
        return partial(self._call, name)

    def status_name(self, status: int) -> str:
        return str(self.ffi.string(self.ffi.cast("provec_status", status)))

    def _invoke(self, name: str, passed: list[Any]) -> Any:
        """Bytes, or an Out, may stand for a struct."""
        function = getattr(self.lib, self._prefix + name)
        types = self.ffi.typeof(function).args
        return function(*map(self._as_struct, passed, types))

    def _as_struct(self, argument: Any, ctype: Any) -> Any:
        is_struct = ctype.kind == "pointer" and ctype.item.kind == "struct"
        return self.ffi.cast(ctype, argument) if is_struct else argument

    def _call(self, name: str, *arguments: Any) -> Any:
        signature = self.ffi.typeof(getattr(self.lib, self._prefix + name))
        passed = self._allocate(arguments, signature.args)
        result = self._invoke(name, passed)
        is_status = signature.result.cname == "provec_status"
        failed = is_status and result != 0
        outputs = self._collect(arguments, passed, failed)
        if failed:
            raise Refused(self.status_name(result), outputs)
        if not is_status and result is not None:
            outputs.insert(0, result)
        return tuple(outputs) if len(outputs) > 1 else next(iter(outputs), None)

    def _allocate(self, arguments: tuple[Any, ...], types: tuple[Any, ...]) -> list[Any]:
        passed = []
        room = 0
        for argument, ctype in zip(arguments, types, strict=True):
            match argument:
                case Out(size):
                    room = size
                    passed.append(self._unwritten("uint8_t[]", size))
                case Length():
                    passed.append(self.ffi.new("size_t *", room))
                case Words(size):
                    passed.append(self._unwritten(self.ffi.getctype(ctype.item, "[]"), size))
                case Items(items):
                    passed.append(self._listed(items))
                case bytes() if ctype.item.cname != "char":
                    passed.append(self._exact(argument))
                case None:
                    passed.append(self.ffi.NULL)
                case _:
                    passed.append(argument)
        return passed

    def _unwritten(self, array: str, size: int) -> Any:
        """Room for `size` elements and a guard. None is 0, which would pass for PROVEC_OK."""
        memory = self.ffi.new(array, size + len(GUARD))
        contents = self.ffi.buffer(memory)
        contents[:] = bytes([UNWRITTEN]) * len(contents)
        return memory

    def _written(self, memory: Any, size: int) -> Any:
        guard = self.ffi.buffer(memory + size, len(GUARD))[:]
        assert guard == GUARD, "the call wrote past the end of an output"
        return memory[0:size]

    def _listed(self, items: Sequence[bytes | None]) -> Any:
        data = [
            (self.ffi.NULL, 1) if item is None else (self._exact(item), len(item)) for item in items
        ]
        # The length is in the type, since ffi.gc keeps no other.
        array = self.ffi.new(f"provec_bytes[{len(data)}]", data)
        # The destructor holds `data`, which must live as long as the array that points into it.
        return self.ffi.gc(array, lambda _: data.clear())

    def _exact(self, data: bytes) -> Any:
        """An allocation of the exact size lets AddressSanitizer see a read past its end."""
        return self.ffi.new(f"uint8_t[{len(data)}]", data)

    def _collect(self, arguments: tuple[Any, ...], passed: list[Any], failed: bool) -> list[Any]:
        outputs: list[Any] = []
        for argument, memory in zip(arguments, passed, strict=True):
            match argument:
                case Out(size):
                    outputs.append(bytes(self._written(memory, size)))
                case Length():
                    if failed:
                        assert memory[0] == 0, "a failed call gave a length"
                        assert not any(outputs[-1]), "a failed call did not zero its output"
                    outputs[-1] = outputs[-1][: memory[0]]
                case Words(size):
                    outputs.append(list(self._written(memory, size)))
        return outputs


class ForeignLibrary(Library):
    """Checked calls go to a build for another CPU or C library, through the probe `serve`."""

    @cached_property
    def _server(self) -> probes.Server:
        return probes.Server()

    def _invoke(self, name: str, passed: list[Any]) -> int:
        request = probes.Request(name, [self._sendable(argument) for argument in passed])
        status, memory = self._server.call(request)
        for argument, at in zip(passed, request.offsets, strict=True):
            if isinstance(argument, self.ffi.CData) and argument and not self._is_list(argument):
                contents = self.ffi.buffer(argument)
                contents[:] = memory[at : at + len(contents)]
        return status

    def _is_list(self, argument: Any) -> bool:
        return bool(self.ffi.typeof(argument).item.cname == "provec_bytes")

    def _sendable(self, argument: Any) -> probes.Argument:
        if not isinstance(argument, self.ffi.CData):
            return argument + b"\0" if isinstance(argument, bytes) else int(argument)
        if not argument:
            return None
        if not self._is_list(argument):
            return bytes(self.ffi.buffer(argument))
        items = [(item.data, item.len) for item in argument]
        return probes.Listed([(bytes(data[0:n]) if data else None, n) for data, n in items])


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
    kind = ForeignLibrary if probes.FOREIGN else Library
    return kind(BUILD / "libprovec.so", declarations(), prefix="provec_")


@cache
def load_shim(name: str, tier: str) -> Library:
    """tests/shims/`name`.c, built for a tier."""
    path = make(f"shims/{name}.{tier}.so")
    prototypes = re.findall(r"\bSHIM\s+([^{;]*)\{", path.with_suffix(".i").read_text())
    return Library(path, declarations() + "".join(f"{line};\n" for line in prototypes))


def _names(name_of: Callable[[int], Any]) -> list[str]:
    return [library().ffi.string(name).decode() for name in takewhile(bool, map(name_of, count()))]


def all_tiers() -> list[str]:
    """Every tier, from slowest to fastest."""
    return _names(library().lib.provec_tier_name)


@cache
def tiers() -> list[str]:
    """The tiers that this CPU runs, from slowest to fastest."""
    runs = []
    for name in all_tiers():
        with suppress(Refused):
            library().tier_set(name.encode())
            runs.append(name)
    return runs


@cache
def kernels() -> dict[str, list[str]]:
    """Each operation's kernels, whatever tier they need."""
    lib = library().lib
    return {
        operation: _names(partial(lib.provec_kernel_name, operation.encode()))
        for operation in _names(lib.provec_operation_name)
    }


def _name_from(call: Callable[..., Any], *arguments: bytes) -> str:
    name = library().ffi.new("const char **")
    call(*arguments, name)
    return str(library().ffi.string(name[0]).decode())


def tier_in_use() -> str:
    return _name_from(library().tier_get)


def kernel_in_use(operation: str) -> str:
    return _name_from(library().kernel_get, operation.encode())


def use_kernel(operation: str, name: str) -> bool:
    """Switch an operation to a kernel or to "default", if the tier in use has that kernel."""
    try:
        library().kernel_set(operation.encode(), name.encode())
    except Refused as error:
        if error.status != "PROVEC_ERR_KERNEL_TIER":
            raise
        return False
    return True


def kernels_here(operation: str) -> list[str]:
    """The kernels of an operation that the tier in use has. The last is its default."""
    names = [name for name in kernels()[operation] if use_kernel(operation, name)]
    use_kernel(operation, "default")
    return names


@contextmanager
def using_kernels(choices: Mapping[str, str]) -> Iterator[None]:
    """Runs a block with these operations switched to these kernels."""
    try:
        for operation, name in choices.items():
            library().kernel_set(operation.encode(), name.encode())
        yield
    finally:
        for operation in choices:
            use_kernel(operation, "default")
