"""The tracker on disk. Whatever happens while it is replaced, the old file or the new one is there, whole."""

import datetime
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from filelock import FileLock

from xlpoker.files import clear_partials, lock_files, unused, write_atomically
from xlpoker.refusal import RefusalError
from xlpoker.tracker.limits import MEGABYTE, check_size

_PATIENCE_SECONDS = 60
_CLOSE_IT = " If it is open in a spreadsheet program, close it."
_LARGEST = 200 * MEGABYTE
"""Well over a tracker of the most rows, as any program saves it."""


def read(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, path, _LARGEST)
        return path.read_bytes()
    except OSError as error:
        raise RefusalError(f"{path} can't be read: {error.strerror}.{_CLOSE_IT}") from error


def check_writable(path: Path) -> None:
    real = path.resolve()
    for where in {path, real}:
        for program, lock in lock_files(where).items():
            raise RefusalError(
                f"{path} is open in {program}. Close it and try again. "
                f"If it isn't open anywhere, delete the hidden file {lock.name} that {program} left beside it."
            )
    if real.exists() and not os.access(real, os.W_OK):
        raise RefusalError(f"{path} is read-only, so it was left as it is.")


def replace(path: Path, old: bytes | None, new: bytes, like: Path | None = None) -> Path | None:
    """Put `new` in place of `old`, and return the backup. With no `old`, the file is as private as `like`."""
    real = path.resolve()
    try:
        with locked(path), nullcontext() if old is None else _backed_up(real, old) as backup:
            check_writable(path)
            if (path.read_bytes() if path.exists() else None) != old:
                raise RefusalError(f"{path} was changed by another program meanwhile, and was left so. Try again.")
            write_atomically(real, new, like=like)
    except OSError as error:
        advice = _CLOSE_IT if isinstance(error, PermissionError) else ""
        state = "Nothing was written" if old is None else "It is unchanged"
        raise RefusalError(f"{path} can't be saved: {error.strerror}. {state}.{advice}") from error
    return backup


def _backups_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}-backups")


@contextmanager
def _backed_up(path: Path, content: bytes) -> Iterator[Path]:
    """Make a backup, and take it back if the tracker then stays as it was."""
    backup = unused(_backups_of(path) / f"{path.stem}-{datetime.datetime.now():%Y-%m-%d-%H%M%S}{path.suffix}")
    try:
        backup.parent.mkdir(exist_ok=True)
        write_atomically(backup, content, like=path)
        yield backup
    except (OSError, RefusalError, MemoryError):
        with suppress(OSError):
            backup.unlink(missing_ok=True)
            backup.parent.rmdir()
        raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep any other xlpoker from saving the tracker meanwhile. It may be nested, and a kill frees the lock.

    Taking it clears away what a killed import left.
    """
    real = path.resolve()
    if not real.parent.is_dir():
        raise RefusalError(f"The folder {path.parent} doesn't exist. Nothing was written.")
    lock = FileLock(real.with_name(f".{real.name[:100]}.lock"), timeout=_PATIENCE_SECONDS, is_singleton=True)
    with ExitStack() as held:
        try:
            held.enter_context(lock)
            if lock.lock_counter == 1:
                held.callback(_unlink, Path(lock.lock_file))
                clear_partials(real.parent, real.name)
                clear_partials(_backups_of(real))
        except OSError as error:
            cause = error.strerror or "another xlpoker is still saving it"
            raise RefusalError(f"{path} can't be saved: {cause}. Nothing was written.") from error
        yield


def _unlink(lock: Path) -> None:
    with suppress(OSError):  # Where it can't be deleted while it is held, filelock deletes it afterwards.
        lock.unlink()
