"""Ways to hand the importer a file."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import openpyxl
from click.testing import CliRunner

from xlpoker.cli import main
from xlpoker.tracker.options import Flag, Options, with_flags
from xlpoker.tracker.sources import read_file

SAMPLES = Path(__file__).parent.parent / "data" / "samples"
EXPECTED = {
    (folder / name).relative_to(SAMPLES).as_posix(): expected
    for folder in (SAMPLES, SAMPLES / "field")
    for name, expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
}
TOTALS = "sessions", "profit", "hours", "transfers"


def options_of(flags="", **fields):
    """Options from flags as they are typed."""
    words = shlex.split(flags)
    pairs = zip(words, [*words[1:], "--"], strict=False)
    given = [Flag(name, "" if value.startswith("--") else value) for name, value in pairs if name.startswith("--")]
    return with_flags(Options(**fields), given)


def read_path(path, flags="", **fields):
    (reading,) = read_file(path, options_of(flags, **fields))
    return reading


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
    path.write_text(text, encoding="utf-8")
    return path


def run(*args):
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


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
