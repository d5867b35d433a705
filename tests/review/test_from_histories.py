"""From a history to a review: what is filled in, the menu's steps and the command."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import xlpoker
from tests.review.support import HEADS_UP, HISTORIES, hands_in, replayed_prices
from tests.support.scripted import play
from tests.support.shipped import Shipped
from xlpoker.actions.review_hand import review_hand
from xlpoker.cli import main
from xlpoker.histories.reading import read_hand
from xlpoker.refusal import RefusalError
from xlpoker.review.betting import replay
from xlpoker.review.record import STREETS
from xlpoker.review.rows import Row
from xlpoker.review.start import review_of
from xlpoker.review.table import review_table

FULL_TABLE = """\
PokerStars Hand #7: Tournament #8, $10+$1 USD Hold'em No Limit - Level V (50/100) - 2026/05/15 20:00:00 ET
Table '8 1' 10-max Seat #10 is the button
{seats}
{antes}
P1: posts big blind 100
*** HOLE CARDS ***
Dealt to P10 [As Kc]
{calls}
P10: raises 500 to 600
P1: folds
{folds}
Uncalled bet (500) returned to P10
P10 collected 1100 from pot
*** SUMMARY ***
Total pot 1100 | Rake 0
Seat 10: P10 (button) collected (1100)
""".format(
    seats="\n".join(f"Seat {n}: P{n} ({n}000 in chips)" for n in range(1, 11)),
    antes="\n".join(f"P{n}: posts the ante 10" for n in range(1, 11)),
    calls="\n".join(f"P{n}: calls 100" for n in range(2, 10)),
    folds="\n".join(f"P{n}: folds" for n in range(2, 10)),
)
WALK = HEADS_UP.partition("=1+1: raises")[0] + (
    "=1+1: folds\nUncalled bet ($1) returned to Bo\nBo collected $2 from pot\n"
    "*** SUMMARY ***\nTotal pot $2 | Rake $0\nSeat 2: Bo (big blind) collected ($2)"
)


def run(source, folder, **answers):
    return play(review_hand(None, source), folder=[folder], name=lambda _, suggestion: [suggestion], **answers)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(set(HISTORIES.iterdir()) - {HISTORIES / "expected.json"}), ids=lambda p: p.stem)
def test_each_sample_hand_has_the_prices_of_hand_replay_and_the_longest_its_verdicts(path):
    hands = [hand for hand in hands_in(path) if replayed_prices(hand)]
    assert hands
    for hand in hands:
        record = review_of(hand).record
        own = [step for betting in replay(record) for step in betting.steps if step.who == record.hero.position]
        prices = [(step.before.pot(step.who), step.before.to_call(step.who)) for step in own]
        assert prices == [row[:2] for row in replayed_prices(hand)], hand.text
    record = review_of(max(hands, key=lambda hand: len(hand.actions))).record
    for count in range(1, len(STREETS) + 1):
        table = review_table(record._replace(streets=record.streets[:count]))
        assert table[Row.VERDICT][1].startswith("Best") == any(row[2].startswith("You ") for row in table[Row.ACTION :])


@pytest.mark.slow
def test_a_full_table_with_antes_a_dead_small_blind_and_many_actions(tmp_path):
    *_, (_, path) = run("pasted", tmp_path, paste=[FULL_TABLE])
    assert Path(path).name == "Review PokerStars hand 7.xlsx"
    book = Shipped(path)
    _, (_, _, pot, to_call, *_) = xlpoker.hand_replay(FULL_TABLE)
    assert (book["preflop_pot_9"], book["preflop_to_call_9"]) == (pot, to_call) == (1000, 100)
    assert (book["ante"], book["preflop_action_18"]) == (10, "fold")
    assert book["preflop_verdict"].startswith("Best")


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("", "not a hand history"),
        (HEADS_UP.partition("*** FLOP")[0], "cut short"),
        (f"{HEADS_UP}\n\n{HEADS_UP}", "holds 2 hands"),
        (HEADS_UP.replace("No Limit", "Limit"), "it is fixed-limit"),
        (HEADS_UP.replace("Hold'em", "Omaha").replace("[As Kc]", "[As Kc 2d 3d]"), "it is Omaha"),
        (WALK, "no decision"),
    ],
    ids=["nothing", "half", "two", "limit", "omaha", "walk"],
)
def test_what_cannot_be_reviewed_gets_a_sentence_and_no_file(tmp_path, text, sentence):
    with pytest.raises(RefusalError, match=sentence):
        run("pasted", tmp_path, paste=[text])
    assert not list(tmp_path.iterdir())


def test_a_log_that_does_not_say_who_you_are_asks(tmp_path):
    hand = hands_in(HISTORIES / "pokernow-log.csv")[0]
    taken = run("pasted", tmp_path, paste=[hand.text], choose=None)
    assert taken[-1][:2] == ["choose", "Which player are you?"]
    assert hand.players[hand.hero].name in " ".join(taken[-1][2:])


def test_the_stakes_and_the_shown_cards_are_filled_in_but_no_range():
    review = review_of(read_hand(HEADS_UP))
    assert review.record.stakes == (1, 2, None, 0.05, None, None)
    assert review.names == {"SB": "=1+1", "BB": "Bo"}
    assert {entry.hands for street in review.record.streets for entry in street.entries} == {None}


@pytest.mark.slow
def test_the_command_takes_one_hand_of_a_file_and_replaces_nothing(tmp_path):
    history, out = HISTORIES / "winamax-cash.txt", tmp_path / "mine.xlsx"
    command = ["review", str(history), "--out", str(out)]
    assert "Choose one with --hand" in CliRunner().invoke(main, command).output
    assert "has no hand 5" in CliRunner().invoke(main, [*command, "--hand", "5"]).output
    hand = hands_in(history)[0]
    assert CliRunner().invoke(main, [*command, "--hand", hand.id]).exit_code == 0
    written = out.read_bytes()
    assert hand.id in Shipped(out)["review_title"]
    assert "exists" in CliRunner().invoke(main, ["review", "--out", str(out)]).output
    assert out.read_bytes() == written
