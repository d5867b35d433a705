"""The EV tree sheet: fold, call or raise, with a re-raise to answer."""

from typing import NamedTuple

from xlpoker.templates.kit import Book, Page, Rule, styles


class Branch(NamedTuple):
    name: str
    probability: str | None = None
    payoff: str = "0"
    children: tuple["Branch", ...] = ()


def _showdown(after: str, equity: str, pot: str) -> tuple[Branch, Branch]:
    return Branch(f"Win after {after}", equity, pot), Branch(f"Lose after {after}", f"1-{equity}")


def _pot_with_later(put_in: str) -> str:
    """A call and a called raise win the same later, as far as the stack lasts, so that they can be compared."""
    return f"tree_pot+2*{put_in}+MIN(tree_later,tree_reraise-{put_in})"


_RERAISED = (
    Branch("Fold to the re-raise"),
    Branch(
        "Call the re-raise",
        payoff="tree_raise-tree_reraise",
        children=_showdown("the re-raise", "tree_reraise_equity", "tree_pot+2*tree_reraise"),
    ),
)
_RAISED = (
    Branch("They fold", "tree_folds", "tree_pot+tree_bet+tree_raise"),
    Branch(
        "They call",
        "MAX(0,1-tree_folds-tree_reraises)",
        children=_showdown("the raise", "tree_raise_equity", _pot_with_later("tree_raise")),
    ),
    Branch("They re-raise", "tree_reraises", children=_RERAISED),
)
CHOICES = (
    Branch("Fold"),
    Branch("Call", payoff="-tree_bet", children=_showdown("calling", "tree_call_equity", _pot_with_later("tree_bet"))),
    Branch("Raise", payoff="-tree_raise", children=_RAISED),
)

_AMOUNTS = [
    ("tree_pot", "Pot before the bet", 75),
    ("tree_bet", "Their bet", 25),
    ("tree_later", "Won later when you hit", 30),
    ("tree_raise", "You raise to", 80),
    ("tree_reraise", "They re-raise all-in to", 250),
]
_CHANCES = [
    ("tree_folds", "They fold to your raise", 0.4),
    ("tree_reraises", "They re-raise", 0.15),
    ("tree_call_equity", "Your equity if you call", 0.19),
    ("tree_raise_equity", "Your equity if your raise is called", 0.19),
    ("tree_reraise_equity", "Your equity against the re-raise", 0.3),
]
_FIRST_ROW = 7
_NOTE = (
    "Where nobody is all-in, enter the equity of one card: 19% for a flush draw on the flop, not 35%. "
    "What you win later counts after a call and after a called raise alike, up to the all-in amount."
)


def draw_tree(book: Book) -> None:
    page = book.page(
        "EV tree",
        [31, 13, 3, 30, 16, 9, 14, 13, 8],
        "Fold, call or raise?",
        "Each line shows what you pay or collect at that step, and what it is worth with all that can follow.",
        landscape=True,
    )
    _inputs(page)
    page.put_row("D6", ["What happens", "After", "Chance", "Pay or collect", "Worth", "Choice"], styles.HEADER)
    page.paint("D6:E6", styles.HEADER.but(align="left"))
    page.paint("F6:H6", styles.HEADER.but(align="right"))
    rows, end = _draw_branches(page, CHOICES, None, 0, _FIRST_ROW)
    best = f"MAX({','.join(f'H{row}' for row in rows)})"
    if book.edition == "addin":
        best = book.engine(f"EV_TREE({page.reference(f'D{_FIRST_ROW}:G{end - 1}')})").cell()
    page.put(f"D{end}:G{end}", "Value of the best line, against folding", styles.ROW_HEADER.but(align="left"))
    page.put(f"H{end}", _when_valid(best), styles.ROW_HEADER.but(align="right"), styles.SIGNED_MONEY, name="tree_value")
    choice = "".join(f'IF(I{row}="best",D{row},' for row in rows[:-1]) + f"D{rows[-1]}" + ")" * (len(rows) - 1)
    verdict = f'{choice}&" is best, worth "&FIXED(MAX({",".join(f"H{row}" for row in rows)}),2)&" on average."'
    page.put("A4:I4", _when_valid(verdict), styles.VERDICT, name="tree_verdict", lines=2)
    page.highlight(f"D{_FIRST_ROW}:I{end - 1}", f'$I{_FIRST_ROW}="best"', styles.GOOD)
    page.put(f"A{end + 2}:I{end + 2}", _NOTE, styles.NOTE)
    for row in range(_FIRST_ROW - 1, end + 2):
        page.sheet.row_dimensions[row].height = 18
    page.shrink_figures()
    page.finish(f"I{end + 2}", freeze="A7")


def _when_valid(formula: str) -> str:
    return f'=IF(tree_problem="",{formula},"")'


def _inputs(page: Page) -> None:
    page.put("A6:B6", "Amounts", styles.SECTION)
    for row, (name, label, amount) in enumerate(_AMOUNTS, 7):
        page.ask(f"B{row}", name, label, amount, Rule.number(), styles.MONEY)
    page.put("A13:B13", "Chances", styles.SECTION)
    for row, (name, label, chance) in enumerate(_CHANCES, 14):
        page.ask(f"B{row}", name, label, chance, Rule.percent(), styles.PERCENT)
    page.problem(
        "A5:I5",
        "tree_problem",
        [name for name, *_ in (*_AMOUNTS, *_CHANCES)],
        [
            ("tree_raise<=tree_bet", "Your raise must be more than their bet."),
            ("tree_reraise<tree_raise", "Their re-raise can't be less than your raise."),
            ("ROUND(tree_folds+tree_reraises,9)>1", "They can't fold and re-raise more than 100% of the time in all."),
        ],
    )


def _draw_branches(
    page: Page, branches: tuple[Branch, ...], parent: str | None, depth: int, row: int
) -> tuple[list[int], int]:
    """Draw the branches and all below them. Returns the branches' own rows, and the next free row."""
    rows = []
    for branch in branches:
        below, next_row = _draw_branches(page, branch.children, branch.name, depth + 1, row + 1)
        page.put(f"D{row}", branch.name, styles.LABEL.but(align="left", indent=2 * depth))
        page.put(f"E{row}", parent, styles.LABEL.but(colour=styles.GREY, size=9.5))
        page.put(f"F{row}", branch.probability and _when_valid(branch.probability), styles.VALUE, styles.PERCENT)
        page.put(f"G{row}", _when_valid(branch.payoff), styles.VALUE, styles.SIGNED_MONEY)
        page.put(f"H{row}", _when_valid(_value(branch, row, below)), styles.VALUE, styles.SIGNED_MONEY)
        rows.append(row)
        row = next_row
    best = f"MAX({','.join(f'H{each}' for each in rows)})"
    for branch, each in zip(branches, rows, strict=True):
        page.put(f"I{each}", None if branch.probability else _when_valid(f'IF(H{each}={best},"best","")'), styles.CELL)
    return rows, row


def _value(branch: Branch, row: int, below: list[int]) -> str:
    if below and branch.children[0].probability is None:
        return f"G{row}+MAX({','.join(f'H{each}' for each in below)})"
    return "+".join([f"G{row}", *(f"F{each}*H{each}" for each in below)])
