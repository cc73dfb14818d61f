"""The objects in a static library, to be compared whatever their names."""

import hashlib
from pathlib import Path


def digests(archive: Path) -> list[str]:
    """The SHA-256 of each object, in order of their values."""
    data, at, found = archive.read_bytes(), len("!<arch>\n"), []
    while at < len(data):
        start, size = at + 60, int(data[at + 48 : at + 58])
        if data.startswith(b"\x7fELF", start):
            found.append(hashlib.sha256(data[start : start + size]).hexdigest())
        at = start + size + size % 2
    assert len(found) > 50
    return sorted(found)
