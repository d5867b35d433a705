"""partypoker. Current hands end in a summary of balances; older ones bracket their amounts and say who wins."""

import re

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import SAID, TABLE, Fields, Grammar, find, pattern
from xlpoker.histories.model import Cards, Hand, Kind, Player
from xlpoker.histories.notation import currency_of, hundredths
from xlpoker.histories.replay import Replay, named
from xlpoker.histories.sites.poker888 import Poker888

_PRECISION = 1_000_000
"""Large numbers of chips are right to one part in this many."""
_COLLECTED = r"balance <any>, bet <any>, collected <amount>, (?:net|lost)[^\[]*"
_GAME = (
    r"((?:[NPF]L +)?(?:Texas|Omaha|Short|Double|Hold|7 Card|[56][ -]Card)[A-Za-z' -]*?)"
    r"(?: Game Table (\(\w+\))| +(?:[^A-Za-z ]|Trny|Free)| *$)"
)


_MISSING_BREAK = r"(is sitting out|(?:show cards| with [^.\n]{1,80})\.)(?=.)"


def _add_rounded(replay: Replay, player: Player, amount: int) -> None:
    if abs(player.stack - player.put_in - amount) < player.stack // _PRECISION:
        player.stack = player.put_in + amount
    replay.add(player, amount)


def _collect_and_show(replay: Replay, player: Player, amount: int, cards: Cards) -> None:
    replay.collect(player, amount)
    replay.show(player, cards)


def _post_unprinted_blinds(replay: Replay) -> None:
    """Older tournaments don't print the posts. If the small blind was dead, the hand won't balance."""
    hand = replay.hand
    if hand.tournament and not any(action.kind is Kind.BIG_BLIND for action in hand.actions):
        small, big = hand.players[::-1] if len(hand.players) == 2 else hand.players[:2]
        replay.small_blind(small, min(hand.small_blind, small.stack - small.put_in))
        replay.big_blind(big, min(hand.big_blind, big.stack - big.put_in))


def _seat_newcomer(listed: list[Player], name: str, text: str) -> None:
    """He sits before the next to act. His stack is not stated, so it is the table's largest until he is all-in."""
    seated = {player.name: player for player in listed}
    turns = [*dict.fromkeys([*pattern(r"^<name> (?:folds|checks|calls|raises|is all-In)\b").findall(text), name])]
    after = turns.index(name)
    if following := next((seated[each] for each in turns[after:] + turns[:after] if each in seated), None):
        listed.insert(listed.index(following), Player(following.seat, name, max(player.stack for player in listed)))


class Partypoker(Grammar):
    site, summary, unsigned, seat = "partypoker", "", "", Poker888.seat
    start = r"\*\*\*\*\* Hand History [Ff]or Game (\w{1,40}) \*{5}(?! \()"
    marks = (" Hand History ",)
    heading = (
        r".*\n(?P<stakes>.{1,300}?) ?- {0,2}[A-Z][a-z]+,? ?(?P<day>[A-Z][a-z]+ \d\d?,? [\d:]{8}) "
        r"(?P<zone>[A-Z]*) (?P<year>\d{4})\nTable +(?P<table>.{0,200}?) +\( ?(?:Real|(?P<play>Play)) Money ?\)"
        r"(?: -- |\n)Seat (?P<button>\d\d?) is the button"
    )
    said = SAID | {
        r"(?:calls|bets) \(<amount>\)": _add_rounded,
        "is all-In <chips>": Replay.reach_cap,
        "posts small blind <chips>": Replay.live_small_blind,
        "raises <amount> to <any>": _add_rounded,
        r"wins (?:Lo \()?<amount>\)?(?: +from .*)?\.?": Replay.collect,
        _COLLECTED: Replay.collect,
        rf"{_COLLECTED}\[<cards>\].*": _collect_and_show,
        r"(?:Cashed out +balance|balance <any>, lost) [^\[]*\[<cards>\].*": Replay.show,
        "Cashout Amount is <amount>": Replay.cash_out,
    }
    table = TABLE | {
        r"\*\* Dealing down cards.*": _post_unprinted_blinds,
        r"Player <name> finished in <count>(?: place)?\.?": named(Replay.finish),
        r"Player <name> finished in <count> place and received <amount>\.?": named(Replay.finish),
    }

    def read(self, text: str, hero: str) -> Replay:
        is_from_a_mac = "\nseat " in text
        return super().read(re.sub(_MISSING_BREAK, r"\1\n", text) if is_from_a_mac else text, hero)

    def fields(self, text: str) -> Fields:
        fields = super().fields(text)
        title = fields["stakes"]
        game = " ".join(found.groups("")) if (found := pattern(_GAME).search(title)) else title
        buy_in = find(r"Buyin ([^)]*)\)", title) or find(r"(\S ?[\d.,]+(?: [A-Z]{3})? Buy-in(?: +\+ \S+)?)", title)
        return fields | {
            "time": f"{fields['year']} {fields['day']}",
            "game": game if re.search("[NPF]L", game) else f"FL {game}",  # Only a limit game is named with no limit.
            "stakes": find(r"^(?:Blinds|Stakes)[\w-]*\((.*)\)", text) or title,  # The heading's level may be over.
            "currency": currency_of(find(r"\( ?(\D{1,3})[\d.,]+ ?\)", text)),
            "number": find(r"(?:Trny: ?|Tournament #)(\d+)", title) or find(r"\((\d+)\) Table #", fields["table"]),
            "buy_in": buy_in.replace(" Buy-in", ""),
        }

    def new_hand(self, fields: Fields) -> Hand:
        hand = super().new_hand(fields)
        if hand.tournament and hand.limit == "FL" and (small_bet := find("<amount>/", fields["stakes"])):
            hand.small_blind, hand.big_blind = hundredths(small_bet) // 2, hundredths(small_bet)
        return hand

    def dealt_in(self, listed: list[Player], text: str) -> list[Player]:
        """Older hands list a player who has just been moved here, but not the stack of one who has just sat down."""
        dealt = [player for player in listed if player.stack and f"\n{player.name} " in text]
        for name in pattern(r"^([^:\n]{1,80}) posts big blind \[").findall(text):
            if all(player.name != name for player in dealt) and f"\nDealt to {name} [" not in text:
                _seat_newcomer(dealt, name, text)
        return dealt if len(dealt) > 1 else listed  # The hand is cut short.

    def close(self, replay: Replay, summary: str) -> None:
        if replay.hand.tournament:
            slack = replay.hand.pot // _PRECISION
            balance(replay, range(-slack, slack + 1), in_winnings=True)
            replay.hand.fees = 0
        else:
            rake = find(r"^Main Pot: .*Rake: <amount>", summary)
            balance(replay, [hundredths(rake)] if rake else None, in_winnings=True)
