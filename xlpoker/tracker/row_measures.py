"""What the workings make of each row of a log. Nothing here needs the rows in order, or a formula in any of them.

The formulas are written for `xlsx.model`, and [field] is the log's cell. An edit recalculates every row of each column
that rests on the edited one, so as few as can be rest on the date or the cash-out.
"""

import re
from collections.abc import Iterable, Mapping

from xlpoker.formulas.text import literal
from xlpoker.tracker.fields import EXAMPLE, KINDS, SESSIONS, SIGNS, TRANSFERS, VENUES, Log
from xlpoker.xlsx.model import Sorted, sorting

FIRST_DAY, LAST_DAY = 61, 2_958_465
"""The date numbers on which all spreadsheet programs agree: March 1900 to the year 9999."""
ORDER_STEP, UNORDERED = 200_000, "9E+14"
"""A row's order is its minute times the step, plus its row. Rows without a date come after them all."""
DAY_STEP = 1440 * ORDER_STEP
TELLING = {SESSIONS: ("date", "buy_in", "cash_out", "profit", "hours"), TRANSFERS: ("date", "amount")}
"""A row with any of these is meant to count."""
COUNTED, FILTERED = 1, -1
"""A filtered row is left out of all but the bankroll."""
REASONS = {
    "error": "it holds an error",
    "no date": "it has no date",
    "bad date": "it has a date that is not one",
    "text": "it has text where a number belongs",
    "negative": "it has a negative number where none can be",
    "no profit": "it needs a profit, or a buy-in and a cash-out (0 if you won nothing)",
    "bad kind": "it has a type other than Cash or Tournament",
    "bad venue": "it says neither Live nor Online",
    "no amount": "it has no amount",
    "no rate": "it has no exchange rate; type one in the row, or list its currency once in Settings",
}
STATES = {fault: state for state, fault in enumerate(REASONS, COUNTED + 1)}
"""A row's state is 0 if it is empty or an example that is left out, COUNTED, FILTERED, or one of these."""
LABELLED = "stakes", "place", "game"
NOT_GIVEN = "(not given)"


def first_of(cases: Iterable[tuple[str, object]], otherwise: object) -> str:
    """The value of the first case whose condition holds."""
    tests = [f"IF({test},{value}," for test, value in cases]
    return f"{''.join(tests)}{otherwise}{')' * len(tests)}"


def replaced(text: str, replacements: Mapping[str, str]) -> str:
    for old, new in replacements.items():
        text = f"SUBSTITUTE({text},{literal(old)},{literal(new)})"
    return text


def label(text: str) -> str:
    """LibreOffice corrects 1/2 to ½, even in a cell of text."""
    return f'TRIM(LEFT(TRIM(SUBSTITUTE(SUBSTITUTE({text},CHAR(10)," "),"½","1/2")),60))'


def _is_one_of(cell: str, words: Iterable[str]) -> str:
    return f'IFERROR(FIND("|"&LOWER(TRIM({cell}))&"|","|{"|".join(words)}|"),0)>0'


def _signed(fields: Iterable[str]) -> str:
    return "".join(f"{'+' if SIGNS[field] > 0 else '-'}N([{field}])" for field in fields)


def in_block(log: Log, columns: Mapping[str, str | Sorted]) -> dict[str, str | Sorted]:
    """With the columns that every log has, and its cells spelt out."""

    def spelled(formula: str) -> str:
        return re.sub(r"\[(\w+)\]", lambda field: f"INDEX({log.column_name(field[1])},row)", formula)

    # The column of marks may have been deleted along with the examples.
    first = {"row": f"index+{log.noun}s_top", "example": f'IFERROR(IF([example]="{EXAMPLE}",1,0),0)'}
    return {name: spelled(each) if isinstance(each, str) else each for name, each in {**first, **columns}.items()}


def _faults(log: Log, fields: Iterable[str], others: Mapping[str, str]) -> str:
    """The state that these cells of numbers, and any other faults, would give a row."""
    cells = {f"[{field}]": log.columns[field].holds for field in fields}
    positive = ",".join(cell for cell, holds in cells.items() if holds != "signed")
    tests = {"text": f'TRIM({"&".join(f"T({cell})" for cell in cells)})<>""', "negative": f"MIN({positive or 0})<0"}
    cases = [(test, STATES[fault]) for fault, test in (tests | dict(others)).items()]
    return f"IFERROR({first_of(cases, COUNTED)},{STATES['error']})"


def _counting(log: Log, money_faults: Mapping[str, str], other_faults: Mapping[str, str], sound: str) -> dict[str, str]:
    """The cells typed most often are checked apart from the many others. `sound` is a faultless row's state."""
    money = [field for field in TELLING[log] if field not in ("date", "hours")]
    others = [field for field in log.columns if field in (*log.holding("amount", "signed"), "entries")]
    code, is_dated = "TRIM([currency])", f"ABS(2*N([date])-{FIRST_DAY + LAST_DAY})<={LAST_DAY - FIRST_DAY}"
    listed = f"IF(COUNTIF(rate_codes,{code})=1,SUMIF(rate_codes,{code},rate_values),0)"
    undated = [
        (f'TRIM({"&".join(f"[{field}]" for field in TELLING[log])})=""', 0),
        ('TRIM([date])=""', STATES["no date"]),
    ]
    cases = [
        (f"row>{log.noun}s_last", 0),
        ("example*examples_left_out", 0),
        (f"order>{UNORDERED}", f"IFERROR({first_of(undated, STATES['bad date'])},{STATES['error']})"),
        (f"money_state>{COUNTED}", "money_state"),
        (f"other_state>{COUNTED}", "other_state"),
    ]
    moment = "IF(clock<0,[date],INT([date])+clock)" if log is SESSIONS else "[date]"
    other_faults = {**other_faults, "no rate": "rate<=0"}
    return {
        "order": f"IFERROR(IF({is_dated},INT(1440*{moment}+0.0005)*{ORDER_STEP},{UNORDERED}),{UNORDERED})+index",
        "rate": f'IFERROR(IF(ISNUMBER([rate]),[rate],IF(OR({code}="",{code}=TRIM(currency)),1,{listed})),0)',
        "money_state": _faults(log, money, money_faults),
        "other_state": _faults(log, (each for each in others if each not in money), other_faults),
        "state": first_of(cases, sound),
        "counted": f"IF(ABS(state)={COUNTED},result,0)",
    }


def _labels() -> dict[str, str]:
    """A label's id is its first row, which has its weight. The # keeps MATCH from reading 1/2 as a date."""
    no_stakes = f'IF(kind=2,"Tournaments",IF(N([big_blind])>0,"Big blind "&[big_blind],"{NOT_GIVEN}"))'
    columns = {}
    for field in LABELLED:
        otherwise = no_stakes if field == "stakes" else literal(NOT_GIVEN)
        columns[field] = f'"#"&IFERROR(IF(TRIM([{field}])="",{otherwise},{label(f"[{field}]")}),"{NOT_GIVEN}")'
        found = f"MATCH({replaced(field, {'~': '~~', '*': '~*', '?': '~?'})},sessions.{field},0)"
        columns[f"{field}_id"] = f"IF({field}=above.{field},above.{field}_id,{found})"
        columns[f"{field}_weight"] = f"IF({field}_id=index,{ORDER_STEP}*COUNTIF(sessions.{field}_id,index)-index,0)"
    return columns


_COST = "(N([buy_in])*MAX(1,N([entries]))+N([rebuys]))"
_EXTRAS = [field for field in SIGNS if field not in ("buy_in", "rebuys", "cash_out")]
FROM_PARTS = f"[cash_out]-{_COST}{_signed(_EXTRAS)}"
_OFF_THE_TABLE = _signed(field for field in _EXTRAS if field != "bounties")
_AT = f"MOD(sorted,{ORDER_STEP})"
_IS_SEEN = "seen>N(above.seen)"
_CLOCKED = [
    ('TRIM([duration])<>""', "IF(AND(N([duration])>0,N([duration])<1),ROUND([duration]*86400,3)/3600,0)"),
    ("COUNT([start],[end])=2", "ROUND(24*MOD([end]-[start],1),2)"),
]
_FORMAT, _GENERAL = (f'LEFT(CELL("format",{cell}),1)' for cell in ("[hours]", "row"))
HOURS_STEPS = {
    "clocked": f"IFERROR({first_of(_CLOCKED, 0)},0)",
    # 6:00 is stored as 0.25 and 36:00 as 1.5, so a small number is sure only where the clock says the same.
    "unsure": "IFERROR(IF(AND(N([hours])>0,N([hours])<2,OR(clocked=0,ABS(N([hours])-clocked)>0.006)),1,0),0)",
    # A pasted time brings its format along. General's letter differs between programs, and some tell no format.
    "as_time": f'IFERROR(IF(INT(N([hours]))=1,IF(ISNUMBER(FIND({_FORMAT},"F,."&{_GENERAL})),0,1),0),0)',
    "refused": "IF(unsure=0,0,IF([hours]<1,1,as_time))",
}
"""Whether the number under Hours may be a time, and so can't be counted."""
DOUBTS = {
    "hours": 'AND(played=0,OR(N([hours])<>0,TRIM([duration])<>""))',
    "blind": "AND(kind=1,blind<0)",
    "short": "unsure=1",
}
"""What the Dashboard remarks on in a row that counts. A row's doubt is the first that holds, from 1."""
_IS_SHOWN = [
    "order>=wanted_from,order<wanted_to,OR(wanted_kind=0,kind=wanted_kind),OR(wanted_venue=0,venue=wanted_venue)",
    *(f'OR(wanted_{field}="#",{field}=wanted_{field})' for field in LABELLED),
]
_SOUND = f"IF(filters_set=0,{COUNTED},IF(AND({','.join(_IS_SHOWN)}),{COUNTED},{FILTERED}))"
_KIND = [
    ('TRIM([kind])=""', f"IF({_is_one_of('[stakes]', KINDS['Tournament'])},2,1)"),
    *((_is_one_of("[kind]", words), number) for number, words in enumerate(KINDS.values(), 1)),
]
_VENUE = [('TRIM([online])=""', "usual_venue"), *((f'TRIM([online])="{v}"', i) for i, v in enumerate(VENUES, 1))]
_TRANSFERRED = "IFERROR(rate*N([amount]),0)"
_NO_PROFIT = "IF(ISNUMBER([profit]),FALSE,COUNT([buy_in],[cash_out])<2)"

SESSION_COLUMNS = in_block(
    SESSIONS,
    {
        "clock": "IF(ISNUMBER([start]),MOD([start],1),-1)",
        **_counting(SESSIONS, {"no profit": _NO_PROFIT}, {"bad kind": "kind=0", "bad venue": "venue=0"}, _SOUND),
        "kind": f"IFERROR({first_of(_KIND, 0)},0)",
        "venue": f"IFERROR({first_of(_VENUE, 0)},0)",
        **_labels(),
        "shown": f"IF(state={COUNTED},1,0)",
        "weekday": f"IF(order>{UNORDERED},0,WEEKDAY(INT(order/{DAY_STEP}),2))",
        # -1 where the stakes are not among those that are told apart.
        "blind": "IF(ISNUMBER([big_blind]),MAX(0,[big_blind]),"
        "IFERROR(INDEX(stakes_labels.blind,MATCH(stakes_id,stakes_labels.id,0)),-1))",
        **HOURS_STEPS,
        "played": "IF(refused=1,0,IF(ISNUMBER([hours]),IF(AND([hours]>0,[hours]<1),clocked,MAX(0,[hours])),clocked))",
        "doubt": f"IFERROR({first_of(((test, i) for i, test in enumerate(DOUBTS.values(), 1)), 0)},1)",
        "per_hour": "IF(played>0,1/played,0)",
        "hands": "IFERROR(IF(AND(kind=1,blind>0),"
        "IF(N([hands])>0,[hands],played*IF(venue=1,live_pace,online_pace)),0),0)",
        "per_blind": "IF(hands*rate=0,0,1/rate/blind)",
        "per_hand": "IF(hands=0,0,1/hands)",
        # The amounts are in the home currency from here on.
        "cost": f"IFERROR(rate*{_COST},0)",
        "priced": "COUNT([buy_in])",
        "extras": f"IFERROR(rate*(0{_signed(_EXTRAS)}),0)",
        "expenses": "IFERROR(rate*N([expenses]),0)",
        "rakeback": "IFERROR(rate*N([rakeback]),0)",
        "adjusted": "COUNT([all_in_ev])",
        "expected": f"IF(adjusted=0,0,IFERROR(rate*([all_in_ev]{_OFF_THE_TABLE}),0))",
        "result": f"IF(money_state={COUNTED},IF(ISNUMBER([profit]),rate*[profit],rate*[cash_out]-cost+extras),0)",
        "cashed": "IF(kind<2,0,IF(IF(ISNUMBER([cash_out]),[cash_out],ROUND(result+cost-extras,6))>0,1,0))",
        "overrules": "IF(extras=0,0,IF(AND(COUNT([cash_out])=0,ISBLANK([key])),1,0))",
        # The rest is in order of time.
        **sorting("order", "sorted"),
        "seen": f"N(above.seen)+INDEX(sessions.shown,{_AT})",
        "running": f"N(above.running)+IF({_IS_SEEN},INDEX(sessions.result,{_AT}),0)",
        "luck": f"N(above.luck)+IF({_IS_SEEN},INDEX(sessions.adjusted,{_AT})*(running-N(above.running))"
        f"-INDEX(sessions.expected,{_AT}),0)",
        # Sessions of the same minute, such as a day's without a Start, have no order, so they are one step.
        "ends": f"IF(INT(sorted/{ORDER_STEP})=INT(N(below.sorted)/{ORDER_STEP}),0,1)",
        "fall": "MAX(IF(ends=1,0,-1E+99),N(above.fall)+N(above.running)-running)",
    },
)
TRANSFER_COLUMNS = in_block(
    TRANSFERS, _counting(TRANSFERS, {"no amount": "COUNT([amount])=0"}, {}, str(COUNTED)) | {"result": _TRANSFERRED}
)

_BEFORE_BRACKET = 'LOWER(LEFT(label,FIND("(",label&"(")-1))'
_NAMES_NL = {"no limit": "nl", "no-limit": "nl", "pot limit": "plo", "pot-limit": "plo", "-max": "max"}
_SIGNS_OF_MONEY = dict.fromkeys("$€£¥", "") | {"-": "/", "¢": "c", ",": "."}
_GAMES = dict.fromkeys(["nlhe", "nlh", "nl", "plo"], " ")
_IS_FIXED_LIMIT = f"words<>{replaced('words', dict.fromkeys(['limit', 'fl', 'lhe'], ''))}"
_DIGITS = 'VALUE(SUBSTITUTE(IF(unit=1,token,LEFT(token,LEN(token)-1)),".",MID(0.5,2,1)))'
_HAS_THOUSANDS = 'AND(unit=1,LEN(token)>4,LEFT(RIGHT(token,4),1)=".",LEFT(token,1)<>"0")'
STAKES_STEPS = {
    "words": replaced(_BEFORE_BRACKET, _NAMES_NL | _SIGNS_OF_MONEY | {"nlhe": "nl"}),
    "slash": 'IFERROR(FIND("/",words),0)',
    "rest": f'TRIM(SUBSTITUTE({replaced("MID(words,slash+1,99)", _GAMES)},"/"," "))',
    "token": 'LEFT(rest,FIND(" ",rest&" ")-1)',
    "unit": 'IF(OR(RIGHT(token,1)="p",RIGHT(token,1)="c"),0.01,IF(RIGHT(token,1)="k",1000,1))',
    # MID(0.5,2,1) is the user's decimal mark.
    "number": f"IFERROR(ROUND({_DIGITS}*unit*IF({_HAS_THOUSANDS},1000,1),6),0)",
    # NL100 names a buy-in of 100 big blinds, but PLO5 is a game with five cards. Fixed limit names bets, not blinds.
    "blind": f"IF({_IS_FIXED_LIMIT},0,IF(slash>0,number,IF(AND(words<>{replaced('words', _GAMES)},"
    'OR(number=2,MOD(number,5)=0),OR(number<>5,words=SUBSTITUTE(words,"plo",""))),number/100,0)))',
}
"""From a label such as $1/$2, 10p/20p or NL100 to its big blind, or 0."""
