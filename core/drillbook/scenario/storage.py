"""Writing a file whole or not at all."""

import errno
import hashlib
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path


def fingerprint(raw: bytes) -> str:
    """A short hash of some bytes, which tells whether a file has changed."""
    return hashlib.blake2b(raw, digest_size=8).hexdigest()


@contextmanager
def locking_folder_of(path: Path) -> Iterator[None]:
    """Keep other Drillbooks from saving beside a file, and put any failure down to that file."""
    try:
        with ExitStack() as stack:
            if sys.platform != "win32":
                import fcntl

                # Some network folders take no locks, which is no reason not to save.
                with suppress(OSError):
                    folder = os.open(path.parent, os.O_RDONLY)
                    stack.callback(os.close, folder)
                    fcntl.flock(folder, fcntl.LOCK_EX)
            yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


def check_replaceable(path: Path) -> None:
    """Refuse what renaming a file over it would destroy: a device, or a read-only file."""
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            code = errno.EISDIR if stat.S_ISDIR(mode) else errno.EINVAL
            raise OSError(code, "this is not a file", str(path))
        if not mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "the file is read-only", str(path))


def temporary_path_of(path: Path) -> Path:
    """Where a file is written first. The name is fixed, so a save clears what a killed one left."""
    return path.with_name(f".{fingerprint(os.fsencode(path.name))}.saving")


def write_atomically(path: Path, raw: bytes) -> None:
    """Replace a file, keeping its permissions. No one else may be writing it."""
    temporary = temporary_path_of(path)
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            with suppress(OSError):
                temporary.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def back_up(path: Path) -> Path:
    """Copy a file to the first free name of `NAME.bak`, `NAME.2.bak` and so on."""
    names = (f"{path.name}{f'.{n}' if n > 1 else ''}.bak" for n in count(1))
    copy = next(path.with_name(name) for name in names if not path.with_name(name).exists())
    write_atomically(copy, path.read_bytes())
    return copy


def write_file(path: Path, text: str) -> None:
    """Write any text file whole or not at all, following a link to it."""
    target = Path(os.path.realpath(path))
    with locking_folder_of(target):
        check_replaceable(target)
        write_atomically(target, text.encode())
