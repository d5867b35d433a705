"""Writes a PokerStars hand from a line of actions, so that a test shows only what it is about."""

from xlpoker.histories.reading import read_hand

SEATS = ("SB", "BB", "UTG", "HJ", "CO", "BTN")
BOARD = ("*** FLOP *** [Ks 9h 4h]", "*** TURN *** [Ks 9h 4h] [2c]", "*** RIVER *** [Ks 9h 4h 2c] [7d]")


def text(hero, actions, *, stacks=None, cards=None, wins, rake=0, seats=SEATS, posts=("SB", "BB"), game="Hold'em"):
    """Blinds are 1 and 2. `actions` is like "UTG raise 6, HJ fold / ...", with an amount being the street's total.

    Those who never act or post fold in their turn before the flop. `wins` is the payments, as (name, amount).
    """
    stacks, cards = dict.fromkeys(seats, 200) | (stacks or {}), {hero: "Ah Kd"} | (cards or {})
    lines = [
        f"PokerStars Hand #1: {game} No Limit ($1/$2 USD) - 2026/05/15 20:00:00 ET",
        f"Table 'Vega' 9-max Seat #{len(seats)} is the button",
        *(f"Seat {number}: {name} (${stacks[name]} in chips)" for number, name in enumerate(seats, 1)),
    ]
    totals = dict.fromkeys(seats, 0)
    for name, size, blind in zip(posts, ("small", "big"), (1, 2), strict=True):
        if name:
            totals[name] = min(blind, stacks[name])
            lines.append(f"{name}: posts {size} blind ${totals[name]}")
    lines += ["*** HOLE CARDS ***", f"Dealt to {hero} [{cards[hero]}]"]
    lines += [f"{name}: folds" for name in seats if name not in (*posts, *actions.replace(",", " ").split())]
    for street, said in enumerate(actions.split("/")):
        if street:
            lines.append(BOARD[street - 1])
            totals = dict.fromkeys(seats, 0)
        for name, verb, *amount in (action.split() for action in said.split(",") if action.strip()):
            total = int(amount[0]) if amount else totals[name]
            words = {"call": f" ${total - totals[name]}", "bet": f" ${total}", "raise": f" $1 to ${total}"}
            lines.append(f"{name}: {verb}s{words.get(verb, '')}")
            totals[name] = total
    lines += [f"{name}: shows [{held}]" for name, held in cards.items() if name != hero]
    lines += [f"{name} collected ${amount} from pot" for name, amount in wins]
    return "\n".join([*lines, "*** SUMMARY ***", f"Total pot $0 | Rake ${rake}"])


def hand(*args, **kwargs):
    return read_hand(text(*args, **kwargs))
