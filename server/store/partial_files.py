"""Making a file so that its name appears only once it is whole, even if the program is killed meanwhile.

The file is written in a hidden folder beside its final place, and then renamed. Whoever uses such a folder
holds a lock in it, which ends with their process. A folder whose lock is free is therefore a leftover.
"""

import glob
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..play.interfaces import StoreError
from .datafile import DataFileLock

_PREFIX = ".minesweeper-partial-"
# Version 1.1 stages a restore under the data file's name with this ending, and takes no lock.
_STAGED_BY_1_1 = re.compile(r"\.restoring(-\d+)?(-journal|-wal|-shm)?")
_ABANDONED_SECONDS = 60


@contextmanager
def partial_file_beside(target: str) -> Iterator[str]:
    """Yield the path of a new, empty file on the same disk as `target`, and delete it unless it has moved."""
    delete_abandoned_partial_files(target)
    try:
        folder = tempfile.mkdtemp(prefix=_PREFIX, dir=Path(target).parent)
    except OSError as error:  # The operator knows the target, and not the hidden folder.
        raise OSError(error.errno, error.strerror, target) from None
    try:
        with _locked(folder):
            path = Path(folder, "file")
            path.touch(mode=0o600)
            yield str(path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def move_into_place(partial: str, target: str) -> None:
    """Rename a finished file to `target`, and wait until the disk has the new name."""
    os.replace(partial, target)
    with suppress(OSError):  # Not every system can sync a folder.
        folder = os.open(Path(target).parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def delete_abandoned_partial_files(beside: str) -> None:
    """Delete the partial files that killed programs have left in the folder of `beside`."""
    for folder in glob.glob(glob.escape(str(Path(beside).parent / _PREFIX)) + "*"):
        with suppress(StoreError, OSError), _locked(folder):
            shutil.rmtree(folder)
    for path in glob.glob(glob.escape(beside) + ".restoring*"):
        if _STAGED_BY_1_1.fullmatch(path.removeprefix(beside)):
            with suppress(OSError):
                if time.time() - os.stat(path).st_mtime > _ABANDONED_SECONDS:
                    os.unlink(path)


@contextmanager
def _locked(folder: str) -> Iterator[None]:
    lock = DataFileLock(str(Path(folder, "file")))
    lock.acquire()
    try:
        yield
    finally:
        lock.release()
