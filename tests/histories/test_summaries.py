"""Tournaments' results, from summaries and from the hands that state them."""

import quopri
from datetime import datetime

import pytest

from tests.histories.samples import changed, content
from xlpoker.histories.files import is_history
from xlpoker.histories.reading import read_hand, read_text

STARS = """PokerStars Tournament #3900417265, No Limit Hold'em
Buy-In: $2.20/$2.20/$0.60 USD
412 players
Total Prize Pool: $906.40 USD
Tournament started 2026/05/06 19:30:00 CET [2026/05/06 13:30:00 ET]

  1: Moss (2) (Norway), $1,160.10 (17.66%)
  2: Q.Wren_71 [2] (Ireland), $118.25 (13.046%)
  3: Zoë (Norway), still playing
  40: Q.Wren_71 (Ireland), $5.10 (0.562%)
  90: kiln[x] (Peru),

You finished in 2nd place (eliminated at hand #287921855802).
You made 1 re-entries for a total of $5.00.
You collected 3 bounties for a total of USD 7.70.
"""
SATELLITE = """Tournament History for your last 1 tournament requested by Moss (moss@example.com)

PokerStars Tournament #41, No Limit Hold'em
Super Satellite
Buy-In: €1.00/€0.10 EUR
30 players
Target Tournament #42 Buy-In: €10.00/1.00 EUR
Tournament started 2026/05/06 19:30:00 ET
  1: Lune (France),  (qualified for the target tournament)
  2: Moss (Ireland),  (qualified for the target tournament)
"""
ARCHIVE = """<html><title>TOURNEYS: &lt;Moss&gt;</title><table>
<tr><th>Date/Time</th><th>Tourney</th><th>Game</th><th>Currency</th><th>Buy-In</th><th>ReBuys<br>AddOns</th>
<th>Rake</th><th>Place</th><th>Entries</th><th>Prize</th><th>Bounty Awarded</th><th>Qualified</th></tr>
<tr id="a"><td align="right">5/6/2026 7:30:00 PM</td><td>43</td><td>PL Omaha</td><td>GBP</td><td>20.00</td>
<td>40.00</td><td>2.00</td><td>3</td><td>90</td><td>1,250.50</td><td>5.00</td><td>&nbsp;</td></tr>
</table></html>"""
GG = """Tournament #240881736, Bounty Evening $8.80, 2 Seats, Hold'em No Limit
Buy-in: $4.1+$0.7+$4
1,204 Players
Total Prize Pool: $9,752.4
Tournament started 2026/05/15 15:00:00
31st : Hero, $1,041.5
You finished the tournament in 31st place.
You made 2 re-entries and received a total of $1,041.5.
"""
WINAMAX = """Winamax Poker - Tournament summary : Soirée (Éclair)(955289806) - Late registration
Player : Q Wren71
Buy-In : 2.25€ + 2.25€ + 0.50€
Rebuy cost : 4.50€ + 0.50€
Your rebuys : 2
Registered players : 640
Tournament started 2026/05/15 18:00:00 UTC
You played 1h 2min 3s
You finished in 12th place
You won 21.30€ + Bounty 6.75€
"""
WINAMAX_BUST = WINAMAX.replace("12th", "500th").replace("21.30€ + ", "").replace("rebuys : 2", "rebuys : 0")
STARS_RESULT = ("3900417265", "USD", 440, 60, 500, 412, 2, 12335, 770)

# The text; and id, currency, buy-in, fee, rebuys, entrants, place, prize and bounties.
SUMMARIES = {
    "PokerStars": (STARS, STARS_RESULT),
    "mailed": (quopri.encodestring(STARS.replace("USD\n", "USD \n").encode()).decode(), STARS_RESULT),
    "out of the money": (STARS.replace("in 2nd", "in 90th"), (*STARS_RESULT[:6], 90, 0, 770)),
    "still playing": (STARS.replace("You finished in 2nd", "You are still"), (*STARS_RESULT[:6], 0, None, 770)),
    "a ticket": (STARS.replace("$118.25 (13.046%)", "Sunday ticket"), (*STARS_RESULT[:7], None, 770)),
    "play money": (STARS.replace("$", "").replace("USD", ""), ("3900417265", "play money", *STARS_RESULT[2:])),
    "a seat": (SATELLITE, ("41", "EUR", 100, 10, 0, 30, 2, 1100, 0)),
    "archive": (ARCHIVE, ("43", "GBP", 2000, 200, 4000, 90, 3, 125050, 500)),
    "GGPoker": (GG, ("240881736", "USD", 810, 70, 1760, 1204, 31, 104150, 0)),
    "paid in another currency": (GG.replace("of $", "of ¥"), ("240881736", "USD", 810, 70, 1760, 1204, 31, None, 0)),
    "a day survived": (
        GG[: GG.index("You fin")] + "You have advanced to Day2 with 25,732 chips.\n",
        ("240881736", "USD", 810, 70, 0, 1204, 0, None, 0),
    ),
    "Winamax": (WINAMAX, ("955289806", "EUR", 450, 50, 1000, 640, 12, 2130, 675)),
    "re-entered": (WINAMAX_BUST + "\n" + WINAMAX, ("955289806", "EUR", 450, 50, 1500, 640, 12, 2130, 1350)),
    "iPoker": (content("ipoker-tournament.xml").decode(), ("911420876", "EUR", 450, 50, 0, 0, 23, 0, 0)),
}


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_summary_gives_the_result(name):
    text, expected = SUMMARIES[name]
    assert is_history(text.encode())
    (found,) = read_text(text).tournaments
    assert (found.id, *found[3:11]) == expected


def test_a_summary_gives_the_name_game_and_time():
    stars, archive, gg, winamax = (read_text(text).tournaments[0] for text in (STARS, ARCHIVE, GG, WINAMAX))
    assert (stars.start, stars.zone, stars.game) == (datetime(2026, 5, 6, 19, 30), "CET", "NL hold'em")
    assert (archive.start, archive.game) == (stars.start, "PL Omaha")
    assert (gg.name, winamax.name, winamax.seconds) == ("Bounty Evening $8.80, 2 Seats", "Soirée (Éclair)", 3723)


def with_lines(hand_id, marker, lines):
    return read_hand(changed(hand_id, (marker, f"{lines}\n{marker}"))).tournament


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Moss finished the tournament in 4th place", (0, 0, None, 0)),
        ("Q.Wren_71 finished the tournament", (0, 0, 0, 0)),
        ("Q.Wren_71 finished the tournament in 41st place", (0, 41, 0, 0)),
        ("Q.Wren_71 finished the tournament in 2nd place and received $1,141.51.", (0, 2, 114151, 0)),
        ("Q.Wren_71 finished the tournament in 2nd place and received a ticket", (0, 0, None, 0)),
        ("Q.Wren_71 wins the tournament and receives $30.36 - congratulations!", (0, 1, 3036, 0)),
        ("Q.Wren_71 re-buys and receives 3000 chips for $5.00", (500, 0, None, 0)),
        (
            "Q.Wren_71 wins $1.10 for eliminating Moss and their own bounty increases by $1.10 to $3.30\n"
            "Q.Wren_71, Moss (2) split the $5 bounty for eliminating kiln[x]",
            (0, 0, None, 360),
        ),
    ],
)
def test_pokerstars_hands_state_results(lines, expected):
    found = with_lines("287921703553", "*** SUMMARY ***", lines)
    assert (found.buy_in, found.fee, found.currency) == (440, 60, "USD")
    assert (found.rebuys, found.place, found.prize, found.bounties) == expected


@pytest.mark.parametrize(
    ("prize", "expected"), [("Prize Cash [$22.50]", 2250), ("Stand", 0), ("Prize Tournament Ticket [Big]", None)]
)
def test_ignition_hands_state_results_but_no_buy_in(prize, expected):
    found = with_lines("6868431176", "*** SUMMARY ***", f"Dealer [ME] : Ranking 3\nDealer [ME] : {prize}")
    assert (found.buy_in, found.place, found.prize) == (None, 3, expected)


def test_partypoker_hands_state_results():
    found = with_lines(
        "1779827154513d7ay7enuk4w", "** Summary **", "Player Hero finished in 2 place and received $30 USD"
    )
    assert (found.buy_in, found.fee, found.place, found.prize) == (1000, 100, 2, 3000)


@pytest.mark.parametrize(
    ("buy_in", "expected"),
    [("Freeroll ", ("", 0, 0)), ("870+130", ("play money", 87000, 13000)), ("50FPP", ("", None, 0))],
)
def test_a_buy_in_is_money_only_with_a_currency(buy_in, expected):
    assert read_hand(changed("287921703553", ("$4.40+$0.60 USD", buy_in))).tournament[3:6] == expected
