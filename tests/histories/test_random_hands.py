"""Random legal hands, written in each site's layout and read back."""

from datetime import datetime, timedelta
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.histories.dealer import DECK, deal
from tests.histories.writers import WRITERS, written
from xlpoker.cards.deck import card_text
from xlpoker.cards.evaluator import hand_rank
from xlpoker.histories.decision import decisions
from xlpoker.histories.model import CHIPS
from xlpoker.histories.reading import read_hand
from xlpoker.histories.statistics import figures

KINDS = {"small": "small blind", "big": "big blind", "dead": "dead blind", "returning": "big blind"}


def hands(site, count, seed=0):
    random = Random(f"{site} {seed}")
    for number in range(count):
        time = datetime(2026, 1, 1) + timedelta(seconds=random.randrange(365 * 86400))
        tournament = site not in ("CoinPoker", "PokerNow") and random.random() < 0.4
        dealt = deal(random, 1000 + number, time, tournament=tournament, raked=site != "PokerNow")
        text = written(site, dealt)
        yield dealt, read_hand(text, "Hero"), text


@pytest.mark.parametrize("site", WRITERS)
def test_a_written_hand_is_read_back(site):
    for dealt, hand, text in hands(site, 300):
        assert (hand.site, hand.id, hand.time) == (site, str(dealt.number), dealt.time), text
        assert hand.game.name == ("omaha" if dealt.omaha else "holdem")
        assert (hand.currency == CHIPS, hand.tournament and hand.tournament.id) == (
            (True, "77") if dealt.tournament else (False, None)
        )
        assert hand.hero == dealt.seats.index(dealt.hero), text
        assert card_text(hand.players[hand.hero].cards) == "".join(dealt.hero.cards)
        assert card_text(hand.board) == "".join(dealt.board), text
        assert [(player.stack, player.won - player.put_in, player.folded) for player in hand.players] == [
            (seat.stack, dealt.net(seat), seat.folded) for seat in dealt.seats
        ], text
        assert hand.fees == dealt.rake, text
        assert [(a.street, a.player, a.kind, a.amount, a.total, a.all_in) for a in hand.actions] == [
            (m.street, dealt.seats.index(m.seat), KINDS.get(m.verb, m.verb), m.added, m.total, m.all_in)
            for m in dealt.moves
        ], text
        assert read_hand(hand.text, hand.players[hand.hero].name).actions == hand.actions


def counted_out(dealt, street):
    """What the hero gets back on average, by ranking every hand on every runout."""
    board = dealt.board[: street + 2]
    gone = {*board, *(card for seat in dealt.shown for card in seat.cards)}
    runouts = list(combinations([card for card in DECK if card not in gone], 5 - len(board)))
    total = Fraction(0)
    for runout in runouts:
        ranks = {s.name: hand_rank([DECK.index(card) for card in (*s.cards, *board, *runout)]) for s in dealt.shown}
        for amount, seats in dealt.pots:
            best = [seat for seat in seats if ranks[seat.name] == min(ranks[seat.name] for seat in seats)]
            total += Fraction(amount, len(best)) * (dealt.hero in best)
    return total / len(runouts)


def test_all_in_ev_is_the_mean_over_every_runout():
    checked = []
    for dealt, hand, text in hands("PokerStars", 2000, seed=1):
        streets = {move.street for move in dealt.moves if move.all_in}
        adjusts = dealt.hero in dealt.shown and streets == {dealt.moves[-1].street} != {3}
        if adjusts and (dealt.omaha or streets == {0} or checked.count(1) * (streets == {1}) >= 12):
            continue
        found = figures(hand)
        assert found.adjusted == adjusts, text
        if adjusts:
            returned = dealt.uncalled[1] * (dealt.uncalled[0] is dealt.hero)
            expected = counted_out(dealt, *streets) - dealt.hero.put_in + returned
            assert found.all_in_ev == pytest.approx(float(expected), abs=1e-6), text
            checked += streets
        else:
            assert found.all_in_ev == found.net
    assert min(checked.count(1), checked.count(2)) >= 10


def test_an_all_in_call_in_the_tracker_agrees_with_the_replay_where_there_is_no_rake():
    calls = 0
    for _, hand, text in hands("PokerNow", 400, seed=2):
        if hand.game.hole == 2 and (call := figures(hand).all_in_call) and hand.actions[-1].player == hand.hero:
            last = decisions(hand)[-1]
            assert (last.pot, last.to_call) == (call.pot, call.to_call), text
            assert (last.needed, last.equity, last.call_ev) == pytest.approx((call.needed, call.equity, call.ev)), text
            calls += 1
    assert calls >= 10
