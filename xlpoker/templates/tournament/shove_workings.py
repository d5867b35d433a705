"""The hidden sheet that plays out a shove, as maths/shove.py does, with at most one third player who can't fold."""

from itertools import permutations

from openpyxl.utils import get_column_letter

from xlpoker.templates.kit import Book, Page, styles
from xlpoker.templates.tournament.icm_workings import worth
from xlpoker.templates.tournament.shared import SEATS, field_size, less, put_either, put_named_columns, seat, when

OUTCOMES = ("fold", "win", "lose")
FINE = 'call_problem=""'

_PLAYERS = ("hero", "villain", "third")
_ORDERS = [
    *(("fold", order) for order in permutations(_PLAYERS[1:])),
    *(("win" if order.index("hero") < order.index("villain") else "lose", order) for order in permutations(_PLAYERS)),
]
"""Best hand first. Without a third player, that one can win nothing, so the orders of an outcome all end alike."""
_ENDINGS_TOP = 32


def mean_ending(outcome: str, what: str) -> str:
    """Hero's chips, money or bounty chance after an outcome, over the orders of the hands."""
    return f'AVERAGEIF(ending_outcomes,"{outcome}",ending_{what})'


def draw_shove_workings(book: Book) -> None:
    page = book.hidden_page("Shove")
    _seats(page)
    _figures(page)
    _endings(page)


def _seats(page: Page) -> None:
    headings = {
        "forced_blinds": "Blind",
        "posted_antes": "Antes",
        "posted_bets": "Blind or raise",
        "seat_behind": "Left after posting",
        "seat_stays": "Can't fold",
        "bets_fold": "Bet if you fold",
        "bets_call": "Bet if you call",
        "folded_stacks": "Left if folding",
    }
    put_named_columns(page, headings, SEATS)
    for number, row in enumerate(range(2, 2 + SEATS), 1):
        stack, is_big = seat("seat_stacks", number), f"big_blind_seat={number}"
        ante = f"MIN({stack},N(ante))"
        involved = f"OR(hero={number},villain={number})"
        formulas = [
            f"MIN({stack}-{ante},IF({is_big},big_blind,IF(small_blind_seat={number},N(small_blind),0)))",
            f"{ante}+IF({is_big},MIN({stack}-{ante}-A{row},N(big_blind_ante)),0)",
            f"MAX(A{row},N({seat('raises', number)}))",
            less(stack, f"B{row}+C{row}"),
            f"IF(AND(NOT({involved}),{stack}>0,OR(D{row}=0,{less('largest_bet', f'C{row}')}=0)),1,0)",
            f"C{row}+IF(villain={number},D{row},0)",
            f"F{row}+IF(hero={number},to_call,0)",
            f"IF({involved},0,IF(E{row}=1,0,D{row}))",
        ]
        page.put_row(f"A{row}", [f"=IFERROR({formula},0)" for formula in formulas], styles.BODY)


def _reach(player: str, bets: str) -> str:
    """The most that a player can take from the middle. One who is all-in from the ante wins that much of each."""

    def up_to(column: str) -> str:
        own = seat(column, player)
        return f"SUMPRODUCT(({column}<{own})*{column}+({column}>={own})*{own})"

    return f"{up_to(bets)}+IF({seat(bets, player)}>0,SUM(posted_antes),{up_to('posted_antes')})"


def _figures(page: Page) -> None:
    before = "SUMPRODUCT(MAX((seat_stacks>0)*(seat_numbers<big_blind_seat)*seat_numbers))"
    figures = {
        "small_blind_seat": f"IF({before}>0,{before},SUMPRODUCT(MAX((seat_stacks>0)*seat_numbers)))",
        "largest_bet": f"MAX(posted_bets,{seat('posted_bets', 'villain')}+{seat('seat_behind', 'villain')})",
        "to_call": f"MIN({seat('seat_behind', 'hero')},{less('largest_bet', seat('posted_bets', 'hero'))})",
        "third": "MATCH(1,seat_stays,0)",
        "left_fold_hero": seat("seat_behind", "hero"),
        "left_call_hero": less(seat("seat_behind", "hero"), "to_call"),
        "left_third": f"IF(third=0,0,{seat('seat_behind', 'third')})",
        "began_third": f"IF(third=0,0,{seat('seat_stacks', 'third')})",
    }
    for choice in ("fold", "call"):
        for player in _PLAYERS[choice == "fold" :]:
            figures[f"reach_{choice}_{player}"] = f"IF({player}=0,0,{_reach(player, f'bets_{choice}')})"
    for row, (name, formula) in enumerate(figures.items(), SEATS + 4):
        page.show(f"B{row}", name.replace("_", " ").capitalize(), f"=IFERROR({formula},0)", name=name)


def _endings(page: Page) -> None:
    headings = [
        "Outcome",
        "Best hand first",
        "Your chips",
        "The shover's",
        "The third's",
        "Bounty won",
        "Prize if out",
        "Money",
    ]
    page.put_row(f"A{_ENDINGS_TOP - 1}", headings, styles.HEADER)
    for index, (outcome, order) in enumerate(_ORDERS):
        row, choice = _ENDINGS_TOP + index, "fold" if outcome == "fold" else "call"
        after = dict(zip(_PLAYERS, (f"${column}${row}" for column in "CDE"), strict=True))
        left = {"hero": f"left_{choice}_hero", "villain": "0", "third": "left_third"}
        cells = [f"{left[player]}+{_winnings(player, order, choice)}" for player in _PLAYERS]
        cells += [_wins_bounty(order, after) if outcome == "win" else "0", _prize_if_out(after)]
        page.put_row(f"A{row}", [outcome, ", ".join(order), *(f"=IF({FINE},{cell},0)" for cell in cells)], styles.BODY)
        holds = {player: f"INDEX(set_members,0,MAX(1,{player}))" for player in _PLAYERS}
        chips = "+".join(["set_folded_chips", *(f"{after[player]}*{holds[player]}" for player in _PLAYERS)])
        ways = (
            worth(after["hero"], holds["hero"], chips),
            f"ICM_EQUITY({_field_after(page, index, after)},place_prizes,hero)",
        )
        plain, by_name = (when(FINE, f"IF({after['hero']}=0,G{row},{way})+F{row}*N(bounty)") for way in ways)
        put_either(page, f"H{row}", plain, by_name, styles.BODY, styles.MONEY)
    for name, column in {"outcomes": "A", "chips": "C", "bounties": "F", "money": "H"}.items():
        page.book.define(
            f"ending_{name}", page.reference(f"{column}{_ENDINGS_TOP}:{column}{_ENDINGS_TOP + len(_ORDERS) - 1}")
        )


def _winnings(player: str, order: tuple[str, ...], choice: str) -> str:
    if player not in order:
        return "0"
    reach, better = f"reach_{choice}_{player}", [f"reach_{choice}_{other}" for other in order[: order.index(player)]]
    return f"MAX(0,{less(reach, 'MAX(' + ','.join(better) + ')')})" if better else reach


def _wins_bounty(order: tuple[str, ...], after: dict[str, str]) -> str:
    """It goes to the winner of the last pot that the shover was in."""
    third_takes_it = f"{less('reach_call_third', 'reach_call_villain')}>=0" if order[0] == "third" else "FALSE"
    covers = f"{less('reach_call_hero', 'reach_call_villain')}>=0"
    return f"IF(AND({after['villain']}=0,{covers},NOT({third_takes_it})),1,0)"


def _prize_if_out(after: dict[str, str]) -> str:
    """Of those who bust together, whoever began with more finishes higher, and equals share their prizes."""
    mine, began = seat("seat_stacks", "hero"), {"villain": seat("seat_stacks", "villain"), "third": "began_third"}

    def busted(comparison: str) -> str:
        return "+".join(f"({after[other]}=0)*({stack}>0)*({stack}{comparison}{mine})" for other, stack in began.items())

    places = f"(place_numbers>=players_left-({busted('<=')}))*(place_numbers<=players_left-({busted('<')}))"
    return f"SUMPRODUCT(place_prizes*{places})/(1+{busted('=')})"


def _field_after(page: Page, index: int, after: dict[str, str]) -> str:
    """Everyone's stack after one ending, for ICM_EQUITY."""
    column, size = get_column_letter(11 + index), field_size(page)
    if page.book.edition == "addin":
        for number in range(1, size + 1):
            stack = seat("field_stacks" if number > SEATS else "folded_stacks", number)
            for player in _PLAYERS if number <= SEATS else ():
                stack = f"IF({player}={number},{after[player]},{stack})"
            page.put(f"{column}{number + 1}", f"=IF({FINE},{stack},0)")
    return f"${column}$2:${column}${size + 1}"
