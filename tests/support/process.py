"""Running another program."""

import os
import subprocess


def succeed(*command: object, **environment: str) -> str:
    """The standard output of a command that must exit with 0."""
    done = subprocess.run(
        list(map(str, command)), env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
