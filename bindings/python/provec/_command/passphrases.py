"""Passphrases, from a file or typed at the terminal."""

import codecs
import os
import termios
from collections.abc import Iterable

from .._errors import InvalidInputError
from . import descriptors
from .encodings import UTF16, UTF16_MARKS
from .failures import UsageError, naming
from .inputs import Input

MAX_FILE_BYTES = 65536
TERMINAL = "/dev/tty"
LOCAL_MODES = 3  # their place among a terminal's attributes


def from_file(source: Input) -> list[bytes]:
    """The first line. Then, if that differs, the line as OpenSSL takes it: with its BOM and CR."""
    data = source.read(MAX_FILE_BYTES, "a passphrase file")
    if data.startswith(UTF16_MARKS):
        raise InvalidInputError(f"{source.name}: the passphrase cannot be read: {UTF16}")
    line = data.partition(b"\n")[0]
    plain = line.removeprefix(codecs.BOM_UTF8).removesuffix(b"\r")
    return [plain] if plain == line else [plain, line]


def _type(terminal: int, prompt: str) -> bytes:
    before = termios.tcgetattr(terminal)
    hidden = before.copy()
    hidden[LOCAL_MODES] = before[LOCAL_MODES] & ~(termios.ECHO | termios.ECHONL) | termios.ICANON
    line = b""
    try:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, hidden)
        descriptors.write(terminal, os.fsencode(prompt))
        while not line.endswith(b"\n"):
            if not (more := descriptors.read(terminal, MAX_FILE_BYTES)):
                raise InvalidInputError("no passphrase was typed")
            line += more
    finally:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
        descriptors.write(terminal, b"\n")
    return line[:-1]


def ask(prompt: str, need: str, flag: str, sources: Iterable[Input]) -> bytes:
    """Ask at the terminal. Where that cannot be done, state the `need` and name the `flag`."""
    for source in sources:
        if source.is_terminal:
            raise UsageError(
                f"{need}, but the terminal is already {source.role}: name a file for that, "
                f"or give {flag}"
            )
    try:
        terminal = os.open(TERMINAL, os.O_RDWR)
    except OSError:
        raise InvalidInputError(
            f"{need}, and there is no terminal to ask at: give {flag}"
        ) from None
    try:
        with naming(TERMINAL):
            return _type(terminal, prompt)
    except termios.error as error:
        raise OSError(*error.args, TERMINAL) from None
    finally:
        os.close(terminal)


def new(source: Input | None, flag: str, sources: Iterable[Input]) -> bytes:
    """The passphrase for a key that is about to be written. Without a file it is typed twice."""
    if source:
        if not (passphrase := from_file(source)[0]):
            raise InvalidInputError(f"{source.name}: the passphrase, its first line, is empty")
        return passphrase
    need = "a new passphrase is needed"
    if not (passphrase := ask("New passphrase: ", need, flag, sources)):
        raise InvalidInputError("the passphrase is empty")
    if passphrase != ask("The same again: ", need, flag, sources):
        raise InvalidInputError("the two passphrases differ")
    return passphrase
