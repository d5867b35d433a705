"""Lays the review of a record's last street out as a table."""

from collections.abc import Iterator

import numpy as np

from xlpoker.cards.breakdown import breakdown_table
from xlpoker.cards.classes import as_grid, class_sums
from xlpoker.cards.deck import COMBO_COUNT, card_text
from xlpoker.cards.equity import showdown
from xlpoker.cards.holdings import BOTH_DRAWS, COMPLETED_BY_ONE_CARD, MADE_ROWS
from xlpoker.maths.pricing import pot_odds_pct
from xlpoker.registry.cells import Table
from xlpoker.review import wording
from xlpoker.review.betting import Round, replay
from xlpoker.review.choices import Valuer
from xlpoker.review.decision import Decision, find_decision
from xlpoker.review.ranges import Narrowed, narrow
from xlpoker.review.record import STREETS, Record
from xlpoker.review.rows import WIDTH, Cells, Row, Rows
from xlpoker.review.solved import solver_rows


def review_table(record: Record) -> Table:
    rows = _rows(record)
    labels = [row.name.capitalize().replace("_", " ") for row in Row if row < Row.GRID]
    labels += ["Grid"] * (Row.ACTION - Row.GRID) + ["Action"] * len(record.streets[-1].entries)
    table: Table = [[label, *[""] * (WIDTH - 1)] for label in labels]
    for row, cells in rows.items():
        table[row][1 : 1 + len(cells)] = ["" if cell is None else cell for cell in cells]
    return table


def _rows(record: Record) -> Rows:
    rounds, street, title = list(replay(record)), record.streets[-1], STREETS[len(record.streets) - 1]
    narrowed, betting, hero = narrow(record, rounds), rounds[-1], record.hero.position or ""
    about = [wording.stakes(record, narrowed.hand), wording.stacks(record)]
    if len(rounds) < len(record.streets):
        over = wording.hand_is_over(hero, betting.end)
        return {Row.HAND: [title, *about], Row.VERDICT: [over or f"If the hand went on, enter the {title.lower()}."]}
    rows: Rows = {Row.HAND: [f"{title}   {card_text(narrowed.board, ' ')}".strip(), *about]}
    has_acted = any(step.who == hero for step in betting.steps)
    if not has_acted and (over := wording.hand_is_over(hero, betting.end) or wording.no_blinds(betting.end)):
        return rows | {Row.VERDICT: [over]} | dict(_actions(hero, betting, narrowed, None))
    decision = find_decision(hero, betting, narrowed, street.settings)
    rows |= _actions(hero, betting, narrowed, decision.played.number if decision.played else None)
    rows |= _choices(Valuer(record.stakes, street, decision, narrowed)) | _villain(decision, narrowed)
    return rows | solver_rows(record, betting, decision, narrowed)


def _actions(hero: str, betting: Round, narrowed: Narrowed, reviewed: int | None) -> Iterator[tuple[int, Cells]]:
    for step in betting.steps:
        pot, to_call = step.before.pot(step.who), step.before.to_call(step.who)
        mark, words = "reviewed" if step.number == reviewed else None, wording.action(step, hero)
        price = [pot, to_call, pot_odds_pct(pot, to_call)] if to_call else [pot, None, None]
        yield Row.ACTION + step.number - 1, [mark, words, *price, wording.assumed(narrowed.assumed.get(step.number))]


def _choices(valuer: Valuer) -> Rows:
    decision, call = valuer.decision, valuer.call()
    columns = [valuer.fold(), call, *valuer.bets()]
    choices = [choice for choice in columns if choice]
    # Among choices that show the same value, the one that you made is as good as any.
    best = max(choices, key=lambda choice: (round(choice.ev, 2), choice.is_played))
    assert call.showdown
    cost, winnable = call.showdown.cost, sum(pot.amount for pot in call.showdown.pots)
    return {
        Row.VERDICT: [
            wording.verdict(decision, call.showdown, choices, best),
            wording.assumption(decision, valuer.street.settings),
            wording.pots(call.showdown),
            wording.caution(
                decision, call.showdown, valuer.narrowed.has_assumptions or any(c.assumed for c in choices)
            ),
        ],
        Row.CHOICE: [choice and choice.label for choice in columns],
        Row.MARK: [
            choice and ", ".join(["best"] * (choice is best and len(choices) > 1) + ["played"] * choice.is_played)
            for choice in columns
        ],
        Row.ASSUMED: [choice and wording.assumed(choice.assumed) for choice in columns],
        Row.FOLDS: [choice and choice.folds for choice in columns],
        Row.SHARE: [choice and choice.showdown and choice.showdown.share for choice in columns],
        Row.NEEDED: [None, cost / winnable if cost else None],
        Row.EV: [choice and choice.ev for choice in columns],
    }


def _villain(decision: Decision, narrowed: Narrowed) -> Rows:
    hands = narrowed.possible(decision.ranges[decision.villain])
    combinations, equity = float(hands.sum()), showdown([narrowed.own, hands], narrowed.board).equity[0]
    caption = f"{decision.villain} has {combinations:,.1f} combinations. Your equity is {equity:.1%}."
    dealable = class_sums(narrowed.possible(np.ones(COMBO_COUNT)))
    rows: Rows = {Row.VILLAIN: [caption, combinations, equity]}
    rows |= enumerate(as_grid((class_sums(hands) / dealable.clip(1)).tolist()), Row.GRID)
    if narrowed.board:
        shown = {*MADE_ROWS, BOTH_DRAWS, *COMPLETED_BY_ONE_CARD}
        held = [
            (name, share) for name, _, share, _ in breakdown_table(hands, narrowed.board) if name in shown and share
        ]
        largest = sorted(held, key=lambda holding: -float(holding[1]))[: WIDTH - 1]
        names, shares = zip(*(holding for holding in held if holding in largest), strict=True)
        rows |= {Row.HOLDING: names, Row.HOLDING_SHARE: shares}
    return rows
