"""Checks each link between a formula in Calc and its answer."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from xlpoker.hosts import advice
from xlpoker.hosts.calc import installation, office
from xlpoker.hosts.calc.package import addin_version
from xlpoker.hosts.checks import Check
from xlpoker.refusal import RefusalError


def diagnose() -> list[Check]:
    programs = office.find_programs()
    if programs is None:
        return [Check("LibreOffice", False, "not found", office.NOT_FOUND)]
    runs_python = office.runs_python(programs)
    problem = installation.server_problem()
    checks = [
        Check("LibreOffice", True, str(programs)),
        _check("LibreOffice's Python", runs_python, "present" if runs_python else "missing", installation.NO_PYTHON),
        _check("xlpoker's Python", not problem, problem or sys.executable, advice.reinstall()),
        _attempt("Calc extension", _check_extension, programs),
    ]
    if all(check.ok for check in checks):
        checks.append(_attempt("A formula in Calc", _check_formula, programs))
    return checks


def _how_to_install() -> str:
    return f"Close LibreOffice and {advice.register('libreoffice')}."


def _check(link: str, ok: bool, found: str, mend: str) -> Check:
    return Check(link, ok, found, "" if ok else mend)


def _attempt(link: str, check: Callable[[str, Path], Check], programs: Path) -> Check:
    try:
        return check(link, programs)
    except RefusalError as error:
        return Check(link, False, "could not be checked", str(error))


def _check_extension(link: str, programs: Path) -> Check:
    version = installation.installed_version(programs)
    if version == addin_version():
        return Check(link, True, f"version {version}")
    found = f"version {version}, made by another Python or another version of xlpoker" if version else "not installed"
    return Check(link, False, found, _how_to_install())


def _check_formula(link: str, programs: Path) -> Check:
    import openpyxl

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "xlpoker-doctor.xlsx")
        book = openpyxl.Workbook()
        book.worksheets[0].append(['=POKER_EXPLAIN("POKER_EQUITY",9,2,3)'])
        book.save(source)
        _, output = office.run(programs, "soffice", "--headless", "--convert-to", "csv", "--outdir", folder, source)
        result = source.with_suffix(".csv")
        if not result.exists():
            mend = "Close LibreOffice and try again. If it has no Calc, install that (libreoffice-calc on Linux)."
            return Check(link, False, f"Calc did not open a workbook. {output}".strip(), mend)
        answer = result.read_text(encoding="utf-8", errors="replace").strip().strip('"')
    if answer == "OK":
        return Check(link, True, "calculated")
    mend = "Close LibreOffice, and see that xlpoker is enabled under Tools > Extensions. If it still fails: "
    return Check(link, False, f"gave {answer}", mend + _how_to_install())
