"""What one hand adds to the player's results and statistics. docs/histories.md has the definitions."""

from typing import NamedTuple

from xlpoker.cards.deck import card_text
from xlpoker.histories.model import BOARD_SIZES, POSTS, Hand, Kind
from xlpoker.histories.pots import all_in_street, pots_after_fees, worth

STATISTICS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3-bet",
    "fold_to_three_bet": "Fold to 3-bet",
    "steal": "Steal",
    "c_bet": "C-bet",
    "fold_to_c_bet": "Fold to c-bet",
    "wtsd": "WTSD",
    "wsd": "W$SD",
}
_STEAL_POSITIONS = ("CO", "BTN", "SB")
_FOLD, _CALL = Kind.FOLD, Kind.CALL
_RAISES, _DEAD = frozenset({Kind.BET, Kind.RAISE}), frozenset({Kind.ANTE, Kind.DEAD_BLIND})


class AllInCall(NamedTuple):
    """A call that ended the hero's betting, judged against the cards that were shown."""

    street: int
    board: str
    against: str
    pot: int
    """What there was to win after fees, without the call."""
    to_call: int
    needed: float
    equity: float
    """With side pots, the share of them all."""
    ev: float
    """Against folding."""


class Figures(NamedTuple):
    position: str
    cards: str
    net: int
    all_in_ev: float
    adjusted: bool
    rake: float
    """The hero's share of the fees, by what he put in."""
    showdown: bool
    taken: dict[str, bool]
    """Each of `STATISTICS` that the hero had a chance of, and whether he took it."""
    all_in_call: AllInCall | None


def figures(hand: Hand) -> Figures:
    hero, position = hand.players[hand.hero], hand.position(hand.hero)
    showdown = not hero.folded and sum([not player.folded for player in hand.players]) > 1
    last = next(action for action in reversed(hand.actions) if action.player == hand.hero)
    taken = _before_the_flop(hand, position)
    if showdown or (last if hero.folded else hand.actions[-1]).street:
        taken |= _on_the_flop(hand) | {"wtsd": showdown} | ({"wsd": hero.collected > 0} if showdown else {})
    street = all_in_street(hand) if showdown else None
    fair = None if street is None else worth(hand, hero, street, pots_after_fees(hand))
    net, ev = hero.won - hero.put_in, (hero.won if fair is None else fair) - hero.put_in
    rake = hand.fees * hero.put_in / (hand.pot - hand.house_money) if hand.fees and hero.put_in else 0
    call = _all_in_call(hand, last.street, last.amount) if showdown and last.kind is _CALL else None
    return Figures(position, card_text(hero.cards), net, ev, fair is not None, rake, showdown, taken, call)


def _before_the_flop(hand: Hand, position: str) -> dict[str, bool]:
    hero, entered, highest = hand.hero, False, 0
    taken: dict[str, bool] = {}
    raisers: list[int] = []
    reach = [player.stack for player in hand.players]  # The highest total that each could put in.
    for street, player, kind, amount, total, _ in hand.actions:
        if street:
            break
        raised = kind in _RAISES
        if player == hero and kind not in POSTS:
            taken["vpip"] = taken.get("vpip") or raised or kind is _CALL
            # A raise takes chips beyond the call, and somebody who could answer it.
            if raised or (reach[hero] > highest and sorted(reach)[-2] > highest):
                taken["pfr"] = taken.get("pfr") or raised
                if len(raisers) == 1:
                    taken["three_bet"] = raised
                elif not entered and position in _STEAL_POSITIONS:
                    taken["steal"] = raised
            if raisers[:-1] == [hero]:
                taken["fold_to_three_bet"] = kind is _FOLD
        if kind is _FOLD:
            reach[player] = 0
        elif kind in _DEAD:
            reach[player] -= amount
        else:
            entered, highest = entered or kind not in POSTS, max(highest, total)
            raisers += [player] * raised
    # With no decision to make, only a walk is no chance to play.
    return {"vpip": False} | taken if entered or hand.board else taken


def _on_the_flop(hand: Hand) -> dict[str, bool]:
    taken: dict[str, bool] = {}
    raisers: tuple[list[int], list[int]] = [], []  # Before the flop, and on it.
    for street, player, kind, _, _, _ in hand.actions:
        if street > 1:
            break
        if street and player == hand.hero:
            if not raisers[1] and raisers[0][-1:] == [player]:
                taken["c_bet"] = kind in _RAISES
            elif raisers[1] and raisers[1] == raisers[0][-1:]:
                taken["fold_to_c_bet"] = kind is _FOLD
        if kind in _RAISES:
            raisers[street].append(player)
    return taken


def _all_in_call(hand: Hand, street: int, amount: int) -> AllInCall | None:
    hero = hand.players[hand.hero]
    all_in = {action.player for action in hand.actions if action.all_in and action.street <= street}
    others = [player for player in hand.players if player is not hero and not player.folded]
    if hand.hero not in all_in and not all(player.index in all_in for player in others):
        return None
    if any(action.kind is _FOLD and action.street > street for action in hand.actions):
        return None  # That player was in at the call, with cards that were never shown.
    pots = pots_after_fees(hand)
    if (fair := worth(hand, hero, street, pots)) is None:
        return None
    # A short big blind is called in full, and the rest comes back.
    to_call = amount - sum(action.amount for action in hand.actions if action.player == hand.hero) + hero.put_in
    whole = round(sum(pot.amount for pot in pots if hero in pot.players))
    if not 0 < to_call <= whole:
        return None
    board, against = card_text(hand.board[: BOARD_SIZES[street]]), ", ".join(card_text(p.cards) for p in others)
    return AllInCall(street, board, against, whole - to_call, to_call, to_call / whole, fair / whole, fair - to_call)
