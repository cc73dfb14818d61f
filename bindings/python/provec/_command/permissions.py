"""Who may read a file that the command writes."""

import errno
import os
import stat
from contextlib import suppress

SECRET_MODE = 0o600
PUBLIC_MODE = 0o666
ACL = "system.posix_acl_access"


def _acl(file: str | int) -> bytes | None:
    if not hasattr(os, "getxattr"):
        return None
    try:
        return os.getxattr(file, ACL)
    except OSError as error:
        if error.errno in (errno.ENODATA, errno.ENOTSUP):
            return None
        raise


def _set_mode(number: int, mode: int) -> None:
    try:
        os.fchmod(number, mode)
    except OSError:  # some file systems have one mode for all their files
        if os.fstat(number).st_mode & 0o777 & ~mode:
            raise


def inherit(number: int, path: str, old: os.stat_result, *, secret: bool) -> None:
    """Give a new file the permissions of the one that it replaces, or fewer, but never more."""
    mode = old.st_mode & 0o777
    if secret:
        # With no bits for the group, an ACL that came from the directory grants nothing. A file
        # system that cannot narrow a mode gives the new file that of the old one.
        with suppress(PermissionError):
            os.fchmod(number, mode & SECRET_MODE)
        return
    acl = _acl(path)
    if _acl(number):
        os.removexattr(number, ACL)
    try:
        os.fchown(number, -1, old.st_gid)
    except OSError:  # people move between "group" and "others", so both get what both had
        common = 0 if acl else mode & mode >> 3 & stat.S_IRWXO
        mode, acl = mode & stat.S_IRWXU | common << 3 | common, None
    if acl:
        os.setxattr(number, ACL, acl)
    _set_mode(number, mode)
    with suppress(OSError):  # only root can give a file away
        os.fchown(number, old.st_uid, -1)


def protect(number: int) -> bool:
    """Close a file to others unless it holds data already. Returns whether they cannot read it."""
    status = os.fstat(number)
    if not status.st_size:
        with suppress(OSError):
            os.fchmod(number, status.st_mode & SECRET_MODE)
    return not os.fstat(number).st_mode & (stat.S_IRGRP | stat.S_IROTH)
