"""What one hand adds to the player's results and statistics. docs/histories.md has the definitions."""

from typing import NamedTuple, TypeAlias

from xlpoker.cards.deck import RANKS, card_text
from xlpoker.histories.model import BOARD_SIZES, POSTS, RIVER, Cards, Hand, Kind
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
_FOLD, _CALL, _BET = Kind.FOLD, Kind.CALL, Kind.BET
_RAISES = frozenset({Kind.BET, Kind.RAISE})
_Taken: TypeAlias = bool | None
"""Whether the hero took a chance, or None if there was none."""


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
    """A statistic is None where the hero had no chance of it."""

    position: str
    cards: str
    starting_hand: str
    """Such as AKo. Empty in Omaha."""
    net: int
    all_in_ev: float
    adjusted: bool
    rake: float
    """The hero's share of the fees, by what he put in."""
    pot: int
    saw_flop: bool
    showdown: bool
    vpip: bool | None
    pfr: bool | None
    three_bet: bool | None
    fold_to_three_bet: bool | None
    steal: bool | None
    c_bet: bool | None
    fold_to_c_bet: bool | None
    wtsd: bool | None
    wsd: bool | None
    all_in_call: AllInCall | None


def figures(hand: Hand) -> Figures:
    hero, position = hand.players[hand.hero], hand.position(hand.hero)
    net, put_in = hero.won - hero.put_in, sum([player.put_in for player in hand.players])
    showdown = not hero.folded and sum([not player.folded for player in hand.players]) > 1
    last = next(action for action in reversed(hand.actions) if action.player == hand.hero)
    saw_flop = showdown or (last.street > 0 if hero.folded else hand.actions[-1].street > 0)
    street = all_in_street(hand) if showdown else None
    fair = None if street is None or street == RIVER else worth(hand, hero, street, pots_after_fees(hand))
    return Figures(
        position,
        card_text(hero.cards),
        _starting_hand(hero.cards),
        net,
        net if fair is None else fair - hero.put_in,
        fair is not None,
        hand.fees * hero.put_in / put_in if put_in else 0,
        put_in + hand.house_money,
        saw_flop,
        showdown,
        *_before_the_flop(hand, position),
        *(_on_the_flop(hand) if saw_flop else (None, None)),
        showdown if saw_flop else None,
        hero.collected > 0 if showdown else None,
        _all_in_call(hand, last.street, last.amount) if showdown and last.kind is _CALL else None,
    )


def _starting_hand(cards: Cards) -> str:
    if len(cards) != 2:
        return ""
    high, low = max(cards), min(cards)
    return RANKS[high >> 2] + RANKS[low >> 2] + ("" if high >> 2 == low >> 2 else "s" if high & 3 == low & 3 else "o")


def _before_the_flop(hand: Hand, position: str) -> tuple[_Taken, _Taken, _Taken, _Taken, _Taken]:
    vpip = pfr = three_bet = fold_to_three_bet = steal = None
    hero, entered = hand.hero, False
    raisers: list[int] = []
    for turn, (street, player, kind, _, _, _) in enumerate(hand.actions):
        if street:
            break
        if kind in POSTS:
            continue
        raised = kind in _RAISES
        if player == hero:
            vpip = vpip or raised or kind is _CALL
            if raised or _could_raise(hand, turn):
                pfr = pfr or raised
                if len(raisers) == 1:
                    three_bet = raised
                elif not entered and position in _STEAL_POSITIONS:
                    steal = raised
            if raisers[:-1] == [hero]:
                fold_to_three_bet = kind is _FOLD
        if raised:
            raisers.append(player)
        entered = entered or kind is not _FOLD
    if entered or hand.board:  # With no decision to make, only a walk is no chance to play.
        vpip = bool(vpip)
    return vpip, pfr, three_bet, fold_to_three_bet, steal


def _could_raise(hand: Hand, turn: int) -> bool:
    """Before the flop. A raise takes chips beyond the call, and somebody who could answer it."""
    behind, totals, highest = [player.stack for player in hand.players], [0] * len(hand.players), 0
    for _, player, kind, amount, total, _ in hand.actions[:turn]:
        behind[player], totals[player] = (0, 0) if kind is _FOLD else (behind[player] - amount, total)
        if total > highest:
            highest = total
    deeper = [index for index, left in enumerate(behind) if left + totals[index] > highest]
    return hand.hero in deeper and len(deeper) > 1


def _on_the_flop(hand: Hand) -> tuple[_Taken, _Taken]:
    c_bet = fold_to_c_bet = last_raiser = None
    bettors: list[int] = []
    for street, player, kind, _, _, _ in hand.actions:
        if street > 1:
            break
        if street and player == hand.hero:
            if not bettors and player == last_raiser:
                c_bet = kind is _BET
            elif bettors == [last_raiser]:
                fold_to_c_bet = kind is _FOLD
        if kind in _RAISES:
            if street:
                bettors.append(player)
            else:
                last_raiser = player
    return c_bet, fold_to_c_bet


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
