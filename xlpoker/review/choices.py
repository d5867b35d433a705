"""What folding, calling and each size of bet are worth, if the hand then goes to showdown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from xlpoker.cards.combos import Weights
from xlpoker.cards.equity.methods import solve
from xlpoker.cards.equity.setup import set_up
from xlpoker.cards.game import HOLDEM
from xlpoker.registry import PokerError, quote
from xlpoker.review.betting import State, exact, money
from xlpoker.review.decision import Decision
from xlpoker.review.ranges import Narrowed, kept
from xlpoker.review.record import RIVER, STREETS, Size, Stakes, Street, mistake
from xlpoker.review.usual import least_defence, usual_defence

PLAYED, ALL_IN = "played", "all-in"
_SIZE = re.compile(
    r"(?P<total>(?:(?:bet|raise|to|[$€£]) *)*)(?P<number>\d{1,12}(?:[.,]\d\d?)?|\.\d\d?) *(?P<percent>%?)",
    re.IGNORECASE,
)
_MOST_POTS = 5
"""Up to here, the advice for a bare number offers it as that many pots."""
_SMALLEST_CHIP_GAME = 20
"""From this big blind up, a share of the pot is rounded to whole chips."""


class Pot(NamedTuple):
    amount: float
    """After rake."""
    opponents: tuple[str, ...]


class Showdown(NamedTuple):
    cost: float
    pots: list[Pot]
    """Those that you can win, the main pot first."""
    share: float
    ev: float
    behind: float
    """What can still be bet between you and an opponent."""


class Choice(NamedTuple):
    label: str
    ev: float
    is_played: bool
    showdown: Showdown | None = None
    """For a bet, the one in which Villain calls."""
    folds: float | None = None
    assumed: str = ""


class Valuer(NamedTuple):
    stakes: Stakes
    street: Street
    decision: Decision
    narrowed: Narrowed

    def fold(self) -> Choice | None:
        is_played = bool(self.decision.played) and self._played_total() is None
        return Choice("Fold", 0, is_played) if is_played or self.decision.state.to_call(self.decision.hero) else None

    def call(self) -> Choice:
        hero, state = self.decision.hero, self.decision.state
        to_call = state.to_call(hero)
        label = f"Call {money(to_call)}" if to_call else "Check" if state.can_raise(hero) else "Showdown"
        showdown = self._show_down(state.highest, self.decision.ranges[self.decision.villain])
        played = self._played_total()
        return Choice(label, showdown.ev, played is not None and played <= state.highest, showdown)

    def bets(self) -> Iterator[Choice | None]:
        """One for each size. It is None where there is no such bet, or where it comes to the same as an earlier one."""
        seen = set()
        for number, size in enumerate(self.street.sizes, 1):
            where = f"{STREETS[self.decision.state.street]}, size {number}"
            total = self._total(size.size or "", where)
            yield None if total is None or (total, size.continuing) in seen else self._bet(total, size, where)
            seen.add((total, size.continuing))

    def _played_total(self) -> float | None:
        """As far as anybody can match it, so that a raise of the last opponent's all-in is a call. None for a fold."""
        step = self.decision.played
        return min(step.total, step.before.most(step.who)) if step and step.action != "fold" else None

    def _total(self, text: str, where: str) -> float | None:
        hero, state = self.decision.hero, self.decision.state
        if text.lower() == PLAYED:
            played = self._played_total()
            return played if played and played > state.highest else None
        size = _SIZE.fullmatch("100%" if text.lower() == "pot" else text)
        if text and not size and not re.fullmatch("all[- ]?in", text.lower()):
            wanted = f'a share of the pot such as 75%, a total such as "to 1500", {ALL_IN} or {PLAYED}'
            raise mistake(where, f"it is {quote(text)}, but it must be {wanted}.")
        number = float(size["number"].replace(",", ".")) if size else 0
        if size and not (size["total"] or size["percent"]):
            share = f"{100 * number if number <= _MOST_POTS else number:.12g}%"
            raise mistake(where, f'{text} could be a share of the pot or chips. Write {share}, or "to {text}".')
        if not text or not state.can_raise(hero):
            return None
        if not size:
            return state.most(hero)
        least = exact(min(state.most(hero), state.highest + state.least_raise))
        if size["percent"]:
            total = state.highest + in_chips(number / 100 * (state.pot(hero) + state.to_call(hero)), self.stakes)
        elif (total := exact(state.base + number)) < least:
            raise mistake(where, f"it must be at least {money(least - state.base)}. Give the total raised to.")
        return exact(min(state.most(hero), max(total, least)))

    def _bet(self, total: float, size: Size, where: str) -> Choice:
        hero, state, _, villain, chooses, *_, ranges = self.decision
        label, is_played = bet_label(state, hero, total), total == self._played_total()
        if not chooses:
            showdown = self._show_down(total, ranges[villain])
            return Choice(label, showdown.ev, is_played, showdown)
        least, board = least_defence(state, hero, total, villain), self.narrowed.board
        text = size.continuing or usual_defence(least, ranges[villain], ranges[hero], board)
        continuing = kept(ranges[villain], text, board, ranges[hero], f"{where}: the range")
        calls = min(1, self.narrowed.possible(continuing).sum() / self.narrowed.possible(ranges[villain]).sum())
        called = self._show_down(total, continuing) if calls else None
        ev = (calls * called.ev if called else 0) + ((1 - calls) * self._show_down(total, None).ev if calls < 1 else 0)
        return Choice(label, float(ev), is_played, called, float(1 - calls), "" if size.continuing else text)

    def _show_down(self, total: float, villains_range: Weights | None) -> Showdown:
        """You bring what you have invested up to `total`. Villain folds if they have no range."""
        hero, state, _, villain, _, folders, _, ranges = self.decision
        total = min(total, state.chips[hero])
        # A player who has yet to match a bet may fold to it even if you are all-in for less.
        asked = max(total, state.highest)
        staying = {
            player: villains_range if player == villain and villains_range is not None else ranges[player]
            for player in state.opponents(hero)
            if (player != villain or villains_range is not None)
            and (player not in folders or state.invested[player] >= min(asked, state.most(player)))
        }
        put_in = state.invested | {player: min(asked, state.chips[player]) for player in staying}
        put_in[hero] = max(state.invested[hero], total)
        matched = sorted(put_in.values())[-2]
        put_in = {player: min(amount, matched) for player, amount in put_in.items()}
        pots = self._pots(put_in, list(staying))
        won, winnable = self._winnings(pots, staying), sum(pot.amount for pot in pots)
        behind = min(state.chips[hero] - put_in[hero], max((state.chips[p] - put_in[p] for p in staying), default=0))
        realised = self.street.settings.equity_realised
        collected = won if realised is None or not behind or state.street == RIVER else min(winnable, won * realised)
        cost = max(0, exact(put_in[hero] - state.invested[hero]))
        return Showdown(cost, pots, won / winnable if winnable else 0, collected - cost, exact(behind))

    def _pots(self, put_in: dict[str, float], opponents: list[str]) -> list[Pot]:
        """What a folded player left goes to the pots that it was bet into, and each pot bears its share of the rake."""
        state, own = self.decision.state, put_in[self.decision.hero]
        whole = state.dead_money + sum(put_in.values())
        rake = whole * (self.stakes.rake_rate or 0) if opponents or state.street else 0  # No flop, no drop.
        if self.stakes.rake_cap is not None:
            rake = min(rake, self.stakes.rake_cap)
        pots, below = [], 0.0
        for level in sorted({own, *(min(own, put_in[player]) for player in opponents)}):
            up_to = state.dead_money + sum(min(amount, level) for amount in put_in.values())
            contenders = tuple(player for player in opponents if put_in[player] >= level)
            pots.append(Pot((up_to - below) * (1 - rake / whole if whole else 1), contenders))
            below = up_to
        return pots

    def _winnings(self, pots: list[Pot], opponents: dict[str, Weights]) -> float:
        seats = {player: seat for seat, player in enumerate(opponents, 1)}
        contested = {(0, *map(seats.__getitem__, pot.opponents)): pot.amount for pot in pots if pot.opponents}
        won = sum(pot.amount for pot in pots if not pot.opponents)
        if not contested:
            return won
        # As shares, so that another size with the same pots finds the answer remembered.
        shares = tuple(amount / (sum(contested.values()) or 1) for amount in contested.values())
        try:
            setup = set_up([self.narrowed.own, *opponents.values()], self.narrowed.board, (), HOLDEM, list(contested))
            results = solve(setup._replace(amounts=shares))
        except PokerError as error:
            raise mistake(STREETS[self.decision.state.street], error.message[0].lower() + error.message[1:]) from None
        return won + sum(amount * result.equity[0] for amount, result in zip(contested.values(), results, strict=True))


def in_chips(amount: float, stakes: Stakes) -> float:
    return round(amount, 0 if (stakes.big_blind or 0) >= _SMALLEST_CHIP_GAME else 2)


def bet_label(state: State, player: str, total: float) -> str:
    verb = "All-in" if total >= state.most(player) else "Bet" if state.highest == state.base else "Raise to"
    return f"{verb} {money(total - state.base)}"
