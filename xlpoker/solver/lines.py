"""Reads a line, such as "check, bet 75, call, 7s, check", as the actions and cards of one hand."""

import re
from typing import NamedTuple

from xlpoker.cards.deck import DECK_SIZE, card_text
from xlpoker.cards.notation.cards import RANK, SUIT, plain, scan_cards
from xlpoker.registry import VALUE, PokerError, quote
from xlpoker.registry.cells import Table
from xlpoker.solver.betting import RIVER, Action, Betting, Rules, same_amount

PLAYERS = ("first", "second")
Board = tuple[int, ...]

_CARD = RANK + SUIT
_STEP = re.compile(
    rf"(?:(?P<card>{_CARD})|(?:(?P<name>fold|check|call|bet|raise)s?|all[- ]?in|shoves?|jams?)(?: +to)?"
    rf"(?: *(?!{_CARD})[$€£]? ?(?P<amount>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(?: ?(?P<percent>%)| ?[$€£])?)?)"
    rf"(?!,\d+(?![^ ,;]))(?= *(?:[,;]|$)| +(?:{_CARD}|fold|check|call|bet|raise|all|shove|jam))"
    r"|(?P<other>[^ ,;](?:[^,;]|,\d+(?![^ ,;]))*)",
    re.ASCII,
)
"""A step ends where the next begins. Anything else, such as bet 30bb or bet 7,5, is `other` as a whole."""


class Step(NamedTuple):
    """An action, and the decision at which it was taken."""

    betting: Betting
    board: Board
    action: Action


class Line(NamedTuple):
    steps: tuple[Step, ...]
    betting: Betting | None
    """Where it leads, or None if the hand is over."""
    board: Board
    rules: Rules
    """With any amounts that they lacked."""


def read_line(text: str, name: str, start: Betting, board: Board, rules: Rules) -> Line:
    """`name` is the argument's, for errors."""
    steps: list[Step] = []
    betting: Betting | None = start
    for match in _STEP.finditer(plain(text, name)):
        found = f"{name} has {quote(text[match.start() : match.end()].strip())} at character {match.start() + 1}"
        if betting and len(board) < (betting.street if betting.stack else RIVER):
            if not match["card"]:
                street = "river" if len(board) == RIVER - 1 else "turn"
                advice = f"the {street} card comes next, written alone, as in 7s"
                raise PokerError(VALUE, f"{found}, but the betting there is over: {advice}.")
            board = (*board, *scan_cards(match["card"])[0])
            if board[-1] in board[:-1]:
                raise PokerError(VALUE, f"{found}, but {card_text(board[-1:])} is already on the board.")
        elif not betting or not betting.stack:
            raise PokerError(VALUE, f"{found}, but the hand is over by then.")
        else:
            offered = rules.actions(betting)
            if not (action := _meant(match, betting, offered)):
                why = ". Write steps as in check, bet 1250.5 or bet 75%. There" if match["other"] else ", but there"
                raise PokerError(VALUE, f"{found}{why} {PLAYERS[betting.player]} {_legal(betting, offered)}.")
            if action not in offered:
                rules = rules._replace(added=rules.added | {(*betting.path, action)})
            steps.append(Step(betting, board, action))
            betting = betting.after(action)
    return Line(tuple(steps), betting if betting and betting.stack else None, board, rules)


def next_steps(line: Line) -> Table:
    steps, betting, board, rules = line
    if not betting:
        before, _, last = steps[-1]
        choices, who, pot = [""], "nobody", before.pot + before.theirs + max(before.mine, last.amount)
    elif len(board) < betting.street:
        choices = [card_text([card]) for card in reversed(range(DECK_SIZE)) if card not in board]
        who, pot = "dealer", betting.pot
    else:
        choices = list(map(str, rules.actions(betting)))
        who, pot = PLAYERS[betting.player], betting.pot + betting.mine + betting.theirs
    rows: Table = [[choice, who, card_text(board), pot] for choice in choices]
    return [["Step", "Player", "Board", "Pot"], *rows]


def _meant(match: re.Match[str], betting: Betting, offered: list[Action]) -> Action | None:
    """The legal action that the words stand for, if there is one."""
    if match["card"] or match["other"]:
        return None
    amount = float(match["amount"]) if match["amount"] else None
    if match["percent"]:
        if match["name"] != "bet":
            return None  # Players mean several things by a raise of 75%.
        amount = float(match["amount"]) / 100 * betting.pot
    if not match["name"]:
        if amount is not None and betting.wager(amount).name != "all-in":
            return None
        action = betting.wager(betting.stack) if betting.may_wager else offered[-1]
    elif match["name"] in ("fold", "check", "call"):
        named = [each for each in offered if each.name == match["name"]]
        return named[0] if named and (amount is None or same_amount(amount, named[0].amount)) else None
    elif match["name"] != ("raise" if betting.wagers else "bet") or not betting.may_wager:
        return None
    elif amount is None:
        wagers = [each for each in offered if each.amount > betting.theirs]
        return wagers[0] if len(wagers) == 1 else None
    else:
        action, least = betting.wager(amount), _least_raise(betting)
        if action.name != "all-in" and (not amount or (amount < least and not same_amount(amount, least))):
            return None
    return next((each for each in offered if same_amount(each.amount, action.amount)), action)


def _least_raise(betting: Betting) -> float:
    return min(2 * betting.theirs - betting.mine, betting.stack)


def _legal(betting: Betting, offered: list[Action]) -> str:
    listed = f"can {', '.join(map(str, offered[:-1]))} or {offered[-1]}"
    if not betting.may_wager or (betting.wagers and _least_raise(betting) == betting.stack):
        return listed
    others = f"raise to any amount from {_least_raise(betting):.10g}" if betting.wagers else "bet any amount up"
    return f"{listed}, or else {others} to {betting.stack:.10g}"
