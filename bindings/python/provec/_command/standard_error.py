"""Standard error, whose loss changes neither the output nor the exit code."""

import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr

from . import descriptors

PATIENCE_MS = 1000


class _StandardError(io.TextIOBase):
    """Has no buffer, which the interpreter would fail to flush at exit."""

    encoding = sys.getfilesystemencoding()
    _lost = False

    def write(self, text: str, /) -> int:
        try:
            if not self._lost:
                descriptors.write(2, text.encode(self.encoding, "backslashreplace"), PATIENCE_MS)
        except OSError:
            self._lost = True
        return len(text)


@contextmanager
def dispensable() -> Iterator[None]:
    """Meanwhile, what cannot be written to sys.stderr is dropped."""
    with redirect_stderr(_StandardError()):
        yield


def warn(name: str, text: object) -> None:
    sys.stderr.write(f"provec: warning: {name}: {text}\n")


@contextmanager
def plain_warnings(name: str, category: type[Warning]) -> Iterator[None]:
    """Show each warning about a file as one line, whatever filters the environment sets."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", category)
        yield
    for warning in caught:
        warn(name, warning.message)
