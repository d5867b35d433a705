"""Ignition, Bovada and Bodog, where a player's name is his position in that hand."""

import re
from collections.abc import Callable
from itertools import count, groupby

from xlpoker.histories.balance import balance
from xlpoker.histories.grammar import TABLE, Fields, Grammar, find
from xlpoker.histories.model import BOARD_SIZES, POSTS, HandError, Player
from xlpoker.histories.notation import currency_of
from xlpoker.histories.replay import Replay, to_total

_WHY = r"(?: ?\([\w -]{1,30}\))?"


def _in_turn(act: Callable[..., object]) -> Callable[..., None]:
    """Where the board is known ahead of the streets, one ends when all who can act have acted and matched the bet."""

    def act_in_turn(replay: Replay, player: Player, *amount: int) -> None:
        hand, street = replay.hand, replay.street
        if len(hand.board) > BOARD_SIZES[street]:
            acted = {action.player for action in hand.actions if action.street == street and action.kind not in POSTS}
            able = [each.index for each in hand.players if each.cards and not each.folded and each.put_in < each.stack]
            if player.index in able and all(at in acted and replay.totals[at] == replay.highest for at in able):
                replay.deal((street + 1, 0), ())
        act(replay, player, *amount)

    return act_in_turn


def _plain(text: str) -> str:
    """Without the ways in which the site's hands differ from others'."""
    text, seats = re.sub(r" {1,2}\[ME\](?= :)", "", text), count(1)
    # In a tournament the printed numbers are the entrants', but the order is the table's.
    text = re.sub(r"\nSeat \d+:", lambda _: f"\nSeat {next(seats)}:", text) if " Tournament #" in text else text
    posts, marker, rest = text.partition("*** HOLE CARDS ***")
    for name in re.findall("^(.{1,20}) : All-in ", posts, re.M) if marker else ():  # A post that takes a whole stack.
        ante = " : Ante chip " in posts and f"\n{name} : Ante chip " not in posts
        post = "Ante chip" if ante else "Big blind" if name == "Big Blind" else "Small blind"
        posts = posts.replace(f"\n{name} : All-in ", f"\n{name} : {post} ")
    text = posts + marker + rest
    if "*** FLOP ***" not in text and (board := find(r"^(Board \[.*\])", text)):  # Hands of 2012 mark no streets.
        text = re.sub(r"(?=\n.{1,20} : Card dealt)", lambda _: f"\n{board}", text, count=1)
    return text


class Ignition(Grammar):
    site, colon = "Ignition", " :"
    start = r"(?:Ignition|Bovada|Bodog(?:\.\w+| \w+)?) Hand #(\d{1,30})"
    marks = " TBL#", "Zone Poker"
    heading = (
        r".{1,50}?#\d+:? +(?:(?:TBL|Zone Poker ID)#(?P<table>\d+) )?(?P<game>.{1,60}?)"
        r"(?: Tournament #(?P<number>\S+) TBL#\d+, (?:(?P<limit>\w+ Limit)|.{0,30}?)- Level \d+ (?P<stakes>\S+))?"
        r"(?: \[MVS\])? - <when> ?(?P<zone>[A-Z]*)$"
    )
    seat = r"\nSeat (\d\d?): (.{1,80}?)(?: {1,2}\[ME\])? \(<amount> in chips"
    said = {  # noqa: RUF012
        "Fold.*": _in_turn(Replay.fold),
        f"Checks{_WHY}": _in_turn(Replay.check),
        f"Calls?{_WHY} <amount>": _in_turn(Replay.call),
        f"(?:Bets(?: chip info)?|Raises|All-in){_WHY} <amount>(?: to <any>)?": _in_turn(Replay.add),
        rf"(?:Raises{_WHY}|All-in\(raise[\w-]*\)) <amount>": _in_turn(to_total(Replay.add)),
        r"Card dealt to a spot \[<cards>\]": Replay.deal_face_up,
        "Hand [Rr]esult(?:-Side [Pp]ot)? <amount>": Replay.collect,
        "Ante chip <amount>": Replay.ante,
        "(?:Ante/)?Small [Bb]lind <amount>": Replay.small_blind,
        "(?:Big [Bb]lind(?:/Bring in)?|Posts chip) <amount>": Replay.big_blind,
        "Posts dead chip <amount>": Replay.both_blinds,
        "Ranking <count>": Replay.finish,
        "Prize Cash <chips>": Replay.win_prize,
        "Prize Tournament Ticket .*": Replay.win_prize,
        "BOUNTY PRIZE <chips>": Replay.win_bounty,
    }
    table = TABLE | {r"Board \[<cards>\]": lambda replay, cards: setattr(replay.hand, "boards", [cards])}

    def read(self, text: str, hero: str) -> Replay:
        """Some files print lines several times. A repeat may also be meant, as where one player wins both halves."""
        try:
            return super().read(_plain(text), hero)
        except HandError:
            return super().read(_plain("\n".join(line for line, _ in groupby(text.split("\n")))), hero)

    def fields(self, text: str) -> Fields:
        fields = super().fields(text)
        return fields | {
            "game": f"{fields['game']} {fields['limit']}",
            "currency": currency_of(text),
            "buy_in": find(r"^Table Info: .*Buyin: ([^,\n]+)", text),
            "button": find(r"^Seat (\d\d?): Dealer ", text),
            "hero": find(r"^Seat \d+: (.{1,80}?) {1,2}\[ME\] \(", text),
        }

    def close(self, replay: Replay, summary: str) -> None:
        balance(replay, None)
