"""What tournament chips are worth in prize money, and what that means for all-ins and deals."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, cast

from xlpoker.maths.harville import prize_equities, prizes_for, seconds_for
from xlpoker.maths.shove import Outcome, Shove, less
from xlpoker.registry import DIV0, NUM, Category, PokerError, quote, worksheet_function
from xlpoker.registry.cells import Grid, Table
from xlpoker.registry.kinds import AMOUNT, Amount, Column, Number
from xlpoker.registry.seats import Seated, SeatedAmounts

__all__ = ["icm_bubble_factor", "icm_call_pct", "icm_deal", "icm_equity"]

MOST_PLAYERS = 1000
MOST_STAYING = 4
# Equities are good to about 1e-14 of their size, so a ratio to a smaller gain than this would be mostly rounding.
SMALLEST_GAIN = 1e-9


class _Payouts(Column):
    def read(self, grid: Grid, name: str) -> list[object]:
        prizes = super().read(grid, name)
        for place, (higher, lower) in enumerate(pairwise(cast(list[float], prizes)), 1):
            if less(lower, higher) > 0:
                raise PokerError(
                    NUM,
                    f"{name} rise from {quote(higher)} for place {place} to {quote(lower)} for place {place + 1}, "
                    "but they must start with first prize and never rise.",
                )
        return prizes

    def describe(self) -> str:
        return "a row or column of prizes, first prize first"


Payouts = Annotated[list[float], _Payouts(AMOUNT)]
Player = Annotated[int, Number(1, whole=True)]
Posted = Annotated[list[float], Column(AMOUNT, gap=0.0)]


def _check_field(stacks: Sequence[float]) -> None:
    if len(stacks) > MOST_PLAYERS:
        raise PokerError(NUM, f"stacks has {len(stacks):,} players, but the most is {MOST_PLAYERS:,}.")
    if not any(stacks):
        raise PokerError(NUM, "stacks are all 0, but at least one player must have chips.")


def _opponents(stacks: Seated[float], hero: int, villain: int) -> tuple[int, int]:
    _check_field(stacks)
    me, other = stacks.index_of(hero, f"hero is {hero}"), stacks.index_of(villain, f"villain is {villain}")
    for name, player, index in (("hero", hero, me), ("villain", villain, other)):
        if stacks[index] == 0:
            raise PokerError(NUM, f"{name} is {player}, whose stack is 0, but it must be a player with chips.")
    if hero == villain:
        raise PokerError(NUM, f"hero and villain are both {hero}, but they must be different players.")
    return me, other


def _worth_after(after: Sequence[float], before: Sequence[float], payouts: Sequence[float], player: int) -> float:
    """A player's equity after a hand. Of those who bust in it, whoever began with more finishes higher."""
    if after[player]:
        return prize_equities([stack for stack in after if stack], payouts)[sum(map(bool, after[:player]))]
    ahead = sum(bool(now) or then > before[player] for now, then in zip(after, before, strict=True))
    level = sum(not now and then == before[player] for now, then in zip(after, before, strict=True))
    return math.fsum(payouts[ahead : ahead + level]) / level


def _gain(better: float, worse: float) -> float:
    if better - worse <= SMALLEST_GAIN * better:
        raise PokerError(
            DIV0,
            "With these stacks and payouts, hero gains no prize money by winning the all-in (under a billionth); "
            "there must be a higher prize that hero could still gain or miss.",
        )
    return better - worse


def _checked_shove(
    stacks: Seated[float], blinds: Sequence[float] | None, antes: Sequence[float] | None, hero: int, villain: int
) -> Shove:
    blinds, antes = blinds or [0.0] * len(stacks), antes or [0.0] * len(stacks)
    shove = Shove(stacks, blinds, antes, hero, villain)
    for i, chips in enumerate(shove.behind):
        if chips < 0:
            raise PokerError(
                NUM,
                f"blinds and antes have player {stacks.numbers[i]} posting {quote(blinds[i] + antes[i])} from a stack "
                f"of {quote(stacks[i])}; give what was really posted, and stacks from before the hand.",
            )
    if shove.to_call and len(shove.staying) > MOST_STAYING:
        raise PokerError(
            NUM,
            f"blinds and antes leave {len(shove.staying)} other players all-in or with nothing to call, "
            f"but the most is {MOST_STAYING}.",
        )
    return shove


def _seconds_for_call(
    stacks: Seated[float],
    payouts: Sequence[float],
    hero: int,
    villain: int,
    blinds: Sequence[float] | None,
    antes: Sequence[float] | None,
    _bounty: float,
) -> float:
    staying = _checked_shove(stacks, blinds, antes, *_opponents(stacks, hero, villain)).staying
    return (3 << min(len(staying), MOST_STAYING)) * seconds_for(stacks, payouts)


def _seconds_for_all_in(stacks: Seated[float], payouts: Sequence[float], hero: int, villain: int) -> float:
    _opponents(stacks, hero, villain)
    return 3 * seconds_for(stacks, payouts)


def _seconds_for_equity(stacks: Sequence[float], payouts: Sequence[float], player: int | None) -> float:
    _check_field(stacks)
    # An array of players shares one evaluation, which alone is always within the limit.
    return seconds_for(stacks, payouts) if player is None else 1e-7 * len(stacks)


@worksheet_function(Category.TOURNAMENTS, seconds=_seconds_for_equity)
def icm_equity(stacks: SeatedAmounts, payouts: Payouts, player: Player | None = None) -> float | list[float | str]:
    """What each stack is worth in prize money, by the Independent Chip Model (Malmuth–Harville):
    a column for all players, or one player's value.

    Each place in turn goes to one of the players left, in proportion to their chips. Players with no chips share
    the last places. Payouts beyond the number of players have been paid already, and are ignored. Nothing is
    sampled: for up to 1,000 players the result is right to about 12 digits.

    Args:
        stacks: The chips of everyone still in the tournament, at all tables. A blank cell is an empty seat.
        payouts: The prizes, first prize first.
        player: Whose value to give, counting the cells of stacks from 1. Default: everyone's.

    >>> round(icm_equity([50, 30, 20], [70, 30])[0], 4)  # half the chips are worth less than half the money
    45.1786
    >>> round(icm_equity([50, 30, 20], [70, 30], 2), 4)  # the second player alone
    32.25
    """
    _check_field(stacks)
    if player is None:
        return stacks.beside(prize_equities(stacks, payouts), "")
    index = stacks.index_of(player, f"player is {player}")
    return prize_equities(stacks, payouts)[index]


@worksheet_function(Category.TOURNAMENTS, seconds=_seconds_for_all_in)
def icm_bubble_factor(stacks: SeatedAmounts, payouts: Payouts, hero: Player, villain: Player) -> float:
    """The prize money that hero loses by losing an all-in to villain, over what winning it gains.
    It is 1 in a cash game; at 2, an even-money all-in needs 2/3 equity.

    The all-in is for the smaller of the two stacks, with no blinds or antes.

    Args:
        stacks: The chips of everyone still in the tournament. A blank cell is an empty seat.
        payouts: The prizes, first prize first.
        hero: The player whose risk is measured, counting the cells of stacks from 1.
        villain: The opponent, counting the cells of stacks from 1.

    >>> round(icm_bubble_factor([1600, 1400, 7500, 3000], [50, 30, 20], 4, 3), 4)  # second against the chip leader
    3.0437
    """
    me, other = _opponents(stacks, hero, villain)
    at_risk = min(stacks[me], stacks[other])

    def worth_when(winner: int, loser: int) -> float:
        after = list(stacks)
        after[winner] += at_risk
        after[loser] = less(after[loser], at_risk)
        return _worth_after(after, stacks, payouts, me)

    now = _worth_after(stacks, stacks, payouts, me)
    return (now - worth_when(other, me)) / _gain(worth_when(me, other), now)


@worksheet_function(Category.TOURNAMENTS, paired=("stacks", "blinds", "antes"), seconds=_seconds_for_call)
def icm_call_pct(
    stacks: SeatedAmounts,
    payouts: Payouts,
    hero: Player,
    villain: Player,
    blinds: Posted | None = None,
    antes: Posted | None = None,
    bounty: Amount = 0,
) -> float:
    """The equity that hero needs to call villain's shove when all others fold, measured in prize money:
    (fold − lose)/(win − lose). Compare it with HAND_EQUITY against the shoving range.

    Blinds count towards the call, and hero wins only as much of each as hero can match. Antes are dead money.
    It is 0 where hero has nothing more to call. A third player who is all-in from posting, or has nothing to call,
    stays in, with side pots. That hand is unknown, so it is as likely to come first, second or last, and the result
    is still the equity needed against villain alone.

    Args:
        stacks: Everyone's chips before the hand, including what they then posted. A blank cell is an empty seat.
        payouts: The prizes, first prize first.
        hero: The player who may call, counting the cells of stacks from 1.
        villain: The player who shoves, counting the cells of stacks from 1.
        blinds: The blind, or other bet, that each player has put in, beside the stacks. A blank is 0.
        antes: The ante that each player posted, beside the stacks. A blank is 0.
        bounty: Cash for knocking villain out, in the payouts' currency. It counts only if hero covers villain.

    >>> round(icm_call_pct([1600, 1400, 7500, 3000], [50, 30, 20], 4, 3, [0, 0, 150, 300]), 4)  # 45% in chips
    0.7189
    """
    me, other = _opponents(stacks, hero, villain)
    shove = _checked_shove(stacks, blinds, antes, me, other)
    if not shove.to_call:
        return 0.0

    def worth(outcome: Outcome) -> float:
        return math.fsum(
            chance * (_worth_after(ending.stacks, stacks, payouts, me) + bounty * ending.hero_busts_villain)
            for ending, chance in shove.endings(outcome).items()
        )

    lose = worth("lose")
    return min(1.0, max(0.0, worth("fold") - lose) / _gain(worth("win"), lose))


@worksheet_function(Category.TOURNAMENTS, seconds=lambda stacks, payouts, _: _seconds_for_equity(stacks, payouts, None))
def icm_deal(stacks: SeatedAmounts, payouts: Payouts, held_back: Amount = 0) -> Table:
    """Three ways to share the prizes, with a header: player, ICM deal, chip chop and even split.

    A chip chop gives everyone the lowest remaining prize and shares the rest by chips. It favours big stacks, and
    can give one more than first prize. Players with no chips are out of the deal, and share the last places.

    Args:
        stacks: The chips of everyone still in the tournament. A blank cell is an empty seat.
        payouts: The prizes, first prize first.
        held_back: What comes off first prize, to be played for. At most the gap between first and second prize.

    >>> icm_deal([50, 30, 20], [50, 30, 20])[1][2]  # the leader's chip chop
    40.0
    >>> round(icm_deal([50, 30, 20], [50, 30, 20])[1][1], 4)  # and ICM deal
    38.3929
    """
    _check_field(stacks)
    prizes = prizes_for(len(stacks), payouts)
    second = prizes[1] if len(prizes) > 1 else 0.0
    if less(second + held_back, prizes[0]) > 0:
        raise PokerError(
            NUM,
            f"held_back is {quote(held_back)}, but it can be {quote(prizes[0] - second)} at most, "
            "or first prize would fall below second.",
        )
    prizes[0] = max(second, prizes[0] - held_back)
    dealing = sum(stack > 0 for stack in stacks)
    pool, lowest, chips = math.fsum(prizes[:dealing]), prizes[dealing - 1], math.fsum(stacks)
    rest = max(0.0, pool - dealing * lowest)
    deals: Table = [
        [equity, lowest + rest * (stack / chips), pool / dealing] if stack > 0 else [equity] * 3
        for stack, equity in zip(stacks, prize_equities(stacks, prizes), strict=True)
    ]
    rows: Table = [["Player", "ICM deal", "Chip chop", "Even split"]]
    return rows + [[player, *deal] for player, deal in enumerate(stacks.rows_beside(deals), 1)]
