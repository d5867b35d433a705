"""`xlpoker export` and `upgrade`."""

import codecs
from pathlib import Path

import click

from xlpoker.cli.importing import say
from xlpoker.files import write_atomically
from xlpoker.refusal import RefusalError

_OLD_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("tracker", type=_OLD_FILE)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to write, or - for standard output. Default: the tracker's name, ending in .csv.",
)
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.option("--hands", is_flag=True, help="Write a row for each imported hand history, and no sessions.")
def export_command(tracker: Path, out: Path | None, force: bool, hands: bool) -> None:
    """Write a tracker's sessions and transfers as CSV that imports back unchanged."""
    from xlpoker.tracker.export import to_csv
    from xlpoker.tracker.hands.lookup import hands_as_csv
    from xlpoker.tracker.sources.cells import count
    from xlpoker.tracker.workbook import open_tracker

    out = out or tracker.with_suffix(".csv")
    is_piped = str(out) == "-"
    if not is_piped and (out.suffix.lower() in (".xlsx", ".xlsm") or (out.exists() and out.samefile(tracker))):
        raise RefusalError(f"The export is CSV, and {out} is the name of a workbook. Give --out one that ends in .csv.")
    if not is_piped and out.exists() and not force:
        raise RefusalError(f"{out} already exists. Choose another file with --out, or replace it with --force.")
    if not out.parent.is_dir():
        raise RefusalError(f"The folder {out.parent} doesn't exist.")
    if hands:
        content, number = hands_as_csv(tracker)
        written = count(number, "hand")
    else:
        opened = open_tracker(tracker)
        content = to_csv(opened.sessions, opened.transfers)
        written = f"{count(len(opened.sessions), 'session')} and {count(len(opened.transfers), 'transfer')}"
        for row in opened.unreadable:
            say(f"Warning: left out {row.file}, row {row.line}: {row.reason}.", aside=True)
    if is_piped:
        click.echo(content.removeprefix(codecs.BOM_UTF8), nl=False)
    else:
        write_atomically(out, content)
        say(f"Wrote {written} to {out}.")


@click.command()
@click.argument("tracker", type=_OLD_FILE)
def upgrade_command(tracker: Path) -> None:
    """Give a tracker the current format, Dashboard and formulas. It is backed up first."""
    from xlpoker.tracker.workbook import upgrade

    for line in upgrade(tracker):
        say(line)
