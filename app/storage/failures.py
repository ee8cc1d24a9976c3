"""Why the computer would not read or write something, as far as its error tells."""

import errno
import sqlite3
from enum import Enum, auto


class Failure(Enum):
    DISK = auto()  # it is full or read-only
    IN_USE = auto()  # another program has locked the journal
    DAMAGE = auto()
    REFUSED = auto()  # for a reason that the error itself gives, such as a file's permissions


_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Failure.DISK,
    sqlite3.SQLITE_READONLY: Failure.DISK,
    sqlite3.SQLITE_IOERR: Failure.DISK,
    sqlite3.SQLITE_BUSY: Failure.IN_USE,
    sqlite3.SQLITE_CORRUPT: Failure.DAMAGE,
    sqlite3.SQLITE_NOTADB: Failure.DAMAGE,
    sqlite3.SQLITE_CANTOPEN: Failure.REFUSED,
    sqlite3.SQLITE_PERM: Failure.REFUSED,
}
_PRIMARY_CODE = 0xFF  # the low byte of an extended one


def failure_of(error: Exception) -> Failure | None:
    """None if it is none of these, and so may be a fault of this program's."""
    if isinstance(error, OSError):
        return Failure.DISK if error.errno in _DISK_ERRORS else Failure.REFUSED
    return _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE)
