"""How bad it can get, and what bankroll survives it."""

import math
from typing import Annotated

from xlpoker.maths.brownian import Positive, in_deviations
from xlpoker.maths.downswing import chance_of_downswing
from xlpoker.maths.even_bets import chance_of_losing
from xlpoker.maths.normal import mirrored_tail, mirrored_tail_formula, tail
from xlpoker.maths.sample_paths import RUNS, path_table
from xlpoker.registry import DIV0, NA, Category, Formula, PokerError, quote, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.registry.kinds import Amount, Number, Probability, SignedAmount

__all__ = [
    "bankroll_downswing",
    "bankroll_kelly",
    "bankroll_needed",
    "bankroll_ruin",
    "bankroll_ruin_bets",
    "bankroll_ruin_unsure",
    "bankroll_simulate",
]

MOST_BETS = 1_000_000_000
MOST_PERIODS = 1_000_000_000
LARGEST_SEED = 2**32 - 1
# 0.3/0.1 is 2.9999999999999996, and is still three stakes.
_WHOLE_WITHIN = 1e-13

_RUIN_EVER = "IF(OR(winrate<=0,bankroll=0),1,IF(stdev=0,0,EXP(-2*winrate/stdev*bankroll/stdev)))"
_RUIN_WITHIN = (
    "IF(stdev=0,IF(OR(bankroll=0,bankroll+winrate*periods<=0),1,0),"
    f"MIN(1,NORMSDIST(-direct)+{mirrored_tail_formula('direct', 'mirror', '-2*winrate/stdev*bankroll/stdev')}))"
)
# A named step may be worked out even where it isn't used, so none may divide by 0.
_RUIN_STEPS = {
    "span": "IF(ISOMITTED(periods),1,periods)",
    "direct": "IF(stdev=0,0,(bankroll+winrate*span)/stdev/SQRT(span))",
    "mirror": "IF(stdev=0,0,(bankroll-winrate*span)/stdev/SQRT(span))",
}


def _pull(winrate: float, stdev: float, loss: float) -> float:
    """2μB/σ², in logarithms, since either ratio to the deviation can overflow while the other vanishes."""
    return math.exp(min(math.log(2 * winrate) + math.log(loss) - 2 * math.log(stdev), 10))


def _ruin_ever(winrate: float, stdev: float, bankroll: float) -> float:
    if winrate <= 0 or bankroll == 0:
        return 1.0
    return math.exp(-_pull(winrate, stdev, bankroll)) if stdev else 0.0


def _check_winning(winrate: float) -> None:
    if winrate <= 0:
        raise PokerError(NA, f"winrate is {quote(winrate)}, so no bankroll is enough; it must be above 0.")


@worksheet_function(
    Category.VARIANCE, formula=Formula(f"IF(ISOMITTED(periods),{_RUIN_EVER},{_RUIN_WITHIN})", let=_RUIN_STEPS)
)
def bankroll_ruin(winrate: SignedAmount, stdev: Amount, bankroll: Amount, periods: Positive | None = None) -> float:
    """Risk of ruin: the chance of losing the whole bankroll, ever or within a number of periods,
    if you never move down and leave all winnings in. Take living costs off the win rate first.

    Without periods it is exp(−2μB/σ²), and 1 unless the win rate is above 0.
    With them it is Φ(−(B+μT)/σ√T) + exp(−2μB/σ²) Φ(−(B−μT)/σ√T).

    Args:
        winrate: True win rate per period, such as bb/100 or money an hour.
        stdev: Standard deviation per period, in the same unit.
        bankroll: What you can lose: in big blinds if the win rate is in bb/100, otherwise in money.
        periods: How many periods are played: hours, or hands divided by 100. Default: for ever.

    >>> round(bankroll_ruin(5, 100, 2000), 6)  # 5 bb/100 with 20 buy-ins
    0.135335
    >>> round(bankroll_ruin(5, 100, 2000, 500), 6)  # within 50,000 hands
    0.101726
    """
    if periods is None or bankroll == 0:
        return _ruin_ever(winrate, stdev, bankroll)
    fall = in_deviations(winrate, stdev, periods, bankroll)
    if fall is not None:
        return fall.chance_of_touching()
    # Either the periods are as good as for ever, or the bankroll is out of luck's reach.
    if winrate * periods >= bankroll:
        return _ruin_ever(winrate, stdev, bankroll)
    return float(bankroll + winrate * periods <= 0)


@worksheet_function(Category.VARIANCE, formula=Formula("IF(winrate>0,-LN(risk)*stdev/winrate*stdev/2,NA())"))
def bankroll_needed(
    winrate: SignedAmount,
    stdev: Amount,
    risk: Annotated[float, Number(0, 1, open_low=True, fraction=True)] = 0.05,
) -> float:
    """The bankroll that holds the risk of ruin to a given level: in big blinds if the win rate is in bb/100,
    otherwise in money. #N/A unless the win rate is above 0.

    It is −σ² ln(risk)/(2μ).

    Args:
        winrate: True win rate per period, such as bb/100 or money an hour, less any living costs.
        stdev: Standard deviation per period, in the same unit.
        risk: The chance of ever going broke that you accept, as a fraction: 5% is 0.05.

    >>> round(bankroll_needed(2.5, 100), 1)  # 60 buy-ins for 2.5 bb/100
    5991.5
    """
    _check_winning(winrate)
    return -math.log(risk) * stdev / winrate * stdev / 2


@worksheet_function(Category.VARIANCE, formula=Formula("IF(winrate>0,stdev/winrate*stdev/fraction,NA())"))
def bankroll_kelly(
    winrate: SignedAmount,
    stdev: Amount,
    fraction: Annotated[float, Number(0, 2, open_low=True, fraction=True)] = 1,
) -> float:
    """The bankroll at which this game is a Kelly bet, the size that grows a bankroll fastest if you change stakes
    as it moves. #N/A unless the win rate is above 0.

    It is σ²/(μ × fraction). At half Kelly the bankroll is twice as large, and grows three quarters as fast.
    From twice Kelly on, it doesn't grow at all.

    Args:
        winrate: True win rate per period, such as bb/100 or money an hour.
        stdev: Standard deviation per period, in the same unit.
        fraction: The share of a full Kelly bet to make: 0.5 is half Kelly.

    >>> bankroll_kelly(20, 200, 0.5)  # half Kelly at 20 an hour
    4000.0
    """
    _check_winning(winrate)
    return stdev / winrate * stdev / fraction  # The square of a tiny deviation would vanish.


@worksheet_function(
    Category.VARIANCE,
    formula=Formula(
        "IF(stdev=0,IF(bankroll=0,1,(1-SIGN(winrate))/2),"
        f"MIN(1,NORMSDIST(-edge)+{mirrored_tail_formula('edge', '(reach-edge)', 'reach*(reach/2-edge)')}))",
        let={
            "edge": "IF(stdev=0,0,winrate/stdev*SQRT(played))",
            "reach": "IF(OR(stdev=0,played=0),0,2*bankroll/stdev/SQRT(played))",
        },
        refuse=[("played=0", DIV0)],
    ),
)
def bankroll_ruin_unsure(winrate: SignedAmount, stdev: Amount, bankroll: Amount, played: Amount) -> float:
    """Risk of ruin when the win rate is only measured, not known. It counts the chance that you ran well
    and are really a smaller winner, or a loser.

    It is BANKROLL_RUIN averaged over a true win rate that is normal around μ with deviation σ/√played.
    No bankroll brings it below the chance of being a loser, WINRATE_LOSS_CHANCE(winrate, stdev, played).

    Args:
        winrate: Measured win rate per period, such as bb/100 or money an hour.
        stdev: Standard deviation per period, in the same unit.
        bankroll: What you can lose: in big blinds if the win rate is in bb/100, otherwise in money.
        played: The periods that the win rate was measured over: hours, or hands divided by 100.

    >>> round(bankroll_ruin_unsure(30, 600, 15000, 500), 6)  # 8% if the rate were known, but after 500 hours
    0.263552
    """
    if played == 0:
        raise PokerError(DIV0, "played is 0, so no win rate has been measured; it must be above 0.")
    if bankroll == 0:
        return 1.0
    if stdev == 0:
        return 0.5 if winrate == 0 else float(winrate < 0)
    edge = winrate / stdev * math.sqrt(played)
    reach = 2 * bankroll / stdev / math.sqrt(played)
    if math.isinf(edge):
        return _ruin_ever(winrate, stdev, bankroll)
    return min(1.0, tail(edge) + mirrored_tail(edge, reach - edge, reach * (reach / 2 - edge)))


@worksheet_function(Category.VARIANCE, seconds=lambda _chance, _stake, _bankroll, bets: 5e-6 * math.sqrt(bets))
def bankroll_ruin_bets(
    win_chance: Probability,
    stake: Positive,
    bankroll: Amount,
    bets: Annotated[int, Number(0, MOST_BETS, whole=True)],
) -> float:
    """Exact chance of being left with less than one stake, at any point within a number of even-money bets.

    Each bet wins or loses one stake, and play stops at ruin. No normal approximation is made.

    Args:
        win_chance: The chance of winning each bet, as a fraction: 85% is 0.85.
        stake: What each bet wins or loses.
        bankroll: What you start with.
        bets: How many bets are made, up to 1,000,000,000.

    >>> round(bankroll_ruin_bets(0.85, 2000, 2000, 1), 6)  # aces, once, for the whole bankroll
    0.15
    >>> round(bankroll_ruin_bets(0.85, 200, 2000, 10), 12)  # ten times for a tenth of it
    5.767e-09
    """
    stakes = math.floor(min(bankroll / stake * (1 + _WHOLE_WITHIN), bets + 1))
    return chance_of_losing(stakes, bets, win_chance)


@worksheet_function(Category.VARIANCE, seconds=lambda *_: 6e-5)
def bankroll_downswing(winrate: SignedAmount, stdev: Amount, periods: Amount, depth: Amount) -> float:
    """Chance of at least one downswing of a given depth within a number of periods: a fall from any peak,
    the start counting as one.

    It is worked out exactly for a Brownian motion, not sampled. Given long enough, every depth is reached.

    Args:
        winrate: True win rate per period, such as bb/100 or money an hour.
        stdev: Standard deviation per period, in the same unit.
        periods: How many periods are played: hours, or hands divided by 100.
        depth: The size of the fall: in big blinds if the win rate is in bb/100, otherwise in money.

    >>> round(bankroll_downswing(4, 100, 10000, 6000), 2)  # 60 buy-ins in a million hands at 4 bb/100
    0.23
    """
    if depth == 0 or periods == 0:
        return float(depth == 0)
    fall = in_deviations(winrate, stdev, periods, depth)
    if fall is not None:
        return chance_of_downswing(fall)
    if winrate <= 0 or stdev == 0:
        return float(depth <= -winrate * periods)
    # Falls come singly, at the rate 2μ²/σ² times the chance that one from a given peak goes this deep.
    log_falls = math.log(2 * periods) + 2 * (math.log(winrate) - math.log(stdev)) - _pull(winrate, stdev, depth)
    return -math.expm1(-math.exp(min(log_falls, 10)))


@worksheet_function(Category.VARIANCE)
def bankroll_simulate(
    winrate: SignedAmount,
    stdev: Amount,
    periods: Annotated[float, Number(0, MOST_PERIODS, open_low=True)],
    paths: Annotated[int, Number(1, RUNS, whole=True)] = 20,
    seed: Annotated[int, Number(0, LARGEST_SEED, whole=True)] = 1,
) -> Table:
    """Sample results to chart, with a header and 101 rows: period, expectation, the low and high of the 70% band
    and of the 95% band, the best and worst of 1,000 runs, then a column for each path.

    The bands are exact, and hold that share of results at each moment; most paths leave them at some point.
    Best and worst are the runs that end highest and lowest, and the paths are the first of the same 1,000.

    Args:
        winrate: True win rate per period, such as bb/100 or money an hour.
        stdev: Standard deviation per period, in the same unit.
        periods: How many periods are played: hours, or hands divided by 100. Up to 1,000,000,000.
        paths: How many sample paths to give, up to 1,000.
        seed: A whole number from 0. The same seed gives the same luck, whatever the other arguments.

    >>> bankroll_simulate(2.5, 100, 1000)[101][1]  # big blinds expected after 100,000 hands
    2500.0
    >>> round(bankroll_simulate(2.5, 100, 1000)[101][4], 1)  # the low end of the 95% band
    -3698.0
    """
    return path_table(winrate, stdev, periods, paths, seed)
