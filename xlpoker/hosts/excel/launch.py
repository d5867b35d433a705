"""How the add-in starts Python. All of it is fixed when the add-in is built, so no workbook has a say."""

import site
import sys
import sysconfig
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from xlpoker.hosts import advice
from xlpoker.refusal import RefusalError
from xlpoker.version import __version__

SERVER_MODULE = "xlpoker.hosts.excel.server"
SERVER_FUNCTION = "call"

# -E ignores PYTHONPATH and its kin, -P keeps the working directory off the path, and -S waits for our `site.main()`.
_FLAGS = ("-E", "-P", "-S")
_CLASS_ID_MACRO = "$(CLSID)"
# xlwings' DLL aborts Excel if the command, with its class id and a number after it, is longer than 2,048 bytes.
_LONGEST_COMMAND = 1980


class Launch(NamedTuple):
    python: Path
    user_base: str
    """Where `pip install --user` puts packages. For a Python that ignores those, a folder that has none."""
    xlwings_version: str
    dll_folder: Path

    def dll(self, bits: int) -> Path:
        return self.dll_folder / f"xlwings{bits}-{self.xlwings_version}.dll"

    def arguments(self, class_id: str) -> list[str]:
        # The DLL passes the command and the environment through the ANSI code page, which loses letters.
        # So the user's folder goes in hexadecimal, and not by way of APPDATA.
        user_base = f"bytes.fromhex('{self.user_base.encode().hex()}').decode()"
        serve = f"from {SERVER_MODULE} import serve;serve('{class_id}','{__version__}')"
        code = f"import site;site.USER_BASE={user_base};site.main();{serve}"
        return [*_FLAGS, "-c", code]

    def command(self) -> str:
        """The command for xlwings' DLL, to be run in Python's own folder.

        It holds no path, because the DLL would expand a `$(` in one, and it involves no shell.
        """
        *flags, code = self.arguments(_CLASS_ID_MACRO)
        command = f'".\\{self.python.name}" {" ".join(flags)} "{code}"'
        if len(command) > _LONGEST_COMMAND:
            raise RefusalError(
                f"The path {self.user_base} is too long for xlwings. Set PYTHONUSERBASE to a shorter one."
            )
        return command


def this_python() -> Launch:
    try:
        xlwings = metadata.distribution("xlwings")
    except metadata.PackageNotFoundError:
        raise RefusalError(f"xlwings is not installed for {sys.executable}. {advice.reinstall()}") from None
    dlls = [Path(file.locate()).resolve() for file in xlwings.files or () if file.match("xlwings??-*.dll")]
    dll_folder = dlls[0].parent if dlls else Path(sysconfig.get_path("data"))
    user_base = site.getuserbase() if site.ENABLE_USER_SITE else sys.prefix
    return Launch(Path(sys.executable), user_base, xlwings.version, dll_folder)
