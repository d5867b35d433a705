"""The solver's worksheet functions."""

from xlpoker.cards.kinds import RangeText
from xlpoker.registry import Category, SharedWork, worksheet_function
from xlpoker.registry.cells import Table
from xlpoker.solver.spot import Spot, spot_of

__all__ = ["gto_ev", "gto_hands", "gto_next", "gto_range", "gto_strategy"]


def _seconds(spot: Spot, each: float) -> SharedWork:
    from xlpoker.solver.game import read_game
    from xlpoker.solver.solve import seconds_to_solve

    game, _ = read_game(spot)
    return SharedWork(game, seconds_to_solve(game), each)


@worksheet_function(Category.SOLVER, run=spot_of, seconds=lambda spot: _seconds(spot, 5e-3))
def gto_strategy(spot: Spot) -> Table:
    """What the player to act does in equilibrium. With a header, a row for each action: its name, amount, share of
    all deals and range, and the solution's exploitability as a share of the pot.

    The actions are fold, check or call, and then the amounts rising. A range keeps the weights that its hands got
    here with, so it can go straight into HAND_EQUITY. All the cells that ask about one spot share one solution.
    If no hand of the player to act gets here, the shares are empty.

    >>> round(gto_strategy("KK,99,65", "QQ", "Ks9h4d2c7s", 100, 100, None, 1)[2][2], 2)  # sets and bluffs shove
    0.41
    >>> round(gto_strategy("KK,99,65", "QQ", "Ks9h4d2c7s", 100, 100, "all-in", 1)[2][2], 2)  # and half the queens call
    0.5
    """
    from xlpoker.solver.answers import strategy_table

    return strategy_table(spot)


@worksheet_function(Category.SOLVER, run=spot_of, seconds=lambda spot: _seconds(spot, 5e-3))
def gto_hands(spot: Spot) -> Table:
    """How each hand of the player to act plays in equilibrium. With a header, a row for each combination: hand,
    weight, equity and EV, and then each action's share and EV.

    A hand that never gets to this decision has no row. If none gets here, each has a row without shares. An EV is
    against 0 for folding. Equity and EVs are empty for a hand that blocks all that the opponent plays this way.

    >>> round(gto_hands("KK,99,65", "QQ", "Ks9h4d2c7s", 100, 100, None, 1)[1][3], 0)  # the EV of a set of kings
    150.0
    """
    from xlpoker.solver.answers import hands_table

    return hands_table(spot)


@worksheet_function(Category.SOLVER, run=spot_of, seconds=lambda _, spot: _seconds(spot, 2e-4))
def gto_ev(hand: RangeText, spot: Spot) -> float:
    """What the player to act wins from here on in equilibrium, with a hand or a range, against 0 for folding.

    A range is averaged over its hands that get here. If none does, its hands are valued as if they played their best
    from here.

    Args:
        hand: A hand or a range from that player's own range. "random" is all of it.

    >>> round(gto_ev("random", "KK,99,65", "QQ", "Ks9h4d2c7s", 100, 100, None, 1), 1)
    40.9
    """
    from xlpoker.solver.answers import value_of

    return value_of(hand, spot)


@worksheet_function(Category.SOLVER, run=spot_of, seconds=lambda spot: _seconds(spot, 2e-3))
def gto_range(spot: Spot) -> str:
    """The hands with which the last action of the line is taken in equilibrium, as range text, or "none".

    >>> gto_range("AA,JJ", "QQ", "Ks9h4d2c7s", 100, 100, "check, all-in, call", 1, None, None, None, None,
    ...           [["check", "AA,JJ"], ["check, all-in", "QQ"]])  # only the aces call a player who never bluffs
    'AA'
    """
    from xlpoker.solver.answers import range_taking

    return range_taking(spot)


@worksheet_function(Category.SOLVER, run=spot_of)
def gto_next(spot: Spot) -> Table:
    """What can come next in the line, without solving anything. With a header, a row for each action or card: the
    step as a line spells it, who takes it (first, second or dealer), the board and the pot.

    Once the hand is over there is one row, with no step.

    >>> gto_next("KK,99,65", "QQ", "Ks9h4d2c7s", 100, 500, "bet 75")[3][0]
    'raise 225'
    """
    from xlpoker.solver.game import read_game
    from xlpoker.solver.lines import next_steps

    return next_steps(read_game(spot)[1])
