"""The files to import, out of files, folders and zip files."""

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from xlpoker.refusal import RefusalError
from xlpoker.tracker import limits

_NOT_THE_USERS = ".", "~$", "__MACOSX"


class Input(NamedTuple):
    name: str
    size: int
    open: Callable[[], BinaryIO]
    path: Path
    """The file, or the zip file that holds it."""
    member: str
    """Its name in a zip file, or nothing."""
    is_named: bool
    """False if it was found in a folder or a zip file."""


def find_inputs(paths: Iterable[Path]) -> Iterator[Input]:
    for path in paths:
        for file in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
            if any(part.startswith(_NOT_THE_USERS) for part in file.relative_to(path).parts):
                continue
            if file.suffix.lower() == ".zip":
                yield from _members(file)
            else:
                yield Input(str(file), file.stat().st_size, partial(_open, file), file, "", file == path)


def _open(path: Path) -> BinaryIO:
    return path.open("rb")


def _members(path: Path) -> Iterator[Input]:
    """A zip file inside is an input like any other, and is not unpacked."""
    archive = limits.open_archive(path, path, limits.MOST_ZIPPED_FILES, limits.LARGEST_UNZIPPED)
    for part in sorted(archive.infolist(), key=lambda part: part.filename):
        if not (part.is_dir() or any(name.startswith(_NOT_THE_USERS) for name in part.filename.split("/"))):
            limits.check_size(part.file_size, name := f"{path}/{part.filename}", limits.LARGEST_UNPACKED)
            yield Input(name, part.file_size, partial(_unpack, archive, part), path, part.filename, False)


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> BinaryIO:
    try:
        return io.BytesIO(archive.read(part))
    except limits.UNPACKING_ERRORS as error:
        raise RefusalError(f"{archive.filename} is damaged or has a password. Unpack it, and import that.") from error
