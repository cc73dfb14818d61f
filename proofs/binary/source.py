"""The C that a member of the archive came from: the very bitcode that `make prove` is about."""

import hashlib
import os
import re
import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from runner import bitcode, instructions
from runner.jobs import files_read, hashes, library_sources, source_file
from runner.tools import Tools

from . import RefusalError
from .layout import Layout, notes_of

INSTRUCTIONS = Path(__file__).with_name("instructions.ll")
ASSUMED = ["vec_fadd", "vec_fsub", "vec_fmadd", "vec_fmsub", "clear_last_vectors"]
ASSUMED_CALL = re.compile(
    r"^(.* call .*)@(?:llvm\.x86\.(?=sse\.\w+mxcsr|avx512\.vpmadd52)"
    rf"|(?=(?:{'|'.join(ASSUMED)})\b))",
    re.M,
)
TWIN = re.compile(r"(@\w+)\.(\d+)\b")  # which SAW would take for the function before the dot
SCALAR = re.compile(r"(ptr|i\d+)((?: (?:noundef|noalias|zeroext|signext))*) %\d+")


@dataclass(frozen=True)
class Parameter:
    width: int  # 0 for a pointer
    is_signed: bool = False
    pointee: Layout = field(default_factory=Layout)


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]
    result: int  # its width, or 0


class Sources:
    def __init__(self, tools: Tools, folder: Path) -> None:
        self.tools, self.folder = tools, folder
        self.names = {Path(source).stem: source for source in library_sources()}
        self.unit, self.assembly, self.signature = (
            cache(self._unit),
            cache(self._assembly),
            cache(self._signature),
        )

    def _unit(self, member: str) -> Path:
        source = self.names[member]
        inputs = [
            hashes(files_read([source_file(source)])),
            self.tools.versions["clang"],
            bitcode.FLAGS,
        ]
        unit = self.folder / f"{member}-{_digest(repr(inputs))}.bc"
        if not unit.exists():
            bitcode.compile_unit(self.tools, source, self.folder / str(os.getpid())).replace(unit)
        return unit

    def _assembly(self, member: str) -> str:
        return bitcode.disassemble(self.tools, self.unit(member))

    def module(self, members: list[str]) -> Path:
        """The static functions of the first member keep their names."""
        units, given = [self.unit(member) for member in members], INSTRUCTIONS.read_text()
        module = self.folder / f"{_digest(repr([[unit.name for unit in units], given]))}.bc"
        if not module.exists():
            linked = subprocess.check_output(
                [self.tools.llvm("llvm-link"), "-S", *units], text=True
            )
            instructions.check_assembly(linked, ASSUMED)
            scratch = module.with_suffix(f".{os.getpid()}")
            command = [self.tools.llvm("opt"), "--strip-debug", "-o", str(scratch)]
            subprocess.run(
                command,
                input=TWIN.sub(r"\1_\2", ASSUMED_CALL.sub(r"\1@x86.", linked)) + given,
                text=True,
                check=True,
            )
            scratch.replace(module)
        return module

    def is_variable(self, member: str, name: str) -> bool:
        """GCC puts a volatile constant among the variables."""
        return (
            re.search(rf"^@{re.escape(name)} = [\w ]*\bglobal\b", self.assembly(member), re.M)
            is not None
        )

    def _signature(self, member: str, function: str) -> Signature:
        text = self.assembly(member)
        found = re.search(
            rf"^define .* (\S+) @{function}\((.*)\) .*\n((?: .*\n|\d.*\n|\n)*)", text, re.M
        )
        if not found or not re.fullmatch(r"void|i\d+", found[1]):
            raise RefusalError("its C has no such function, or that returns no number")
        parameters = []
        for number, parameter in enumerate(found[2].split(", ") if found[2] else ()):
            if not (scalar := SCALAR.fullmatch(parameter)):
                raise RefusalError("its C takes more than numbers and pointers")
            if scalar[1] == "ptr":
                declared = re.search(
                    rf"store ptr %{number}, ptr (%\d+),.*\n.*declare\(ptr \1, (!\d+)", found[3]
                )
                pointee = notes_of(text).pointee(declared[2]) if declared else Layout()
                parameters.append(Parameter(0, pointee=pointee))
            else:
                parameters.append(Parameter(int(scalar[1][1:]), "signext" in scalar[2]))
        return Signature(tuple(parameters), 0 if found[1] == "void" else int(found[1][1:]))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
