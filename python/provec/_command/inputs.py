"""Reading files and standard input: whole and bounded, or as a stream that shows its progress."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NoReturn

from .._errors import InvalidInputError
from .._message import Readable

if TYPE_CHECKING:
    from tqdm import tqdm

STANDARD = "-"
PROGRESS_DELAY_SECONDS = 0.25


def input_name(path: str) -> str:
    return "standard input" if path == STANDARD else path


def _open(path: str) -> BinaryIO:
    return open(0, "rb", closefd=False) if path == STANDARD else Path(path).open("rb")


def _bytes_left(file: BinaryIO) -> int | None:
    status = os.fstat(file.fileno())
    return status.st_size - file.tell() if stat.S_ISREG(status.st_mode) else None


def read(path: str, limit: int, what: str) -> bytes:
    """All of an input. One that is too large is refused unread, or as soon as that shows."""
    with _open(path) as file:
        if (_bytes_left(file) or 0) <= limit and len(data := file.read(limit + 1)) <= limit:
            return data
    raise InvalidInputError(f"{input_name(path)}: too large: {what} has at most {limit} bytes")


class _Progress(io.BufferedIOBase):
    """A file whose reading moves a progress bar."""

    def __init__(self, file: BinaryIO, bar: "tqdm[NoReturn]") -> None:
        self._file, self._bar = file, bar

    def read(self, size: int | None = -1, /) -> bytes:
        chunk = self._file.read(-1 if size is None else size)
        self._bar.update(len(chunk))
        return chunk

    def seekable(self) -> bool:
        return self._file.seekable()

    def tell(self) -> int:
        return self._file.tell()

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        self._bar.set_description("looking for the cause", refresh=False)
        self._bar.reset()
        return self._file.seek(offset, whence)


@contextmanager
def stream(path: str, activity: str, *, quiet: bool) -> Iterator[Readable]:
    """An input of any size. Its progress shows on standard error, if that is a terminal."""
    with _open(path) as file:
        if quiet or not os.isatty(2) or file.isatty():
            yield file
            return
        from tqdm import tqdm  # slow to import, and of no use to a script

        columns, rows = os.get_terminal_size(2)  # a terminal that nobody sized says 0
        with tqdm(
            desc=activity,
            total=_bytes_left(file),
            unit="B",
            unit_scale=True,
            unit_divisor=1024,
            delay=PROGRESS_DELAY_SECONDS,
            ncols=(columns or 80) - 1,
            nrows=rows or 24,
        ) as bar:
            yield _Progress(file, bar)
