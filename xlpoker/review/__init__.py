"""The review of one hand of no-limit hold'em, a street at a time.

`record` is what a player enters. `betting` replays its money, `ranges` narrows each range by each action, `decision`
finds the moment to review, `choices` values what could be done there, and `solved` asks the solver. `table` lays all of
that out as HAND_REVIEW's result.
"""
