"""Reads text files, and writes files so that a crash or a full disk never leaves half of one."""

import glob
import itertools
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path


def text_from_bytes(content: bytes, legacy: str = "cp1252", errors: str = "strict") -> str:
    """Unicode in any of its encodings, or else `legacy`. `errors` is as in `bytes.decode`."""
    import chardet  # xlwings Lite has none.

    encodings = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", legacy
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=encodings)
    return content.decode(found["encoding"] or "utf-8", errors)


def write_atomically(path: Path, content: bytes, *, like: Path | None = None) -> None:
    """Write a new file beside `path`, flush it to disk, then rename it over `path`.

    From its first byte, it is as private as the file that it replaces, or else as the file `like`.
    """
    path = path.resolve()  # Replace a link's target, not the link.
    model = path if path.exists() else like
    partial = path.with_name(f".{path.name[:100]}.{uuid.uuid4().hex[:8]}.partial")
    try:
        partial.touch(0o600 if model else 0o666, exist_ok=False)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if model:
            copy_access(model, partial)
        partial.replace(path)
    except OSError as error:
        error.filename = str(path)  # The user has never heard of the partial file.
        raise
    finally:
        partial.unlink(missing_ok=True)


def copy_access(model: Path, file: Path) -> None:
    """Where the group can't be the same, or the disk knows of no such things, the file stays its owner's alone."""
    with suppress(OSError):
        if file.stat().st_gid != model.stat().st_gid:
            shutil.chown(file, group=model.stat().st_gid)
        shutil.copymode(model, file)


def write_new(path: Path, content: bytes) -> None:
    """Fails if the name is taken."""
    path.touch(exist_ok=False)
    try:
        write_atomically(path, content)
    except OSError:
        path.unlink()
        raise


def is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def unused(path: Path, separator: str = "-") -> Path:
    """`path`, with a number after its stem if that name is taken."""
    numbered = (path.with_stem(f"{path.stem}{separator}{n}") for n in itertools.count(2))
    return next(itertools.filterfalse(is_taken, itertools.chain([path], numbered)))


def clear_partials(folder: Path, name: str = "") -> None:
    """Delete what killed writes of `name`, or of any file, left in a folder. No such write may be under way."""
    for partial in folder.glob(f".{glob.escape(name[:100]) or '*'}.{'[0-9a-f]' * 8}.partial"):
        partial.unlink(missing_ok=True)


def lock_files(workbook: Path) -> dict[str, Path]:
    """The files that spreadsheet programs keep beside a workbook while they have it open, by program."""
    names = {"Excel": f"~${workbook.name}", "LibreOffice": f".~lock.{workbook.name}#"}
    return {program: lock for program, name in names.items() if (lock := workbook.with_name(name)).exists()}
