"""Where things are, and building them on demand."""

import os
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("PROVEC_BUILD", "build")


@cache
def make(name: str) -> Path:
    """Bring a file of the build folder up to date, and give its path."""
    folder = os.path.relpath(BUILD, ROOT)
    subprocess.run(["make", "-s", f"BUILD={folder}", f"{folder}/{name}"], cwd=ROOT, check=True)
    return BUILD / name
