"""GGPoker."""

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import SAID, TABLE, Grammar, printed_fees
from xlpoker.histories.replay import Replay
from xlpoker.histories.sites.pokerstars import TABLE_LINE


class GGPoker(Grammar):
    site, colon = "GGPoker", ":"
    start = r"Poker Hand #(?<![^\n]Poker Hand #)(\w{1,30}):"
    marks = ("Poker Hand #",)
    heading = rf"[^:\n]+: (?P<title>.{{1,300}}) - <when>.*{TABLE_LINE}"
    titles = (  # Nothing parts a tournament's name from its game, and the name may hold a game's too.
        r"Tournament #(?P<number>\d+), (?:(?P<name>.*) )?"
        r"(?P<game>(?:Hold'em|Omaha|Short ?Deck|PLO)\b(?:.(?!Hold'em|Omaha|PLO))*?) +- Level ?\d+ ?(?P<stakes>.*)",
        r"(?P<game>[^(]*)(?P<stakes>.*)",
    )
    said = SAID | {
        "posts missed blind <chips>": Replay.dead_blind,
        "(?:Receives Cashout|.{0,40}compensation[^(]{0,40}) <chips>": Replay.receive,
        "(?:Pays Cashout Risk|pay premium of all-in insurance) <chips>": Replay.pay,
    }
    table = TABLE | {"Cash Drop to Pot : total <amount>": Replay.house_money}

    def close(self, replay: Replay, summary: str) -> None:
        hand, fees = replay.hand, printed_fees(summary)
        total = sum(fees.values())
        balance(replay, [total, total - fees.get("Tax", 0)] if fees else None)  # Tax may be printed but not taken.
        if not (fees or hand.fees or hand.tournament) and replay.hero and replay.hero.collected:
            hand.note = "GGPoker printed no rake in this hand, and its winnings are from before the rake."
