"""Trackers and histories for tests, and ways to look into and alter a tracker that don't go through the store."""

import datetime
import functools
import random
import re
import shutil
import zipfile
from functools import partial

import openpyxl
import pytest

from tests.support.office import running_office
from xlpoker.templates.kit import build
from xlpoker.templates.kit.package import zipped
from xlpoker.templates.session_tracker import TEMPLATE, draw
from xlpoker.templates.session_tracker.layout import SESSIONS
from xlpoker.templates.session_tracker.mirrors import DRAWN_ROWS
from xlpoker.tracker.schema import Session, Transfer

DAY = datetime.date(2026, 5, 4)
DEPOSIT = Transfer(datetime.date(2019, 1, 1), 5000)
SESSIONS_PART = "xl/worksheets/sheet2.xml"


@functools.cache
def _small(edition, examples):
    return build(TEMPLATE._replace(draw=partial(draw, examples=examples), finish=None), edition)


def small_tracker(path, edition="portable", examples=False):
    """The template with 40 prepared rows instead of thousands, which every program opens in a moment."""
    path.write_bytes(_small(edition, examples))
    shorten = partial(re.sub, r"( rows'!\$[A-Z]\$1:\$[A-Z]\$)\d+", rf"\g<1>{DRAWN_ROWS}")
    edit_parts(path, {"xl/workbook.xml": shorten})
    return path


def history(count, seed=1):
    """Cash games and tournaments in two currencies, oldest first, with some fields missing."""
    rng, day, sessions = random.Random(seed), datetime.date(2019, 1, 1), []
    for _ in range(count):
        day += datetime.timedelta(days=rng.choice([0, 1, 2, 1500 // count]))
        common = {"place": f"Room {rng.randrange(30)}", "hours": rng.choice([1.5, 4, 6.25, 9, None])}
        if rng.random() < 0.3:
            common |= {"currency": "EUR", "rate": rng.choice([1.08, 1.125])}
        if rng.random() < 0.7:
            blind = rng.choice([2, 5, None])
            cash_out = max(0, round(rng.gauss(560, 300), 2))
            common |= {"stakes": "1/2" if blind == 2 else "2/5", "big_blind": blind, "hands": rng.choice([None, 210])}
            sessions.append(Session(day, round(cash_out - 500, 2), game="PLO", buy_in=500, cash_out=cash_out, **common))
        else:
            prize, costs = rng.choice([0, 0, 0, 90, 640]), rng.choice([0, 0, 12])
            common |= {"kind": "Tournament", "start": datetime.time(19, 5), "finish": 7, "entrants": 80}
            sessions.append(Session(day, prize - 110 - costs, game="NLHE", buy_in=110, cash_out=prize, **common))
    return sessions


def typed(session):
    """A session's cells, as a user types them."""
    values = (getattr(session, column.field, "") for column in SESSIONS.columns)
    return [None if value == "" else value for value in values]


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edit_parts(path, edits):
    """Each edit is a part's new text, or a function from its old text, which it must change."""
    content = parts(path)
    for name, edit in edits.items():
        text = edit(content[name].decode()) if callable(edit) else edit
        assert text.encode() != content.get(name), name
        content[name] = text.encode()
    path.write_bytes(zipped(content))


def edit_in_openpyxl(path, edit):
    workbook = openpyxl.load_workbook(path)
    edit(workbook)
    workbook.save(path)


def edit_in_office(path, script, changes=None):
    """Work on the file in LibreOffice and save it, with only the recalculation that a user would get."""
    return shutil.copyfile(running_office().convert(path, ".xlsx", changes, script), path)


def stored(path):
    return openpyxl.load_workbook(path, data_only=True)


def assert_fresh(path, calculated, left=()):
    """Each stored value is the one in `calculated`, except in the cells `left`, which have none."""
    values = stored(path)
    for sheet in calculated.worksheets:
        for row in sheet.iter_rows():
            for cell in row:
                place, value = f"{sheet.title}!{cell.coordinate}", values[sheet.title][cell.coordinate].value
                if place in left:
                    assert value is None, place
                    assert cell.value is not None, place
                elif isinstance(cell.value, int | float):
                    assert value == pytest.approx(cell.value, rel=1e-7, abs=1e-7), place
                else:
                    assert (value or None) == (cell.value or None), place
