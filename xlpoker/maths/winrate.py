"""A win rate and its deviation: measuring them from sessions, and how far a sample can be trusted."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

from xlpoker.maths.brownian import Positive
from xlpoker.maths.normal import tail, two_sided_z
from xlpoker.registry import DIV0, NUM, Category, Formula, PokerError, worksheet_function
from xlpoker.registry.kinds import Amount, Number, SignedAmount, SignedAmounts
from xlpoker.registry.seats import Seated, SeatedAmounts

__all__ = [
    "session_drawdown",
    "session_stdev",
    "session_winrate",
    "winrate_loss_chance",
    "winrate_margin",
    "winrate_sample",
]

# 1 − confidence would lose the digits of a far smaller one.
Confidence = Annotated[float, Number(0.0001, 1, open_high=True, fraction=True)]

_SESSIONS = ("results", "lengths")
_RATE = "SUM(results)/SUM(lengths)"
_Z = "-NORMSINV((1-confidence)/2)"


@worksheet_function(
    Category.VARIANCE, formula=Formula("IF(stdev=0,(1-SIGN(winrate))/2,NORMSDIST(-winrate/stdev*SQRT(periods)))")
)
def winrate_loss_chance(winrate: SignedAmount, stdev: Amount, periods: Positive) -> float:
    """Chance of being behind at the end of a number of periods. A period is what the win rate is measured in:
    at bb/100, 100,000 hands are 1,000 periods.

    It is Φ(−μ√T/σ). A break-even player gets 50% at any deviation.

    Args:
        winrate: True win rate per period, such as bb/100 or money an hour.
        stdev: Standard deviation per period, in the same unit.
        periods: How many periods are played: hours, or hands divided by 100.

    >>> round(winrate_loss_chance(2.5, 100, 1000), 4)  # 2.5 bb/100 over 100,000 hands
    0.2146
    """
    if stdev == 0:
        return 0.5 if winrate == 0 else float(winrate < 0)
    return tail(winrate / stdev * math.sqrt(periods))


@worksheet_function(Category.VARIANCE, formula=Formula(f"{_Z}*(stdev/SQRT(periods))", refuse=[("periods=0", DIV0)]))
def winrate_margin(stdev: Amount, periods: Amount, confidence: Confidence = 0.95) -> float:
    """The "plus or minus" of a measured win rate: half the width of its confidence interval.

    It is zσ/√T, and takes the deviation as known. With fewer than about 30 sessions the real margin is wider.

    Args:
        stdev: Standard deviation per period, such as bb/100 or money an hour.
        periods: How many periods were played: hours, or hands divided by 100.
        confidence: How often such an interval holds the true win rate, as a fraction.

    >>> round(winrate_margin(100, 1000), 2)  # bb/100 either way, after 100,000 hands
    6.2
    """
    if periods == 0:
        raise PokerError(DIV0, "periods is 0, so nothing has been measured; it must be above 0.")
    return two_sided_z(confidence) * (stdev / math.sqrt(periods))


@worksheet_function(Category.VARIANCE, formula=Formula(f"({_Z}*(stdev/margin))^2", refuse=[("margin=0", DIV0)]))
def winrate_sample(stdev: Amount, margin: Amount, confidence: Confidence = 0.95) -> float:
    """Periods of play needed to know a win rate to within a margin, not rounded. At bb/100, multiply by 100
    for hands.

    It is (zσ/margin)²: half the margin takes four times the play.

    Args:
        stdev: Standard deviation per period, such as bb/100 or money an hour.
        margin: The "plus or minus" wanted, in the same unit.
        confidence: How often such an interval holds the true win rate, as a fraction.

    >>> round(winrate_sample(100, 2), 1)  # within 2 bb/100 takes 960,000 hands
    9603.6
    """
    if margin == 0:
        raise PokerError(DIV0, "margin is 0, which no amount of play reaches; it must be above 0.")
    return (two_sided_z(confidence) * (stdev / margin)) ** 2


def _rate(results: Sequence[float], lengths: Seated[float], code_if_one_is_empty: str) -> float:
    if 0 in lengths:
        raise PokerError(
            code_if_one_is_empty if any(lengths) else DIV0,
            f"lengths has 0 for session {lengths.numbers[lengths.index(0)]}, but every length must be above 0.",
        )
    return math.fsum(results) / math.fsum(lengths)


@worksheet_function(
    Category.VARIANCE,
    paired=_SESSIONS,
    formula=Formula(_RATE, refuse=[("SUM(lengths)=0", DIV0), ("MIN(lengths)=0", NUM)]),
)
def session_winrate(results: SignedAmounts, lengths: SeatedAmounts) -> float:
    """Win rate per period from a list of sessions: the total result over the total length.

    Args:
        results: What each session won, or lost if negative.
        lengths: Each session's length in periods, above 0: hours, or hands divided by 100.

    >>> session_winrate([320, -150, 75, -410, 600], [5, 3.5, 2, 8, 6.5])  # an hour
    17.4
    """
    return _rate(results, lengths, NUM)


@worksheet_function(
    Category.VARIANCE,
    paired=_SESSIONS,
    formula=Formula(
        # A blank row adds 0²/1.
        "SQRT(SUMPRODUCT((results-per_period*lengths)^2,1/(lengths+(lengths=0)))/(sessions-1))",
        let={"per_period": _RATE, "sessions": "SUMPRODUCT(--(lengths>0))"},
        refuse=[("MIN(lengths)=0", DIV0), ("sessions<2", DIV0)],
    ),
)
def session_stdev(results: SignedAmounts, lengths: SeatedAmounts) -> float:
    """Standard deviation per period, from two or more sessions of unequal length.

    It is √(Σ (x − μt)²/t / (n−1)), for n sessions with results x, lengths t and win rate μ.

    Args:
        results: What each session won, or lost if negative.
        lengths: Each session's length in periods, above 0: hours, or hands divided by 100.

    >>> round(session_stdev([320, -150, 75, -410, 600], [5, 3.5, 2, 8, 6.5]), 2)  # an hour
    156.96
    """
    rate = _rate(results, lengths, DIV0)
    if len(results) < 2:
        raise PokerError(DIV0, "results has 1 session, but a deviation needs at least 2.")
    misses = ((result - rate * length) / math.sqrt(length) for result, length in zip(results, lengths, strict=True))
    return math.hypot(*misses) / math.sqrt(len(results) - 1)


@worksheet_function(Category.VARIANCE)
def session_drawdown(results: SignedAmounts) -> float:
    """The worst downswing in a list of sessions: the largest fall from a peak, the start counting as one.

    Args:
        results: What each session won, or lost if negative, oldest first.

    >>> session_drawdown([320, -150, 75, -410, 600])
    485.0
    """
    return max(accumulate(results, lambda below_peak, result: max(0.0, below_peak - result), initial=0.0))
