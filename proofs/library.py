"""Compiles the bitcode that was proved to the objects that the Makefile links."""

import re
import subprocess
from pathlib import Path

from runner import ProofError, bitcode, command, receipt
from runner.jobs import all_jobs, digest, library_sources
from runner.tools import Tools, find_clang

# The proved bitcode leaves every global symbol visible.
EXPORTS = "{ global: provec_*; local: *; };\n"
DEFINITION = re.compile(r"^define [^@]*@([\w.]+)\(.* #(\d+)", re.M)
ATTRIBUTES = re.compile(r"^attributes #(\d+) = \{(.*)\}", re.M)


def inlining_hints(tools: Tools, source: str, folder: Path) -> list[str]:
    """Clang marks all -O0 functions optnone and noinline. These options of `opt` put back the
    marks that the source gives them in an optimised build, and touch no instruction."""
    unit = bitcode.compile_unit(tools, source, folder, "-O2", "-Xclang", "-disable-llvm-passes")
    assembly = bitcode.disassemble(tools, unit)
    groups = dict(ATTRIBUTES.findall(assembly))
    options = ["-force-remove-attribute=optnone"]
    for function, group in DEFINITION.findall(assembly):
        if "noinline" not in groups[group].split():
            options.append(f"-force-remove-attribute={function}:noinline")
        if "alwaysinline" in groups[group].split():
            options.append(f"-force-attribute={function}:alwaysinline")
    return options


def compile_object(tools: Tools, source: str, proved: str, build: Path) -> None:
    unit = bitcode.compile_unit(tools, source, build / "bitcode")
    if digest(unit) != proved:
        raise ProofError(f"this Clang makes other bitcode of {source}: run `make prove`")
    hints = inlining_hints(tools, source, build / "hints")
    hinted = subprocess.check_output([tools.llvm("opt"), "-passes=forceattrs", *hints, unit])
    target = build / Path(source).with_suffix(".o")
    target.parent.mkdir(parents=True, exist_ok=True)
    compiler = [tools.clang, "-O2", "-fPIC", "-c", "-x", "ir", "-", "-o", str(target)]
    subprocess.run(compiler, input=hinted, check=True)


def main() -> None:
    arguments = command.parser(__doc__).parse_args()
    receipt.check(all_jobs())
    tools, proved = find_clang(arguments.clang), receipt.read()["bitcode"]
    for source, expected in proved.items():
        compile_object(tools, source, expected, arguments.build)
    (arguments.build / "exports.map").write_text(EXPORTS)
    others = [source for source in library_sources() if source not in proved]
    print(f"{len(proved)} objects come from the bitcode that the receipt names.")
    print(f"These come from C: {', '.join(others)}.")


if __name__ == "__main__":
    command.run(main)
