"""Finding and downloading SAW. The programs here only fail or name a wrong version."""

import hashlib
import io
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from runner import ProofError, machine, release
from support.build import ROOT
from support.process import succeed

pytestmark = [
    pytest.mark.skipif(platform.machine() != "x86_64", reason="the download is for x86-64"),
    pytest.mark.unsanitized,
]
clang = pytest.mark.needs("clang-19")


def naming(version):
    return f"#!/bin/sh\necho '{version}' >&2\n".encode()


def packed(program, name="release/bin/saw"):
    buffer, entry = io.BytesIO(), tarfile.TarInfo(name)
    entry.size, entry.mode = len(program), 0o755
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(entry, io.BytesIO(program))
    return buffer.getvalue()


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def write_program(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    path.chmod(0o755)
    return path


OLD, OLDER = packed(naming("1.4")), packed(naming("1.3"))


class Releases(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix("/download/v1.5.1/")
        self.server.asked.append(name)
        if name not in self.server.files:
            return self.send_error(404)
        body = self.server.files[name]
        self.send_response(200)
        if self.server.states_length:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body[: self.server.cut])


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Releases) as server:
        server.files = {release.ARCHIVE: OLD, release.SIGNATURE: b"a signature"}
        server.asked, server.cut, server.states_length = [], None, True
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(release, "RELEASES", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def refusal(tmp_path, server, monkeypatch):
    """Runs `make proof-tools` on a copy that downloads from the server, and gives its one error."""
    for name in ("MAKEFLAGS", "SAW", "SAW_ARCHIVE", "SAW_SHA256", "CLANG", "BUILD"):
        monkeypatch.delenv(name, raising=False)
    shutil.copytree(ROOT / "proofs", tmp_path / "proofs")
    shutil.copy(ROOT / "Makefile", tmp_path)
    shutil.copytree(ROOT / "impl", tmp_path / "impl")
    script = tmp_path / "proofs/runner/release.py"
    before, github, after = script.read_text().partition(
        "https://github.com/GaloisInc/saw-script/releases"
    )
    assert github
    script.write_text(before + release.RELEASES + after)
    # No SAW of this machine may be found.
    (tmp_path / "bin").mkdir()
    for name in ("make", "cc", "sed", "tar", "gzip", "clang-19"):
        if found := shutil.which(name):
            (tmp_path / "bin" / name).symlink_to(found)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def run(*settings):
        command = ["make", "-s", "proof-tools", f"PYTHON={sys.executable}", *settings]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        (error,) = (line for line in done.stderr.splitlines() if line.startswith("error: "))
        return error

    return run


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_download_keeps_the_archive_and_its_signature(tmp_path, server, capsys):
    assert release.install(tmp_path, None, sha256(OLD).upper()).read_bytes() == naming("1.4")
    assert files_in(tmp_path / "saw-download") == server.files
    assert sha256(OLD) in capsys.readouterr().out


def test_nothing_is_downloaded_twice(tmp_path, server):
    release.install(tmp_path, None, None)
    release.install(tmp_path, None, sha256(OLD))
    shutil.rmtree(tmp_path / "saw")
    assert release.install(tmp_path, None, None).is_file()
    assert server.asked == [release.ARCHIVE, release.SIGNATURE]


def test_a_missing_signature_is_reported(tmp_path, server, capsys):
    del server.files[release.SIGNATURE]
    release.install(tmp_path, None, None)
    assert ".sig could not be downloaded: HTTP Error 404" in capsys.readouterr().err
    assert files_in(tmp_path / "saw-download") == server.files


@pytest.mark.parametrize(
    ("behaviour", "expected", "cause"),
    [
        ({"cut": 50}, None, "the connection was cut after 50 bytes"),
        ({"cut": 50, "states_length": False}, None, "could not be unpacked"),
        ({"files": {}}, None, "HTTP Error 404"),
        ({"files": {release.ARCHIVE: b"<html>"}}, None, "could not be unpacked"),
        ({"files": {release.ARCHIVE: packed(b"", "sources/saw.cabal")}}, None, "has no bin/saw"),
        ({}, "0" * 64, f"is {sha256(OLD)}, but SAW_SHA256 is 0000"),
        ({}, "abc", "64 hexadecimal digits"),
    ],
)
def test_a_bad_download_gets_one_line_and_leaves_nothing(
    tmp_path, server, behaviour, expected, cause
):
    vars(server).update(behaviour)
    with pytest.raises(ProofError, match=cause) as refused:
        release.install(tmp_path, None, expected)
    assert "\n" not in str(refused.value)
    assert files_in(tmp_path) == {}


def test_a_hash_holds_for_an_earlier_download(tmp_path):
    release.install(tmp_path, None, None)
    with pytest.raises(ProofError, match="but SAW_SHA256 is"):
        release.install(tmp_path, None, sha256(OLDER))


def test_an_archive_replaces_another_only_if_its_hash_matches(tmp_path, server):
    archive = tmp_path / "an archive.tar.gz"
    archive.write_bytes(OLD)
    saw = release.install(tmp_path, archive, None)
    archive.write_bytes(OLDER)
    with pytest.raises(ProofError, match="but SAW_SHA256 is"):
        release.install(tmp_path, archive, sha256(OLD))
    assert saw.read_bytes() == naming("1.4")
    assert release.install(tmp_path, archive, None).read_bytes() == naming("1.3")
    assert server.asked == []


@clang
def test_a_saw_on_the_path_does_not_silence_a_hash(refusal, tmp_path):
    write_program(tmp_path / "bin/saw", naming("1.3"))
    assert "but SAW_SHA256 is" in refusal(f"SAW_SHA256={'0' * 64}")
    assert "build/saw/bin/saw is '1.4'" in refusal(f"SAW_SHA256={sha256(OLD)}")


def test_a_cryptol_on_the_path_does_not_silence_a_hash(tmp_path):
    write_program(tmp_path / "cryptol", naming("Cryptol 0"))
    settings = [f"SAW_SHA256={'0' * 64}", "BUILD=build"]
    path = f"{tmp_path}:{os.environ['PATH']}"
    commands = succeed("make", "--dry-run", "-C", ROOT, "spec-check", *settings, PATH=path)
    assert "check-docstrings 'build/saw/bin/cryptol'" in commands.partition("--saw-sha256")[2]


@pytest.mark.parametrize("other", ["SAW_SHA256", "SAW_ARCHIVE"])
def test_a_named_program_does_not_silence_an_archive_or_a_hash(refusal, other):
    assert f"{other}= is for an archive" in refusal("SAW=/bin/sh", f"{other}={'0' * 64}")


@clang
@pytest.mark.parametrize("version", ["1.6 (<non-dev build>)", "1.5.1.99 (abc master)"])
@pytest.mark.parametrize("place", ["PATH", "SAW", "SAW_ARCHIVE", "download", "build"])
def test_another_version_is_refused_wherever_it_is(refusal, tmp_path, server, place, version):
    paths = {"PATH": "bin/saw", "SAW": "my saw", "build": "build/saw/bin/saw"}
    if place in paths:
        write_program(tmp_path / paths[place], naming(version))
    (tmp_path / "my archive").write_bytes(packed(naming(version)))
    server.files[release.ARCHIVE] = packed(naming(version))
    settings = {"SAW": ["SAW=./my saw"], "SAW_ARCHIVE": ["SAW_ARCHIVE=my archive"]}.get(place, [])
    assert f"is '{version}', not SAW 1.5.1" in refusal(*settings)
    assert bool(server.asked) == (place == "download")


@clang
@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (b"\x7fELF for no machine", "cannot start: Exec format error"),
        (b"#!/no/such/loader\n", "cannot start: its loader or interpreter is missing"),
        (naming("no libgmp.so.10\nmore") + b"exit 127", "cannot start: no libgmp.so.10"),
        (b"#!/bin/sh\nkill -KILL $$", "cannot start: Killed"),
        (b"#!/bin/sh\nexit 3", "cannot start: exit status 3"),
        (b"#!/bin/sh\n", "prints no version"),
    ],
)
def test_a_saw_that_cannot_start_gets_one_line(refusal, server, program, cause):
    server.files[release.ARCHIVE] = packed(program)
    assert refusal().endswith(f"build/saw/bin/saw {cause}")


@clang
def test_an_absent_archive_is_named(refusal):
    assert "SAW_ARCHIVE=absent is not a file" in refusal("SAW_ARCHIVE=absent")


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        (None, "other was not found"),
        ("gcc (Debian) 12.2.0", "is not Clang"),
        ("Debian clang version 21.1.0", "cannot read the bitcode of Clang 21"),
        ("Debian clang version 19.1.7", "llvm-link was not found"),
    ],
)
def test_clang_is_checked_before_the_download(refusal, tmp_path, server, version, cause):
    if version:
        write_program(tmp_path / "bin/other", naming(version))
    assert cause in refusal("CLANG=other")
    assert server.asked == []


def test_memory_is_checked_before_the_download(refusal, tmp_path, server):
    (tmp_path / "proofs/receipt.json").write_text('{"costs": {"der": {"peak_mib": 999999999}}}')
    assert "the job der needs 999999999 MiB of memory" in refusal()
    assert server.asked == []


def test_a_containers_limit_lowers_the_memory_and_the_jobs(tmp_path, monkeypatch):
    limit = tmp_path / "memory.max"
    monkeypatch.setattr(machine, "LIMITS", [limit])
    physical = machine.memory_mib()
    limit.write_text("max\n")
    assert machine.memory_mib() == physical
    limit.write_text(f"{256 << 20}\n")
    assert (machine.memory_mib(), machine.default_jobs()) == (256, 1)
