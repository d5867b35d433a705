"""The rules of betting. Amounts are never rounded, and each is the player's total for the street."""

import math
from typing import NamedTuple

RIVER = 5
"""A street is known by how many cards the board has."""
ALL_IN = math.inf
"""As a size of bet."""


class Action(NamedTuple):
    name: str
    """fold, check, call, bet, raise or all-in."""
    amount: float = 0.0

    def __str__(self) -> str:
        return self.name if self.name in ("fold", "check", "call") else f"{self.name} {self.amount:.10g}"


FOLD, CHECK = Action("fold"), Action("check")
Path = tuple[Action, ...]
"""The actions since the start, without the cards that came between them."""


def same_amount(one: float, other: float) -> bool:
    """Whether they differ by no more than writing them to ten digits does."""
    return math.isclose(one, other, rel_tol=1e-9)


class Betting(NamedTuple):
    """Where the hand stands when a player is to act."""

    street: int
    pot: float
    """As the street began."""
    stack: float
    """As the street began."""
    path: Path = ()
    player: int = 0
    mine: float = 0.0
    """What the player to act has put in on this street."""
    theirs: float = 0.0
    wagers: int = 0
    """Bets and raises on this street."""

    def wager(self, amount: float) -> Action:
        if amount > self.stack or same_amount(amount, self.stack):
            return Action("all-in", self.stack)
        return Action("raise" if self.wagers else "bet", amount)

    @property
    def may_wager(self) -> bool:
        return self.theirs < self.stack

    def ends_street(self, action: Action) -> bool:
        return action.name == "call" or (action == CHECK and self.player == 1)

    def after(self, action: Action) -> "Betting | None":
        """None once the hand is over. Players who are all-in check it down."""
        path = (*self.path, action)
        if action == FOLD or (self.ends_street(action) and self.street == RIVER):
            return None
        if self.ends_street(action):
            return Betting(self.street + 1, self.pot + 2 * action.amount, self.stack - action.amount, path)
        wagers = self.wagers + (action != CHECK)
        return Betting(self.street, self.pot, self.stack, path, 1 - self.player, self.theirs, action.amount, wagers)


class Rules(NamedTuple):
    bets: tuple[float, ...]
    raise_to: float
    raises: int
    rake_rate: float
    rake_cap: float
    added: frozenset[Path] = frozenset()
    """Paths that end in an amount which the sizes lack."""

    def actions(self, betting: Betting) -> list[Action]:
        """Fold, check or call, and then the amounts rising."""
        actions = [FOLD, Action("call", betting.theirs)] if betting.wagers else [CHECK]
        amounts = [path[-1].amount for path in self.added if path[:-1] == betting.path]
        if not betting.wagers:
            amounts += [size * betting.pot for size in self.bets]
        elif betting.wagers <= self.raises:
            amounts.append(self.raise_to * betting.theirs)
        for wager in map(betting.wager, sorted(amounts) if betting.may_wager else ()):
            if not same_amount(wager.amount, actions[-1].amount):
                actions.append(wager)
        return actions

    def after_rake(self, pot: float) -> float:
        return pot - min(self.rake_rate * pot, self.rake_cap)
