"""Running the provec command of this checkout, and the openssl command."""

import os
import subprocess
import sys

from support.package import FOLDER

COMMAND = [sys.executable, "-m", "provec"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(FOLDER)}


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


def openssl(*arguments: object, stdin: bytes = b"") -> bytes:
    command = ["openssl", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
