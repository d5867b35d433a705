"""Stands in for unopkg, since LibreOffice for Windows is not among the programs that the tests install."""

import re
import shutil
import sys
import zipfile
from pathlib import Path

if __name__ == "__main__":
    verb, *arguments = sys.argv[1:]
    kept = Path(sys.argv[0]).with_name("installed.oxt")
    if verb == "add":
        shutil.copy(arguments[-1], kept)
    elif verb == "remove":
        kept.unlink()
    elif kept.exists() and "--shared" not in arguments:
        description = zipfile.ZipFile(kept).read("description.xml").decode()
        identifier, version = re.findall(r'<(?:identifier|version) value="(.*?)"', description)
        sys.stdout.buffer.write(f"Identifier: {identifier}\r\n  Version: {version}\r\n".encode("utf-16-le"))
