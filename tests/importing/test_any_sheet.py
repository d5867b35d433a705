"""Sheets of any headings over any cells are read or refused, and every question can be answered."""

import csv
import io
import tomllib
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importing.support import read_all
from xlpoker.refusal import RefusalError
from xlpoker.tracker.options import Options, QuestionError

pytestmark = pytest.mark.slow

WORDS = tomllib.loads(files("xlpoker.tracker.sources").joinpath("words.toml").read_text(encoding="utf-8"))
HEADINGS = [name.strip() for text in WORDS["headings"].values() for name in text.replace(";", ",").split(",")[:4]]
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


@settings(max_examples=150)
@given(sheets(), st.randoms(use_true_random=False))
def test_whatever_the_answers_the_questions_come_to_an_end(text, random):
    options, asked = Options(), []
    with suppress(RefusalError):
        while True:
            try:
                read_all(text, options)
                break
            except QuestionError as error:
                question = error.question
            assert (question.text, options) not in asked
            assert len(asked) < 30
            asked.append((question.text, options))
            options |= question.typed(question.example) if question.typed else random.choice(question.choices).answer
