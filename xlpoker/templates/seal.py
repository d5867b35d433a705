"""A checksum inside each built workbook, which shows whether anybody has saved it since."""

import hashlib
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

UNSEALED = "0" * 64
_SEAL_PART = "docProps/custom.xml"
_LARGEST_TEMPLATE = 200_000_000


def with_seal(parts: Mapping[str, bytes]) -> dict[str, bytes]:
    return {**parts, _SEAL_PART: parts[_SEAL_PART].replace(UNSEALED.encode(), _seal(parts))}


def is_untouched(path: Path) -> bool:
    """Whether a file is still exactly as some version of xlpoker built it."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_TEMPLATE:
                return False
            parts = {name: archive.read(name) for name in archive.namelist()}
    except Exception:  # Whatever we can't read, in any way, isn't ours to replace.
        return False
    found = re.search(rb"\b[0-9a-f]{64}\b", parts.get(_SEAL_PART, b""))
    if not found:
        return False
    return found[0] == _seal({**parts, _SEAL_PART: parts[_SEAL_PART].replace(found[0], UNSEALED.encode())})


def _seal(parts: Mapping[str, bytes]) -> bytes:
    digest = hashlib.sha256()
    for name in sorted(parts):
        digest.update(name.encode() + hashlib.sha256(parts[name]).digest())
    return digest.hexdigest().encode()
