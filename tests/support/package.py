"""The Python package of this checkout, over the library that make built, with no install step.

from support.package import provec
"""

import importlib
import subprocess
import sys
from pathlib import Path

from support.build import BUILD, ROOT, make

FOLDER = BUILD / "python"


def _assemble(package: Path) -> None:
    """Lay the package out as a wheel does. Links keep it current, and share the library's tier."""
    package.mkdir(parents=True, exist_ok=True)
    header, declarations = ROOT / "impl/provec.h", package / "_header.py"
    script = ROOT / "bindings/python/declarations.py"
    newest = max(header.stat().st_mtime, script.stat().st_mtime)
    if not declarations.exists() or declarations.stat().st_mtime < newest:
        command = [sys.executable, str(script), str(header), str(declarations)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        declarations.touch()
    for source in [make("libprovec.so"), *(ROOT / "bindings/python/provec").iterdir()]:
        link = package / source.name
        if not link.exists():
            link.unlink(missing_ok=True)
            link.symlink_to(source)


_assemble(FOLDER / "provec")
sys.path.insert(0, str(FOLDER))
provec = importlib.import_module("provec")
