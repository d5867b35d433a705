"""The price of a call or a bet, and its expected value against folding."""

import math
from typing import Annotated

from xlpoker.registry import DIV0, NA, NUM, Category, Formula, PokerError, quote, worksheet_function
from xlpoker.registry.kinds import Amount, Choice, Probability

__all__ = [
    "ev_bet",
    "ev_call",
    "ev_implied",
    "pot_folds_needed",
    "pot_implied_needed",
    "pot_max_bet",
    "pot_max_call",
    "pot_mdf",
    "pot_odds_against",
    "pot_odds_pct",
    "pot_odds_ratio",
    "pot_odds_text",
    "pot_rake",
    "pot_spr",
]

_LONGEST_ODDS = 10**12  # A cell has too few digits to spell longer ones to a tenth.
_RAKE_CHECK = [("rake>pot", NUM)]
_WHEN_CALLED = {"when_called": "equity*(pot_before+bet+IF(ISOMITTED(they_call),bet,they_call))-bet"}


def _after_rake(pot: float, rake: float) -> float:
    if rake > pot:
        raise PokerError(NUM, f"rake is {quote(rake)}, but it can't be more than the pot of {quote(pot)}.")
    return pot - rake


def _per_unit_called(amount: float, to_call: float) -> float:
    if to_call == 0:
        raise PokerError(DIV0, "to_call is 0, and a free check has no odds; it must be above 0.")
    return amount / to_call


def _ev_when_called(equity: float, pot_before: float, bet: float, they_call: float | None) -> float:
    return equity * (pot_before + bet + (bet if they_call is None else they_call)) - bet


@worksheet_function(Category.PRICE, formula=Formula("to_call/(pot-rake+to_call)", refuse=_RAKE_CHECK))
def pot_odds_pct(pot: Amount, to_call: Amount, rake: Amount = 0) -> float:
    """The equity at which a call breaks even: to_call/(pot − rake + to_call). A free check gives 0.

    Args:
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.
        rake: The amount that the house takes from the pot.

    >>> pot_odds_pct(100, 25)
    0.2
    """
    total = _after_rake(pot, rake) + to_call
    if total == 0:
        raise PokerError(DIV0, f"pot{' less rake' * (rake > 0)} and to_call are both 0; at least one must be above 0.")
    return to_call / total


@worksheet_function(Category.PRICE, formula=Formula("(pot-rake+to_call)/to_call", refuse=_RAKE_CHECK))
def pot_odds_ratio(pot: Amount, to_call: Amount, rake: Amount = 0) -> float:
    """The final pot over the call: 5 for 25 to call with 100 in the middle. Compare it with 1/equity,
    not with odds against; POT_ODDS_AGAINST gives those.

    Args:
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.
        rake: The amount that the house takes from the pot.

    >>> pot_odds_ratio(100, 25)
    5.0
    """
    return _per_unit_called(_after_rake(pot, rake) + to_call, to_call)


@worksheet_function(Category.PRICE, formula=Formula("(pot-rake)/to_call", refuse=_RAKE_CHECK))
def pot_odds_against(pot: Amount, to_call: Amount, rake: Amount = 0) -> float:
    """The odds that the pot lays: the 4 of "4 to 1". Call when it is more than ODDS_AGAINST(equity).

    Args:
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.
        rake: The amount that the house takes from the pot.

    >>> pot_odds_against(100, 25)
    4.0
    """
    return _per_unit_called(_after_rake(pot, rake), to_call)


@worksheet_function(
    Category.PRICE,
    # TEXT(x,"0.0") would depend on the reader's decimal separator.
    formula=Formula(
        'IF(style="against",shown&":1","1:"&shown)',
        let={
            "tenths": 'ROUND(10*IF(style="against",pot,pot+to_call)/to_call,0)',
            "shown": 'INT(tenths/10)&"."&(tenths-10*INT(tenths/10))',
        },
        refuse=[(f"AND(to_call>0,pot>{_LONGEST_ODDS}*to_call)", NUM)],
    ),
)
def pot_odds_text(pot: Amount, to_call: Amount, style: Annotated[str, Choice("total", "against")] = "total") -> str:
    """Pot odds as text: 1:5.0 (the call to the final pot), or 4.0:1 as said at the table. Both mean 20%.

    Args:
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.
        style: "total" for 1:5.0, or "against" for 4.0:1.

    >>> pot_odds_text(100, 25)
    '1:5.0'
    >>> pot_odds_text(100, 25, "against")
    '4.0:1'
    """
    tenths = _per_unit_called(10 * (pot if style == "against" else pot + to_call), to_call)
    if pot > _LONGEST_ODDS * to_call:
        raise PokerError(NUM, f"pot is {quote(pot)}, but it can be at most {_LONGEST_ODDS:,} times to_call.")
    # As a spreadsheet rounds: to 15 digits, then halves upwards.
    whole, tenth = divmod(math.floor(float(f"{tenths:.15g}") + 0.5), 10)
    return f"{whole}.{tenth}:1" if style == "against" else f"1:{whole}.{tenth}"


@worksheet_function(Category.PRICE, formula=Formula("IF(ISOMITTED(cap),pot*rate,MIN(pot*rate,cap))"))
def pot_rake(pot: Amount, rate: Probability, cap: Amount | None = None) -> float:
    """The amount that the house takes: pot × rate, at most the cap.

    Args:
        pot: The pot that is raked: the final one, including your call.
        rate: The share taken, as a fraction: 5% is 0.05.
        cap: The most that is taken from one pot. Default: no cap.

    >>> pot_rake(200, 0.05, 3)
    3.0
    """
    return pot * rate if cap is None else min(pot * rate, cap)


@worksheet_function(Category.PRICE, formula=Formula("equity*(pot-rake+to_call)-to_call", refuse=_RAKE_CHECK))
def ev_call(equity: Probability, pot: Amount, to_call: Amount, rake: Amount = 0) -> float:
    """Expected value of a call, against folding. Two cards' equity answers only an all-in price: for 25 into 100
    a flush draw is worth +18.71 all-in, but −1.06 if the call buys just the turn.

    It is equity × (pot − rake + to_call) − to_call.

    Args:
        equity: Your chance to win with the cards that this call buys, as a fraction: 35% is 0.35.
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.
        rake: The amount that the house takes from the pot.

    >>> round(ev_call(0.349676, 100, 25), 2)  # a flush draw, all-in on the flop
    18.71
    >>> round(ev_call(0.191489, 100, 25), 2)  # the same draw when the call buys only the turn
    -1.06
    """
    return equity * (_after_rake(pot, rake) + to_call) - to_call


@worksheet_function(Category.PRICE, formula=Formula("equity*(pot-rake)/(1-equity)", refuse=_RAKE_CHECK))
def pot_max_call(equity: Probability, pot: Amount, rake: Amount = 0) -> float:
    """The largest call that breaks even for this pot: equity × (pot − rake)/(1 − equity).

    Args:
        equity: Your chance to win with the cards that the call buys, as a fraction.
        pot: Everything in the middle, including the bet you face.
        rake: The amount that the house takes from the pot.

    >>> pot_max_call(0.2, 100)
    25.0
    """
    winnings = _after_rake(pot, rake)
    if equity == 1:
        raise PokerError(DIV0, "equity is 1, so no call is too large; it must be below 1.")
    return equity * winnings / (1 - equity)


@worksheet_function(Category.PRICE, formula=Formula("IF(2*equity<1,equity*pot_before/(1-2*equity),NA())"))
def pot_max_bet(equity: Probability, pot_before: Amount) -> float:
    """The largest bet or shove that you can call: equity × pot_before/(1 − 2 × equity).
    It is #N/A from 50% equity, where you can call any size.

    Args:
        equity: Your chance to win with the cards that the call buys, as a fraction.
        pot_before: The pot before the bet goes in.

    >>> round(pot_max_bet(0.2, 75), 2)
    25.0
    """
    if equity >= 0.5:
        raise PokerError(NA, f"equity is {quote(equity)}, so any bet can be called; only below 0.5 is there a limit.")
    return equity * pot_before / (1 - 2 * equity)


@worksheet_function(Category.PRICE, formula=Formula("MAX(0,to_call*(1-equity)/equity-pot)"))
def pot_implied_needed(equity: Probability, pot: Amount, to_call: Amount) -> float:
    """What you must win later, when you hit, for a call to break even. 0 if the pot already pays for it.

    It is max(0, to_call × (1 − equity)/equity − pot).

    Args:
        equity: Your chance to hit with the cards that this call buys, as a fraction.
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.

    >>> round(pot_implied_needed(0.15, 100, 25), 2)
    41.67
    """
    if equity == 0:
        raise PokerError(DIV0, "equity is 0, so no later winnings can pay for the call; it must be above 0.")
    return max(0.0, to_call * (1 - equity) / equity - pot)


@worksheet_function(Category.PRICE, formula=Formula("equity*(pot+win_later)-(1-equity)*(to_call+lose_later)"))
def ev_implied(equity: Probability, pot: Amount, to_call: Amount, win_later: Amount, lose_later: Amount = 0) -> float:
    """Expected value of a call with implied and reverse implied odds.

    It is equity × (pot + win_later) − (1 − equity) × (to_call + lose_later).

    Args:
        equity: Your chance to win with the cards that this call buys, as a fraction.
        pot: Everything in the middle, including the bet you face, as far as you can match it.
        to_call: What you must put in now.
        win_later: What you win on later streets, on average, when you win.
        lose_later: What you lose on later streets, on average, when you lose.

    >>> round(ev_implied(0.15, 100, 25, 80, 10), 2)
    -2.75
    """
    return equity * (pot + win_later) - (1 - equity) * (to_call + lose_later)


@worksheet_function(
    Category.PRICE, formula=Formula("fold_chance*pot_before+(1-fold_chance)*when_called", let=_WHEN_CALLED)
)
def ev_bet(
    fold_chance: Probability,
    equity: Probability,
    pot_before: Amount,
    bet: Amount,
    they_call: Amount | None = None,
) -> float:
    """Expected value of a bet, bluff or semi-bluff, against giving up the pot.

    With f the fold chance, it is f × pot_before + (1 − f) × (equity × (pot_before + bet + they_call) − bet).

    Args:
        fold_chance: How often they fold, as a fraction.
        equity: Your chance to win when called, as a fraction.
        pot_before: The pot before your bet goes in.
        bet: What you put in now.
        they_call: What they must add to call. Default: your bet. It is less when you raise.

    >>> round(ev_bet(0.4, 0.3, 100, 75), 2)
    40.0
    """
    return fold_chance * pot_before + (1 - fold_chance) * _ev_when_called(equity, pot_before, bet, they_call)


@worksheet_function(
    Category.PRICE,
    formula=Formula("IF(when_called<0,when_called/(when_called-pot_before),0)", let=_WHEN_CALLED),
)
def pot_folds_needed(
    pot_before: Amount, bet: Amount, equity: Probability = 0, they_call: Amount | None = None
) -> float:
    """How often they must fold for a bet to break even. 0 if being called already pays.

    Args:
        pot_before: The pot before your bet goes in.
        bet: What you put in now.
        equity: Your chance to win when called, as a fraction. 0 is a pure bluff.
        they_call: What they must add to call. Default: your bet. It is less when you raise.

    >>> round(pot_folds_needed(100, 50), 4)  # a half-pot bluff
    0.3333
    >>> round(pot_folds_needed(100, 100, 0.2), 4)  # a pot-sized semi-bluff
    0.2857
    """
    when_called = _ev_when_called(equity, pot_before, bet, they_call)
    return when_called / (when_called - pot_before) if when_called < 0 else 0.0


@worksheet_function(Category.PRICE, formula=Formula("stack/pot"))
def pot_spr(stack: Amount, pot: Amount) -> float:
    """Stack-to-pot ratio: the effective stack over the pot.

    Args:
        stack: The effective stack: the smaller of yours and your opponent's.
        pot: Everything in the middle.

    >>> pot_spr(300, 100)
    3.0
    """
    if pot == 0:
        raise PokerError(DIV0, "pot is 0, so there is no ratio; it must be above 0.")
    return stack / pot


@worksheet_function(Category.PRICE, formula=Formula("pot_before/(pot_before+bet)"))
def pot_mdf(pot_before: Amount, bet: Amount) -> float:
    """Minimum defence frequency: how often you must continue so that a pure bluff doesn't profit.

    It is pot_before/(pot_before + bet).

    Args:
        pot_before: The pot before the bet goes in.
        bet: The bet you face.

    >>> round(pot_mdf(100, 50), 4)
    0.6667
    """
    if pot_before + bet == 0:
        raise PokerError(DIV0, "pot_before and bet are both 0; at least one must be above 0.")
    return pot_before / (pot_before + bet)
