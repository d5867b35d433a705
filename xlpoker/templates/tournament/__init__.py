"""tournament.xlsx: ICM for a final table, all-ins, deals, a schedule's variance and staking."""

from xlpoker.templates.kit import Book, Template
from xlpoker.templates.tournament.bubble_factors import draw_bubble_factors
from xlpoker.templates.tournament.call_or_fold import draw_call_or_fold, draw_chart_points
from xlpoker.templates.tournament.deals import draw_deals
from xlpoker.templates.tournament.final_table import draw_final_table
from xlpoker.templates.tournament.hand_workings import draw_hand_workings
from xlpoker.templates.tournament.icm_workings import draw_icm_workings
from xlpoker.templates.tournament.schedule import draw_schedule
from xlpoker.templates.tournament.schedule_workings import draw_schedule_workings
from xlpoker.templates.tournament.seats import draw_seats
from xlpoker.templates.tournament.shove_workings import draw_shove_workings
from xlpoker.templates.tournament.staking import draw_makeup, draw_makeup_workings, draw_markup


def _draw(book: Book) -> None:
    draw_final_table(book)
    draw_call_or_fold(book)
    draw_bubble_factors(book)
    draw_deals(book)
    draw_schedule(book)
    draw_markup(book)
    draw_makeup(book)
    draw_seats(book)
    draw_icm_workings(book)
    draw_shove_workings(book)
    draw_hand_workings(book)
    draw_chart_points(book)
    draw_schedule_workings(book)
    draw_makeup_workings(book)


TEMPLATE = Template(
    "tournament",
    "Tournaments and staking",
    "What chips are worth in prize money, and what that means for all-ins, deals, a schedule and a backer.",
    _draw,
    modelled=[
        "Chips are valued by the Independent Chip Model (Malmuth–Harville): each place in turn goes to one of the "
        "players left, in proportion to their chips. It is exact, for up to ten players, or for fifty in the "
        "add-in edition.",
        "Call or fold prices one shove, with everyone else folding. Blinds count towards the call, antes are dead "
        "money, and a bounty counts only when you cover the shover. The risk premium is the extra equity that prize "
        "money asks for. A share such as 25% means the hands that do best against a random hand.",
        "A third player who is all-in from posting stays in, with a side pot. That hand is unknown, so it is taken to "
        "be as likely to come first, second or last.",
        "In a schedule, each paid place gets its buy-in back and the rest of the pool goes in proportion to "
        "1/place^1.1. You are as likely to take one paid place as another, and cash as often as your ROI requires.",
        "Under makeup the backer bears every loss, and a win repays makeup before it is shared.",
    ],
    not_modelled=[
        "ICM knows nothing of skill, position, rising blinds or later hands. It tends to undervalue a big stack that "
        "can lean on the others, and to overvalue a stack that is about to post the blinds.",
        "Players behind you who call too, and the value of your own or of future bounties. A split pot counts as "
        "half a win and half a loss.",
        "Satellite or bounty payouts in a schedule, moving down in stakes, and doubt about your ROI, which takes "
        "thousands of tournaments to measure.",
    ],
)
