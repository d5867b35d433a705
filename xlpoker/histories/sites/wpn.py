"""The Winning Poker Network, with Americas Cardroom. Its layout before 2019 is unrelated to the present one."""

import re

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import SAID, Fields, Grammar, find, pattern
from xlpoker.histories.model import Kind, Player, cut_short
from xlpoker.histories.notation import amounts, cards_of, hundredths
from xlpoker.histories.replay import Replay, named

_JACKPOT_FEE = 25
"""What jackpot tables once took without printing it."""
_OLD_RESULT = (
    r"^<name> (?:shows|mucks|does not show|doesn't show)[^\[\n]{0,99}?(?:\[<cards>\].{0,99}?)?"
    r"Bets: <any>\. Collects: <amount>\."
)


def _all_in(replay: Replay, player: Player, amount: int) -> None:
    """The old layout also prints a blind so, if it takes the whole stack."""
    if any(action.kind is Kind.BIG_BLIND for action in replay.hand.actions):
        replay.add(player, amount)
    else:
        (replay.big_blind if replay.small_blind_posted else replay.small_blind)(player, amount)


class WPN(Grammar):
    site = "WPN"
    start = r"Hand #(?:(?<![^\n]Hand #)|(?<=Game Hand #))(\d{1,30}) - (?=.{0,300}Limit\))"
    marks = ("Limit)",)
    heading = (
        r".{1,50}? - (?:(?P<name>.{0,200}?) ?Tournament #(?P<number>\d+) - )?(?P<game>[^-\n]{1,60}\)) - "
        r"(?P<stakes>.{1,80}?) ?- <when> ?(?P<zone>[A-Z]*).*\n"
        r"(?:Table ')?(?P<table>.{0,200}?)'? \d\d?-max(?: Seat #(?P<button>\d\d?))?"
    )
    seat = r"\nSeat (\d\d?): <name> \(<amount>\)"
    said = SAID | {"raises <amount> to <any>(?: and is all-in)?": Replay.add, "posts <chips>": Replay.big_blind}

    def close(self, replay: Replay, summary: str) -> None:
        for player in [] if replay.hand.collections else replay.hand.players:  # Only the summary names a lone winner.
            won = find(rf"^Seat {player.seat}: .* and won <amount>(?: with .*)?$", summary)
            replay.collect(player, hundredths(won or "0"))
        super().close(replay, summary)


class OldWPN(WPN):
    summary, unsigned = "\n------ Summary ------", "USD"
    start = r"Game started at: .{1,30}\n+Game ID: (\d{1,30})"
    marks = ("Game started at",)
    heading = (
        r"Game started at: (?P<time>.{1,30})\nGame ID: \d+ (?P<stakes>\S+) (?P<table>(?P<play>PM )?.{0,200}) "
        r"\((?P<game>.{1,40})\).*\n(?:Seat (?P<button>\d\d?) is the button)?"
    )
    said = WPN.said | {
        r"received (?:a )?card: \[<cards>\]": lambda replay, who, card: replay.hole_cards(who, who.cards + card),
        "allin <chips>": _all_in,
        "ante <chips>": Replay.ante,
        "has small blind <chips>": Replay.small_blind,
        "has big blind <chips>": Replay.big_blind,
        "posts <chips> as a dead bet": Replay.dead_blind,
    }

    def read(self, text: str, hero: str) -> Replay:
        return super().read(re.sub(r"\n\*?Player ", "\n", text), hero)

    def fields(self, text: str) -> Fields:
        fields = super().fields(text)
        if f" has big blind ({fields['stakes'].partition('/')[0]})" in text and " has small blind (" in text:
            fields["game"] += " FL"  # Only its stakes, which are the bets, show a limit game.
        if not fields["play"] and (name := find(r"(.*), Table \d+$", fields["table"])):
            # These hands have no tournament number, so the name and the day stand for one.
            fields |= {"name": name, "number": f"{name} {fields['time'].split()[0]}"}
        return fields

    def close(self, replay: Replay, summary: str) -> None:
        if not (fees := pattern(r"^Pot: <any>(.*)\n").search(summary)):
            raise cut_short()
        for name, cards, amount in pattern(_OLD_RESULT).findall(summary):
            named(Replay.show)(replay, name, cards_of(cards))
            named(Replay.collect)(replay, name, hundredths(amount))
        printed = sum(amounts(fees[1]))
        balance(replay, [printed, printed + _JACKPOT_FEE] if replay.hand.currency == "USD" else [printed])
