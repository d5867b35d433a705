"""Reads a typed range, such as QQ+,AK, in plain formulas.

It takes the part of the notation that treats the suits alike and has no brackets. Whatever it takes means just what
it means to xlpoker's functions, and anything else is refused and quoted.

A hidden sheet has a row for each entry. Starting hands have two orders, by top card and then kicker, and by gap and
then top card. An entry is a stretch of one order, and a hand takes its weight from the last entry that covers it.
"""

from functools import cache
from itertools import accumulate

from openpyxl.utils import get_column_letter

from xlpoker.cards.classes import CLASS_COUNT, CLASS_NAMES, CLASS_SIZES
from xlpoker.cards.deck import COMBO_COUNT
from xlpoker.cards.notation.lists import LARGEST_ROUNDED_WEIGHT
from xlpoker.cards.notation.ranking import ranking
from xlpoker.formulas.text import literal
from xlpoker.templates.kit import Check, Workings
from xlpoker.templates.kit.typed_cards import RANKS, SPACES

MOST_ENTRIES = CLASS_COUNT
"""Enough to give each hand its own weight."""

_TOP = 4
_BOTTOM = _TOP + MOST_ENTRIES - 1
_ACE, _ANY = len(RANKS), len(RANKS) + 1
_KINDS = {"s": 1, "o": 2, "": 3}
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_JOINED = {" - ": "-", "- ": "-", ": ": ":", "@ ": "@", "! ": "!", "!": " !"}
_ABOUT = "A row for each entry of the typed range. The last column is apart: it has each starting hand's weight."
_FAULTS = {
    "hands": "Write hands as in AKs, QQ+, 99-22, T9s-54s, Ax, AA:0.5 or !55, with no suits or brackets.",
    "weight": "A weight is from 0 to 1, as in AA:0.5, AA:50% or AA@50, and can't follow a !.",
    "comma": "Write a decimal with a point, or put a space after the comma.",
    "share": "A share such as 15% must stand alone. If it is only a label, delete it.",
    "first": "A ! takes hands out of those before it. For all but these, put random first.",
}


def _rank(text: str, position: int) -> str:
    """From 1 for a deuce to 13 for an ace, 14 for x, and otherwise 0."""
    return f'IFERROR(FIND(MID({text}&"????",{position},1),"{RANKS}x"),0)'


def _is_digit(character: str) -> str:
    return f'AND({character}<>"",ISNUMBER(FIND({character},"0123456789")))'


def _decimal(text: str, digits: str) -> str:
    """Or -1. `digits` is the text without its point, since VALUE would want a comma in many countries."""
    left_over = digits
    for digit in range(10):
        left_over = f'SUBSTITUTE({left_over},"{digit}","")'
    places = f'LEN({digits})+1-FIND(".",{text}&".")'
    return f'IF(AND({digits}<>"",{left_over}=""),IFERROR(VALUE({digits})/10^({places}),-1),-1)'


# In each step, {name} is an earlier step's cell in the same row.
_STEPS = {
    "body": 'LOWER(IF(LEFT({entry},1)="!",MID({entry},2,LEN({entry})),{entry}))',
    "before": 'LEFT({body},FIND(":",SUBSTITUTE({body},"@",":")&":")-1)',
    "hands": 'IF(OR({before}="random",{before}="any",{before}="*"),"xx",SUBSTITUTE({before},"10","t"))',
    "number": 'MID({body},LEN({before})+2,MAX(0,LEN({body})-LEN({before})-1-IF(RIGHT({body},1)="%",1,0)))',
    "weight": 'IF({before}={body},IF(LEFT({entry},1)="!",0,1),'
    + _decimal("{number}", 'SUBSTITUTE({number},".","",1)')
    + '/IF(OR(RIGHT({body},1)="%",ISNUMBER(FIND("@",{body}))),100,1))',
    "high": f"MAX({_rank('{hands}', 1)},{_rank('{hands}', 2)})",
    "low": f"MIN({_rank('{hands}', 1)},{_rank('{hands}', 2)})",
    "tail": 'MID({hands},IF(OR(MID({hands},3,1)="s",MID({hands},3,1)="o"),4,3),9)',
    "end_high": f"IF(LEN({{tail}})>1,MAX({_rank('{tail}', 2)},{_rank('{tail}', 3)}),"
    f'IF(OR({{high}}>{{low}},{{tail}}=""),{{high}},IF({{tail}}="+",{_ACE},1)))',
    "end_low": f"IF(LEN({{tail}})>1,MIN({_rank('{tail}', 2)},{_rank('{tail}', 3)}),"
    'IF({high}={low},{end_high},IF({tail}="",{low},IF({tail}="+",{high}-1,1))))',
    "suffixes": "MID({hands},3,MAX(0,LEN({hands})-2-LEN({tail})))&MID({tail},4,9)",
}
_KIND = 'IF({suffixes}="",0,IF(OR({suffixes}="s",{suffixes}="ss"),1,IF(OR({suffixes}="o",{suffixes}="oo"),2,-1)))'
_IS_WILD = f"{{high}}={_ANY}"
_BY_GAP = f"IF(AND({{high}}<{_ANY},{{high}}-{{low}}={{end_high}}-{{end_low}}),1,0)"
# A hand's place in an order is 100 times its top card or gap, plus its kicker or top card. Kx is the hands whose top
# card is a king, "or kicker".
_ENDS = (
    f"IF({_IS_WILD},IF({{low}}={_ANY},0,100*{{low}}),"
    "IF({by_gap}=1,100*({high}-{low})+{high},100*{high}+{low}))",
    f'IF({_IS_WILD},100*IF({{tail}}="+",{_ANY},{{low}})+99,'
    "IF({by_gap}=1,100*({high}-{low})+{end_high},100*{high}+{end_low}))",
)
# These hold numbers in empty rows too, as the hands' weights read whole columns of them.
_STRETCH = {
    "kind": _KIND,
    "by_gap": _BY_GAP,
    "middle": "({}+{})/2".format(*_ENDS),
    "reach": f"ABS({_ENDS[0]}-{{middle}})",
    "or_kicker": f"IF({_IS_WILD},{{low}},0)",
}
_READABLE = (
    f'IF({_IS_WILD},AND({{low}}>0,MID({{hands}},2,1)="x",OR({{tail}}="",{{tail}}="+")),'
    f"AND({{low}}>0,{{end_low}}>0,{{end_high}}<{_ANY},{{kind}}>=0,OR({{high}}>{{low}},{{kind}}=0),"
    'OR({tail}="",{tail}="+",LEFT({tail},1)="-"),LEN({tail})<5,'
    "OR({by_gap}=1,AND({high}={end_high},{high}>MAX({low},{end_low})))))"
)
_COLUMNS = {
    step: get_column_letter(number)
    for number, step in enumerate(["position", "start", "entry", *_STEPS, *_STRETCH, "fault", "hand_weight"], 1)
}


@cache
def _share_thresholds() -> dict[int, float]:
    """For each hand, the number of combinations above which the nearest top share holds it."""
    sizes = [int(CLASS_SIZES[hand]) for hand in ranking()]
    totals = zip(ranking(), sizes, accumulate(sizes), strict=True)
    return {hand: total - size / 2 for hand, size, total in totals}


class TypedRange:
    def __init__(self, workings: Workings, name: str, noun: str) -> None:
        """`name` is the input's, and `noun` is what a sentence calls it."""
        self._noun = noun
        headers = [step.replace("_", " ").capitalize() for step in _COLUMNS]
        self._page = workings.book.hidden_page(name.replace("_", " ").capitalize(), headers, _ABOUT)
        workings.heading(name)
        self._with_commas = _tidied(workings, name)
        self._text = workings.cell("Entries", f'TRIM(SUBSTITUTE(SUBSTITUTE({self._with_commas},","," "),";"," "))')
        self.is_typed = f'{self._with_commas}<>""'
        self._share = self._lone_share(workings)
        past_end = MOST_ENTRIES + 1
        faulty = f"SUMPRODUCT(MAX(({self._column('fault')}>0)*({past_end}-{self._column('position')})))"
        self._first_fault = workings.cell("The first entry with a fault, or 0", f"MOD({past_end}-{faulty},{past_end})")
        self._page.sheet.append({_COLUMNS[step]: 0 for step in ("position", "start", "weight")})
        for hand in range(CLASS_COUNT):
            self._page.sheet.append([hand + 1, *self._entry(_TOP + hand), self._hand_weight(hand)])

    def weight(self, hand: int) -> str:
        return self._page.reference(f"{_COLUMNS['hand_weight']}{_TOP + hand}")

    @property
    def checks(self) -> list[Check]:
        faults, entries, place = self._column("fault"), self._column("entry"), self._first_fault
        advice = f"CHOOSE(INDEX({faults},{place}),{','.join(map(literal, _FAULTS.values()))})"
        subject = self._noun.capitalize()
        count = f'LEN({self._text})-LEN(SUBSTITUTE({self._text}," ",""))+1'
        return [
            (f"{place}>0", f'="{subject} has “"&LEFT(INDEX({entries},{place}),20)&"”. "&{advice}'),
            (f"{count}>{MOST_ENTRIES}", f"{subject} has more than {MOST_ENTRIES} entries, which is the most."),
        ]

    def _column(self, step: str, top: int = _TOP) -> str:
        return self._page.reference(f"{_COLUMNS[step]}{top}:{_COLUMNS[step]}{_BOTTOM}")

    def _lone_share(self, workings: Workings) -> str:
        """A cell with the percentage, where the whole text is one such as 15%, and otherwise -1."""
        text = self._text
        every = f'OR(LOWER({text})="any two",LOWER({text})="any two cards")'
        number = workings.cell(
            "Before a last %", f'IF({every},"100",IF(RIGHT({text},1)="%",LEFT({text},LEN({text})-1),""))'
        )
        percent = workings.cell("As a number", _decimal(number, f'SUBSTITUTE({number},".","",1)'))
        return workings.cell("The top share, in percent", f"IF({percent}>100,-1,{percent})")

    def _entry(self, row: int) -> list[str]:
        cells = {step: f"{letter}{row}" for step, letter in _COLUMNS.items()}
        start, entry, text = cells["start"], cells["entry"], self._text
        formulas = [
            f"{_COLUMNS['start']}{row - 1}+LEN({_COLUMNS['entry']}{row - 1})+1",
            f'IF(OR({start}>LEN({text}),{self._share}>=0),"",MID({text},{start},FIND(" ",{text}&" ",{start})-{start}))',
            *(f'IF({entry}="","",{step.format_map(cells)})' for step in _STEPS.values()),
            *(f'IF({entry}="",-1,{step.format_map(cells)})' for step in _STRETCH.values()),
            f'IF({entry}="",0,{self._fault(row, cells)})',
        ]
        return [f"={formula}" for formula in formulas]

    def _fault(self, row: int, cells: dict[str, str]) -> str:
        """The number of the first that applies, or 0."""
        following = f"{_COLUMNS['entry']}{row + 1}"
        conditions = {
            "share": 'RIGHT({hands},1)="%"',
            "hands": f"NOT({_READABLE})",
            # QQ:0,75 would otherwise be no QQ, and 75.
            "comma": f"AND({{before}}<>{{body}},{{weight}}<1,{_is_digit('RIGHT({body},1)')},"
            'ISERROR(FIND(".",{number})),'
            f"{_is_digit(f'LEFT({following},1)')},{_is_digit(f'RIGHT({following},1)')},"
            f'ISERROR(FIND(":",SUBSTITUTE(SUBSTITUTE({following},"@",":"),"-",":"))),'
            f'ISNUMBER(FIND({{entry}}&","&{following},{self._with_commas})))',
            "weight": f"OR({{weight}}<0,{{weight}}>{LARGEST_ROUNDED_WEIGHT},"
            'AND(LEFT({entry},1)="!",{before}<>{body}))',
        } | ({"first": 'LEFT({entry},1)="!"'} if row == _TOP else {})
        formula = "0"
        for fault, condition in reversed(conditions.items()):
            formula = f"IF({condition.format_map(cells)},{list(_FAULTS).index(fault) + 1},{formula})"
        return formula

    def _hand_weight(self, hand: int) -> str:
        name = CLASS_NAMES[hand]
        high, low = (1 + RANKS.index(rank) for rank in name[:2].lower())
        by_top, by_gap = 100 * high + low, 100 * (high - low) + high
        position, kind, is_by_gap, middle, reach, kicker = (
            f"${_COLUMNS[step]}${_TOP}:${_COLUMNS[step]}${_BOTTOM}" for step in ("position", *_STRETCH)
        )
        covers = f"((ABS({by_top}+({by_gap - by_top})*{is_by_gap}-{middle})<={reach})+({kicker}={low})>0)"
        last = f"SUMPRODUCT(MAX({position}*{covers}*(({kind}=0)+({kind}={_KINDS[name[2:]]}))))"
        by_entries = f"MIN(1,INDEX({self._column('weight', _TOP - 1)},1+{last}))"
        by_share = f"IF({self._share}*{COMBO_COUNT}/100>{_share_thresholds()[hand]:g},1,0)"
        return f'=IF(OR({self._text}="",{self._first_fault}>0),0,IF({self._share}>=0,{by_share},{by_entries}))'


def _tidied(workings: Workings, name: str) -> str:
    """A cell with one kind of space and of dash, and no space inside an entry."""
    text = f'{name}&""'
    for old, new in [*((space, " ") for space in SPACES[1:]), *((literal(dash), "-") for dash in _DASHES)]:
        text = f'SUBSTITUTE({text},{old},"{new}")'
    text = workings.cell("With plain spaces and dashes", f'IFERROR(TRIM({text}),"?")')
    for old, new in _JOINED.items():
        text = f'SUBSTITUTE({text},"{old}","{new}")'
    return workings.cell("With each entry in one piece", f"TRIM({text})")
