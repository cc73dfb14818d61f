"""Writing to a regular file whole or not at all, with nothing left over."""

import errno
import fcntl
import os
import secrets
import signal
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from . import descriptors, permissions

OWN_DESCRIPTORS = "/proc/self/fd"
# A kernel without O_TMPFILE sees an attempt to write to the directory.
NO_NAMELESS_FILES = (errno.EOPNOTSUPP, errno.EISDIR, errno.EINVAL)
NO_HARD_LINKS = (errno.EOPNOTSUPP, errno.EPERM, errno.ENOSYS)


@contextmanager
def _signals_held() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _sweeper(path: str) -> Iterator[None]:
    """A second process that removes the file once this one is done with it, or has been killed."""
    watched, lifeline = os.pipe()
    child = None
    with suppress(OSError):  # a limit on processes is no reason to write nothing
        child = os.fork()
    if child == 0:
        try:
            os.close(lifeline)
            os.read(watched, 1)
            os.unlink(path)
        finally:
            os._exit(0)
    try:
        if child:
            os.setpgid(child, child)  # out of reach of a signal to the whole job
        yield
    finally:
        os.close(watched)
        os.close(lifeline)
        if child:
            with suppress(ChildProcessError):  # the caller may have had SIGCHLD ignored
                os.waitpid(child, 0)


@contextmanager
def _draft_name(target: str) -> Iterator[str]:
    """A hidden name beside the target, which is gone afterwards, even after SIGKILL."""
    draft = os.path.join(os.path.dirname(target), f".provec-{secrets.token_hex(8)}")
    with _signals_held(), _sweeper(draft):
        try:
            yield draft
        finally:
            with suppress(OSError):
                os.unlink(draft)


def _open_nameless(folder: str, mode: int) -> int | None:
    if not (hasattr(os, "O_TMPFILE") and os.path.isdir(OWN_DESCRIPTORS)):
        return None
    try:
        return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    except OSError as error:
        if error.errno in NO_NAMELESS_FILES:
            return None
        raise


def _name(number: int, path: str) -> None:
    # Only with a dir_fd, which an absolute path ignores, does Python follow the link in /proc.
    os.link(f"{OWN_DESCRIPTORS}/{number}", path, src_dir_fd=number)


def _name_nameless(number: int, target: str, *, replace: bool) -> None:
    try:
        _name(number, target)
    except FileExistsError:
        if not replace:
            raise
        with _draft_name(target) as draft:  # only a file with a name can take another's place
            _name(number, draft)
            os.replace(draft, target)


def _rename(draft: str, target: str, *, replace: bool) -> None:
    if not replace:
        try:
            os.link(draft, target)  # unlike a rename, spares a file that has appeared meanwhile
            return
        except OSError as error:
            if error.errno not in NO_HARD_LINKS or os.path.lexists(target):
                raise
    os.replace(draft, target)


def create(target: str, chunks: Iterable[bytes], *, replace: bool, secret: bool) -> None:
    """Write a file that gets its name only when it is complete. The path has no links in it."""
    old = os.stat(target) if replace and os.path.exists(target) else None
    mode = permissions.SECRET_MODE if secret or old else permissions.PUBLIC_MODE
    with ExitStack() as stack:
        draft = None
        number = _open_nameless(os.path.dirname(target), mode)
        if number is None:
            draft = stack.enter_context(_draft_name(target))
            number = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        stack.callback(os.close, number)
        if old:
            permissions.inherit(number, target, old, secret=secret)
        for chunk in chunks:
            descriptors.write(number, chunk)
        os.fsync(number)
        if draft:
            _rename(draft, target, replace=replace)
        else:
            _name_nameless(number, target, replace=replace)


def extend(number: int, chunks: Iterable[bytes]) -> None:
    """Write to a file that is open already. After a failure, what was added is cut off again."""
    with _signals_held():
        size, position = os.fstat(number).st_size, os.lseek(number, 0, os.SEEK_CUR)
        end = size if fcntl.fcntl(number, fcntl.F_GETFL) & os.O_APPEND else position
        try:
            for chunk in chunks:
                rest = memoryview(chunk)
                while rest:
                    count = os.write(number, rest)
                    rest, end = rest[count:], end + count
        except BaseException:
            with suppress(OSError):
                if os.fstat(number).st_size == end:  # or else another writer's data would go too
                    os.ftruncate(number, size)
                    os.lseek(number, position, os.SEEK_SET)
            raise
