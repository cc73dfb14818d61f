"""Sends public calls to the programs in tests/probes, which make them in a process of their own."""

import os
import shlex
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.build import make

ARENA_ADDRESS, PAGE = 0x60000000, 4096
# Set by tests/builds.mk for a build that this Python cannot load.
FOREIGN = os.environ.get("PROVEC_FOREIGN")
EMULATOR = shlex.split(os.environ.get("PROVEC_EMULATOR", ""))


@dataclass(frozen=True)
class Listed:
    """An array of provec_bytes."""

    items: Sequence[tuple[bytes | None, int]]


@dataclass(frozen=True)
class Split:
    """Bytes of which all from `at` on lie in the next page."""

    data: bytes
    at: int


Argument = int | bytes | Listed | Split | None


class Request:
    """A call. Each buffer starts a page, and `offsets` says where each argument's is."""

    def __init__(self, name: str, arguments: Sequence[Argument]) -> None:
        self.arena = bytearray()
        words = [self._word(argument) for argument in arguments]
        self.offsets = [word - ARENA_ADDRESS for word in words]
        self.arena += bytes(-len(self.arena) % PAGE)
        words += [0] * (10 - len(words))
        head = struct.pack("64s11Q", f"provec_{name}".encode(), *words, len(self.arena))
        self.message = head + self.arena

    def _word(self, argument: Argument) -> int:
        match argument:
            case Listed(items):
                pairs = (struct.pack("QQ", self._word(data), size) for data, size in items)
                return self._word(b"".join(pairs))
            case Split(data, at):
                return self._word(bytes(PAGE - at) + data) + PAGE - at
            case bytes():
                self.arena += bytes(-len(self.arena) % PAGE)
                address = ARENA_ADDRESS + len(self.arena)
                self.arena += argument or b"\0"
                return address
        return (argument or 0) % 2**64


def command(probe: str) -> list[str]:
    path = Path(FOREIGN, "probes", probe) if FOREIGN else make(f"probes/{probe}")
    return [*EMULATOR, str(path)]


def run(program: Sequence[object], requests: Sequence[Request], tier: str) -> bytes:
    """All that a probe replies."""
    done = subprocess.run(
        list(map(str, program)),
        input=b"".join(request.message for request in requests),
        env=os.environ | {"PROVEC_TIER": tier},
        stdout=subprocess.PIPE,
        check=True,
    )
    return done.stdout


class Server:
    """The probe `serve`, which lives as long as this process."""

    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command("serve.static"), stdin=pipe, stdout=pipe)

    def call(self, request: Request) -> tuple[int, bytes]:
        """The status, and the memory afterwards."""
        sending, replies = self._process.stdin, self._process.stdout
        assert sending
        assert replies
        sending.write(request.message)
        sending.flush()
        return struct.unpack("i", replies.read(4))[0], replies.read(len(request.arena))
