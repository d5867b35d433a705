"""Lays out the files that the installer carries: `python stage.py CPYTHON PAYLOAD`, with uv on the PATH.

CPYTHON is a conda environment for Windows, of the same version as the Python that runs this.
"""

import json
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
MAJOR, MINOR = sys.version_info[:2]

# What Python needs of each conda package, besides its own library. Windows 10 has the C runtime already.
PROGRAMS = {
    "python": ["python.exe", "python3.dll", f"python{MAJOR}{MINOR}.dll"],
    "vc14_runtime": ["vcruntime140.dll", "vcruntime140_1.dll"],
    "bzip2": ["Library/bin/libbz2.dll"],
    "libexpat": ["Library/bin/libexpat.dll"],
    "libffi": ["Library/bin/ffi-8.dll"],
    "liblzma": ["Library/bin/liblzma.dll"],
    "libsqlite": ["Library/bin/sqlite3.dll"],
    "libzlib": ["Library/bin/zlib.dll"],
}
# Tests, Tk and OpenSSL. hashlib has its own code to use in OpenSSL's place.
UNUSED_OF_PYTHON = """
    __pycache__ site-packages test idlelib tkinter turtledemo turtle.py ensurepip venv lib2to3 distutils pydoc_data
    msilib *.ico _test* _ctypes_test.pyd xxlimited* _tkinter.pyd _msi.pyd _ssl.pyd _hashlib.pyd
"""
# xlwings' `pro` folder and the library behind it are not open source, and may not be passed on.
UNUSED_OF_PACKAGES = """
    bin .lock *.chm pythonwin isapi adodbapi win32comext win32/Demos win32/test win32com/demos win32com/test
    win32com/HTML numpy/**/tests numpy/**/*.pyi numpy/**/*.lib numpy/f2py numpy/distutils numpy/_core/include
    xlwings/pro xlwings/xlwingslib.* xlwings-*/**/LICENSE_PRO.txt xlpoker-*/direct_url.json xlpoker-*/uv_*.json
"""
SEARCH_PATH = ["DLLs", "Lib", r"Lib\site-packages", r"Lib\site-packages\win32", r"Lib\site-packages\win32\lib"]
LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE|AUTHORS", re.IGNORECASE)
IN_THE_PUBLIC_DOMAIN = {"libsqlite"}
NSIS_LICENCE = Path("/usr/share/doc/nsis/copyright")


def stage(cpython: Path, payload: Path) -> None:
    shutil.rmtree(payload, ignore_errors=True)
    packages = payload / "python" / "Lib" / "site-packages"
    copy_python(cpython, payload / "python")
    install_packages(packages)
    copy_licences(cpython, packages, payload / "licences")
    (payload / "bin").mkdir()
    (payload / "bin" / "xlpoker.cmd").write_bytes(b'@"%~dp0..\\python\\python.exe" -m xlpoker %*\r\n')


def copy_python(cpython: Path, target: Path) -> None:
    for folder in ("Lib", "DLLs"):
        shutil.copytree(cpython / folder, target / folder, ignore=shutil.ignore_patterns(*UNUSED_OF_PYTHON.split()))
    for files in PROGRAMS.values():
        for file in files:
            shutil.copy(cpython / file, target)
    # This is the whole search path. It shuts out the registry, the environment and the user's other packages.
    (target / f"python{MAJOR}{MINOR}._pth").write_text("\n".join(SEARCH_PATH), encoding="ascii")


def install_packages(packages: Path) -> None:
    windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python", sys.executable]
    sources = ["--constraints", "requirements.lock", "--only-binary", ":all:", "--no-binary", "xlpoker"]
    place = ["--target", str(packages), "--link-mode", "copy", "--refresh-package", "xlpoker"]
    subprocess.run(["uv", "pip", "install", "--quiet", *windows, *sources, *place, "."], cwd=PROJECT, check=True)
    for pattern in UNUSED_OF_PACKAGES.split():
        for path in list(packages.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for library in list(packages.glob("pywin32_system32/*.dll")):  # No .pth file is read to say where they are.
        shutil.move(library, packages.parents[1])
    # With this folder here, pywin32 keeps its cache in it and not in TEMP, and so it goes when xlpoker does.
    (packages / "win32com" / "gen_py").mkdir()
    (packages / "win32com" / "gen_py" / "__init__.py").touch()
    (record,) = packages.glob("xlpoker-*.dist-info")
    (record / "INSTALLER").write_text("xlpoker-setup\n", encoding="ascii")
    shutil.copy(HERE / "xlpoker_setup.py", packages)


def copy_licences(cpython: Path, packages: Path, target: Path) -> None:
    """A folder for each thing that is bundled. One that brings no licence stops the build."""
    licences = {"nsis": {"copyright.txt": NSIS_LICENCE}}
    for record in (json.loads(file.read_bytes()) for file in cpython.glob("conda-meta/*.json")):
        if record["name"] in PROGRAMS.keys() - IN_THE_PUBLIC_DOMAIN:
            folder = Path(record["extracted_package_dir"], "info", "licenses")
            licences[f"{record['name']}-{record['version']}"] = {file.name: file for file in folder.glob("*")}
    for package in metadata.distributions(path=[str(packages)]):
        licences[f"{package.name}-{package.version}"] = {
            re.sub(r".*\.dist-info/(licenses/)?", "", str(file)): packages / file
            for file in package.files or ()
            if LICENCE_FILE.match(file.name) and file.suffix != ".py" and (packages / file).is_file()
        }
    for name, files in licences.items():
        if not files:
            sys.exit(f"{name} comes with no licence file, so it can't be bundled.")
        for place, file in files.items():
            (target / name / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, target / name / place)


if __name__ == "__main__":
    stage(*map(Path, sys.argv[1:]))
