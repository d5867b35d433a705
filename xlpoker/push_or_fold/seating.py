"""A table before the hand: who has what, who posts what, and what is played for. Standard library only."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from xlpoker.registry import NA, NUM, PokerError, quote

MOST_SEATS = 9
MOST_ALL_IN = 3
MOST_PLAYERS = 1000
DEEPEST_SHORT_STACK = 25
DEEPEST_ALL_IN = 100
CRUMB = 1e-9
"""Fewer big blinds than this are rounding, and must not keep a busted player in the tournament."""

_WIDEST_RATIO = 1e6


class Seating(NamedTuple):
    """Chips are in big blinds, so that tables which differ only in scale are equal. Seats count from 0."""

    stacks: tuple[float, ...]
    antes: tuple[float, ...]
    blinds: tuple[float, ...]
    dead: float
    """The big-blind ante, which joins the main pot without anyone having to match it."""
    prizes: tuple[float, ...]
    """Empty where the aim is chips."""
    bounties: tuple[float, ...]
    """In prize money, or else in big blinds."""
    others: tuple[float, ...]
    numbers: tuple[int, ...]
    """What users call each seat."""

    def listed(self, seats: Iterable[int]) -> str:
        return ", ".join(str(self.numbers[seat]) for seat in seats)

    def full_bet(self, seat: int) -> float:
        """What a seat bets by going all-in, its blind included and its antes not."""
        return self.stacks[seat] - self.antes[seat] - (self.dead if seat == len(self.stacks) - 1 else 0.0)

    def posted_all(self, seat: int) -> bool:
        return self.full_bet(seat) - self.blinds[seat] < CRUMB


def seat_players(
    stacks: Sequence[float],
    numbers: Sequence[int],
    small_blind: float,
    big_blind: float,
    ante: float,
    payouts: Sequence[float] | None,
    big_blind_ante: float,
    bounties: Sequence[float] | None,
    others: Sequence[float] | None,
) -> Seating:
    """Check a table, and post for each seat: the ante, then the blind, then the big-blind ante, while chips last."""

    def in_blinds(chips: float) -> float:
        return float(f"{chips / big_blind:.12g}")

    elsewhere = [stack for stack in others or () if stack > 0] if payouts else []
    _check_blinds(small_blind, big_blind, ante, big_blind_ante)
    _check_stacks(stacks, numbers, elsewhere, big_blind)
    chips = tuple(map(in_blinds, stacks))
    antes = tuple(min(stack, in_blinds(ante)) for stack in chips)
    due = [*[0.0] * (len(chips) - 2), in_blinds(small_blind), 1.0]
    blinds = tuple(min(blind, stack - paid) for blind, stack, paid in zip(due, chips, antes, strict=True))
    seating = Seating(
        chips,
        antes,
        blinds,
        min(in_blinds(big_blind_ante), chips[-1] - antes[-1] - blinds[-1]),
        tuple(payouts or ())[: len(stacks) + len(elsewhere)],
        tuple(bounty if payouts else in_blinds(bounty) for bounty in bounties or [0.0] * len(chips)),
        tuple(sorted(map(in_blinds, elsewhere))),
        tuple(numbers),
    )
    _check_something_to_play_for(seating)
    return seating


def _check_blinds(small_blind: float, big_blind: float, ante: float, big_blind_ante: float) -> None:
    for name, amount, most, limit in (
        ("small_blind", small_blind, 1, "big_blind"),
        ("ante", ante, 1, "big_blind"),
        ("big_blind_ante", big_blind_ante, MOST_SEATS, f"{MOST_SEATS} times big_blind"),
    ):
        if amount > most * big_blind * (1 + CRUMB):
            raise PokerError(
                NUM, f"{name} is {quote(amount)}, but it can be at most {limit}, which is {quote(most * big_blind)}."
            )


def _check_stacks(stacks: Sequence[float], numbers: Sequence[int], others: Sequence[float], big_blind: float) -> None:
    if not 2 <= len(stacks) <= MOST_SEATS:
        advice = " Give the stacks at other tables in others." if len(stacks) > MOST_SEATS else ""
        players = "1 player" if len(stacks) == 1 else f"{len(stacks):,} players"
        raise PokerError(NUM, f"stacks has {players}, but a table must have 2 to {MOST_SEATS}.{advice}")
    if (field := len(stacks) + len(others)) > MOST_PLAYERS:
        raise PokerError(NUM, f"stacks and others have {field:,} players, but the most is {MOST_PLAYERS:,}.")
    if 0 in stacks:
        raise PokerError(
            NUM,
            f"stacks has 0 for seat {numbers[stacks.index(0)]}, but each seat must have chips before the hand; "
            "clear the cell of a player who has busted.",
        )
    depths = sorted(stack / big_blind for stack in stacks)
    for depth, most, which in (
        (depths[0], DEEPEST_SHORT_STACK, "The shortest of stacks is"),
        (depths[-2], DEEPEST_ALL_IN, "Two of stacks could be all-in for"),
    ):
        if depth > most + CRUMB:
            raise PokerError(
                NUM,
                f"{which} {depth:,.6g} big blinds, but past {most} push or fold is the wrong model, as smaller raises "
                "and calls do better. Check that stacks and big_blind are in the same unit.",
            )
    for name, block in (("stacks", stacks), ("others", others)):
        for stack in block:
            if not 1 / _WIDEST_RATIO <= stack / big_blind <= _WIDEST_RATIO:
                raise PokerError(
                    NUM,
                    f"{name} holds {quote(stack)} where big_blind is {quote(big_blind)}, but a stack must be from "
                    "a millionth of a big blind to a million big blinds.",
                )


def _check_something_to_play_for(seating: Seating) -> None:
    seats = range(len(seating.stacks))
    if len(posted := [seat for seat in seats if seating.posted_all(seat)]) > MOST_ALL_IN:
        raise PokerError(
            NUM,
            f"The blinds and antes put seats {seating.listed(posted)} all-in, but the most that can be all-in "
            f"in one hand is {MOST_ALL_IN}. Check that stacks and big_blind are in the same unit.",
        )
    prizes = seating.prizes
    lowest = prizes[-1] if len(prizes) == len(seats) + len(seating.others) else 0
    if prizes and prizes[0] == lowest and not any(seating.bounties):
        raise PokerError(
            NA,
            f"payouts give every player left {quote(lowest)}, so no play is better than another; "
            "give the prizes that are still to be won, or leave payouts blank to play for chips.",
        )
