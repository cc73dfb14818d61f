"""Puts the C library, built by the Makefile, and its declarations into the wheel."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PRODUCTS = ("libprovec.so", "_header.py")


class NativeLibraryHook(BuildHookInterface):  # type: ignore[type-arg]  # its arity varies
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not shutil.which("make"):
            raise RuntimeError("building provec needs GNU make and GCC or Clang on PATH")
        self.scratch = TemporaryDirectory()
        build = Path(self.scratch.name)
        library, header = (build / name for name in PRODUCTS)
        self.run("make", f"BUILD={build}", str(library))
        self.run(sys.executable, "bindings/python/declarations.py", "impl/provec.h", str(header))

        for name in PRODUCTS:
            if version == "editable":
                shutil.copy(build / name, Path(self.root, "bindings/python/provec"))
            else:
                build_data["force_include"][str(build / name)] = f"provec/{name}"
        # cffi loads the library at run time, so one wheel serves every Python of a platform.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def run(self, *command: str) -> None:
        subprocess.run(command, cwd=self.root, check=True)
