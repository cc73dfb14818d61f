"""Running the provec command of this checkout, and the openssl command."""

import os
import shlex
import stat
import subprocess
import sys
from pathlib import Path

from support.package import FOLDER

COMMAND = [sys.executable, "-m", "provec"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(FOLDER)}
REJECTED, USAGE, INPUT, SYSTEM = 1, 2, 3, 4
PATIENCE_SECONDS = 120


def run(
    *arguments: object, stdin: bytes = b"", code: int = 0, **environment: str
) -> subprocess.CompletedProcess[bytes]:
    """Run provec, which must exit with `code`. A failure must say why, and write nothing else."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=ENVIRONMENT | environment,
        check=False,
        start_new_session=True,  # without the terminal of whoever runs the tests
    )
    assert done.returncode == code, done.stderr
    assert b"Traceback" not in done.stderr
    assert bool(done.stderr) == bool(code)
    assert not (code and done.stdout)
    return done


def output(*arguments: object, stdin: bytes = b"") -> bytes:
    return run(*arguments, stdin=stdin).stdout


def complaint(code: int, *arguments: object, stdin: bytes = b"", **environment: str) -> str:
    return run(*arguments, stdin=stdin, code=code, **environment).stderr.decode()


def shell(line: str, code: int = 0, command: list[str] = COMMAND) -> tuple[bytes, str]:
    """The output and the errors of a line of Bash, in which provec is the command."""
    done = subprocess.run(
        ["bash", "-c", f'provec() {{ {shlex.join(command)} "$@"; }}\n{line}'],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=ENVIRONMENT,
        start_new_session=True,
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == code, done.stderr
    assert b"Traceback" not in done.stderr
    return done.stdout, done.stderr.decode()


def command_after(prelude: str) -> list[str]:
    """The command, in a process that first runs some Python, to stage a fault of the system."""
    return [sys.executable, "-B", "-c", f"{prelude}\nimport runpy\nrunpy.run_module('provec')"]


def files() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def mode(name: str) -> int:
    return stat.S_IMODE(Path(name).stat().st_mode)


def openssl(*arguments: object, stdin: bytes = b"") -> bytes:
    command = ["openssl", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
