"""The spot on the Equity sheet, in the forms that the sheets which share it need."""

from xlpoker.cards.game import GAMES, HOLDEM, Game
from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Check, Page, Rule, Workings, styles
from xlpoker.templates.kit.named_ranges import resolved
from xlpoker.templates.kit.typed_cards import bare, is_cards
from xlpoker.templates.ranges.common import or_blank, shortened


def _title(game: Game) -> str:
    return game.title[0].upper() + game.title[1:]


SEATS = ("You", *(f"Opponent {number}" for number in range(1, 6)))
GAME_TITLES = tuple(map(_title, GAMES.values()))
HOLDEM_TITLE = _title(HOLDEM)

NEEDS_HOLDEM = (f'game<>"{HOLDEM_TITLE}"', "This sheet is for hold'em only. Change the game on Equity.")
NEEDS_BOARD = ('bare_board=""', "Enter a board on Equity.")
NEEDS_SPOT = ('equity_problem<>""', '="On Equity: "&equity_problem')
NEEDS_NO_DEAD_CARDS = ('bare_dead<>""', "This sheet can't allow for dead cards. Clear them on Equity.")
SKIPPED = "Left out, because it can take many seconds. To see it, answer Yes to “Slow spots too” on Equity."
YOUR_HAND_ON_THE_BOARD = f'=IFERROR({shortened("hero")}&IF(bare_board="",""," on "&board),"")'


def ask_seat(page: Page, place: str, name: str) -> Check:
    """An input for the player that a sheet is about. Gives the check that this player has a range."""
    page.input(place, f"{name}_player", "Player", SEATS[1], Rule.choice(*SEATS), style=styles.LEFT_INPUT)
    return f'{name}_range=""', f'={name}_player&" has no hand or range on Equity."'


def pot_against(opponents: int) -> str:
    """The pot on Equity holds a bet from each opponent there. An equity against more or fewer needs its own pot."""
    return f"IF(player_count-1={opponents},pot,to_call*{opponents}+MAX(0,pot-to_call*(player_count-1)))"


def work_out_the_spot(workings: Workings) -> None:
    workings.heading("The spot on Equity")
    seats = range(len(SEATS))
    workings.row("Seat", map(literal, SEATS), "seats")
    ranges = workings.row("Range", (resolved(f"INDEX(players,{seat + 1})") for seat in seats), "seat_ranges").cells
    workings.book.define("your_range", ranges[0])
    workings.book.define("opponent_ranges", f"{ranges[1]}:{ranges[-1].partition('!')[2]}")
    taken = [f'({cell}<>"")' for cell in ranges]
    workings.row("Seats taken so far", ("+".join(["0", *taken[: seat + 1]]) for seat in seats), "seat_numbers")
    workings.row("Game", map(literal, GAME_TITLES), "games")
    workings.row("Its hole cards", (str(game.hole) for game in GAMES.values()), "hole_sizes")
    hole = workings.cell("Hole cards", "IFERROR(INDEX(hole_sizes,MATCH(game,games,0)),0)")
    typed = workings.row("Range as bare cards", map(bare, ranges)).cells
    exact = workings.row("Exact hand", (f'IF({is_cards(cell, hole)},{cell},"")' for cell in typed)).cells
    workings.cell("Board as bare cards", bare("board"), "bare_board")
    workings.cell("Dead cards as bare cards", bare("dead"), "bare_dead")
    others = ("&".join(["bare_dead", *exact[:seat], *exact[seat + 1 :]]) for seat in seats)
    workings.row("Dead cards and the others' exact hands", others, "seat_blockers")

    def range_at(value: str, row: str) -> str:
        return or_blank(f"INDEX(seat_ranges,MATCH({value},{row},0))")

    steps = {
        "player_count": f"INDEX(seat_numbers,{len(SEATS)})",
        "heads_up_pot": f'IF(price_problem="",{pot_against(1)},"")',
        "first_opponent": range_at("2", "seat_numbers"),
        "second_opponent": range_at("3", "seat_numbers"),
        "exact_hero": exact[0],
        "mapped_range": range_at("mapped_player", "seats"),
        "broken_down_range": range_at("broken_down_player", "seats"),
        "seen_cards": "INDEX(seat_blockers,MATCH(broken_down_player,seats,0))",
        # A blank board stops a slow call before it starts.
        "next_card_board": _board_if('OR(player_count=2,AND(player_count=3,exact_hero<>""))'),
        "two_opponent_board": _board_if('exact_hero<>""'),
    }
    for name, expression in steps.items():
        workings.cell(name, f'IFERROR({expression},"")', name)
    needed = 'IF(heads_up_pot="","",POT_ODDS_PCT(heads_up_pot,to_call))'
    workings.cell("Equity needed against one opponent", needed, "heads_up_needed")
    workings.row("first_two_opponents", ["first_opponent", "second_opponent"], "first_two_opponents")
    workings.row("two_random_hands", ['"random"'] * 2, "two_random_hands")


def _board_if(quick: str) -> str:
    return f'IF(OR(slow_spots="Yes",{quick}),bare_board,"")'
