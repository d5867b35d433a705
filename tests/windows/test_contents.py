"""What the installer carries."""

import re
import subprocess
from importlib import metadata

import pytest

from tests.support.programs import require

pytestmark = pytest.mark.windows

# Wine has its own copies of libraries that a new Windows lacks, such as msvcp140, so running proves too little.
PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|comctl32|comdlg32|credui|crypt32|gdi32|iphlpapi|kernel32|ktmw32"
    r"|loadperf|lz32|mpr|msimg32|mswsock|netapi32|ntdll|ntdsapi|odbc32|ole32|oleacc|oleaut32|pdh|rasapi32|rpcrt4"
    r"|secur32|sfc|shell32|urlmon|user32|userenv|uxtheme|version|winhttp|wininet|winmm|ws2_32|wtsapi32)\.dll"
    r"|winspool\.drv"
)


def test_it_is_40_mb_at_most_and_asks_for_no_administrator(setup):
    assert setup.stat().st_size <= 40_000_000
    assert b'requestedExecutionLevel level="asInvoker"' in setup.read_bytes()[:500_000]


def test_each_library_that_a_program_needs_is_bundled_or_part_of_windows(installed):
    programs = [path for path in (installed.home / "python").rglob("*") if path.suffix in (".exe", ".dll", ".pyd")]
    headers = subprocess.run([require("objdump"), "-p", *programs], capture_output=True, check=True).stdout
    needed = {name.decode().lower() for name in re.findall(rb"DLL Name: (\S+)", headers)}
    assert "vcruntime140.dll" in needed
    unbundled = needed - {path.name.lower() for path in programs}
    assert [name for name in unbundled if not PART_OF_WINDOWS.fullmatch(name)] == []


def test_each_package_has_its_licence_and_nothing_closed_is_bundled(installed):
    packages = installed.home / "python/Lib/site-packages"
    bundled = {package.name for package in metadata.distributions(path=[str(packages)])}
    assert {"xlpoker", "numpy", "xlwings", "pywin32"} <= bundled
    assert "ironcalc" not in bundled
    for name in [*bundled, "python", "nsis", "vc14_runtime", "libffi"]:
        assert any(
            file.stat().st_size > 500 for file in installed.home.glob(f"licences/{name}*/**/*") if file.is_file()
        )
    assert not [*packages.glob("xlwings/pro"), *packages.glob("xlwings/xlwingslib*")]
