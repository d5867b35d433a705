"""Sheets of any headings over any cells are read or refused, and every question can be answered."""

import csv
import io
import tomllib
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from xlpoker.refusal import RefusalError
from xlpoker.tracker.options import Options
from xlpoker.tracker.questions import QuestionError, answer
from xlpoker.tracker.sources import read_file

pytestmark = pytest.mark.slow

WORDS = tomllib.loads(files("xlpoker.tracker.sources").joinpath("words.toml").read_text(encoding="utf-8"))
HEADINGS = [name.strip() for text in WORDS["en"]["headings"].values() for name in text.replace(";", ",").split(",")]
USUAL = ["Profit", "Buy-in", "Cash-out", "Amount", "Type", "Balance", "In", "Out", "Name", "Mine", ""]
CELLS = [
    ["2026-01-16", "03/04/2026", "", "Total"],
    ["50", "-50", "0", ""],
    ["1", "2", "1.200", "$5", "5 €"],
    ["19:30", "1900", "3:30"],
    ["Deposit", "Cash", "Tournament Registration", "Bank", ""],
    ["W", "L", "-", "Al", "Bo"],
    ["EUR", "USD", "", "50%"],
]


@st.composite
def sheets(draw):
    names = st.sampled_from(USUAL) | st.sampled_from(HEADINGS)
    others = st.lists(st.tuples(names, st.sampled_from([*CELLS, CELLS[1], CELLS[1]])), min_size=1, max_size=5)
    columns = [("Date", CELLS[0] + CELLS[0][:1] * 4), *draw(others)]
    rows = draw(st.lists(st.tuples(*(st.sampled_from(cells) for _, cells in columns)), max_size=5))
    text = io.StringIO()
    csv.writer(text).writerows([[name for name, _ in columns], *rows])
    return text.getvalue()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(sheets(), st.randoms(use_true_random=False))
def test_whatever_the_answers_the_questions_come_to_an_end(tmp_path, text, random):
    path, options, asked = tmp_path / "a.csv", Options(can_ask=True), []
    path.write_text(text, encoding="utf-8")
    with suppress(RefusalError):
        while True:
            try:
                read_file(path, options)
                break
            except QuestionError as error:
                question = error.question
            assert question not in asked
            asked.append(question)
            options = answer(options, question, "2" if question.typed else random.randrange(len(question.choices)))
