"""What going all-in gains over folding, for every decision and starting hand, given everyone's ranges.

Cards come from one deck, so each player's action says something about the cards of every other, and about the board.
The chance of an ending is the product of each seat's chance of acting so, corrected exactly for every two seats.
What three or more seats do to each other beyond that is left out, except among the three hands of a showdown.
"""

from typing import NamedTuple

import numpy as np

from xlpoker.cards.classes import CLASS_COUNT, CLASS_NAMES
from xlpoker.cards.combos import Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.maths.seeded import Floats
from xlpoker.push_or_fold.exact import product, right_factor
from xlpoker.push_or_fold.matchups import ALL_TRAITS, DEALT, DEALT_WITHOUT, RANKS_HELD, three_hands, two_hands
from xlpoker.push_or_fold.orders import ORDERS, reseated
from xlpoker.push_or_fold.payoffs import Payoffs
from xlpoker.push_or_fold.seating import MOST_ALL_IN
from xlpoker.push_or_fold.tree import Tree

_PREMIUM = np.isin(CLASS_NAMES, ["AA", "KK", "QQ", "AKs", "AKo"]).astype(np.float64)
_AS_GOOD_AS_NEVER = 0.0005
# One card's effect is measured in a deck of 51. Beside four hole cards and a board it is one of 43.
_BOARD_DECK = 51 / 43
# How far the model may be from real cards, as shares of what is at stake. They cover the errors that dealing shows.
_DOUBT_IN_ROUNDING = 1e-6
_DOUBT_BY_SHOWDOWN_SIZE = np.array([0, 0, 0.001, 0.004])
_DOUBT_BY_SKEW = 0.025
_DOUBT_IN_CHANCES_A_SEAT = 0.003


class Advantages(NamedTuple):
    """Each is [decision, starting hand]."""

    gain: Floats
    """Of going all-in over folding, in big blinds, once the decision has come up."""
    reach: Floats
    """The chance that it comes up, for a seat that holds that hand."""
    doubt: Floats
    """How far `gain` may be from the figure for real cards."""


class _Showdowns(NamedTuple):
    """The showdowns of one size. A view is one of them as one of its players sees it; first players come first."""

    branches: Indices
    """For each view, or a spare row where the viewer had no choice."""
    endings: Indices
    actions: Indices
    """[the viewer and then each opponent, view]: the action that put each in."""
    payoffs: Floats
    """[view, order], the viewer being player 0."""
    per_lead: Floats
    """[opponent, view]: what the payoff grows by with the viewer's lead over that opponent."""
    watchers: Indices
    """The branches of the seats that folded."""
    watched: Indices
    """For each of those, the first player's view."""
    watchers_payoffs: Floats


class _Cards(NamedTuple):
    """What the actions say about the cards. A skew is how many times likelier something has become."""

    ranges: Floats
    chances: Floats
    met: Floats
    """[action, a hand held elsewhere]: the chance of the action."""
    skews: Floats
    """The same, over the action's chance."""
    folded: Floats
    """[ending, starting hand and then rank]: the skew from all who folded."""


class Judge:
    """Judges strategies for one table. A strategy is [decision, starting hand]: the chance of going all-in.

    An action is numbered: going all-in at each decision, then folding at each, and last having no choice.
    A branch is an ending as seen by one of the seats that had a choice in it.
    """

    def __init__(self, tree: Tree, payoffs: Payoffs) -> None:
        count = self._count = len(tree.decisions)
        no_choice = 2 * count
        self._actions = np.array(
            [
                [no_choice if taken is None else taken + count * (seat not in players) for seat, taken in enumerate(ds)]
                for players, ds in tree.endings
            ],
            np.intp,
        )
        self._folds = np.where(self._actions >= count, self._actions, no_choice).T
        self._all_ins = np.sort(np.where(self._actions < count, self._actions, no_choice)).T[:MOST_ALL_IN]
        # Each fold comes from a deck that the other hands have thinned, and so says more about the cards left.
        folds = (self._folds < no_choice).sum(axis=0)
        self._sizes = np.array([len(ending.players) for ending in tree.endings])
        self._thinning = (2 * np.maximum(folds - 1 + 2 * (self._sizes > 1), 0) / (DECK_SIZE - folds))[:, None]
        endings, seats = np.nonzero(self._actions < no_choice)
        by_action = np.argsort(self._actions[endings, seats], kind="stable")
        self._endings, self._seats = endings[by_action], seats[by_action]
        self._starts = np.searchsorted(self._actions[self._endings, self._seats], np.arange(no_choice))
        self._first_branch = self._endings[self._starts[:count]], self._seats[self._starts[:count]]
        branches = {pair: i for i, pair in enumerate(zip(self._endings.tolist(), self._seats.tolist(), strict=True))}
        self._stakes = np.array([np.ptp(by_order, axis=0) for by_order in payoffs.by_ending])
        self._twos, self._threes = (self._showdowns(tree, payoffs, branches, size) for size in (2, 3))
        uncontested = [payoffs.by_ending[ending][0, seat] for ending, seat in branches]
        self._values = np.repeat(np.array([*uncontested, 0])[:, None], CLASS_COUNT, axis=1)
        met, lead, split = two_hands()
        self._removal = right_factor(np.hstack([met, DEALT_WITHOUT, DEALT[:, None]]))
        self._results = right_factor(np.hstack([met, lead, split]))
        self._among_others = np.ones(self._actions.shape)
        self._by_board = np.zeros((len(self._twos.branches), CLASS_COUNT))

    def _showdowns(self, tree: Tree, payoffs: Payoffs, branches: dict[tuple[int, int], int], size: int) -> _Showdowns:
        showdowns = {i: ending.players for i, ending in enumerate(tree.endings) if len(ending.players) == size}
        views, actions, results = [], [], []
        for place in range(size):
            sequence = (place, *(other for other in range(size) if other != place))
            orders = reseated(sequence)
            for ending, players in showdowns.items():
                views.append(branches.get((ending, players[place]), len(branches)))
                actions.append(self._actions[ending, [players[i] for i in sequence]])
                results.append(payoffs.by_ending[ending][orders, players[place]])
        view_of = {ending: view for view, ending in enumerate(showdowns)}
        folded = [(ending, seat) for ending, seat in branches if seat not in showdowns.get(ending, (seat,))]
        # Without prizes, how others finish is nothing to a seat that folded.
        watching = [(ending, seat) for ending, seat in folded if self._stakes[ending, seat] > 0]
        by_order = np.reshape(results, (-1, len(ORDERS[size])))
        return _Showdowns(
            np.array(views, np.intp),
            np.array(list(showdowns) * size, np.intp),
            np.array(actions, np.intp).reshape(-1, size).T,
            by_order,
            np.stack([_per_lead(by_order, size, opponent) for opponent in range(1, size)]),
            np.array([branches[pair] for pair in watching], np.intp),
            np.array([view_of[ending] for ending, _ in watching], np.intp),
            np.reshape([payoffs.by_ending[ending][:, seat] for ending, seat in watching], (-1, len(ORDERS[size]))),
        )

    def study(self, strategy: Floats, traits: int = ALL_TRAITS) -> None:
        """Work out the costly parts, which `gains` then keeps: three-way showdowns, the board, and others' results."""
        if self._actions.shape[1] == 2:
            return
        cards, table = self._cards(strategy), three_hands(traits)
        self._among_others = self._skews_among_others(cards)
        twos, threes = self._twos, self._threes
        acting = np.r_[: self._count, -1]
        effects = table.board_effects(cards.ranges[acting]) / cards.met[acting, None]
        likelier = _BOARD_DECK * (cards.folded[:, CLASS_COUNT:] - 1)

        def board_leads(showdowns: _Showdowns) -> Floats:
            opponents = np.minimum(showdowns.actions[1:], self._count)
            leads = np.zeros((*opponents.shape, CLASS_COUNT))
            for rank, growth in enumerate(likelier[showdowns.endings].T):
                leads += effects[opponents, rank] * growth[:, None]
            return leads

        (self._by_board,) = board_leads(twos)
        if len(twos.watchers):
            self._watch_twos(cards, effects[np.minimum(twos.actions[1], self._count)])
        if len(threes.endings):
            held, firsts, seconds = cards.ranges[threes.actions] * cards.folded[threes.endings, :CLASS_COUNT]
            weights = table.order_weights(firsts, seconds)
            by_board = (threes.per_lead[:, :, None] * board_leads(threes)).sum(axis=0)
            self._values[threes.branches] = table.mean_payoffs(weights, threes.payoffs) + by_board
            chances = table.order_chances(weights[: len(held) // 3], held[: len(held) // 3])
            self._values[threes.watchers] = (chances[threes.watched] * threes.watchers_payoffs).sum(axis=1)[:, None]

    def _watch_twos(self, cards: _Cards, effects: Floats) -> None:
        """What two others' showdown is worth to a seat that folded, whose own cards change who wins it."""
        twos = self._twos
        met, lead, split = self._meet(cards)
        held = cards.ranges[twos.actions[0]] * cards.folded[twos.endings, :CLASS_COUNT] * DEALT * met
        held /= held.sum(axis=1, keepdims=True)
        mean_lead, mean_split = (held * lead).sum(axis=1), (held * split).sum(axis=1)
        ranks = right_factor(RANKS_HELD)
        first, second = np.split(product(held * (lead - mean_lead[:, None]), ranks), 2)
        with_rank = first - second + (held[:, None] * effects).sum(axis=2)[: len(first)]
        in_hands = product(held, ranks).reshape(2, len(first), -1).sum(axis=0)
        # One card of a rank elsewhere rules out a quarter of the deals for each such card among their nine.
        by_card = -with_rank / np.maximum((4 - in_hands) * 43 / 48, 1)
        leads = (mean_lead[: len(first), None] + product(by_card, right_factor(RANKS_HELD.T))).clip(-1, 1)
        self._values[twos.watchers] = _two_way(
            twos.watchers_payoffs, leads[twos.watched], mean_split[twos.watched, None]
        )

    def _meet(self, cards: _Cards) -> tuple[Floats, Floats, Floats]:
        """[view, held hand] in the two-way showdowns: a weight for meeting the opponent, the lead, and splits."""
        twos = self._twos
        results = product(cards.ranges[twos.actions[1]] * cards.folded[twos.endings, :CLASS_COUNT], self._results)
        met, lead, split = results.reshape(len(results), 3, CLASS_COUNT).swapaxes(0, 1)
        return met, lead / met + self._by_board, split / met

    def gains(self, strategy: Floats) -> Floats:
        means = self._weigh(self._cards(strategy))[0]
        return means[: self._count] - means[self._count :]

    def advantages(self, strategy: Floats) -> Advantages:
        cards = self._cards(strategy)
        means, weights, totals = self._weigh(cards)
        count = self._count
        endings, seats = self._first_branch
        earlier = np.arange(self._actions.shape[1]) < seats[:, None]
        before = np.where(earlier, cards.chances[self._actions[endings]], 1).prod(axis=1)
        reach = before[:, None] * totals[:count] / cards.skews[:count]
        doubt = np.add.reduceat(weights * self._doubts(cards, means), self._starts) / totals
        return Advantages(means[:count] - means[count:], reach, doubt[:count] + doubt[count:])

    def _doubts(self, cards: _Cards, means: Floats) -> Floats:
        """[branch, hand]: for errors in who wins, which grow as the folds skew the deck, and in the branch's chance."""
        third_parties = self._actions.shape[1] - 2
        skew = np.sqrt(np.square(cards.folded[:, CLASS_COUNT:] - 1).mean(axis=1))
        shares = _DOUBT_IN_ROUNDING + (third_parties > 0) * (
            _DOUBT_BY_SHOWDOWN_SIZE[self._sizes] + _DOUBT_BY_SKEW * skew
        )
        swings = np.abs(self._values[:-1] - means[self._actions[self._endings, self._seats]])
        in_showdowns = (self._stakes * shares[:, None])[self._endings, self._seats, None]
        doubts: Floats = in_showdowns + (_DOUBT_IN_ROUNDING + _DOUBT_IN_CHANCES_A_SEAT * third_parties) * swings
        return doubts

    def _cards(self, strategy: Floats) -> _Cards:
        ranges = np.concatenate([strategy, 1 - strategy, np.ones((1, CLASS_COUNT))])
        largest = ranges.max(axis=1)
        # An action that is never taken still needs an answer. An all-in that nobody expects is taken for a strong one.
        (never,) = np.nonzero(largest < _AS_GOOD_AS_NEVER)
        ranges /= np.maximum(largest, _AS_GOOD_AS_NEVER)[:, None]
        ranges[never] = np.where(never[:, None] < self._count, _PREMIUM, 1)
        met = product(ranges, self._removal)
        skews = met[:, :-1] / met[:, -1:]
        folded = skews[self._folds[0]]
        for folds in self._folds[1:]:
            folded *= skews[folds]
        # Close to raising each skew to a power, which numpy doesn't do alike on every processor.
        folded *= 1 + self._thinning * (folded - 1) / (folded + 1)
        largest[never] = 0
        return _Cards(ranges, largest * met[:, -1], met[:, :CLASS_COUNT], skews[:, :CLASS_COUNT], folded)

    def _weigh(self, cards: _Cards) -> tuple[Floats, Floats, Floats]:
        """What each action is worth; each branch's weight; and their total for each action.

        A weight includes the skew from the seat's own action, which is the same in all that action's branches.
        """
        self._values[self._twos.branches] = _two_way(self._twos.payoffs, *self._meet(cards)[1:])
        skews = cards.folded[:, :CLASS_COUNT] * cards.skews[self._all_ins].prod(axis=0)
        weights = skews[self._endings]
        weights *= (self._later_chances(cards) * self._among_others)[self._endings, self._seats, None]
        totals = np.add.reduceat(weights, self._starts)
        means = np.add.reduceat(weights * self._values[:-1], self._starts) / totals
        return means, weights, totals

    def _later_chances(self, cards: _Cards) -> Floats:
        """[ending, seat]: the chance of what the seats after it do."""
        later = np.ones(self._actions.shape)
        later[:, :-1] = np.cumprod(cards.chances[self._actions[:, :0:-1]], axis=1)[:, ::-1]
        return later

    def _skews_among_others(self, cards: _Cards) -> Floats:
        """[ending, seat]: the product of the skews that every two of the other seats give each other."""
        held = cards.ranges * DEALT
        mutual = 1 + product(held / held.sum(axis=1, keepdims=True), right_factor(cards.skews.T - 1))
        np.fill_diagonal(mutual, 1)
        with_others = mutual[self._actions[:, :, None], self._actions[:, None]].prod(axis=2)
        skews: Floats = np.sqrt(with_others.prod(axis=1, keepdims=True)) / with_others
        return skews


def _per_lead(payoffs: Floats, size: int, opponent: int) -> Floats:
    """Half of what player 0 gains, on average, by finishing just ahead of the opponent instead of just behind."""
    strict = [(i, order) for i, order in enumerate(ORDERS[size]) if len(set(order)) == size]
    swaps = [(i, order[opponent] - order[0]) for i, order in strict if abs(order[opponent] - order[0]) == 1]
    return sum((sign * payoffs[:, i] for i, sign in swaps), np.zeros(len(payoffs))) / len(swaps)


def _two_way(payoffs: Floats, lead: Floats, split: Floats) -> Floats:
    shared, won, lost = payoffs.T[:, :, None]
    even = (won + lost) / 2
    mean: Floats = even + (won - even) * lead + (shared - even) * split
    return mean
