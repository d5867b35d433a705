"""One pass over the tree, by counterfactual regret minimisation.

Each action of each hand keeps a regret: how much more it would have won than the hand's own mix, never below 0. A hand
plays its actions in proportion to their regrets, and the average of that play comes ever nearer to an equilibrium.

A pass goes down the tree with the opponent's reach, which is the weight of each of their hands that gets to each row.
It comes back up with the player's values, each summed over the opponent's reach.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlpoker.cards.combos import COMBO_CARDS, Indices
from xlpoker.cards.deck import COMBO_COUNT, DECK_SIZE
from xlpoker.cards.equity.suits import RENAMED_CARD, renamed_combo
from xlpoker.cards.evaluator import combo_strengths
from xlpoker.solver.betting import RIVER
from xlpoker.solver.game import Game
from xlpoker.solver.showdown import Showdown
from xlpoker.solver.tree import Block, Cells, streets_of

_TINY = np.float32(1e-15)
"""In place of 0, so that a hand with no regrets plays its actions alike."""
_FADING_POWER = 1.35
_NEGATIVE_KEPT = 0.7
_FORESIGHT = 0.15
_AVERAGING_POWER = 3
_CELLS_AT_ONCE = 40_000
"""Enough to hide the cost of calling numpy, and few enough to stay in the processor's cache."""

NEVER = 1e-6
"""A hand never gets to a row that it gets to less often than this."""

Board = tuple[int, ...]
Outcome = tuple[list[Cells], list[Cells]]
"""Each player's reach, and each player's values, as [row, hand]."""


def hands_of(game: Game) -> tuple[list[Indices], int]:
    """Each player's combinations, and how many at the start of both lists are the same."""
    held = [game.weights(player) > 0 for player in (0, 1)]
    both = held[0] & held[1]
    return [np.concatenate([np.flatnonzero(both), np.flatnonzero(own & ~both)]) for own in held], int(both.sum())


def alike_suits(game: Game) -> Indices:
    """The renamings of suits that change nothing in the game."""
    same = (np.sort(RENAMED_CARD[:, game.board]) == sorted(game.board)).all(axis=1)
    for lock in game.locks:
        dealt = list(lock.step.board[len(game.board) :])
        same &= (RENAMED_CARD[:, dealt] == dealt).all(axis=1)
    renamings = np.flatnonzero(same)
    for weights in map(np.frombuffer, (*game.ranges, *(lock.shares for lock in game.locks))):
        renamings = renamings[(weights[renamed_combo()[renamings]] == weights).all(axis=1)]
    return renamings


def next_cards(board: Board, renamings: Indices) -> Iterator[tuple[int, int, Indices]]:
    """The lowest of each set of cards that play alike, how many it stands for, and the renamings that it leaves."""
    for card, renamed in enumerate(RENAMED_CARD[renamings].T):
        if card not in board and card == renamed.min():
            yield card, len(set(renamed.tolist())), renamings[renamed == card]


class Locked(NamedTuple):
    """The locks on a block, as [action, decision, runout, hand]."""

    shares: Cells
    unlocked: Cells
    rest: Cells
    """The share that is left for the solver."""


class Runouts:
    """One street on a few boards, and through `later` all that can follow. Before the river there is one board."""

    def __init__(self, game: Game, boards: list[Board], renamings: Indices, stands_for: list[int]) -> None:
        self.boards, self.renamings, self.street = boards, renamings, streets_of(game.start, game.rules)[len(boards[0])]
        self.hands, shared = hands_of(game)
        self.starts = [(game.weights(p)[self.hands[p]] / game.weights(p).sum()).astype(np.float32) for p in (0, 1)]
        shapes = [
            (rows, len(boards), len(hands)) for rows, hands in zip(self.street.row_counts, self.hands, strict=True)
        ]
        self.regrets = [np.zeros(shape, np.float32) for shape in shapes]
        self.average = [np.zeros(shape, np.float32) for shape in shapes]
        self.strategy = [np.ones(shape, np.float32) for shape in shapes]
        self.judged: list[tuple[Cells, Cells]] = []
        """Each player's reach and values under the average strategies."""
        self.locked = [self._locks(game, player) for player in (0, 1)]
        for player in (0, 1):
            for block in self.street.blocks[player]:
                self._normalise(player, block, _part(self.strategy[player], block))
        newest = np.array([board[-1] for board in boards])[:, None, None]
        self.live = [(COMBO_CARDS[hands] != newest).all(axis=2).astype(np.float32) for hands in self.hands]
        # Any card is as likely as the next, of those that aren't on the board or in either hand.
        chances = np.array(stands_for, np.float32)[:, None] / (DECK_SIZE - (len(boards[0]) - 1) - 4)
        self.chances = [chances * live for live in self.live]
        on_river = len(boards[0]) == RIVER
        strengths = np.array([combo_strengths(b) if on_river else np.zeros(COMBO_COUNT) for b in boards], np.intp)
        self.showdowns = [
            Showdown(self.hands[p], self.hands[1 - p], strengths, shared, len(self.street.payoffs[p].rows))
            for p in (0, 1)
        ]
        self.twins = [
            np.sort(hands.argsort()[np.sort(hands).searchsorted(renamed_combo()[renamings][:, hands])], axis=0)
            for hands in self.hands
        ]
        """For each player, [renaming, hand]: the hands that play alike, the lowest first."""
        self.later = [] if on_river else list(self._deal(game))

    def _deal(self, game: Game) -> Iterator["Runouts"]:
        (board,) = self.boards
        cards = list(next_cards(board, self.renamings))
        if len(board) + 1 < RIVER:
            yield from (Runouts(game, [(*board, card)], left, [count]) for card, count, left in cards)
            return
        cells = max(streets_of(game.start, game.rules)[RIVER].row_counts) * max(map(len, self.hands))
        parts = min(len(cards), -(-cells * len(cards) // _CELLS_AT_ONCE))
        for part in (cards[i::parts] for i in range(parts)):
            yield Runouts(game, [(*board, card) for card, _, _ in part], self.renamings[:1], [n for _, n, _ in part])

    def _locks(self, game: Game, player: int) -> dict[int, Locked]:
        """By the first row of each block that has any."""
        mine = [lock for lock in game.locks if lock.step.board in self.boards and lock.step.betting.player == player]
        if not mine:
            return {}
        shares, unlocked = np.zeros_like(self.regrets[player]), np.ones_like(self.regrets[player])
        for (betting, board, action), weights in mine:
            node = self.street.nodes[betting.path]
            place = node.rows[node.actions.index(action)], self.boards.index(board)
            shares[place], unlocked[place] = np.frombuffer(weights)[self.hands[player]], 0
        locked = {}
        for block in self.street.blocks[player]:
            fixed, free = _part(shares, block), _part(unlocked, block)
            if not free.all():
                total, all_locked = fixed.sum(axis=0), ~free.any(axis=0)
                fixed /= np.where((total > 1) | (all_locked & (total > 0)), total, 1)
                locked[block.rows.start] = Locked(fixed, free + all_locked, np.maximum(1 - fixed.sum(axis=0), 0))
        return locked

    def improve(self, player: int, start: Cells, iteration: int) -> Cells:
        """Update the player's strategy and the opponent's average. Returns the values of the street's starts."""
        other, regrets, strategy = 1 - player, self.regrets[player], self.strategy[player]
        reach = self._reach(other, start, self.strategy[other])
        onward = reach[self.street.onward[other]] if self.later else start
        later = [each.dealt(player, each.improve(player, onward, iteration)) for each in self.later]
        values = self._payoffs(player, reach, later)
        reach *= float(iteration**_AVERAGING_POWER)
        self.average[other] += reach
        faded = regrets * _NEGATIVE_KEPT
        regrets *= 1 - 1 / (iteration**_FADING_POWER + 1)
        np.maximum(regrets, faded, out=regrets)
        for block in reversed(self.street.blocks[player]):
            actions, regret, mix = _part(values, block), _part(regrets, block), _part(strategy, block)
            gains = actions - np.add.reduce(mix * actions)
            regret += gains
            gains *= _FORESIGHT
            gains += regret
            np.maximum(gains, _TINY, out=mix)
            self._normalise(player, block, mix)
            # Earlier decisions learn from the new strategy at once, which saves iterations.
            self._pass_up(player, block, values, np.add.reduce(mix * actions))
        return values[: self.street.starts]

    def judge(self, starts: list[Cells], least: float) -> list[Cells]:
        """For each player, the values of the street's starts: [of a best response, of the average strategy].

        Shares below `least` are left over from early iterations, and are all but dropped first.
        """
        strategies = [average + _TINY for average in self.average]
        for player, strategy in enumerate(strategies):
            for block in self.street.blocks[player]:
                mix = self._normalise(player, block, _part(strategy, block))
                self._normalise(player, block, np.multiply(mix, NEVER, out=mix, where=mix < least))
        reach = [self._reach(player, starts[player], strategies[player]) for player in (0, 1)]
        onward = [reach[player][self.street.onward[player]] for player in (0, 1)] if self.later else starts
        later = [each.judge(onward, least) for each in self.later]
        results, self.judged = [], []
        for player in (0, 1):
            after = [each.dealt(player, values[player]) for each, values in zip(self.later, later, strict=True)]
            best, played = both = self._payoffs(player, reach[1 - player], after, (2,))
            for block in reversed(self.street.blocks[player]):
                locked = self.locked[player].get(block.rows.start)
                allowed = np.where(locked.unlocked, _part(best, block), -np.inf) if locked else _part(best, block)
                most = allowed.max(axis=0)
                mixed = np.add.reduce(_part(strategies[player], block) * _part(played, block))
                # A hand that never gets here has no strategy here. It is valued as if it played its best.
                mixed = np.where(reach[player][block.parents] > NEVER * self.starts[player], mixed, most)
                self._pass_up(player, block, best, most)
                self._pass_up(player, block, played, mixed)
            self.judged.append((reach[player], played.copy()))
            results.append(both[:, : self.street.starts].copy())
        return results

    def _normalise(self, player: int, block: Block, mix: Cells) -> Cells:
        """Turn weights into each unlocked action's share of what the locks leave."""
        if locked := self.locked[player].get(block.rows.start):
            mix *= locked.unlocked
        mix /= np.add.reduce(mix)
        return mix

    def _reach(self, player: int, start: Cells, strategy: Cells) -> Cells:
        reach = np.empty_like(strategy)
        np.multiply(start, self.live[player], out=reach[: self.street.starts])
        for block in self.street.blocks[player]:
            shares = _part(strategy, block)
            if locked := self.locked[player].get(block.rows.start):
                shares = locked.shares + locked.rest * shares
            np.multiply(shares, reach.take(block.parents, axis=0), out=_part(reach, block))
        return reach

    def outcomes(self) -> Iterator[tuple[Board, Outcome]]:
        for i, board in enumerate(self.boards):
            yield board, ([reach[:, i] for reach, _ in self.judged], [values[:, i] for _, values in self.judged])
        for each in self.later:
            yield from each.outcomes()

    def dealt(self, player: int, values: Cells) -> Cells:
        """What these runouts add to the street before."""
        total: Cells = np.add.reduce(values * self.chances[player], axis=-2, keepdims=True)
        return total

    def _payoffs(self, player: int, reach: Cells, later: list[Cells], copies: tuple[int, ...] = ()) -> Cells:
        """Each row's value, without the player's later decisions on this street."""
        payoffs, twins = self.street.payoffs[player], self.twins[player]
        values = np.zeros(copies + self.average[player].shape, np.float32)
        values[..., payoffs.rows, :, :] = self.showdowns[player].values(payoffs, reach)
        if later:
            values[..., self.street.onward[player], :, :] += np.add.reduce(later)
        if len(twins) > 1:
            # A card that stood for others was good for some of these hands, and the others would be for the rest.
            values = values[..., twins].mean(axis=-2)
        return values

    def _pass_up(self, player: int, block: Block, values: Cells, chosen: Cells) -> None:
        """Add each decision's value to the row that leads to it, given the value of the unlocked actions."""
        if locked := self.locked[player].get(block.rows.start):
            chosen = locked.rest * chosen + np.add.reduce(locked.shares * _part(values, block))
        for parent, value in zip(block.parents.tolist(), chosen, strict=True):
            row = values[parent]
            row += value


def _part(cells: Cells, block: Block) -> Cells:
    """A view of a block's rows, as [action, decision, runout, hand]."""
    return cells[block.rows].reshape(block.width, -1, *cells.shape[1:])
