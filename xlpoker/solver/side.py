"""One player's strategy on one street, and how it learns, by counterfactual regret minimisation.

Each action of each hand keeps a regret: how much more it would have won than the hand's own mix. A hand plays its
actions in proportion to their positive regrets, and the average of that play comes ever nearer to an equilibrium.
"""

import numpy as np

from xlpoker.cards.combos import HIGH_CARD, LOW_CARD, Indices
from xlpoker.cards.deck import DECK_SIZE
from xlpoker.solver.dealing import Runout, alike_hands
from xlpoker.solver.game import Game, hands_of
from xlpoker.solver.scratch import Scratch
from xlpoker.solver.showdown import Showdown
from xlpoker.solver.tree import Cells, streets_of

# Discounted CFR, with the settings that took the fewest iterations on a mix of turns and rivers.
_FADING_POWER = 1.4
_NEGATIVE_KEPT = 0.8
"""After the first iterations. With less, hands keep trying huge bets again; with more, they are slow to change."""
_AVERAGING_POWER = 3
_FORESIGHT = np.float32(0.15)
"""How much of the latest regret is expected again. A little of it damps the players' chasing of each other."""

NEVER = 1e-6
"""A hand never does what it does less often than this."""
_TINY = 1e-30
"""In place of 0, so that a hand with no regrets plays its actions alike."""


class Side:
    """`regrets`, `mix` and `average` last. `reach`, `values` and `spare` are shared with other sides."""

    def __init__(self, game: Game, player: int, runouts: list[Runout], strengths: Indices, scratch: Scratch) -> None:
        boards = [runout.boards[0] for runout in runouts]
        street, own = streets_of(game.start, game.rules)[len(boards[0])], hands_of(game)[player]
        self.starts, self.payoffs = street.starts, street.payoffs[player]
        self.onward = np.array([rows[player] for rows in street.ends.values()], np.intp)
        self.showdown = Showdown(own, hands_of(game)[1 - player], strengths, self.payoffs, scratch)
        self.weights: Cells = (game.weights(player)[own] / game.weights(player).sum()).astype(np.float32)
        dealt = np.zeros((len(runouts), DECK_SIZE), np.float32)
        for shares, runout in zip(dealt, runouts, strict=True):
            shares[[board[-1] for board in runout.boards]] = 1 / len(runout.boards)
        self.live: Cells = np.ascontiguousarray(1 - dealt[:, HIGH_CARD[own]] - dealt[:, LOW_CARD[own]])
        """[runout, hand]: the share of its boards whose last card the hand doesn't hold."""
        self.chances = self.live * np.array([[runout.chance] for runout in runouts], np.float32)
        self.alike = alike_hands(own, runouts[0].renamings) if len(runouts) == 1 else own[None]

        shape = (street.row_counts[player], *self.live.shape)
        self.state = np.zeros((3, *shape), np.float32)
        self.regrets, self.mix, self.average = self.state
        self.reach = scratch.array(("reach", player, len(boards[0])), shape)
        self.values, self.spare = scratch.array("values", shape), scratch.array("spare", shape)
        self.locked: Cells | None = None
        """The share of each locked action, and NaN for the others."""
        for (betting, board, action), takers in game.locks:
            if betting.player == player and board in boards and (node := street.nodes.get(betting.path)):
                self.locked = np.full_like(self.mix, np.nan) if self.locked is None else self.locked
                self.locked[node.rows[node.actions.index(action)], boards.index(board)] = np.frombuffer(takers)[own]
        self.parts = [_Part(self, rows, parents, scratch) for rows, parents in street.blocks[player]]
        self.opening = self.parts[0] if boards == [game.board] and not game.entry else None
        """Nothing comes before it."""

    def go_down(self, start: Cells, mix: Cells | None = None) -> None:
        """Fill in `reach`, by the current mix unless another is given."""
        np.multiply(start, self.live, out=self.reach[: self.starts])
        for part in self.parts:
            shares = part.mix if mix is None else part.of(mix)
            if part.locked is not None:
                shares = part.locked + part.rest * shares
            np.multiply(shares, self.reach.take(part.parents, 0, part.total, "clip"), out=part.reach)

    def add_to_average(self, iteration: int) -> None:
        self.reach *= float(iteration**_AVERAGING_POWER)
        self.average += self.reach

    def start_values(self, opponent: "Side", later: list[Cells]) -> None:
        """Fill in `values`, but for what the player's later decisions on this street add."""
        self.values.fill(0)
        self.values[self.payoffs.rows] = self.showdown.values(opponent.reach)
        if later:
            self.values[self.onward] += np.add.reduce(later)
        if len(self.alike) > 1:
            # A card that stood for others suited some of these hands, as the others would the rest.
            self.values[...] = np.add.reduce(self.values[..., self.alike], axis=-2) / len(self.alike)

    def for_street_before(self, values: Cells) -> Cells:
        total: Cells = np.add.reduce(values[: self.starts] * self.chances, axis=1, keepdims=True)
        return total

    def learn(self, iteration: int) -> None:
        """Update the regrets and the mix from the last decisions up, and complete `values` on the way."""
        np.multiply(self.regrets, min(_NEGATIVE_KEPT, iteration / (iteration + 6)), out=self.spare)
        self.regrets *= 1 - 1 / (iteration**_FADING_POWER + 1)
        np.maximum(self.regrets, self.spare, out=self.regrets)
        for part in reversed(self.parts):
            if len(part.values) == 1:
                part.pass_up(part.values[0])
                continue
            gains = np.subtract(part.values, part.mixed(part.mix), out=part.spare)
            part.regrets += gains
            gains *= _FORESIGHT
            gains += part.regrets
            np.maximum(gains, part.tiny, out=gains)
            part.normalise(part.mix)
            # Earlier decisions learn from the new mix at once, which saves iterations.
            if part is not self.opening:
                part.pass_up(part.mixed(part.mix))

    def average_mix(self, least: float) -> Cells:
        """Shares below `least` are left over from early iterations, and are all but dropped."""
        mix: Cells = np.empty_like(self.average)
        np.add(self.average, _TINY, out=self.spare)
        for part in self.parts:
            shares = part.normalise(part.of(mix))
            np.multiply(shares, (shares >= least) + np.float32(NEVER), out=part.spare)
            part.normalise(shares)
        return mix

    def respond(self) -> Cells:
        """Complete `values` for a best response that keeps to the locks, and return a copy."""
        for part in reversed(self.parts):
            part.pass_up(part.best())
        return self.values.copy()

    def play(self, mix: Cells) -> Cells:
        """The same for a mix. Where a hand never gets, it has none, and is valued at its best."""
        for part in reversed(self.parts):
            never = self.reach[part.parents] <= NEVER * self.weights
            part.pass_up(np.where(never, part.best(), part.mixed(part.of(mix))))
        return self.values.copy()


class _Part:
    """A side's arrays for one block. A mix is each unlocked action's share of the `rest` that the locks leave."""

    def __init__(self, side: Side, rows: slice, parents: list[int], scratch: Scratch) -> None:
        self.rows, self.parents, self.parent_values = rows, np.array(parents), [side.values[row] for row in parents]
        self.regrets, self.mix, self.reach = map(self.of, (side.regrets, side.mix, side.reach))
        self.values, self.spare = self.of(side.values), self.of(side.spare)
        self._first, *self._others = self.spare
        self.total = scratch.array("total", self.values.shape[1:])
        self.tiny = scratch.array("tiny", self.values.shape)  # np.maximum is slow with a single number.
        self.tiny.fill(_TINY)
        self.locked: Cells | None = None
        if side.locked is not None and not (unlocked := np.isnan(self.of(side.locked))).all():
            self.locked = np.nan_to_num(self.of(side.locked))
            # Range text is rounded, so shares that should add up to 1 may not quite.
            total, no_choice = self.locked.sum(axis=0), ~unlocked.any(axis=0)
            self.locked /= np.where((total > 1) | (no_choice & (total > 0)), total, 1)
            self.unlocked, self.rest = unlocked | no_choice, np.maximum(1 - self.locked.sum(axis=0), 0)
        self.spare.fill(1)
        self.normalise(self.mix)

    def of(self, cells: Cells) -> Cells:
        """A view of its rows, as [action, decision, runout, hand]."""
        return cells[self.rows].reshape(-1, len(self.parents), *cells.shape[1:])

    def normalise(self, mix: Cells) -> Cells:
        """Turn the weights in `spare` into shares, in `mix`."""
        if self.locked is not None:
            self.spare *= self.unlocked
        return np.divide(self.spare, self._sum(), mix)

    def mixed(self, mix: Cells) -> Cells:
        np.multiply(mix, self.values, self.spare)
        return self._sum()

    def best(self) -> Cells:
        best: Cells = (self.values if self.locked is None else np.where(self.unlocked, self.values, -np.inf)).max(0)
        return best

    def _sum(self) -> Cells:
        """Of `spare`, over the actions. With so few, numpy's own sum takes twice as long."""
        total: Cells = self._first
        for action in self._others:
            total = np.add(total, action, self.total)
        return total

    def pass_up(self, chosen: Cells) -> None:
        """Add each decision's value to the row that leads to it, given the value of its unlocked actions."""
        if self.locked is not None:
            chosen = self.rest * chosen + np.add.reduce(self.locked * self.values)
        for i, parent in enumerate(self.parent_values):
            parent += chosen[i]
