"""The game written out a second time, slowly and deal by deal. It knows the solver only through GTO_HANDS.

Money is counted from the start of the spot, so a player who folds at once has 0.
"""

from itertools import product

import numpy as np

from xlpoker import PokerError, gto_hands, hand_rank

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


class PlainGame:
    def __init__(self, spot, locked=()):
        """`locked` lists the lines that are locked to the hands that take them always, and no other."""
        self.spot, self.locked = {"raise_to": 3, "raises": 1, "rake_rate": 0, "rake_cap": 1e9} | spot, dict(locked)
        board = [spot["board"][i : i + 2] for i in range(0, len(spot["board"]), 2)]
        ranges = [dict(item.split(":") for item in spot[who].split(",")) for who in ("first", "second")]
        self.hands = [list(weights) for weights in ranges]
        deals = np.outer(*([float(weight) for weight in weights.values()] for weights in ranges))
        deals *= [[not (_cards(a) & _cards(b) or _cards(a + b) & set(board)) for b in ranges[1]] for a in ranges[0]]
        self.tree = self._decision([], board, 0, [0, 0], 0, 0)
        self.deals, self.showdowns = deals / deals.sum(), {}

    def value(self, player, best_response=False):
        return self._walk(self.tree, player, self.deals, best_response).sum()

    def exploitability(self):
        return sum(self.value(player, True) - self.value(player) for player in (0, 1)) / 2 / self.spot["pot"]

    def _decision(self, line, board, before, put, player, wagers):
        """Each player put in `before` on earlier streets, and `put` on this one."""
        spot, left, faced = self.spot, self.spot["stack"] - before, put[1 - player]
        children = {}
        if faced:
            children["fold"] = ("end", board, before + put[player], 1 - player)
            children["call"] = self._street_over([*line, "call"], board, before + faced)
            amounts = [faced * spot["raise_to"]] if wagers <= spot["raises"] and faced < left else []
        else:
            after = [*line, "check"], board, before
            children["check"] = self._street_over(*after) if player else self._decision(*after, put, 1, 0)
            amounts = [size * (spot["pot"] + 2 * before) for size in spot["bets"]]
        for amount in sorted({min(amount, left) for amount in amounts}):
            name = f"{'all-in' if amount == left else 'raise' if faced else 'bet'} {amount:g}"
            more = [faced, amount] if player else [amount, faced]
            children[name] = self._decision([*line, name], board, before, more, 1 - player, wagers + 1)
        return "decision", player, line, children, self._shares(line, player, list(children))

    def _shares(self, line, player, names):
        try:
            header, *rows = gto_hands(**self.spot, line=", ".join(line))
            assert header[4::2] == [f"{name} share" for name in names]
        except PokerError as error:
            assert error.code == "#N/A"  # noqa: PT017
            rows = []
        by_hand = {row[0]: row[4::2] for row in rows if row[1]}
        return np.array([by_hand.get(hand, [1 / len(names)] * len(names)) for hand in self.hands[player]]).T

    def _street_over(self, line, board, before):
        if len(board) == 5:
            return "end", board, before, None
        if before == self.spot["stack"]:
            return "deal", {card: self._street_over(line, [*board, card], before) for card in DECK if card not in board}
        cards = [card for card in DECK if card not in board]
        return "deal", {card: self._decision([*line, card], [*board, card], before, [0, 0], 0, 0) for card in cards}

    def _walk(self, node, me, deals, best):
        """What each of my hands wins in all. `deals` is [first's hand, second's hand], with the opponent's choices."""
        if node[0] == "end":
            _, board, each, winner = node
            pot = self.spot["pot"] + 2 * each
            pot -= min(pot * self.spot["rake_rate"], self.spot["rake_cap"])
            share = self._first_wins(board) if winner is None else float(winner == 0)
            return (deals * (pot * (1 - share if me else share) - each)).sum(axis=1 - me)
        if node[0] == "deal":
            total = 0
            for card, child in node[1].items():
                free = np.outer(*([card not in _cards(hand) for hand in hands] for hands in self.hands))
                total += self._walk(child, me, deals * free / (len(node[1]) - 4), best)
            return total
        _, player, line, children, shares = node
        if player != me:
            taken = (deals * np.expand_dims(share, 1 - player) for share in shares)
            return sum(self._walk(child, me, part, best) for child, part in zip(children.values(), taken, strict=True))
        values = np.array([self._walk(child, me, deals, best) for child in children.values()])
        if not best:
            return (values * shares).sum(axis=0)
        for i, name in enumerate(children):
            if (takers := self.locked.get(", ".join([*line, name]))) is not None:
                for j, hand in enumerate(self.hands[me]):
                    values[np.arange(len(values)) != i if hand in takers else i, j] = -np.inf
        return values.max(axis=0)

    def _first_wins(self, board):
        key = "".join(board)
        known = self.showdowns
        if key not in known:
            ranks = [[0 if _cards(h) & set(board) else hand_rank(h, key) for h in hands] for hands in self.hands]
            wins = [(a < b) + (a == b) / 2 for a, b in product(*ranks)]
            known[key] = np.reshape(wins, (len(ranks[0]), -1))
        return known[key]


def _cards(text):
    return {text[i : i + 2] for i in range(0, len(text), 2)}
