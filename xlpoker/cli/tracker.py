"""`xlpoker import`, `export` and `upgrade`."""

import codecs
import json
import re
from pathlib import Path
from typing import Any

import click

from xlpoker.files import write_atomically
from xlpoker.refusal import RefusalError

_OLD_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_ANY_FILE = click.Path(dir_okay=False, path_type=Path)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _say(line: str, *, aside: bool = False) -> None:
    """A cell that is quoted in a message must not steer the terminal."""
    click.echo(_CONTROLS.sub(" ", line), err=aside)


@click.command()
@click.argument("files", nargs=-1, required=True, type=_OLD_FILE, metavar="FILE...")
@click.option("--into", required=True, type=_ANY_FILE, help="The tracker. It is made if there is none.")
@click.option("--dry-run", is_flag=True, help="Say what would be added, and write nothing.")
@click.option(
    "--json", "json_output", is_flag=True, help="Print the totals as one JSON object; the rest goes to stderr."
)
@click.option(
    "--player", multiple=True, metavar="NAME", help="Your name or id, in a file of several players. Repeatable."
)
@click.option("--cents", is_flag=True, help="The amounts in a PokerNow ledger are cents.")
@click.option("--map", multiple=True, metavar="FIELD=COLUMN", help="Name a column, as in profit=Won. Repeatable.")
@click.option(
    "--type", multiple=True, metavar="WORD=MEANING", help="Say what a type of row is, as in Bank=transfer. Repeatable."
)
@click.option("--day-first", is_flag=True, help="03/04/2026 is 3 April.")
@click.option("--month-first", is_flag=True, help="03/04/2026 is 4 March.")
@click.option("--year-first", is_flag=True, help="26/03/04 is 4 March 2026.")
@click.option(
    "--decimal",
    type=click.Choice(["point", "comma"]),
    help="The decimal mark in a number such as 1.200, which is 1.2 with point and 1200 with comma.",
)
@click.option(
    "--rate",
    multiple=True,
    metavar="CURRENCY=RATE",
    help="What one unit is worth in your home currency, as in EUR=1.08. Repeatable.",
)
@click.option("--blank-is-zero", is_flag=True, help="An empty cash-out beside a buy-in is 0, and the reverse.")
@click.option("--sheet", multiple=True, metavar="NAME", help="The sheet of a workbook to read. Repeatable.")
@click.option("--encoding", metavar="NAME", help="The encoding of a CSV file that isn't Unicode, such as cp1251.")
@click.option("--exact-duplicates", is_flag=True, help="Skip a row only if its labels and notes match as well.")
@click.option("--correct", is_flag=True, help="Where the tracker has a row with other figures, take the file's.")
def import_command(files: tuple[Path, ...], into: Path, dry_run: bool, json_output: bool, **flags: Any) -> None:
    """Add the sessions in CSV, xlsx, xls or ods files to a tracker.

    It reads home-made sheets, home games, account statements, the exports of Poker Bankroll Tracker, PokerNow and
    SharkScope, and xlpoker's own files. Rows that the tracker already has are skipped, and the tracker is backed up
    before it is changed.
    """
    from xlpoker.tracker.importing import carry_out, plan_import
    from xlpoker.tracker.options import Flag, Options, with_flags
    from xlpoker.tracker.report import as_json, describe_result, describe_sources, list_warnings

    if flags["day_first"] + flags["month_first"] + flags["year_first"] > 1:
        raise click.UsageError("Give only one of --day-first, --month-first and --year-first.")
    given = [
        Flag(f"--{name.replace('_', '-')}", "" if value is True else value)
        for name, values in flags.items()
        for value in (values if isinstance(values, tuple) else [values])
        if value
    ]
    options = with_flags(Options(progress=lambda line: _say(f"{line}...", aside=True)), given)
    plan = plan_import(files, into, options)
    for line in describe_sources(plan):
        _say(line, aside=json_output)
    for warning in list_warnings(plan):
        _say(f"Warning: {warning}", aside=True)
    done = [] if dry_run or plan.is_all_rejected else carry_out(plan, options)
    for line in describe_result(plan, dry_run=dry_run), *(done or ["Nothing was written."]):
        _say(line, aside=json_output)
    if json_output:
        click.echo(json.dumps(as_json(plan)))
    if plan.is_all_rejected:
        raise RefusalError("Every row was rejected.")


@click.command()
@click.argument("tracker", type=_OLD_FILE)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to write, or - for standard output. Default: the tracker's name, ending in .csv.",
)
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
def export_command(tracker: Path, out: Path | None, force: bool) -> None:
    """Write a tracker's sessions and transfers as CSV that imports back unchanged."""
    from xlpoker.tracker.export import to_csv
    from xlpoker.tracker.report import count
    from xlpoker.tracker.workbook import open_tracker

    out = out or tracker.with_suffix(".csv")
    is_piped = str(out) == "-"
    if not is_piped and (out.suffix.lower() in (".xlsx", ".xlsm") or (out.exists() and out.samefile(tracker))):
        raise RefusalError(f"The export is CSV, and {out} is the name of a workbook. Give --out one that ends in .csv.")
    if not is_piped and out.exists() and not force:
        raise RefusalError(f"{out} already exists. Choose another file with --out, or replace it with --force.")
    if not out.parent.is_dir():
        raise RefusalError(f"The folder {out.parent} doesn't exist.")
    opened = open_tracker(tracker)
    content = to_csv(opened.sessions, opened.transfers)
    for row in opened.unreadable:
        _say(f"Warning: left out {row.file}, row {row.line}: {row.reason}.", aside=True)
    if is_piped:
        click.echo(content.removeprefix(codecs.BOM_UTF8), nl=False)
    else:
        write_atomically(out, content)
        _say(f"Wrote {count(len(opened.sessions), 'session')} and {count(len(opened.transfers), 'transfer')} to {out}.")


@click.command()
@click.argument("tracker", type=_OLD_FILE)
def upgrade_command(tracker: Path) -> None:
    """Give a tracker the current format, Dashboard and formulas. It is backed up first."""
    from xlpoker.tracker.workbook import upgrade

    for line in upgrade(tracker):
        _say(line)
