"""The variance of a tournament schedule, and the money between a player and a backer."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from xlpoker.maths.events import ROI, ROUNDING, RUNS, Schedule, to_events
from xlpoker.registry import DIV0, Category, Formula, PokerError, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.registry.kinds import LARGEST_AMOUNT, SIGNED_AMOUNT, Amount, Number, Probability
from xlpoker.registry.seats import Seated, Seats

if TYPE_CHECKING:
    from xlpoker.maths.seeded import Floats

__all__ = ["bounty_chips", "mtt_simulate", "stake_markup_ev", "stake_settle"]

PERCENTILES = (0.025, 0.05, 0.15, 0.25, 0.5, 0.75, 0.85, 0.95, 0.975)
RISKS = (0.05, 0.01)
_SECONDS_A_TOURNAMENT = 1.5e-4


def _chance(runs: int) -> list[float | str]:
    """A simulated chance and its standard error, which isn't 0 just because no run, or every run, showed it."""
    hedged = (runs + 0.5) / (RUNS + 1)
    return [runs / RUNS, math.sqrt(hedged * (1 - hedged) / RUNS)]


def _percentile(ordered: "Floats", share: float) -> list[float | str]:
    """A simulated percentile, and its standard error from the runs that stand one binomial deviation either side."""
    at, spread = round(share * RUNS) - 1, round(math.sqrt(RUNS * share * (1 - share)))
    return [float(ordered[at]), float(ordered[at + spread] - ordered[at - spread]) / 2]


@worksheet_function(Category.TOURNAMENTS, formula=Formula("bounty*starting_stack/prize_buy_in"))
def bounty_chips(bounty: Amount, starting_stack: Amount, prize_buy_in: Amount) -> float:
    """A bounty's cash as chips, to add to the pot when you cover the player: bounty × starting_stack / prize_buy_in.
    It holds away from the money; near it, give the bounty to ICM_CALL_PCT.

    Args:
        bounty: The cash that you get for the knockout. In a progressive knockout that is usually half the bounty shown.
        starting_stack: The chips that everyone began with.
        prize_buy_in: The part of the buy-in that goes to the prizes, without the bounty part and the fee.

    >>> bounty_chips(25, 10000, 50)
    5000.0
    """
    if prize_buy_in == 0:
        raise PokerError(
            DIV0, "prize_buy_in is 0, but some of the buy-in must go to the prizes for chips to have a price."
        )
    return bounty * starting_stack / prize_buy_in


@worksheet_function(
    Category.TOURNAMENTS,
    seconds=lambda schedule, *_: _SECONDS_A_TOURNAMENT * sum(event.times for event in to_events(schedule)),
)
def mtt_simulate(
    schedule: Annotated[Sequence[Sequence[float]], Schedule()],
    bankroll: Annotated[float, Number(0, LARGEST_AMOUNT, open_low=True)] | None = None,
    seed: Annotated[int, Number(0, 2**32 - 1, whole=True)] = 1,
) -> Table:
    """How a schedule of tournaments may turn out, with a header: measure, value and standard error. The rows are
    expectation, deviation, chance of loss, nine percentiles of profit, risk of ruin and the bankrolls for a 5% and 1%
    risk.

    Expectation and deviation are exact. The rest comes from 10,000 runs, with the rows evenly mixed. Each paid place
    gets its buy-in back, and the rest of the pool goes in proportion to 1/place^1.1. You are as likely to take one
    paid place as another, and cash as often as your ROI requires. Ruin is being unable to pay for an entry before
    the schedule ends. A schedule holds up to 100,000 tournaments.

    Args:
        schedule: Six columns without a header: buy-in (the part that goes to the prizes), fee, entrants, share paid
            (0.15 for 15%), your ROI on buy-in plus fee (0.2 for 20%) and how many you play.
        bankroll: The money you start with. Without it, the risk of ruin is left blank.
        seed: Any whole number. The same one always gives the same runs.

    >>> round(mtt_simulate([[100, 9, 1000, 0.15, 0.2, 200]])[1][1], 2)  # the expectation
    4360.0
    >>> round(mtt_simulate([[100, 0, 2, 0.5, 0, 100]])[2][1], 2)  # the deviation of 100 even heads-up matches
    1000.0
    """
    from xlpoker.maths.schedule import deviation, simulate

    events = tuple(event for event in to_events(schedule) if event.times)
    profits, needed = simulate(events, seed)
    # Sums of entries are rounded, and breaking exactly even is neither a loss nor ruin.
    slack = ROUNDING * math.fsum(event.times * event.cost for event in events)
    ruin = ["", ""] if bankroll is None else _chance(int((needed > bankroll + slack).sum()))
    return [
        ["Measure", "Value", "Standard error"],
        ["Expectation", math.fsum(event.times * event.cost * event.roi for event in events) + 0.0, 0.0],
        ["Deviation", deviation(events), 0.0],
        ["Chance of loss", *_chance(int((profits < -slack).sum()))],
        *([f"Percentile {100 * share:g}", *_percentile(profits, share)] for share in PERCENTILES),
        ["Risk of ruin", *ruin],
        *([f"Bankroll for {risk:.0%} risk", *_percentile(needed, 1 - risk)] for risk in RISKS),
    ]


@worksheet_function(Category.TOURNAMENTS)
def stake_settle(
    results: Annotated[Seated[float], Seats(SIGNED_AMOUNT)], backer_share: Probability, makeup: Amount = 0
) -> Table:
    """Settles a staking deal with makeup, with a header and a row for each result: the makeup carried on,
    the backer's money and the player's money.

    The backer bears each loss, which adds to the makeup. A win repays makeup first, and what is left is shared.
    Money once shared is never taken back.

    Args:
        results: The profit or loss, after buy-ins, of each period that is settled. A blank cell gets an empty row.
        backer_share: The backer's share of profit once makeup is repaid, as a fraction: 50% is 0.5.
        makeup: The makeup owed before the first result.

    >>> stake_settle([-100, 300], 0.5)
    [['Makeup', 'Backer', 'Player'], [100.0, -100.0, 0.0], [0.0, 200.0, 100.0]]
    """
    rows: Table = []
    for result in results:
        player = (1 - backer_share) * max(0.0, result - makeup)
        makeup = max(0.0, makeup - result)
        rows.append([makeup, result - player, player])
    return [["Makeup", "Backer", "Player"], *results.rows_beside(rows)]


@worksheet_function(Category.TOURNAMENTS, formula=Formula("share_sold*buy_in*(1+roi-markup)"))
def stake_markup_ev(
    buy_in: Amount,
    roi: Annotated[float, ROI],
    share_sold: Probability,
    markup: Annotated[float, Number(0, 10, open_low=True)],
) -> float:
    """The buyer's expected profit from a piece of a player's action: share_sold × buy_in × (1 + roi − markup).
    It is positive while the markup is below 1 + roi.

    Args:
        buy_in: What the tournament or package costs, with fees.
        roi: The player's true return on that cost, as a fraction: 30% is 0.3.
        share_sold: The share of the prizes that is bought, as a fraction: 50% is 0.5.
        markup: The price as a multiple of face value: 1.2 for a 20% premium, 1 for none.

    >>> round(stake_markup_ev(1000, 0.3, 0.5, 1.2), 2)
    50.0
    """
    return share_sold * buy_in * (1 + roi - markup)
