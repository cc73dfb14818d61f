"""Where a result goes: never over an input, and never over another file without --force."""

import errno
import os
import stat
from argparse import Namespace
from collections.abc import Iterable

from . import descriptors, permissions, standard_error, whole_files
from .descriptors import STANDARD
from .failures import UsageError, naming
from .inputs import Input, is_stored


class Output:
    """Where a result will go. Making one checks the place, so that no work is done in vain."""

    def __init__(
        self, path: str, sources: Iterable[Input], *, force: bool = False, binary: bool = False
    ) -> None:
        self._path, self._force = path, force
        self._name = "standard output" if path == STANDARD else path
        with naming(self._name):
            self._descriptor = descriptors.behind(path, standard=1)
            self._status = self._look()
            self._check_place(sources)
        if binary and path == STANDARD and os.isatty(1):
            raise UsageError(
                "the result is binary, and standard output is a terminal: "
                "give --out, redirect it, or choose a text form (see --help)"
            )

    @classmethod
    def of(cls, options: Namespace, *, binary: bool) -> "Output":
        """The output of an action that has --out."""
        return cls(options.out, options.sources, force=options.force, binary=binary)

    def _look(self) -> os.stat_result | None:
        try:
            return os.fstat(1) if self._path == STANDARD else os.stat(self._path)
        except FileNotFoundError:
            if self._descriptor:
                raise OSError(errno.EBADF, "that descriptor is not open") from None
            if not self._path:
                raise
            return None

    def _check_place(self, sources: Iterable[Input]) -> None:
        status = self._status
        if self._path.endswith(os.sep) or (status and stat.S_ISDIR(status.st_mode)):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if status and not is_stored(status):
            return
        for source in sources:
            if status and os.path.samestat(status, source.status):
                raise UsageError(
                    f"{self._name} is {source.role}, and an output never goes to an input: "
                    "write to another file"
                )
        if self._descriptor:
            return
        if not os.path.isdir(os.path.dirname(self._path) or os.curdir):
            raise OSError(errno.ENOENT, "its directory does not exist")
        if os.path.lexists(self._path) and not self._force:
            raise OSError(errno.EEXIST, "it exists already: give --force to replace it")

    def write(self, chunks: Iterable[bytes], *, secret: bool = False) -> None:
        regular = self._status is None or stat.S_ISREG(self._status.st_mode)
        with naming(self._name):
            if regular and not self._descriptor:
                target = os.path.realpath(self._path)
                whole_files.create(target, chunks, replace=self._force, secret=secret)
                return
            flags = os.O_WRONLY | (os.O_APPEND if regular else 0)
            with descriptors.opened(self._path, self._descriptor, flags) as number:
                if regular:
                    self._extend(number, chunks, secret=secret)
                else:
                    for chunk in chunks:
                        descriptors.write(number, chunk)

    def _extend(self, number: int, chunks: Iterable[bytes], *, secret: bool) -> None:
        exposed = secret and not permissions.protect(number)
        whole_files.extend(number, chunks)
        if exposed:
            text = "the result is secret, but the file keeps a mode that lets others read it"
            standard_error.warn(self._name, text)
