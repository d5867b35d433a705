"""A review's sentences."""

from collections.abc import Iterable, Sequence

from xlpoker.cards.deck import card_text
from xlpoker.review.betting import State, Step, money
from xlpoker.review.choices import Choice, Showdown
from xlpoker.review.decision import Decision
from xlpoker.review.record import AS_LOGGED, RIVER, Record, Settings


def signed(amount: float) -> str:
    return f"{round(amount, 2) + 0.0:+,.2f}"


def listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def assumed(hands: str | None) -> str:
    return f"Assumed: {hands}" if hands else ""


def stakes(record: Record, hand: Sequence[int]) -> str:
    small, big, ante, rate, cap, _ = record.stakes
    rake = f" Rake {100 * rate:g}%{'' if cap is None else f', at most {money(cap)}'}." if rate else ""
    blinds = f"Blinds {money(small or 0)} and {money(big or 0)}{f', ante {money(ante)}' if ante else ''}."
    return f"You are {record.hero.position} with {card_text(hand, ' ')}. {blinds}{rake}"


def stacks(record: Record) -> str:
    return f"Stacks: {', '.join(f'{seat.position} {money(seat.stack)}' for seat in record.seats if seat.stack)}."


def action(step: Step, hero: str) -> str:
    before = step.before
    subject = f"You {step.action}" if step.who == hero else f"{step.who} {step.action}s"
    amounts = {
        "call": f" {money(step.total - before.invested[step.who])}",
        "bet": f" {money(step.total - before.base)}",
        "raise": f" to {money(step.total - before.base)}",
    }
    return subject + amounts.get(step.action, "") + (", all-in" if step.total >= before.chips[step.who] else "")


def no_blinds(state: State) -> str:
    return "" if state.street or state.highest else "Nobody posts a blind, so the betting begins on the flop."


def hand_is_over(hero: str, state: State) -> str:
    if hero in state.folded:
        return "You have folded."
    return "" if state.opponents(hero) else "Everyone else has folded, so the hand is over."


def _more_can_be_bet(decision: Decision, call: Showdown) -> bool:
    state = decision.state
    ends_the_hand = state.street == RIVER and set(state.opponents(decision.hero)) <= set(state.acted)
    return bool(call.behind) and not ends_the_hand


def verdict(decision: Decision, call: Showdown, choices: Sequence[Choice], best: Choice) -> str:
    if len(choices) == 1 and best.label == "Showdown":
        return f"No more can be bet. On average you collect {money(best.ev)}."
    condition = " if nobody bets again" if _more_can_be_bet(decision, call) else ""
    worth = "" if best.label == "Fold" else f", worth {signed(best.ev)}"
    sentence = f"Best{condition}: {best.label}{worth}."
    played = next((choice for choice in choices if choice.is_played), None)
    if played is best:
        return f"{sentence} That is what you did."
    if played:
        return f"{sentence} You chose {played.label}, which gives up {best.ev - played.ev:,.2f}."
    return f"{sentence} Your own size is not among those valued." if decision.played else sentence


def assumption(decision: Decision, settings: Settings) -> str:
    """What every choice takes the opponents to do."""
    hero, state, villain = decision.hero, decision.state, decision.villain
    can_raise = state.can_raise(hero)
    others = [
        player
        for player in state.opponents(hero)
        if (state.to_call(player) or (can_raise and state.chips[player] > state.highest))
        and not (player == villain and decision.villain_chooses)
    ]
    answers = []
    for verb, players in (
        ("fold", [player for player in others if player in decision.folders]),
        ("call", [player for player in others if player not in decision.folders]),
    ):
        if players:
            answers.append(f"{listed(players)} {verb}{'s' * (len(players) == 1)}")
    is_logged = settings.other_players in (None, AS_LOGGED) and all(
        player in decision.answers or player in decision.folders for player in others
    )
    sentences = []
    if answers:
        sentences.append(
            f"In every choice, if there is a bet to match, {' and '.join(answers)}{', as logged' * is_logged}."
        )
    if can_raise and decision.villain_chooses:
        sentences.append(f"{villain} answers a bet of yours by calling or folding.")
    return " ".join(sentences)


def pots(showdown: Showdown) -> str:
    """Nothing where there is just one."""
    if len(showdown.pots) < 2:
        return ""
    sizes = (f"{money(pot.amount)} ({', '.join(('you', *pot.opponents))})" for pot in showdown.pots)
    return f"Pots without a raise, less rake: {'; '.join(sizes)}."


def caution(decision: Decision, call: Showdown, has_assumptions: bool) -> str:
    sentences = ["It rests on usual ranges, which are assumptions."] if has_assumptions else []
    if _more_can_be_bet(decision, call):
        sentences.append(f"With {money(call.behind)} still behind it is only a guide: it leaves out later betting.")
    return " ".join(sentences)
