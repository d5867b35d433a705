"""Reviews in a real LibreOffice window on a laptop's screen, with default settings."""

import subprocess

import pytest
from click.testing import CliRunner

import xlpoker
from tests.calc.menu_user import MenuUser
from tests.review.support import HEADS_UP, HISTORIES, STREETS, hands_in, replayed_prices
from tests.support.office import render, running_office
from tests.support.programs import require
from tests.support.shipped import Shipped
from tests.support.window import wait_for
from xlpoker.cli import main
from xlpoker.histories.reading import read_hand
from xlpoker.review.start import review_of
from xlpoker.templates.review import review_workbook

pytestmark = [pytest.mark.libreoffice, pytest.mark.xdist_group("review")]

DESKTOP = 'services.createInstance("com.sun.star.frame.Desktop")'
ERRORS = """
    from com.sun.star.sheet.FormulaResult import ERROR
    result = [sheet.Name for sheet in document.Sheets if sheet.IsVisible and sheet.queryFormulaCells(ERROR).Count]
"""
READ = "result = [[cells(name).getDataArray()[0][0] for name in row] for row in {!r}]"


@pytest.fixture(scope="module")
def heads_up(tmp_path_factory):
    path = tmp_path_factory.mktemp("review") / "heads-up.xlsx"
    path.write_bytes(review_workbook(review_of(read_hand(HEADS_UP))))
    return path


@pytest.fixture(scope="module")
def window(heads_up):
    with MenuUser(heads_up, extension=True, size="1366x768") as window:
        yield window


@pytest.fixture
def user(window):
    """Afterwards no cell that shows may hold an error, which a view can cause where a hidden document has none."""
    yield window
    errors = window.run(ERRORS)
    window.run(f"""
        for other in list({DESKTOP}.Components):
            if other.Title != {window.path.name!r}:
                other.close(True)
    """)
    wait_for(lambda: window.title().startswith(window.path.name), "the first workbook")
    assert errors == []


@pytest.fixture
def reviews(user, tmp_path):
    """The folder that they are saved in."""
    user.run(f'services.createInstance("com.sun.star.util.PathSettings").Work = "{tmp_path.as_uri()}"')
    return tmp_path / "Hand reviews"


def opened(user, reviews):
    wait_for(lambda: user.title().startswith("Review "), "the review")
    (path,) = reviews.glob("*.xlsx")
    assert user.title().startswith(path.name)
    return path


def type_in(user, *keys):
    """Text is typed, and what is in a list is pressed."""
    for each in keys:
        user.keys(*each) if isinstance(each, list) else user.type(each)
    user.settle()


def fill(user, name, text):
    user.select(name)
    type_in(user, text, ["Return"])
    wait_for(lambda: user.value(name) == text, name)


def cursor(user):
    return user.run("result = document.CurrentSelection.RangeAddress; result = [result.StartColumn, result.StartRow]")


def corner(user, name):
    return user.run(f"result = cells({name!r}).RangeAddress; result = [result.StartColumn, result.StartRow]")


@pytest.mark.parametrize("sample", ["pokerstars-tournament.txt", "ggpoker-cash.txt", "winamax-cash.txt"])
def test_a_pasted_hand_reaches_its_verdicts_at_the_prices_of_hand_replay(user, reviews, sample):
    hand = max(hands_in(HISTORIES / sample), key=lambda hand: len(replayed_prices(hand)))
    user.choose("Review Hand", "Paste a history")
    assert str(reviews) in user.dialog().replace("\n", "")
    user.paste(hand.text)
    assert hand.id in opened(user, reviews).name
    assert user.run("result = document.CurrentController.ActiveSheet.Name") == "Review"
    hero, prices = user.value("your_position"), []
    for row, street in enumerate(STREETS, 4):
        names = [[f"{street}_{name}_{n}" for name in ("who", "pot", "to_call", "needed")] for n in range(1, 13)]
        own = [figures for who, *figures in user.run(READ.format(names)) if who == hero]
        assert user.value(f"Review!D{row}").startswith("Best") or not own
        prices += [pytest.approx(tuple(figure or 0 for figure in figures)) for figures in own]
    assert prices == replayed_prices(hand)
    assert len(prices) >= 3


def test_the_hand_selected_on_play(user, reviews, tmp_path):
    history, tracker = HISTORIES / "pokerstars-cash.txt", tmp_path / "tracker.xlsx"
    assert CliRunner().invoke(main, ["import", str(history), "--into", str(tracker)]).exit_code == 0
    user.run(f'{DESKTOP}.loadComponentFromURL("{tracker.as_uri()}", "_blank", 0, ())')
    wait_for(lambda: user.title().startswith(tracker.name), "the tracker")
    user.choose("Review Hand", "The hand selected on Play")
    assert "First click a row" in user.answer("Return")
    hand, listed = hands_in(history)[0], user.run('result = cells("Play!A1:A400").DataArray')
    user.select(f"Play!B{listed.index([f'{hand.site} {hand.id}']) + 1}")
    user.choose("Review Hand", "The hand selected on Play")
    assert "This review is saved as" in user.answer("Return")
    opened(user, reviews)
    assert hand.id in user.value("review_title")
    assert user.value("Review!D5").startswith("Best")


def test_a_live_hand_is_typed_into_a_blank_review(user, reviews):
    user.choose("Review Hand", "Blank, for a live hand")
    assert "This review is saved as" in user.answer("Return")
    opened(user, reviews)
    assert user.value("players_problem") == "Players: give your position, and a stack for it."
    user.select("your_position")
    type_in(user, "BB", ["Tab"], "AsKc", ["Return", "ctrl+Next"])
    # Each range is the start of the one before it, which AutoInput would complete if they shared a column.
    type_in(user, "co", ["Down"], "raise", ["Down"], "6", ["Down"], "QQ+,AK", ["Right", "Up", "Up", "Up"])
    type_in(user, "BTN", ["Down"], "call", ["Down", "Down"], "QQ+", ["Return"])
    wait_for(lambda: user.value("preflop_range_2") == "QQ+", "the range")
    share = xlpoker.hand_equity("AsKc", ["QQ+,AK", "QQ+"])
    assert user.value("preflop_ev_of_2") == pytest.approx(share * 19 - 4, abs=0.02)
    assert user.value("Review!D4").startswith("Best")


def test_the_keys_go_from_input_to_input_and_a_street_fits_the_screen(user):
    user.select("flop_continues_1")
    for key, name in [
        ("Up", "flop_size_1"),
        ("Right", "flop_size_2"),
        ("Up", "flop_range_3"),
        ("Up", "flop_amount_3"),
        ("Tab", "flop_amount_4"),
        ("Down", "flop_range_4"),
        ("Down", "flop_size_2"),
        ("Down", "flop_continues_2"),
        ("Down", "flop_continues_2"),
    ]:
        user.keys(key)
        wait_for(lambda name=name: cursor(user) == corner(user, name), f"{key} to reach {name}")
    user.select("river_cards")
    seen = user.run("""
        *_, pane = document.CurrentController
        result = [pane.VisibleRange.EndColumn, pane.VisibleRange.EndRow]
    """)
    assert seen[0] >= corner(user, "river_pot_12")[0] + 2
    assert seen[1] >= corner(user, "river_solved")[1]


def test_a_mistake_shows_on_its_street_and_the_solver_waits_for_its_switch(user):
    typed = {"flop_action_2": "call", "turn_cards": "7d", "river_cards": "3s", "flop_range_2": "quads"}
    for name, text in typed.items():
        fill(user, name, text)
    assert user.value("flop_verdict").startswith("Flop, action 2: that leaves SB no hand.")
    fill(user, "flop_range_2", "top pear")
    assert user.value("flop_verdict").startswith('Flop, action 2: the range has "top pear"')
    assert "second pair" in user.value("flop_grounds")
    assert (user.value("river_ev_of_2"), user.value("preflop_verdict")[:4]) == ("", "Best")
    fill(user, "flop_range_2", "TPTK, 99")
    fill(user, "river_size_1", "50%")
    assert user.value("river_choice_of_3") == "Bet 20"
    assert user.value("river_solved").startswith("The solver is off.")
    fill(user, "river_solver", "on")
    assert user.value("river_solved").startswith("The solver's first choice")


def test_the_stored_figures_are_this_hands_own_and_a_name_stays_text(heads_up):
    script = """
        document.calculateAll()
        result = {sheet.Name: sheet["A1:AK130"].DataArray for sheet in document.Sheets}
    """
    calculated, stored = running_office(extension=True).run(heads_up, script), Shipped(heads_up)
    for title, rows in calculated.items():
        for row, values in zip(stored.rows(f"{title}!A1:AK130"), rows, strict=True):
            assert ["" if value is None else value for value in row] == pytest.approx(values), title
    assert "=1+1" in [value for row in calculated["Players"] for value in row]
    assert calculated["Review"][1][0].startswith("You are BB with As Kc.")


def test_it_prints_on_two_pages(heads_up, tmp_path):
    assert len(render(heads_up, tmp_path, extension=True, dpi=5)) == 2
    text = subprocess.check_output([require("pdftotext"), tmp_path / "heads-up.pdf", "-"], encoding="utf-8")
    assert "Assumed: 80%" in text
    assert "###" not in text
