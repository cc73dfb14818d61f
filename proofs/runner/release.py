"""Unpacks SAW's release into the build folder, from the user's archive or from a download."""

import http.client
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from . import ProofError
from .jobs import digest

VERSION = "1.5.1"
RELEASES = "https://github.com/GaloisInc/saw-script/releases"
ARCHIVE = f"saw-{VERSION}-ubuntu-22.04-X64-with-solvers.tar.gz"
SIGNATURE = f"{ARCHIVE}.sig"
ADVICE = (
    f"Get SAW {VERSION} with its solvers from {RELEASES}/tag/v{VERSION}, then run "
    "`make prove SAW_ARCHIVE=/path/to/archive` or `make prove SAW=/path/to/bin/saw`."
)


def install(build: Path, archive: Path | None, sha256: str | None) -> Path:
    """Gives the path of `saw`. An archive that is refused changes nothing in `build`."""
    if sha256 and not re.fullmatch(r"[0-9a-fA-F]{64}", sha256):
        raise ProofError(f"SAW_SHA256 must be 64 hexadecimal digits, not '{sha256}'")
    sha256 = sha256.lower() if sha256 else None
    folder, kept = build / "saw", build / "saw-download"
    if archive:
        if not archive.is_file():
            raise ProofError(f"SAW_ARCHIVE={archive} is not a file")
        _unpack(archive, str(archive), sha256, folder)
    elif not (_origin(folder, sha256) if sha256 else folder).exists():
        if (kept / ARCHIVE).exists():
            _unpack(kept / ARCHIVE, str(kept / ARCHIVE), sha256, folder)
        else:
            _download(kept, sha256, folder)
    return folder / "bin/saw"


def _origin(folder: Path, sha256: str) -> Path:
    """An empty file that says which archive the folder came from."""
    return folder / f"sha256-{sha256}"


def _download(kept: Path, sha256: str | None, folder: Path) -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise ProofError(f"SAW's download is for x86-64 Linux. {ADVICE}")
    kept.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept) as scratch:
        archive = Path(scratch, ARCHIVE)
        try:
            archive.write_bytes(_fetch(ARCHIVE))
        except ProofError as error:
            raise ProofError(f"{error}. {ADVICE}") from error
        _unpack(archive, "the download", sha256, folder)
        archive.rename(kept / ARCHIVE)
    try:
        (kept / SIGNATURE).write_bytes(_fetch(SIGNATURE))
    except ProofError as error:
        print(f"warning: {error}. The archive is kept in {kept}.", file=sys.stderr)
    else:
        print(f"The archive and its GPG signature, which is not checked, are in {kept}", flush=True)


def _fetch(name: str) -> bytes:
    url = f"{RELEASES}/download/v{VERSION}/{name}"
    print(f"Downloading {url}", flush=True)
    try:
        with urllib.request.urlopen(url, timeout=60) as response:
            return bytes(response.read())
    except http.client.IncompleteRead as error:
        cut = f"the connection was cut after {len(error.partial)} bytes"
        raise ProofError(f"{name} could not be downloaded: {cut}") from error
    except (OSError, http.client.HTTPException) as error:
        raise ProofError(f"{name} could not be downloaded: {str(error).strip()}") from error


def _unpack(archive: Path, name: str, sha256: str | None, folder: Path) -> None:
    actual = digest(archive)
    print(f"SHA-256 of {name}: {actual}", flush=True)
    if sha256 and actual != sha256:
        raise ProofError(f"the SHA-256 of {name} is {actual}, but SAW_SHA256 is {sha256}")
    if _origin(folder, actual).exists():
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        unpacked = Path(scratch, "saw")
        unpacked.mkdir()
        command = ["tar", "--extract", "--gzip", "--no-same-owner", "--strip-components=1"]
        command += ["--file", str(archive.absolute()), "--directory", str(unpacked)]
        tar = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if tar.returncode != 0:
            cause = tar.stderr.strip().partition("\n")[0]
            raise ProofError(f"{name} could not be unpacked: {cause}")
        if not (unpacked / "bin/saw").is_file():
            raise ProofError(f"{name} is no release of SAW: its top folder has no bin/saw")
        _origin(unpacked, actual).touch()
        if folder.exists():
            shutil.rmtree(folder)
        unpacked.rename(folder)
