"""What the Dashboard says, for both its formulas and their twin in Python. {name} is one of its figures."""

NONE = "–"
NOT_GIVEN = "(not given)"
OTHERS = "All others"
LONGEST_LABEL = 60
WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
NO_DEPOSIT, SORT_FIRST, MEND_FIRST = "Add a deposit", "Sort by date first", "Mend the rows first"

SUBHEADING = (
    "Amounts are in {money}. Type your sessions on the Sessions sheet, and deposits and withdrawals on Transfers."
)
EMPTY = "There are no sessions yet. Type the first one on the Sessions sheet."
ONLY_EXAMPLES = "EXAMPLE FIGURES. They come from the rows marked example, and go when you add a row of your own."
EXAMPLES_LEFT_OUT = "Rows marked example are left out ({example_rows:.0f} of them). You can delete them."

DOUBTFUL_HOURS = "Check the Hours under 1: 6:00 and 12:00 are stored as 0.25 and 0.5, so type those as 6 and 12. "
TYPED_PROFIT = "A typed Profit is final, so the expenses and rakeback beside it are taken as already in it. "
OUT_OF_ORDER = (
    "Sessions are out of date order, or have empty rows between them. Sort them by date to see the drawdown; "
    "nothing else depends on it. "
)

TOO_FEW = "It takes many sessions to learn anything about a win rate."
RANGE = "Your true win rate could be anywhere from {low:,.2f} to {high:,.2f} {unit} ({percent}% confidence). "
FEW = (
    "Only {all_sample:.0f} sessions prove next to nothing: the real range is wider still, and the risk of ruin is a "
    "guess."
)
WINNING, LOSING = "All of that range is winning.", "All of that range is losing."
UNPROVEN = "These results do not yet show whether you are a winner or a loser."

LABELS = {
    "total_hours_label": "in {all_timed:.0f} of {all_count:.0f} sessions",
    "hourly_label": "in those {all_timed:.0f}, which made {all_timed_net:,.2f}",
    "risk_of_ruin_label": "judged by {all_sample:.0f} of {all_count:.0f} sessions",
    "bb_per_100_label": "bb/100, in {cash_in_blinds:.0f} of {cash_count:.0f} sessions",
    "total_hands_label": "Hands, in {cash_in_blinds:.0f} of {cash_count:.0f} sessions",
    "buy_ins_label": "Buy-ins, for {tournament_priced:.0f} of {tournament_count:.0f} played",
    "roi_label": "Return on investment (ROI), in those {tournament_priced:.0f}",
    "in_the_money_label": "In the money (ITM), in all {tournament_count:.0f}",
    "total_luck_label": "All-in luck, in {all_adjusted:.0f} of {all_count:.0f} sessions",
}
"""Each says which sessions the figure of the same name covers."""
