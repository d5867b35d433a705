"""The moment of a street that is reviewed, and what is assumed of the opponents there."""

from typing import NamedTuple

from xlpoker.review.betting import Round, State, Step
from xlpoker.review.ranges import Narrowed, Ranges
from xlpoker.review.record import ALL_CALL, ALL_FOLD, STREETS, Settings, mistake


class Decision(NamedTuple):
    hero: str
    state: State
    played: Step | None
    """None if you have yet to act."""
    villain: str
    """The opponent whose range is shown."""
    villain_chooses: bool
    """Whether Villain, having matched the bet so far, can answer a new one by what they hold."""
    folders: frozenset[str]
    """The other opponents who fold to any bet that they have yet to match. The rest call it, whatever you choose."""
    answers: dict[str, Step]
    """Each opponent's next logged action."""
    ranges: Ranges
    """Villain's as you act. Those who call are given the range of their answer, and you that of your bet."""


def find_decision(hero: str, betting: Round, narrowed: Narrowed, settings: Settings) -> Decision:
    steps = betting.steps
    place = _place(hero, betting, settings.review_action)
    played = steps[place] if place < len(steps) else None
    state = played.before if played else betting.end
    answers = {step.who: step for step in reversed(steps[place + 1 :])}
    opponents = state.opponents(hero)
    logged_folders = {
        player
        for player in opponents
        if (answers[player].action == "fold" if player in answers else player in betting.silent)
    }
    able = [player for player in opponents if not state.to_call(player) and state.chips[player] > state.highest]
    bettors = [step.who for step in steps[:place] if step.is_aggressive]
    villain = settings.villain or max(
        opponents, key=lambda player: (player in able, player in bettors[-1:], player not in logged_folders)
    )
    if villain not in opponents:
        raise mistake(STREETS[state.street], f"Villain is {villain}, who is not an opponent in the hand by then.")
    others = set(opponents) - ({villain} if villain in able else set())
    folders = {ALL_CALL: set(), ALL_FOLD: others}.get(settings.other_players or "", others & logged_folders)
    ranges = dict(narrowed.moments[place])
    if played and played.is_aggressive:
        ranges[hero] = narrowed.moments[place + 1][hero]
    for player in others & answers.keys():
        ranges[player] = narrowed.moments[steps.index(answers[player]) + 1][player]
    return Decision(hero, state, played, villain, villain in able, frozenset(folders), answers, ranges)


def _place(hero: str, betting: Round, number: int | None) -> int:
    """Among the steps: that of the action asked for, or your last, or the end if it is your turn."""
    own = {step.number: place for place, step in enumerate(betting.steps) if step.who == hero}
    if number is None:
        is_to_act = hero not in betting.end.folded and betting.end.to_call(hero)
        return len(betting.steps) if is_to_act or not own else max(own.values())
    if number not in own:
        raise mistake(STREETS[betting.start.street], f"action {number} is not yours, so it can't be reviewed.")
    return own[number]
