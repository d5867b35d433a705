"""888poker."""

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import SAID, Grammar
from xlpoker.histories.replay import Replay


class Poker888(Grammar):
    site, summary, unsigned = "888poker", "", ""
    start = r"\*\*\*\*\* (?:888|Cassava|LuckyAce|Pacific).{0,30} Hand History for Game (\d{1,30})"
    marks = (" Hand History ",)
    heading = (
        r".*\n(?P<stakes>.{1,60}) Blinds (?P<game>.{1,60}?)(?: Jackpot table)? - \*\*\* ?(?P<time>.{0,30})\n"
        r"(?:Tournament #(?P<number>\d+) (?P<buy_in>.{0,60}?)(?: - Table #\d+)?|Table (?P<table>.{0,200}?))"
        r"(?: \d\d? Max)? \((?:Real Money|(?P<play>[\w ]{1,20}))\)\nSeat (?P<button>\d\d?) is the button"
    )
    seat = r"\n[Ss]eat ?(\d\d?): <name> \( ?<amount> ?\)"
    said = SAID | {r"posts dead blind \[<amount> \+ <amount>\]": Replay.both_blinds}

    def close(self, replay: Replay, summary: str) -> None:
        balance(replay, None)
