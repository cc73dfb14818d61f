"""Turns provec.h into the module that tells cffi about it: declarations.py HEADER OUTPUT.

Parsing the header when the package is built spares every import of it a C parser.
"""

import re
import sys
from pathlib import Path

from cffi import FFI

CPLUSPLUS_BLOCK = re.compile(r"^#ifdef __cplusplus$.*?^#endif$", re.MULTILINE | re.DOTALL)
DIRECTIVE_BUT_NUMBER = re.compile(r"^#(?!define \w+ \d\w*$).*$", re.MULTILINE)
VERSION = re.compile(r"^#define PROVEC_VERSION (.*)$", re.MULTILINE)


def main(header: str, output: str) -> None:
    source = CPLUSPLUS_BLOCK.sub("", Path(header).read_text(encoding="utf-8"))
    ffi = FFI()
    ffi.cdef(DIRECTIVE_BUT_NUMBER.sub("", source))
    ffi.set_source("provec._header", None)
    ffi.emit_python_code(output)
    with Path(output).open("a", encoding="utf-8") as module:
        module.write(f"VERSION = {VERSION.findall(source)[0]}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
