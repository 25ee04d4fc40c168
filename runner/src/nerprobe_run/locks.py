"""Locks that end with their process, however that ends, and that leave no file behind."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    from filelock import FileLock, Timeout

    def _acquire(path: Path, wait: bool, held: ExitStack) -> None:
        try:
            held.enter_context(FileLock(path, blocking=wait))
        except Timeout:
            raise BlockingIOError from None

else:
    import fcntl

    def _acquire(path: Path, wait: bool, held: ExitStack) -> None:
        while True:
            # The last holder removes its file and folder, and a lock on that file keeps nobody out.
            with ExitStack() as attempt, suppress(FileNotFoundError):
                path.parent.mkdir(parents=True, exist_ok=True)
                file = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
                attempt.callback(os.close, file)
                fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                if os.path.samestat(os.fstat(file), path.stat()):
                    attempt.callback(path.unlink, missing_ok=True)
                    held.push(attempt.pop_all())
                    return


@contextmanager
def locked(path: Path, wait: bool) -> Iterator[bool]:
    """Yields False if another process holds the lock and wait is not set."""
    with ExitStack() as held:
        free = True
        try:
            _acquire(path, wait, held)
        except BlockingIOError:
            free = False
        except OSError:
            pass  # Some cluster file systems have no locks. Work may then be repeated, but no file is torn.
        yield free
