"""Fresh files for each kind of fault. Each gives its totals, or a message whose advice leads to them."""

import json
import shlex
import tomllib

import pytest

from tests.importing.support import SAMPLES, options_of, run, run_json, write
from xlpoker.tracker.importing import plan_import
from xlpoker.tracker.options import Options
from xlpoker.tracker.questions import QuestionError, answer
from xlpoker.tracker.report import as_json, describe_sources, list_warnings

KINDS = tomllib.loads((SAMPLES.parent / "kinds-of-file.toml").read_text(encoding="utf-8"))
CLEAR = [pytest.param(case["file"], case["totals"], id=name) for name, case in KINDS["clear"].items()]
OPEN = [pytest.param(c["file"], c["totals"], c["cause"], c["flags"], id=name) for name, c in KINDS["open"].items()]


def totals_of(output, expected):
    return {total: output[total] for total in expected}


@pytest.mark.parametrize(("text", "expected"), CLEAR)
def test_a_clear_file_needs_no_help(tmp_path, text, expected):
    output = run_json("import", write(tmp_path / "a.csv", text), "--into", tmp_path / "t.xlsx", "--dry-run")
    assert (output["rejected"], output["warnings"]) == ([], [])
    assert totals_of(output, expected) == pytest.approx(expected)


@pytest.mark.parametrize(("text", "expected", "cause", "flags"), OPEN)
def test_what_is_open_is_named_and_its_flags_give_the_totals(tmp_path, text, expected, cause, flags):
    command = "import", write(tmp_path / "a.csv", text), "--into", tmp_path / "t.xlsx", "--dry-run", "--json"
    result = run(*command)
    output = json.loads(result.stdout or "{}")
    messages = (
        " ".join([*output["warnings"], *(row["reason"] for row in output["rejected"])]) if output else result.stderr
    )
    assert cause in messages
    assert flags.split()[0] in messages
    output = run_json(*command[:-1], *shlex.split(flags))
    assert (output["rejected"], output["warnings"]) == ([], [])
    assert totals_of(output, expected) == pytest.approx(expected)


@pytest.mark.parametrize(("text", "expected", "cause", "flags"), OPEN)
def test_a_dialog_gets_there_by_questions_that_name_no_flag(tmp_path, text, expected, cause, flags):
    wanted, options = options_of(flags).flags, Options(can_ask=True)
    for _ in range(5):
        try:
            plan = plan_import([write(tmp_path / "a.csv", text)], tmp_path / "t.xlsx", options)
            break
        except QuestionError as error:
            question = error.question
        assert " --" not in question.text
        if question.typed:
            reply = next((flag.pair[1] for flag in wanted if flag.value.startswith(question.typed.value)), "1")
        else:
            reply = next(i for i, way in enumerate(question.choices) if way.flags and set(way.flags) <= set(wanted))
        options = answer(options, question, reply)
    assert totals_of(as_json(plan), expected) == pytest.approx(expected)
    assert " --" not in " ".join([*describe_sources(plan), *list_warnings(plan)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Profit,Notes / 2026-01-16,5, / 2026-01-17,7,Total", "left out as a total"),
        ("Date,Profit / 2026-01-13,5 / 2026-01-14,-2 / 2026-01-15,9 / 2026-01-31,12", "is the sum of the rows above"),
        ("Date,Site,Profit / 2026-01-16,A,5 / 2026-01-17,B,9 / ,Best day,9", "Gave line 4 the date"),
        ("Date,Buy-in,Prize,Finish / 2026-01-16,10,0,bubble / 2026-01-17,10,0,9", "The row was kept"),
        (
            "Date,Action,Tournament #,Amount,Balance / 2026-01-16,Tournament Registration,1,-5,95 / "
            "2026-01-17,Tournament Registration,2,-5,70",
            "the balance moves by -25.00",
        ),
    ],
)
def test_what_cannot_be_told_is_pointed_out(read, text, message):
    assert message in " ".join(read(text.replace(" / ", "\n")).warnings)
