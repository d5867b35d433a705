"""`xlpoker import`: the flags that answer the importer's questions, and asking them in a terminal."""

import json
import re
import sys
import time
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlpoker.refusal import RefusalError

if TYPE_CHECKING:  # Other commands shouldn't wait for the importer to load.
    from xlpoker.tracker.importing import Plan
    from xlpoker.tracker.options import Options, Question

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_REPEATED = {"columns": "--map", "types": "--type", "rates": "--rate", "players": "--player", "sheets": "--sheet"}
_NEVER_UNUSED = "exact_duplicates", "separate", "correct"
_SECONDS_BETWEEN_REPORTS = 2
_MOST_CHOICES_NAMED = 40


def say(line: str, *, aside: bool = False) -> None:
    """A cell that is quoted in a message must not steer the terminal."""
    click.echo(_CONTROLS.sub(" ", line), err=aside)


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[FILE]...")
@click.option(
    "--into", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The tracker. It is made if need be."
)
@click.option("--dry-run", is_flag=True, help="Say what would be added, and write nothing.")
@click.option("--json", "json_output", is_flag=True, help="Print the totals as one JSON object, and never ask.")
@click.option("--map", "columns", multiple=True, metavar="FIELD=COLUMN", help="Name a column, as in profit=Won.")
@click.option("--type", "types", multiple=True, metavar="WORD=MEANING", help="Say what a row is, as in Bank=transfer.")
@click.option("--player", "players", multiple=True, metavar="NAME", help="Your name or id, among several players.")
@click.option("--rate", "rates", multiple=True, metavar="CURRENCY=RATE", help="One unit's worth, as in EUR=1.08.")
@click.option("--sheet", "sheets", multiple=True, metavar="NAME", help="A sheet of a workbook to read.")
@click.option("--day-first", is_flag=True, help="03/04/2026 is 3 April.")
@click.option("--month-first", is_flag=True, help="03/04/2026 is 4 March.")
@click.option("--year-first", is_flag=True, help="26/03/04 is 4 March 2026.")
@click.option("--year", type=click.IntRange(1970, 2099), help="The year of the earliest date, if the dates have none.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark in a number such as 1.200.")
@click.option("--twelve-hour/--no-twelve-hour", default=None, help="Whether 9:00 to 1:00 is 4 hours, and not 16.")
@click.option("--encoding", metavar="NAME", help="The encoding of a CSV file that isn't Unicode, such as cp1251.")
@click.option("--cents/--no-cents", default=None, help="Whether the amounts are cents.")
@click.option("--blank-is-zero/--no-blank-is-zero", default=None, help="Whether an empty cash-out or buy-in is 0.")
@click.option("--ignore-total", is_flag=True, default=None, help="The rows are right, though their total differs.")
@click.option("--correct/--no-correct", default=None, help="Whether the tracker follows a file that has changed.")
@click.option("--separate/--no-separate", default=None, help="Whether rows like the tracker's are other play.")
@click.option("--exact-duplicates", is_flag=True, default=None, help="Skip a row only if it matches in every detail.")
def import_command(paths: tuple[Path, ...], into: Path, dry_run: bool, json_output: bool, **flags: Any) -> None:
    """Add the sessions and hand histories in files, folders and zip files to a tracker.

    It reads home-made sheets, home games, account statements, the exports of Poker Bankroll Tracker, PokerNow and
    SharkScope, and xlpoker's own files. It asks about whatever a file leaves open, and the flags answer in advance.
    Those that name something can be repeated. The tracker is backed up before it is changed.

    With no file, it brings in the new hands from the folders that were imported before.
    """
    from xlpoker.actions import import_report as report
    from xlpoker.tracker.importing import carry_out
    from xlpoker.tracker.workbook import locked

    options = options_from(flags)
    with nullcontext() if dry_run else locked(into):
        plan = _make_plan(paths, into, options, can_ask=not json_output and _is_terminal())
        warnings = report.list_warnings(plan) + _warn_of_flags(plan, options)
        for line in report.describe_details(plan):
            say(line, aside=json_output)
        for warning in warnings:
            say(f"Warning: {warning}", aside=True)
        is_all_rejected = plan.rejected and plan.is_empty and not plan.duplicates
        done = [] if dry_run or is_all_rejected else carry_out(plan)
    for line in report.describe_result(plan, dry_run=dry_run), *(done or ["Nothing was written."]):
        say(line, aside=json_output)
    if json_output:
        click.echo(json.dumps(report.as_json(plan) | {"warnings": warnings}))
    if is_all_rejected:
        raise RefusalError("Every row was rejected.")


def options_from(flags: dict[str, Any]) -> "Options":
    from xlpoker.tracker.options import Options
    from xlpoker.tracker.sources.cells import fold
    from xlpoker.tracker.sources.files import read_encoding
    from xlpoker.tracker.sources.rates import read_rate
    from xlpoker.tracker.sources.words import MEANINGS, TYPES

    orders = [order for order in ("day", "month", "year") if flags.pop(f"{order}_first")]
    if len(orders) > 1:
        raise click.UsageError("Give only one of --day-first, --month-first and --year-first.")
    if flags["encoding"]:
        read_encoding(flags["encoding"])
    meanings = {fold(name): name for name in MEANINGS} | {"bullets": "entries"}
    columns, types, rates = {}, {}, {}
    for text in flags["columns"]:
        meaning, _, column = map(str.strip, text.partition("="))
        if not (column and fold(meaning) in meanings):
            raise RefusalError(f"--map {text} must be FIELD=COLUMN. The fields are {', '.join(MEANINGS)}.")
        columns[column] = meanings[fold(meaning)]
    for text in flags["types"]:
        word, _, meaning = map(str.strip, text.rpartition("="))
        if not (word and meaning.lower() in TYPES):
            raise RefusalError(f"--type {text} must be WORD=MEANING. The meanings are {', '.join(TYPES)}.")
        types[word] = meaning.lower()
    for text in flags["rates"]:
        currency, _, rate = map(str.strip, text.rpartition("="))
        if not currency or "," in rate:
            raise RefusalError(f"--rate {text} must be a currency and a number with a decimal point, such as EUR=1.08.")
        rates[currency.upper()] = read_rate(rate)
    flags |= {"columns": columns, "types": types, "rates": rates, "order": next(iter(orders), None)}
    return Options(**flags)


def flags_for(options: "Options") -> str:
    """As they are typed."""
    flags = []
    for name, value in (said for single in options.one_by_one() for said in single.said().items()):
        if isinstance(value, dict):
            ((key, meaning),) = value.items()
            flags += [_REPEATED[name], f"{meaning}={key}" if name == "columns" else f"{key}={meaning}"]
        elif isinstance(value, tuple):
            flags += [_REPEATED[name], *value]
        elif isinstance(value, bool):
            flags += [f"--{'' if value else 'no-'}{name.replace('_', '-')}"]
        else:
            flags += [f"--{value}-first"] if name == "order" else [f"--{name}", str(value)]
    return " ".join(map(_quoted, flags))


def _quoted(word: str) -> str:
    """Double quotes serve in every shell, unless it would read a dollar sign in them."""
    if re.fullmatch(r"[\w=./-]+", word):
        return word
    return f"'{word}'" if re.search('[$"`]', word) and "'" not in word else '"' + re.sub('([$"`])', r"\\\1", word) + '"'


def _advise(question: "Question") -> str:
    if question.typed:
        flag, value = flags_for(question.typed(question.example)).split(" ", 1)
        return f"Add {flag} {value.replace(question.example, flag[2:].upper())}, as in {flag} {value}."
    ways = [f"{flags_for(answer)} ({label})" for label, answer in question.choices[:_MOST_CHOICES_NAMED]]
    return f"Add {' or '.join(ways)}." if len(ways) < 3 else "\n  ".join(["Add one of these:", *ways])


def _warn_of_flags(plan: "Plan", options: "Options") -> list[str]:
    unused = [single for single in options.one_by_one() if single not in plan.used]
    for single in unused:
        if single.columns:  # A misspelt heading would leave some other column to be counted.
            raise RefusalError(f"{flags_for(single)} names no column, so nothing was imported. Correct it.")
    assumed = [
        " ".join(f"{question.text} Went on as with {flags_for(question.default)}. {_advise(question)}".split())
        for question in plan.assumed
        if question.default
    ]
    idle = [single for single in unused if single.said().keys().isdisjoint(_NEVER_UNUSED)]
    return assumed + [f"{flags_for(single)} had nothing to act on, and changed nothing." for single in idle]


def _is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _make_plan(paths: tuple[Path, ...], into: Path, options: "Options", *, can_ask: bool) -> "Plan":
    from xlpoker.tracker.importing import Import, Plan
    from xlpoker.tracker.options import Options, Question

    last_report = time.monotonic()

    def progress(text: str, share: float) -> None:
        nonlocal last_report
        if time.monotonic() - last_report >= _SECONDS_BETWEEN_REPORTS:
            last_report = time.monotonic()
            say(f"{text}: {share:.0%}" if share else text, aside=True)

    importing, answer = Import(paths, into, options, can_ask=can_ask), None
    while not isinstance(step := importing.advance(answer, progress), Plan):
        if isinstance(step, Question) and not can_ask:
            raise RefusalError(_CONTROLS.sub(" ", f"{step.text} {_advise(step)}"))
        answer = _prompt(step) if isinstance(step, Question) else Options()
    return step


def _prompt(question: "Question") -> "Options":
    say(question.text, aside=True)
    for number, choice in enumerate(question.choices, 1):
        say(f"  {number}. {choice.label}", aside=True)
    while question.typed:
        try:
            return question.typed(click.prompt("Your answer", err=True))
        except RefusalError as error:
            say(str(error), aside=True)
    chosen: int = click.prompt("Its number", type=click.IntRange(1, len(question.choices)), err=True)
    return question.choices[chosen - 1].answer
