"""Locks on files. The system lets go of one when its process ends, even if it is killed."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

SECONDS_BETWEEN_TRIES = 0.05


@contextmanager
def locked(file: Path) -> Iterator[None]:
    """Hold the lock on `file` for the block, waiting first for whoever has it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("ab") as opened:
        while not _take(opened):
            time.sleep(SECONDS_BETWEEN_TRIES)
        yield


def is_locked(file: Path) -> bool:
    try:
        with file.open("r+b") as opened:
            return not _take(opened)
    except FileNotFoundError:
        return False
    except PermissionError:
        return True  # It is another user's, so there is no telling.


def _take(opened: BinaryIO) -> bool:
    """Whether the lock was free. It is then held until the file is closed."""
    try:
        if sys.platform == "win32":
            msvcrt.locking(opened.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError, PermissionError:
        return False
    except OSError:
        return True  # Some network disks have no locks, which must not stop every build.
    return True
