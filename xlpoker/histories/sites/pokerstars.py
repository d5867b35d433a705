"""PokerStars."""

from xlpoker.histories.grammar import SAID, TABLE, Grammar
from xlpoker.histories.replay import Replay, named

TABLE_LINE = (
    r"\nTable '(?P<table>.{0,200})' ?(?:\d\d?-max)? ?(?P<play>\(Play Money\))?.{0,20}?(?:Seat #(?P<button>\d\d?).*)?$"
)
_STAKES = r"(?P<stakes>(?:.* \D?(?P<cap>[\d.]+) Cap)?.*)\)"


def _split_bounty(replay: Replay, names: str, bounty: int) -> None:
    for name in (sharers := names.split(", ")):
        named(Replay.win_bounty)(replay, name, bounty // len(sharers))


class PokerStars(Grammar):
    site, colon = "PokerStars", ":"
    # Hands in other languages are found too, so that they are reported.
    start = r'PokerStars (?:\w+ ){0,3}?(?:(?:Hand|Game) #|Nr\. ?|№|n[.°º]{1,2} ?)(\d{1,30}) ?:(?!.{0,300}"\n)'
    marks = ("PokerStars ",)
    heading = rf"[^:\n]+: +(?:\{{.{{0,99}}\}} +)?(?P<title>.{{1,300}}?) - <when> ?\(?(?P<zone>[A-Z]*).*{TABLE_LINE}"
    titles = (  # Mixed games name this hand's in brackets.
        r"(?:\w+ )?Tournament #(?P<number>\d+), "
        r"(?:(?P<buy_in>Freeroll|\S*\d\+[^ ]+(?: [A-Z]{3})?|\d+ ?(?:FPP|SC)) +(?:- )?)?"
        r"(?:[^()]*\()?(?P<game>.*?)\)?(?: - .*Level \w+)? \((?P<stakes>[^()]*)\)",
        rf".*? \((?P<game>[A-Z5-7][^,$€£]*), {_STAKES}",
        rf"(?P<game>.*?) \({_STAKES}",
    )
    said = SAID | {
        r"finished the tournament\.?": Replay.finish,  # While others can still enter.
        r"finished the tournament in <count>\w\w place\.?": Replay.finish,
        r"finished the tournament in <count>\w\w place and received <amount>\.?": Replay.finish,
        r"wins the tournament and receives <amount> - .*": lambda replay, who, prize: replay.finish(who, 1, prize),
        r"wins (?:the )?<amount> (?:bounty )?for (?:eliminating|splitting the elimination of) .*": Replay.win_bounty,
        r"(?:re-buys|takes the add-on) and receives \d+ chips for <amount>": Replay.rebuy,
    }
    table = {"<name> split the <amount> bounty for eliminating .*": _split_bounty} | TABLE
