"""What each site does beyond its samples, and what is refused."""

import csv
import io
import re

import pytest

from tests.histories.samples import changed, content, hands_of, replaced, text_of
from tests.histories.table import hand, text
from xlpoker import hand_equity
from xlpoker.histories.files import is_history
from xlpoker.histories.model import HandError, Reason
from xlpoker.histories.notation import hundredths
from xlpoker.histories.reading import read_hand, read_text
from xlpoker.histories.statistics import figures


def net(history, player=""):
    return figures(read_hand(history, player)).net


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("0.1", 10),
        ("0,02 $", 2),
        ("3.530 $", 353000),
        ("25 000", 2500000),
        ("$1,077.5", 107750),
        ("15 788,50", 1578850),
    ],
)
def test_amounts(written, expected):
    assert hundredths(written) == expected


@pytest.mark.parametrize("written", ["", "0.005", "1.2345", "9" * 20])
def test_what_is_no_amount_is_refused(written):
    with pytest.raises(HandError, match="not an amount"):
        hundredths(written)


@pytest.mark.parametrize(
    ("pairs", "reason", "words"),
    [
        ([("collected $2.27", "collected $2.28")], Reason.UNBALANCED, "pot is 2.39, but 2.28 is collected and 0.12"),
        ([("Q.Wren_71: calls $0.72", "Q.Wren_71: calls $0.70")], Reason.UNBALANCED, "call 0.70"),
        ([("$29.82 in", "$2 in")], Reason.UNBALANCED, "put in 1.50"),
        ([("Q.Wren_71 collected", "Moss collected")], Reason.UNBALANCED, "can't win"),
        ([("Hold'em No Limit", "Razz Limit")], Reason.UNKNOWN_GAME, "Razz"),
        ([("Hold'em", "Split Hold'em")], Reason.UNKNOWN_GAME, "Split"),
        ([("[Kh Ad]", "[Kh Ad 3c]")], Reason.UNKNOWN_GAME, "3 cards"),
        ([("[Kh Ad]", "[Kh 2s]")], Reason.UNREADABLE, "card twice"),
        ([("Hold'em", "6+ Hold'em")], Reason.UNREADABLE, "isn't in the deck"),
        ([("2026/05/15 15", "2026/15/05 15")], Reason.UNREADABLE, "not a date"),
        ([("*** FLOP", "Hand cancelled\n*** FLOP")], Reason.CANCELLED, "cancelled"),
        ([("Dealt to Q.Wren_71 [Kh Ad]\n", "")], Reason.NO_PLAYER, "which player"),
    ],
)
def test_a_hand_is_refused_with_its_cause(pairs, reason, words):
    with pytest.raises(HandError, match=words) as caught:
        read_hand(changed("289201436715", *pairs))
    assert caught.value.reason is reason


@pytest.mark.parametrize(
    ("hand_id", "old", "new"),
    [
        ("2730918159", "collected [ 5,26 $ ]", "collected [ 4,26 $ ]"),
        ("2578589614", "collected [ $7,678 ]", "collected [ $7,677 ]"),
        ("160868898058", "collected ₮6.35", "collected ₮3.35"),
        ("289201609359", "ulmo_pk collected $7.38 from pot\n", ""),
    ],
    ids=["too much rake", "rake on chips", "too little for a cash-out", "the winner is unpaid beside a cash-out"],
)
def test_a_gap_is_not_explained_away(hand_id, old, new):
    with pytest.raises(HandError, match="doesn't balance"):
        read_hand(changed(hand_id, (old, new)))


@pytest.mark.parametrize(
    ("pairs", "words"),
    [
        ([("PokerStars", "Full Tilt")], "CoinPoker, iPoker or PokerNow"),
        ([("#", "Nr. "), ("Table", "Tisch")], "in English"),
    ],
)
def test_another_site_or_language_is_reported(pairs, words):
    history = changed("289201436715", *pairs)
    assert is_history(history.encode())
    (refusal,) = read_text(history).refusals
    assert words in refusal.detail


def test_a_cash_out_is_noted_and_is_not_a_showdown_won():
    stars, coin = hands_of("pokerstars-cash.txt"), hands_of("coinpoker-cash.txt")
    cashed_out = [stars["289201594485"], stars["289201609359"], coin["160868898058"]]
    assert [(bool(found.note), figures(found).taken["wsd"]) for found in cashed_out] == [
        (True, True),
        (True, False),
        (True, True),
    ]
    assert not stars["289201436715"].note


@pytest.mark.parametrize(
    ("title", "cards", "game"),
    [
        ("6+ Hold'em", "Ah Kd", "shortdeck"),
        ("Omaha Hi/Lo", "Ah Kd 2s 3s", "omaha8"),
        ("5 Card Omaha", "Ah Kd 2s 3s 8c", "omaha5"),
        ("5 Card Omaha Hi/Lo", "Ah Kd 2s 3s 8c", "omaha5hilo"),
        ("Omaha", "Ah Kd 2s 3s 8c 8d", "omaha6"),
    ],
)
def test_all_in_ev_follows_the_game(title, cards, game):
    villain = " ".join(["Qc", "Js", "Tc", "6d", "6s", "5c"][: len(cards.split())])
    history = text(
        "BB", "CO raise 200, SB fold, BB call 200", game=title, cards={"BB": cards, "CO": villain}, wins=[("CO", 401)]
    )
    found = read_hand(history)
    assert found.game.name == game
    assert figures(found).all_in_ev == pytest.approx(40100 * hand_equity(cards, [villain], game=game) - 20000)


def test_with_two_boards_each_is_for_half_the_pot():
    """The hero has quads on one turn and is drawing dead on the other."""
    boards = [
        ("*** FLOP *** [Ks 9h 4h]", "*** FIRST FLOP *** [As Ac 4h]\n*** SECOND FLOP *** [Qd Qh 5s]"),
        ("*** TURN *** [Ks 9h 4h] [2c]", "*** FIRST TURN *** [As Ac 4h] [2c]\n*** SECOND TURN *** [Qd Qh 5s] [8d]"),
    ]
    actions = "SB call 2, BB check / SB check, BB check / SB bet 198, BB call 198"
    history = text("BB", actions, cards={"BB": "Ah Ad", "SB": "Qc Qs"}, wins=[("BB", 400)])
    for old, new in boards:
        history = history.replace(old, new)
    assert figures(read_hand(history)).all_in_ev == 0


def test_one_player_may_pay_the_ante_for_the_table():
    """The big blind's ante is in the main pot, so the short stack wins all of it."""
    history = text("CO", "CO raise 10, SB fold, BB call 10 / / /", stacks={"CO": 10}, wins=[("CO", 23)])
    assert net(history.replace("SB: posts", "BB: posts the ante $2\nSB: posts")) == 1300


@pytest.mark.parametrize("name", ["SB Forward", "SB shows [Ah Ad]", "SB:", "SB: folds", "SB calls 5"])
def test_the_speaker_has_the_longest_name_that_fits(name):
    history = text("BB", "CO raise 6, SB call 6, BB raise 20, CO fold, SB fold", wins=[("BB", 18)])
    assert read_hand(history.replace("CO", name)).actions == read_hand(history).actions


def test_a_cap_is_as_good_as_all_in():
    history = text("BB", "CO raise 40, SB fold, BB call 40 / / /", cards={"CO": "Qc Qs"}, wins=[("BB", 81)])
    assert not figures(read_hand(history)).adjusted
    assert figures(read_hand(history.replace("$2 USD", "$2 - $40 Cap -  USD"))).adjusted


def test_mucked_cards_come_from_the_summary():
    history = text("BB", "CO raise 200, SB fold, BB call 200 / / /", wins=[("BB", 401)])
    assert figures(read_hand(history + "\nSeat 5: CO mucked [Qc Qs]")).adjusted


def test_a_lone_big_blind_walks_for_nothing():
    assert figures(hand("BB", "BTN fold", posts=("", "BB"), seats=("BB", "CO", "BTN"), wins=[])).net == 0


@pytest.mark.parametrize(
    ("hand_id", "old", "new"),
    [
        ("289201436715", "($0.10/$0.25 USD)", "(0.10/0.25)"),
        ("31840527-121-1779115689", "real money", "play money"),
        ("2730918159", "Real Money", "Practice Play"),
        ("1779825756269tkja9ephk4w", "Real Money", "Play Money"),
        ("9561194042", "<mode>real", "<mode>fun"),
    ],
)
def test_play_money_is_not_money(hand_id, old, new):
    assert read_hand(changed(hand_id, (old, new))).currency == "play money"


@pytest.mark.parametrize(
    ("hand_id", "pairs", "change"),
    [
        ("RC5269737940", [("Tax $0", "Tax $0.04")], 0),
        ("RC5269737940", [("Tax $0", "Tax $0.04"), ("collected $5.59", "collected $5.55")], -4),
        ("RC5269737940", [("*** SHOWDOWN", "Hero: pay premium of all-in insurance ($0.4)\n*** SHOWDOWN")], -40),
        ("HD5269322771", [("Hero: straddle $0.5", "Hero: straddle $0.3\nHero: straddle $0.5")], 0),
        ("2730918159", [("collected [ 5,26 $ ]", "collected [ 7,42 $ ]")], 0),
        ("9561194042", [('win="€10.96"', 'win="€15.55"'), ("2026-05-02", "02-May-2014")], 0),
        ("6393297917", [("Dealer : Calls $1.97", "Dealer : Calls $1.97\nDealer : Calls $1.97")], 0),
        ("6393297917", [("*** FLOP *** [7s 6d 9s]\n", ""), ("Raises $2.47 to", "Raises")], 0),
        ("6868431176", [("Seat 1: UTG", "Seat 412: UTG"), ("Seat 7: Dealer", "Seat 3: Dealer")], 0),
        (
            "2778754219",
            [("Q Wren71 posts dead $0.35\n*** HOLE CARDS ***", "*** HOLE CARDS ***\nQ Wren71 posts dead $0.35")],
            0,
        ),
    ],
    ids=[
        *("tax not taken", "tax taken", "insurance", "a repeated straddle", "888poker pays the uncalled bet"),
        *("older iPoker does too", "repeated lines", "no streets", "entrants' numbers as seats", "a late blind"),
    ],
)
def test_a_sites_other_ways(hand_id, pairs, change):
    before, after = (figures(read_hand(history)) for history in (text_of(hand_id), changed(hand_id, *pairs)))
    assert after.net - before.net == change
    assert after._replace(net=before.net, all_in_ev=before.all_in_ev, rake=before.rake) == before


def test_ggpoker_says_where_it_printed_no_rake():
    fees = " | Rake $0.3 | Jackpot $0.15 | Bingo $0 | Fortune $0 | Tax $0"
    assert "before the rake" in read_hand(changed("RC5269737940", (fees, ""), ("$5.59", "$6.04"))).note


def test_coinpoker_splash_goes_to_the_main_pots_winner():
    history = text(
        "BB",
        "CO raise 200, SB call 20, BB call 200 / / /",
        stacks={"SB": 20},
        wins=[("SB", 58), ("BB", 359)],
        rake=3,
    ).replace("PokerStars", "CoinPoker")
    found = read_hand(history.replace("SB: posts", "MEGA SPLASH dropped ₮10\nSB: posts"))
    assert [player.won for player in found.players[:2]] == [6800, 35900]


def test_partypoker_rounds_large_numbers_of_chips():
    history = changed("1779827154513d7ay7enuk4w", ("collected 306772", "collected 306773"))
    with pytest.raises(HandError, match="doesn't balance"):
        read_hand(history)
    for amount in ("(28985)", "37376", "10391 to"):
        history = history.replace(amount, amount.replace("28985", "9028985").replace("37376", "9037376"))
    history = history.replace("(297972)", "(9297972)").replace("(239434)", "(9239434)").replace(" 306773", " 18306773")
    assert net(history) == 9117075_00


OLD_PARTYPOKER = """***** Hand History for Game 9507000001 *****
NL Texas Hold'em $11 USD Buy-in Trny: 53800001 Level: 1  Blinds(20/40) - Saturday, August 07, 19:30:35 CEST 2010
Table Turbo (1946000) Table #1 (Real Money)
Seat 5 is the button
Total number of players : 3/10
Seat 7: Wren ( 3,000 )
Seat 5: Moss ( 3,000 )
Seat 1: Lune ( 1,000 )
** Dealing down cards **
Dealt to Wren [  9h Th ]
Moss folds
Wren raises [100]
Lune is all-In  [960]
Lune: Wren wins 5,000 chips
Wren folds
Lune wins 1,120 chips
"""
OLD_WPN = """Game started at: 2016/8/2 9:5:44
Game ID: 693900001 0.10/0.25 Baryte (JP) (Omaha HiLow)
Seat 1 is the button
Seat 1: Moss 2 (20).
Seat 4: Wren (12.24).
Player Moss 2 has small blind (0.10)
Player Wren has big blind (0.25)
Player Wren received card: [10s]
Player Wren received card: [Ah]
Player Wren received card: [2c]
Player Wren received card: [3d]
Player Moss 2 raises (2.90)
Player Wren calls (2.75)
*** FLOP ***: [Kh Qs Jd]
Player Wren bets (4)
Player Moss 2 folds
Uncalled bet (4) returned to Wren
------ Summary ------
Pot: 5.45. Rake 0.30
Player Moss 2 does not show cards.Bets: 3. Collects: 0. Loses: 3.
*Player Wren mucks (does not show cards). Bets: 3. Collects: 5.45. Wins: 2.45.
Game ended at: 2016/8/2 9:6:30
"""


def test_older_layouts():
    party, wpn = read_hand(OLD_PARTYPOKER), read_hand(OLD_WPN)
    assert (figures(party).net, figures(party).position, party.tournament.buy_in) == (-12000, "SB", 1100)
    assert (figures(wpn).net, figures(wpn).cards, wpn.game.name, wpn.fees) == (245, "TsAh2c3d", "omaha8", 55)


def older(history, *pairs):
    return read_hand(replaced(history, *pairs))


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ([("(20/40)", "(10/20)"), ("** Dealing down", "Blinds(20/40)\n** Dealing down")], -12000),
        ([("Seat 1: Lune", "Seat 6: Ash ( 900 )\nSeat 1: Lune")], -12000),
        ([("\n", "\n\0")], -12000),
        (
            [
                *(("NL Texas", "FL Texas"), ("Blinds(20/40)", "Stakes(40/80)"), ("[100]", "[60]")),
                *(("is all-In  [960]", "raises [80]"), ("1,120", "200")),
            ],
            -8000,
        ),
    ],
    ids=["the level has changed", "a player who waits", "nulls", "limit stakes are the bets"],
)
def test_partypokers_unprinted_blinds(pairs, expected):
    found = older(OLD_PARTYPOKER, *pairs)
    assert (figures(found).net, figures(found).position, found.big_blind) == (expected, "SB", 4000)


OLD_PARTYPOKER_CASH = """***** Hand History for Game 9507000002 *****
$1/$2 USD NL Texas Hold'em - Saturday, August 07, 19:30:35 CEST 2010
Table Vega (Real Money)
Seat 5 is the button
Total number of players : 4/6
Seat 6: Moss ( $200 USD )
Seat 1: Lune ( $40 USD )
Seat 5: Ash ( $200 USD )
Seat 2: Wren ( $200 USD )
Moss posts small blind [$1 USD].
Lune posts big blind [$2 USD].
** Dealing down cards **
Dealt to Wren [  9h Th ]
Wren raises [$6 USD]
Ash folds
Moss folds
Lune is all-In  [$38 USD]
Wren folds
Lune does not show cards.
Lune wins $47 USD
"""


@pytest.mark.parametrize(
    "pairs",
    [
        [("Seat 1: Lune ( $40 USD )", "Lune has joined the table.")],
        [("( $40 USD )", "( $0 USD )")],
        [("\nSeat 6", "\nseat 6"), ("cards.\n", "cards."), ("Lune posts", "Oak is sitting outLune posts")],
    ],
    ids=["a newcomer has no seat", "or no stack", "the Mac leaves out line breaks"],
)
def test_a_partypoker_hand_with_gaps_is_the_same_hand(pairs):
    whole, found = read_hand(OLD_PARTYPOKER_CASH), older(OLD_PARTYPOKER_CASH, *pairs)
    assert (figures(whole).net, figures(whole).position) == (-600, "CO")
    assert (figures(found), found.actions) == (figures(whole), whole.actions)


def test_partypokers_second_small_blind_is_live():
    pairs = ("** Dealing down", "Wren posts small blind [$1 USD].\n** Dealing down"), ("raises [$6", "calls [$1")
    assert figures(older(OLD_PARTYPOKER_CASH, *pairs, ("$47", "$43"))).net == -200


def test_wpns_old_layout_prints_a_short_blind_as_an_all_in():
    betting = OLD_WPN[OLD_WPN.index("Player Moss 2 raises") : OLD_WPN.index("------ Summary")]
    found = older(
        OLD_WPN,
        *(("(12.24)", "(0.20)"), ("has big blind (0.25)", "allin (0.20)"), (betting, "Player Moss 2 calls (0.15)\n")),
        *(("Rake 0.30", "Rake 0.02"), ("Collects: 5.45", "Collects: 0.38")),
    )
    assert (figures(found).net, figures(found).position, figures(found).taken["vpip"]) == (18, "BB", False)


def test_wpns_old_layout_shows_a_limit_game_only_by_its_stakes():
    found = older(OLD_WPN, ("0.10/0.25", "0.25/0.50"))
    assert (found.limit, found.small_blind, found.big_blind) == ("FL", 10, 25)


LOG = content("pokernow-log.csv").decode()
WREN = "Wren @ 0z108BqWuS"


def log_without(*words):
    return "\n".join(line for line in LOG.split("\n") if not any(word in line for word in words))


def nets(contents):
    return [figures(found).net for found in contents.hands]


@pytest.mark.parametrize("missing", ["shows a", "Your hand"])
def test_pokernow_asks_whose_log_it_is(missing):
    contents = read_text(log_without(missing))
    assert (contents.hands, len(contents.candidates)) == ([], 6)
    assert WREN in contents.candidates
    assert not read_text(log_without(missing), "Wren").hands  # Two players have that name.
    answered = read_text(log_without(missing), WREN)
    assert (nets(answered), answered.candidates) == (nets(read_text(LOG)), [])


def test_one_card_shown_by_a_pokernow_player_is_not_his_hand():
    log = re.sub(r"(shows a \w+.), \w+.\.", r"\1.", log_without("Your hand"))
    assert log != log_without("Your hand")
    assert nets(read_text(log, WREN)) == nets(read_text(LOG))


def test_a_pokernow_log_that_a_spreadsheet_saved():
    header, *rows = csv.reader(io.StringIO(LOG))
    csv.writer(saved := io.StringIO()).writerows([header, *((entry, at, "1.77819E+14") for entry, at, _ in rows)])
    assert nets(read_text(saved.getvalue())) == nets(read_text(LOG))


def test_pokernow_hands_without_an_id_differ_between_logs():
    old = LOG.replace(" (id: l5rehisa7b0g)", "")
    assert read_text(old).hands[0].id != read_text(old.replace("2026-05-07", "2026-05-08")).hands[0].id


def test_a_pokernow_bomb_pot_keeps_the_tables_blinds_and_a_tournament_is_chips():
    entries = [
        "-- starting hand #9 (id: bomb)  No Limit Texas Hold'em (dead button) --",
        f'Player stacks: #1 "Mo @ a" (50) | #10 "{WREN}" (50)',
        '"Mo @ a" posts a bet of 3 (bomb pot bet)',
        f'"{WREN}" calls 3 (bomb pot bet)',
        *("Flop:  [3♦, Q♥, K♥]", "Flop (second board):  [4♦, 10♥, K♠]", f'"{WREN}" bets 2', '"Mo @ a" folds'),
        *(f'"{WREN}" collected 6 from pot', "-- ending hand #9 --", f'"Mo @ a" paid 1 for the 7-2 bounty to "{WREN}"'),
        f'"{WREN}" collected 1 from the 7-2 bounty',
    ]
    rows = [(entry, "2026-05-07T21:00:00.000Z", order) for order, entry in enumerate(entries, 10**15)]
    csv.writer(bomb := io.StringIO()).writerows(rows[::-1])
    found = read_hand(read_text(bomb.getvalue() + LOG).hands[-1].text, WREN)
    assert (figures(found).net, found.big_blind, len(found.boards)) == (400, 50, 2)
    in_tournament = read_text(LOG.replace("joined the game", "is in the tournament")).hands
    assert {(found.currency, found.tournament.id) for found in in_tournament} == {
        ("chips", in_tournament[0].tournament.id)
    }
