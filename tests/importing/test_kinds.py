"""Made-up files for each kind of fault. Each gives its totals, or a question whose answers lead to them."""

import tomllib

import pytest

from tests.importing.support import SAMPLES, options_of, read_all
from xlpoker.actions.import_report import totals_of
from xlpoker.cli.importing import flags_for
from xlpoker.tracker.options import Options, QuestionError

KINDS = tomllib.loads((SAMPLES.parent / "kinds-of-file.toml").read_text(encoding="utf-8"))


def check_totals(case, options):
    (reading,) = read_all(case["file"], options)
    assert (reading.rejected, reading.warnings) == ([], [])
    assert {name: totals_of(reading.records)[name] for name in case["totals"]} == pytest.approx(case["totals"])


@pytest.mark.parametrize("name", KINDS["clear"])
def test_a_clear_file_needs_no_help(name):
    check_totals(KINDS["clear"][name], Options())


@pytest.mark.parametrize("name", KINDS["open"])
def test_what_is_open_is_asked_and_the_answers_give_the_totals(name):
    case, options, asked = KINDS["open"][name], Options(), []
    wanted = options_of(case["flags"]).one_by_one()
    while len(asked) < 5:
        try:
            check_totals(case, options)
            break
        except QuestionError as error:
            question = error.question
        asked.append(" ".join([question.text, *(choice.label for choice in question.choices)]))
        if question.typed:
            typed = (question.typed(str(value)) for one in wanted for value in [*one.rates.values(), one.year] if value)
            answers = [answer for answer in typed if answer in wanted] or [question.typed("1")]
        else:
            answers = [answer for _, answer in question.choices if all(one in wanted for one in answer.one_by_one())]
        assert answers, asked
        options |= max(answers, key=lambda answer: len(answer.one_by_one()))
    assert case["cause"] in asked[0]
    assert " --" not in "".join(asked)
    check_totals(case, options_of(flags_for(options)))
    check_totals(case, options_of(case["flags"]))
