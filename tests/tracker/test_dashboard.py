"""The Dashboard in LibreOffice, as the file opens by default, against figures worked out here."""

import datetime
import random
import re
from dataclasses import replace

import pytest

from tests.support.office import running_office
from tests.tracker import expected
from tests.tracker.trackers import DAY, GOOD, add, history, parts, row_of, template
from xlpoker.tracker import measures
from xlpoker.tracker.fields import SESSIONS, TRANSFERS

pytestmark = pytest.mark.libreoffice
FIELDS = list(SESSIONS.columns)

# Takes each step, and then reads the names and the rows' dates.
_WALK = """
    from com.sun.star.beans import PropertyValue
    from com.sun.star.table import TableSortField
    import __main__ as driver, uno
    log = document.Sheets["Sessions"]

    def paste(row, rows):
        desktop = services.createInstance("com.sun.star.frame.Desktop")
        other = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, driver.properties(Hidden=True))
        block = other.Sheets[0].getCellRangeByPosition(0, 0, len(rows[0]) - 1, len(rows) - 1)
        block.setDataArray(rows)
        other.CurrentController.select(block)
        document.CurrentController.select(log.getCellByPosition(0, row))
        document.CurrentController.insertTransferable(other.CurrentController.getTransferable())
        other.close(True)

    def enter(row, cells):
        for column, value in enumerate(cells):
            if value != "":
                setattr(log.getCellByPosition(column, row), "String" if isinstance(value, str) else "Value", value)

    def sort(column, is_ascending):
        key = TableSortField(Field=column, IsAscending=bool(is_ascending))
        fields = uno.Any("[]com.sun.star.table.TableSortField", (key,))
        cursor = log.createCursor()
        cursor.gotoEndOfUsedArea(False)
        block = log.getCellRangeByPosition(0, 3, cursor.RangeAddress.EndColumn, cursor.RangeAddress.EndRow)
        block.sort((PropertyValue(Name="SortFields", Value=fields), PropertyValue(Name="ContainsHeader", Value=True)))

    def fill(changes):
        document.addActionLock()
        for where, value in changes.items():
            change(where, value)
        document.removeActionLock()

    insert, delete, result = log.Rows.insertByIndex, log.Rows.removeByIndex, []
    places = {{name: driver.find_cells(document, where) for name, where in {places!r}.items()}}
    for step in {steps!r}:
        exec(step)
        result.append({{name: cells.DataArray for name, cells in places.items()}})
        result[-1]["rows"] = log["A5:A9999"].queryContentCells(3).RangeAddressesAsString
"""


def walk(path, steps, names):
    curve = f"Workings!{measures.model().place('curve.profit')}"
    places = {name: curve if name == "curve" else name for name in names}
    for found in running_office().run(path, _WALK.format(places=places, steps=list(steps))):
        rows = found.pop("rows")
        lists = {name: [cell for row in cells if row[0] != "" for cell in row] for name, cells in found.items()}
        is_one = {name: len(cells) == len(cells[0]) == 1 for name, cells in found.items()}
        yield {name: found[name][0][0] if is_one[name] else lists[name] for name in found} | {"rows": rows}


def nearly(value):
    if isinstance(value, list):
        return list(map(nearly, value))
    return value if isinstance(value, str) else pytest.approx(value, rel=1e-7, abs=1e-6)


def bare(session):
    """The row as a player would type it: no profit, no big blind, and less than an hour under Duration."""
    cells = {name: getattr(session, name, None) for name in FIELDS} | {"profit": None, "big_blind": None}
    cells |= {"date": expected.serial(session.date), "rate": session.rate if session.currency else None}
    cells["start"] = session.start and (60 * session.start.hour + session.start.minute) / 1440
    cells["kind"] = "MTT" if session.kind == "Tournament" else ""
    if session.hours and session.hours < 1:
        cells |= {"hours": None, "duration": session.hours / 24}
    return tuple("" if cell is None else cell for cell in cells.values())


@pytest.mark.large
def test_every_figure_is_right_whatever_is_done_to_the_rows(tmp_path):
    rng, sessions = random.Random(17), history(2006)
    rng.shuffle(sessions)
    typed, pasted, later = sessions[:3], sessions[3:2003], sessions[2003:]
    steps = {f"fill({row_of(TRANSFERS, 7, date=40_000, amount=90_000)}); enter(14, {bare(typed[0])})": typed[:1]}
    steps[f"enter(15, {bare(typed[1])}); enter(16, {bare(typed[2])})"] = typed
    steps[f"paste(17, {tuple(map(bare, pasted))})"] = rows = typed + pasted
    steps["delete(4, 10)"] = rows  # The examples, and with them the first row.
    steps[f"insert(4, 1); enter(4, {bare(later[0])})"] = rows = [later[0], *rows]
    steps["delete(700, 50)"] = rows = rows[:696] + rows[746:]
    steps[f"insert(900, 3); enter(901, {bare(later[1])})"] = rows = [*rows, later[1]]
    steps[f"enter(1970, {bare(later[2])})"] = rows = [*rows, later[2]]
    columns = rng.sample(range(len(FIELDS)), len(FIELDS))
    steps |= {f"sort({column}, {is_ascending})": rows for column in (*columns[:2], 0) for is_ascending in (1, 0)}
    # A sort of them all takes over a second, so only the latest days stay for the sorts by every column.
    cut = sorted(each.date for each in rows)[-60]
    rows = [each for each in rows if each.date >= cut]
    steps[f"delete({4 + len(rows)}, 2000); insert(9, 2)"] = rows
    steps |= {f"sort({column}, {is_ascending})": rows for column in columns for is_ascending in (True, False)}

    wanted = {id(rows): expected.figures(rows, 90_000) for rows in {id(rows): rows for rows in steps.values()}.values()}
    for step, found in zip(steps, walk(template(tmp_path), steps, wanted[id(rows)]), strict=True):
        for name, value in wanted[id(steps[step])].items():
            assert found[name] == nearly(value), (step[:40], name)
        if step.startswith("sort"):  # No more than the gaps that were left lie among the sessions.
            assert int(re.findall(r"\d+", found["rows"])[-1]) <= 4 + len(steps[step]) + 12
        if step.startswith("sort(0,"):
            assert found["rows"] == f"Sessions.A5:A{4 + len(steps[step])}"


def test_each_filter(empty):
    sessions = history(50)
    middle = sessions[25].date
    filters = {
        ("filter_from", expected.serial(middle)): lambda each: each.date >= middle,
        ("filter_to", expected.serial(middle)): lambda each: each.date <= middle,
        ("filter_kind", "tournament"): lambda each: each.kind == "Tournament",
        ("filter_online", "Online"): lambda each: each.online == "Online",
        ("filter_stakes", "½"): lambda each: each.stakes == "1/2",
        ("filter_place", f"{sessions[0].place.upper()} "): lambda each: each.place == sessions[0].place,
        ("filter_game", "PLO"): lambda each: each.game == "PLO",
    }
    nothing = dict.fromkeys(name for name, _ in filters)
    steps = [f"fill({row_of(TRANSFERS, 5, date=40_000, amount=9000)}); paste(4, {tuple(map(bare, sessions))})"]
    steps += [f"fill({nothing | dict([each])})" for each in filters]
    steps += [f"fill({dict(list(filters)[i] for i in (0, 3, 6))})", "fill({'filter_to': 'June'})"]
    tests = [lambda _: True, *filters.values(), lambda s: s.date >= middle and s.online and s.game == "PLO"]
    *seen, wrong = walk(empty, steps, [*expected.figures(sessions, 0), "examples_notice"])
    for found, is_shown in zip(seen, tests, strict=True):
        shown = list(filter(is_shown, sessions))
        for name, value in expected.figures(shown, 9000, sessions).items():
            assert found[name] == nearly(value), (found["examples_notice"], name)
        assert found["examples_notice"].startswith(f"FILTERED: {len(shown)} of 50" * (len(shown) < 50))
    assert "is ignored" in wrong["problems"]


def after_each(path, cases, *names):
    """Each case is rows of Sessions, or other changes, made to the empty tracker."""
    steps = []
    for case in cases:
        rows = [row for row in case if "date" in row or "profit" in row]
        changes = {place: cell for i, row in enumerate(rows, 5) for place, cell in row_of(SESSIONS, i, **row).items()}
        changes |= {place: cell for other in case if other not in rows for place, cell in other.items()}
        steps.append(f"fill({dict.fromkeys(['Sessions!A5:AC99', 'Transfers!A5:F9', 'rate_codes']) | changes})")
    return [tuple(found[name] for name in names) for found in walk(path, steps, names)]


ROW = {"date": expected.serial(DAY), "buy_in": 100, "cash_out": 150}


def test_a_row_that_cannot_be_counted_is_named(empty):
    faults = {
        "it has no date": {"date": None},
        "it has a date that is not one": {"date": "Friday"},
        "it has text where a number belongs": {"cash_out": "lots"},
        "it has text where a number belongs.": {"entries": "two"},
        "it has a negative number": {"expenses": -1},
        "it needs a profit": {"cash_out": None},
        "it has a type other than": {"kind": "Blackjack"},
        "it says neither Live nor Online": {"online": "Phone"},
        "it has no exchange rate": {"currency": "GBP"},
        "it holds an error": {"profit": "=1/0"},
        "it holds an error, and 1 more": {"date": "=1/0"},
    }
    cases = [[ROW, ROW | fault, *[{"profit": 1}] * ("more" in why)] for why, fault in faults.items()]
    for why, (problems, profit) in zip(faults, after_each(empty, cases, "problems", "total_profit"), strict=True):
        assert (problems.startswith(f"NOT COUNTED: Sessions row 6, as {why}"), profit) == (True, 50), problems
    transfers = {"it has no amount": {}, "it has no exchange rate": {"amount": 5, "currency": "GBP"}}
    cases = [[row_of(TRANSFERS, 5, date=45_000, **cells)] for cells in transfers.values()]
    for why, (problems,) in zip(transfers, after_each(empty, cases, "problems"), strict=True):
        assert problems.startswith(f"NOT COUNTED: Transfers row 5, as {why}")


def test_hours_count_as_meant_or_are_named(empty):
    counted = {5.5: {"hours": 5.5}, 7 / 3: {"hours": "=140/60"}, 25.5: {"hours": 25.5}, 6: {"duration": 0.25}}
    counted |= {1 / 3: {"duration": 20 / 1440}, 3.5: {"start": 22 / 24, "end": 1.5 / 24}}
    counted |= {0.5: {"hours": 0.5, "duration": 0.5 / 24}, 1.5: {"hours": 1.5, "start": 0.5, "end": 13.5 / 24}}
    refused = [{"hours": 6 / 24}, {"hours": "=20/60"}, {"duration": 5.5}, {"duration": "long"}]
    refused.append({"hours": 0.75, "duration": 0.5 / 24})
    cases = ([ROW | each] for each in ({"hours": 1.25}, *counted.values(), *refused))
    short, *found = after_each(empty, cases, "total_hours", "problems", "subheading", "total_profit")
    assert found[: len(counted)] == [(pytest.approx(hours), "", "Amounts are in USD.", 50) for hours in counted]
    assert {(hours, said[:33], profit) for hours, said, _, profit in found[len(counted) :]} == {
        (0, "HOURS NOT COUNTED: Sessions row 5", 50)
    }
    assert (*short[:2], "Sessions row 5 (of 1 such) has 1 to 2 Hours" in short[2]) == (1.25, "", True)


def test_the_most_played_are_found_among_more_labels_than_are_told_apart(empty):
    """The usual stakes and place come after 205 others, and one rare stakes is named for want of a big blind."""
    rare = [replace(GOOD, place=f"Room {i}", stakes=f"${i}", kind="Tournament") for i in range(205)]
    usual = replace(GOOD, place="Home", stakes="1/2")
    add(empty, [*rare, usual, usual, replace(usual, stakes="2/5")])
    (found,) = walk(empty, [""], ["place_table", "stakes_table", "bb_per_100", "problems"])
    assert (found["place_table"][:2], found["stakes_table"][:2]) == (["Home", 3], ["1/2", 2])
    assert found["bb_per_100"] == pytest.approx(100 * 25 / 60)
    assert found["problems"].startswith("NOT IN bb/100: Sessions row 212 (of 1 such). Type its Big blind")


def test_typed_stakes_types_rates_and_labels(empty):
    stakes = {"NL100": 1, "$100 NL (6 max)": 1, "10p/20p": 0.2, "½": 2, "$0.25/$0.50": 0.5, "0,25/0,50": 0.5}
    stakes |= {
        "1/2/5 PLO": 2,
        "1,000/2,000": 2000,
        "1-3 no limit": 3,
        "50NL 6-max": 0.5,
        "PLO5": None,
        "5/10 limit": None,
    }
    found = after_each(empty, ([ROW | {"stakes": each, "hands": 100}] for each in stakes), "bb_per_100")
    assert found == [(pytest.approx(50 / blind) if blind else "–",) for blind in stakes.values()]
    assert [measures.big_blind_of(each) for each in stakes if each != "½"] == [b for s, b in stakes.items() if s != "½"]

    rates = {"rate_codes": ["EUR", "GBP", "GBP"], "rate_values": [2, 3, 4]}
    places = ["1/2", "0.5", "*", "a?", "ab", "~", ">1", "Place", "AB "]
    cases = [
        [ROW | {"kind": " mtt"}, ROW | {"stakes": "SNG"}, ROW | {"kind": "Cash game"}],
        [rates, *(ROW | each for each in ({"currency": "eur"}, {"currency": "EUR", "rate": 10}, {"currency": "GBP"}))],
        [ROW | {"place": place} for place in places],
        [{"date": ROW["date"], "profit": 5, "expenses": 2}],
        [],
    ]
    kinds, rated, labelled, final, nothing = after_each(
        empty,
        cases,
        "tournament_profit",
        "total_profit",
        "place_table",
        "problems",
        "examples_notice",
        "sessions_summary",
    )
    assert (kinds[0], kinds[-1], rated[1]) == (100, "Row 7 counts as 50.00.", 600)
    assert dict(zip(labelled[2][::6], labelled[2][1::6], strict=True)) == dict.fromkeys(places[:-1], 1) | {"ab": 2}
    assert (final[1], "typed Profit, which is final" in final[3], "no sessions yet" in nothing[4]) == (5, True, True)


def test_the_drawdown_goes_by_start_and_rows_past_the_room_are_named(empty):
    day = [
        {"date": ROW["date"], "start": hour / 24, "profit": won} for hour, won in ((10, -200), (18, 400), (14, -300))
    ]
    cases = [day, [row | {"start": None} for row in day], [ROW, row_of(SESSIONS, 65, **ROW)]]
    by_start, as_one, (_, problems) = after_each(empty, cases, "drawdown", "problems")
    assert (by_start, as_one) == ((500, ""), (100, ""))
    assert problems.startswith("NOT COUNTED: Sessions below row 64.")


def test_the_verdict_follows_the_margin(empty):
    sessions = [replace(GOOD, cash_out=300 + 100 * (i % 2), buy_in=0) for i in range(40)]
    verdicts = {0: "range is winning", 700: "range is losing", 350: "do not yet show"}
    pasted = (tuple(bare(replace(each, buy_in=cost)) for each in sessions) for cost in verdicts)
    steps = [f"delete(4, 40); paste(4, {rows})" for rows in pasted]
    steps += ["delete(10, 40)", "fill({'confidence': 5})"]
    said = [found["verdict"] for found in walk(empty, steps, ["verdict"])]
    assert all(
        words in each for words, each in zip([*verdicts.values(), "Only 6", "Correct Settings"], said, strict=True)
    )


def test_examples_go_when_one_is_typed_over_and_only_their_column_may_be_deleted(tmp_path):
    example, entries = (FIELDS.index(field) for field in ("example", "entries"))
    steps = ["", f"fill({{'Sessions!A5': {expected.serial(datetime.date(2026, 6, 1))}}})"]
    steps += [f"log.Columns.removeByIndex({column}, 1)" for column in (example, entries)]
    seen = list(walk(template(tmp_path), steps, ["total_sessions", "examples_notice", "problems"]))
    assert [(each["total_sessions"], each["problems"]) for each in seen[:3]] == [(10, ""), (1, ""), (10, "")]
    assert [seen[0]["examples_notice"][:7], seen[3]["problems"][:37]] == [
        "EXAMPLE",
        "A column of Sessions has been deleted",
    ]


@pytest.mark.parametrize("edition", ["portable", "addin"])
def test_no_formula_is_over_1000_characters(tmp_path, edition):
    text = b"".join(parts(template(tmp_path, edition)).values()).decode()
    formulas = re.findall(r"<(?:f|formula1?|calculatedColumnFormula)(?: [^>/]*)?>([^<]+)<", text)
    assert len(formulas) > 1000
    assert max(len(re.sub(r"&\w+;", "&", formula)) for formula in formulas) <= 1000
