"""`xlpoker install`, `uninstall`, `doctor` and `addin`."""

import importlib
import os
import sys
from pathlib import Path
from typing import Protocol, cast

import click

from xlpoker.files import write_atomically
from xlpoker.hosts.checks import Check
from xlpoker.hosts.dependencies import check_dependencies
from xlpoker.refusal import RefusalError
from xlpoker.version import __version__


class Host(Protocol):
    def is_present(self) -> bool: ...
    def build_addin(self) -> bytes: ...
    def install(self) -> list[str]: ...
    def uninstall(self) -> list[str]: ...
    def diagnose(self) -> list[Check]: ...


_MODULES = {"excel": "xlpoker.hosts.excel", "libreoffice": "xlpoker.hosts.calc"}
_SUFFIXES = {"excel": ".xlam", "libreoffice": ".oxt"}

_host_option = click.option(
    "--host", type=click.Choice(list(_MODULES), case_sensitive=False), help="Default: whichever is on this machine."
)


def _load(name: str) -> Host:
    return cast(Host, importlib.import_module(_MODULES[name]))


def _chosen(host: str | None) -> list[str]:
    names = [host] if host else [name for name in _MODULES if _load(name).is_present()]
    if not names:
        raise RefusalError(
            "Found neither Excel for Windows nor LibreOffice. Install LibreOffice, or for Excel on a Mac or the web "
            "use lambda-library.xlsx or `xlpoker addin --host lite`. The portable workbooks need no add-in."
        )
    return names


def _for_each_host(host: str | None, action: str) -> None:
    """One host's refusal doesn't keep the other from being served."""
    refusals = []
    for name in _chosen(host):
        try:
            click.echo("\n".join(getattr(_load(name), action)()))
        except RefusalError as refusal:
            refusals.append(str(refusal))
    if refusals:
        raise RefusalError("\n".join(refusals))


@click.command()
@_host_option
def install_command(host: str | None) -> None:
    """Add the functions to Excel for Windows or LibreOffice Calc."""
    _for_each_host(host, "install")


@click.command()
@_host_option
def uninstall_command(host: str | None) -> None:
    """Remove the add-in."""
    _for_each_host(host, "uninstall")


def _report(checks: list[Check]) -> None:
    for check in checks:
        click.echo(f"{'ok  ' if check.ok else 'FAIL'}  {check.link}: {check.found}")
        if not check.ok:
            click.echo(f"      To mend it: {check.mend}")


@click.command()
@_host_option
def doctor_command(host: str | None) -> None:
    """Check each link from the spreadsheet to Python, and say how to mend a broken one."""
    click.echo(f"xlpoker {__version__}, on Python {sys.version.split()[0]} at {sys.executable}")
    checks = check_dependencies()
    _report(checks)
    if all(check.ok for check in checks):  # The hosts' own checks use these packages.
        checks = [check for name in _chosen(host) for check in _load(name).diagnose()]
        _report(checks)
    if not all(check.ok for check in checks):
        sys.exit(1)


@click.command()
@click.option("--host", type=click.Choice([*_MODULES, "lite"], case_sensitive=False), required=True)
@click.option("--out", "target", type=click.Path(), required=True, help="The file, or for lite the folder.")
@click.option("--force", is_flag=True, help="Replace a file that is already there.")
def addin_command(host: str, target: str, force: bool) -> None:
    """Write a host's add-in without installing it."""
    out = Path(target)
    if host == "lite":
        from xlpoker.hosts.lite import build_files

        files = {out / name: content for name, content in build_files().items()}
    else:
        is_folder = out.is_dir() or target.endswith(("/", os.sep))
        files = {out / f"xlpoker{_SUFFIXES[host]}" if is_folder else out: _load(host).build_addin()}
    for path, content in files.items():
        if path.exists() and not force and path.read_bytes() != content:
            raise RefusalError(f"{path} is already there. Choose another name, or add --force to replace it.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
    if host == "lite":
        click.echo(f"Wrote {out / 'personal'}. In xlwings Lite, drop that folder on Files > Import/Export.")
    else:
        click.echo(f"Wrote {next(iter(files))}")
