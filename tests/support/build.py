"""Where things are, and building them on demand."""

import os
import subprocess
from pathlib import Path
from typing import TextIO

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("PROVEC_BUILD", "build")


def make(name: str, log: TextIO | None = None) -> Path:
    """Bring a file of the build folder up to date, and give its path."""
    folder = os.path.relpath(BUILD, ROOT)
    command = ["make", "-s", f"BUILD={folder}", f"{folder}/{name}"]
    subprocess.run(command, cwd=ROOT, stdout=log, stderr=log, check=True)
    return BUILD / name
