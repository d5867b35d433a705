"""Ways to hand the importer a file."""

import io
import json
import shlex
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import openpyxl
from click.testing import CliRunner

from xlpoker.cli import main
from xlpoker.cli.importing import import_command, options_from
from xlpoker.tracker import sources
from xlpoker.tracker.fields import Session, Transfer
from xlpoker.tracker.inputs import Input

SAMPLES = Path(__file__).parent.parent / "data" / "samples"
EXPECTED = {
    (folder / name).relative_to(SAMPLES).as_posix(): expected
    for folder in (SAMPLES, SAMPLES / "field")
    for name, expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
}
TOTALS = "sessions", "profit", "hours", "transfers"


def options_of(flags=""):
    """Options from flags as they are typed."""
    given = import_command.make_context("import", [".", "--into", "t.xlsx", *shlex.split(flags)]).params
    return options_from({k: v for k, v in given.items() if k not in ("paths", "into", "dry_run", "json_output")})


def read_all(content, options, home="", name="sessions.csv"):
    """Each table's reading, with no tracker."""
    content = content.encode() if isinstance(content, str) else content
    file = Input(name, len(content), lambda: io.BytesIO(content), Path(name), "", True)
    chosen, _ = sources.load_sheets(file, {}, lambda *_: None, options)
    return [sources.read_table(sheet, options, {}, home, lambda *_: None) for sheet in chosen]


def read(content, flags="", home=""):
    """The one table of some text, bytes or a file, with its records apart."""
    (reading,) = read_all(content.read_bytes() if isinstance(content, Path) else content, options_of(flags), home)
    return SimpleNamespace(
        **{name: getattr(reading, name) for name in reading.__slots__},
        sessions=[record for record in reading.records if isinstance(record, Session)],
        transfers=[record for record in reading.records if isinstance(record, Transfer)],
    )


def save_workbook(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def write(path, text):
    """A slash between spaces ends a line."""
    path.write_text(text.replace(" / ", "\n"), encoding="utf-8")
    return path


def run(*args, typed=None):
    return CliRunner().invoke(main, [str(arg) for arg in args], input=typed, catch_exceptions=False)


def run_json(*args):
    result = run(*args, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def profits(reading):
    return [session.profit for session in reading.sessions]


def without_keys(records):
    return [replace(record, key="") for record in records]


def reasons(reading):
    return {row.line: row.reason for row in reading.rejected}
