"""The steps that the installer, the uninstaller and the Start menu leave to Python: `python -m xlpoker_setup`."""

import contextlib
import io
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from xlpoker.cli.hosts import doctor_command
from xlpoker.cli.workbooks import build_command
from xlpoker.hosts import advice, calc, excel
from xlpoker.hosts.dependencies import check_dependencies
from xlpoker.refusal import RefusalError

UNFINISHED = 3
_HOSTS = {"Excel": excel, "LibreOffice": calc}
_BY_HAND = {
    "Excel": "Delete that file yourself.",
    "LibreOffice": "Remove it yourself, under Tools > Extensions.",
}
_NO_HOST = (
    "Neither Excel nor LibreOffice was found, so the poker functions were not added to either. "
    "The workbooks work without them in any spreadsheet program. If you install one later, {}."
)


class Report:
    """Sentences for the user, about what was done and what wasn't."""

    def __init__(self) -> None:
        self.done: list[str] = []
        self.problems: list[str] = []

    @contextlib.contextmanager
    def attempt(self, failure: str, remedy: str) -> Iterator[None]:
        """One step's failure doesn't stop the next."""
        try:
            yield
        except (RefusalError, OSError) as error:
            self.problems.append(f"{failure} {str(error).rstrip('.')}. {remedy}")


@click.group()
@click.option("--report", "file", type=click.Path(path_type=Path), help="Write here. Otherwise, print and wait.")
@click.pass_context
def main(context: click.Context, file: Path | None) -> None:
    context.obj = Report()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe can't hold every user's name.


@main.result_callback()
@click.pass_obj
def _finish(report: Report, _result: None, file: Path | None) -> None:
    text = "\n\n".join([*report.problems, *report.done])
    if file:
        file.write_text(text, encoding="utf-16")  # NSIS reads no other form of Unicode.
    else:
        click.echo(text)
        click.pause("\nPress any key to close this window.")
    sys.exit(UNFINISHED if report.problems else 0)


@main.command()
@click.pass_obj
def trial(report: Report) -> None:
    """See that this copy runs, before it replaces the last."""
    report.problems += [f"{check.link}: {check.found}" for check in check_dependencies() if not check.ok]


@main.command()
@click.argument("workbooks", type=click.Path(path_type=Path))
@click.pass_obj
def add(report: Report, workbooks: Path) -> None:
    """Add the functions to each spreadsheet program, and write the workbooks."""
    again = advice.register("excel")
    present = {name: host for name, host in _HOSTS.items() if host.is_present()}
    added = []
    for name, host in present.items():
        with report.attempt(f"xlpoker could not be added to {name}.", f"To try again, {again}."):
            host.install()
            added.append(name)
    if added:
        report.done.append(
            f"The poker functions are now in {' and '.join(added)}. To try them, start {added[0]} "
            "and type =POKER_EQUITY(9) in a cell. The chance of making a flush draw, 0.3497, appears."
        )
    if not present:
        report.done.append(_NO_HOST.format(again))

    with report.attempt(
        "The workbooks could not be written.",
        f"If Windows Security's ransomware protection is on, allow {sys.executable} there. Then {again}.",
    ):
        for edition in ("addin", "portable") if added else ("portable",):
            # A refusal means that it kept a workbook which the user has changed, as it should.
            with contextlib.suppress(RefusalError), contextlib.redirect_stdout(io.StringIO()):
                build_command.main(["--edition", edition, "--out", str(workbooks)], standalone_mode=False)
        report.done.append(f"Your workbooks are in {workbooks}.")


@main.command()
@click.pass_obj
def remove(report: Report) -> None:
    """Take out the add-ins that run this Python. One that was installed later with pip stays."""
    for name, host in _HOSTS.items():
        with report.attempt(f"xlpoker could not be removed from {name}.", _BY_HAND[name]):
            if host.runs_this_python():
                host.uninstall()


@main.command()
@click.pass_obj
def check(report: Report) -> None:
    """Run the doctor, in a window that stays open."""
    with report.attempt("Nothing more can be checked.", ""):
        try:
            doctor_command.main([], standalone_mode=False)
            report.done.append("\nEverything is in order.")
        except SystemExit:
            report.problems.append("\nSomething needs mending: see each line above that starts with FAIL.")


if __name__ == "__main__":
    main()
