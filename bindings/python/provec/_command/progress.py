"""Reading a message of any size, with a progress bar for someone who is watching."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from .inputs import Input, Reader

if TYPE_CHECKING:
    from tqdm import tqdm

DELAY_SECONDS = 0.25


class _WatchedReader(Reader):
    def __init__(self, number: int, name: str, bar: "tqdm[NoReturn]") -> None:
        super().__init__(number, name)
        self._bar = bar

    def read(self, size: int = -1, /) -> bytes:
        chunk = super().read(size)
        self._bar.update(len(chunk))
        return chunk

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        if self.ended and self._bar.n:  # only a rejected signature has the file read again
            self._bar.set_description("looking for the cause", refresh=False)
            self._bar.reset()
        return super().seek(offset, whence)


@contextmanager
def stream(source: Input, activity: str, *, quiet: bool) -> Iterator[Reader]:
    """The open input. Its progress shows on standard error, if that is a terminal."""
    with source.open() as reader:
        if quiet or not os.isatty(2) or os.isatty(reader.fileno()):
            yield reader
            return
        from tqdm import tqdm  # slow to import, and of no use to a script

        tqdm.monitor_interval = 0  # its thread would take the signals that writing holds back
        columns, rows = os.get_terminal_size(2)  # a terminal that nobody sized says 0
        with tqdm(
            desc=activity,
            total=reader.bytes_left(),
            unit="B",
            unit_scale=True,
            unit_divisor=1024,
            delay=DELAY_SECONDS,
            ncols=(columns or 80) - 1,
            nrows=rows or 24,
        ) as bar:
            yield _WatchedReader(reader.fileno(), source.name, bar)
