"""Each figure of the Dashboard, declared once as a formula on the workings, from which its stored value follows too."""

import re
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from xlpoker.formulas.text import literal
from xlpoker.tracker import row_measures as per_row
from xlpoker.tracker.fields import FORMAT_VERSION, HANDS, KINDS, LOGS, SESSIONS, TRANSFERS, VENUES, Log
from xlpoker.tracker.row_formulas import hand_columns
from xlpoker.tracker.row_measures import COUNTED, DAY_STEP, FILTERED, LABELLED, ORDER_STEP, UNORDERED, first_of
from xlpoker.xlsx.functions import Column
from xlpoker.xlsx.model import Block, Calculation, Model, Sorted

SPARE_ROWS = {SESSIONS: 2500, TRANSFERS: 500, HANDS: 500}
"""How many more rows the workings have room for, each time that xlpoker saves a tracker."""
PERIODS, LISTED, MOST_LABELS, CURVE_POINTS = 12, 25, 200, 100
"""How many months and years are shown; how many labels of a kind are shown, and told apart; the curve's steps."""
SAMPLES = {"all": 0, "cash": 1, "tournament": 2}
SETTINGS = {
    "hands_per_hour": ("Hands an hour, live", 1, 5000),
    "online_hands_per_hour": ("Hands an hour, online", 1, 5000),
    "confidence": ("Confidence", 0.5, 0.999),
    "enough_sessions": ("Fewest sessions to judge by", 2, 10_000),
    "months_back": ("Months to look back", 0, 600),
}
"""The numbers on Settings, with their labels and their lowest and highest values."""
FILTERS = {"from": "From date", "to": "To date", "kind": "Type", "online": "Live or online"}
FILTERS |= {field: field.title() for field in LABELLED}
INPUTS = "currency", "usual_play", *SETTINGS, *(f"filter_{name}" for name in FILTERS)
PLAY = "play_winrate", "play_stdev", "play_hands"
"""What the hand histories say. They are copied into the workings, so that the Play sheet can be deleted."""
NAMED = {
    **{name: name for name in ("tracker_version", "tracker_revision", "settings_notice")},
    **{name: name for name in ("sessions_moved", "transfers_moved", "hands_moved", "sessions_notice", "hands_notice")},
    **{f"{field}_choices": f"{field}_labels.label" for field in LABELLED},
    **{f"timeline_{column}": f"sessions.{column}" for column in ("order", "sorted", "running", "fall")},
    "session_results": "sessions.counted",
    "transfer_results": "transfers.counted",
    "hand_results": "hands.given_up",
}
"""The defined names on the workings, and what each stands for."""
NONE = '"–"'


def _said(sentence: str) -> str:
    """Text with {expressions} in it, as a formula."""
    pieces = re.split(r"\{(.*?)\}", sentence)
    return "&".join(piece if i % 2 else literal(piece) for i, piece in enumerate(pieces) if piece)


def _if_any(count: str, sentence: str) -> str:
    return f'IF({count}=0,"",{_said(sentence)})'


def _sum(terms: str, *, first: str = "") -> str:
    """Over the sessions that the Dashboard shows: the product of these columns, where these tests of columns hold.

    In LibreOffice each test costs as much as two columns, and SUMIFS is slower still.
    """
    factors = [*first.split(), "shown", *terms.split()]
    spelled = (f"sessions.{each}" if each.isidentifier() else f"--(sessions.{each})" for each in factors)
    return f"SUMPRODUCT({','.join(spelled)})"


def _count(test: str) -> str:
    """Of the sessions shown, those for which a test such as kind=2 holds. It is twice as quick as `_sum`."""
    return f"SUMIF(sessions.{test.replace('=', ',')},sessions.shown)"


def _ratio(total: str, by: str) -> str:
    return f"IF({by}=0,{NONE},{total}/{by})"


def _stdev(count: str, squares: str, total: str, periods: str) -> str:
    """SESSION_STDEV multiplied out: Σ(x − μt)²/t = Σx²/t − (Σx)²/Σt."""
    return f"SQRT(MAX(0,{squares}-{total}^2/{periods})/({count}-1))"


def _minute_of(count: str) -> str:
    """When the session began that is so many along, of those shown."""
    return f"INT(INDEX(sessions.sorted,IFERROR(MATCH({count}-0.5,sessions.seen),0)+1)/{ORDER_STEP})"


def _position(cell: str, words: Any) -> str:
    return first_of(((f'TRIM({cell})="{word}"', i) for i, word in enumerate(words, 1)), 0)


def watched_columns() -> list[tuple[Log, str]]:
    """Those whose headings the workings watch. Each has a figure, its name and _moved, that `model` is given."""
    return [(log, field) for log in LOGS for field in log.columns if log is not HANDS or field != "date"]


def _inputs() -> dict[str, str]:
    bounds = [
        (f"IFERROR(OR(COUNT({name})=0,N({name})<{low},N({name})>{high}),TRUE)", f'"“{label}” must be {low} to {high}."')
        for name, (label, low, high) in SETTINGS.items()
    ]
    examples = [f"SUMPRODUCT(--({logs}.example=1),--({logs}.order<{UNORDERED}))" for logs in ("sessions", "transfers")]
    is_set = [f'IFERROR(IF(TRIM(filter_{name})="",0,1),1)' for name in FILTERS]
    is_understood = "COUNT(filter_from,filter_to)+MIN(1,wanted_kind)+MIN(1,wanted_venue)"
    return {
        "settings_notice": first_of([*bounds, ("usual_venue=0", '"“Usual play” must be Live or Online."')], '""'),
        "usual_venue": f"IFERROR({_position('usual_play', VENUES)},0)",
        "live_pace": "IFERROR(MAX(0,N(hands_per_hour)),0)",
        "online_pace": "IFERROR(MAX(0,N(online_hands_per_hour)),0)",
        "example_rows": "+".join(examples),
        "own_rows": "COUNT(session_date,transfer_date)-example_rows",
        "examples_left_out": "IF(own_rows>0,example_rows,0)",
        "filters_set": "+".join(is_set),
        "filters_wrong": f"{'+'.join(is_set[:4])}-({is_understood})",
        "wanted_from": f"IF(ISNUMBER(filter_from),INT(filter_from)*{DAY_STEP},0)",
        "wanted_to": f"IF(ISNUMBER(filter_to),(INT(filter_to)+1)*{DAY_STEP},{UNORDERED})",
        "wanted_kind": f"IFERROR({_position('filter_kind', KINDS)},0)",
        "wanted_venue": f"IFERROR({_position('filter_online', VENUES)},0)",
        **{f"wanted_{field}": f'"#"&IFERROR({per_row.label(f"filter_{field}")},"?")' for field in LABELLED},
    }


def _room(log: Log, telling: Iterable[str]) -> dict[str, str]:
    """The last row is the last that has a number in a `telling` column, or text in the first."""
    name, columns = f"{log.noun}s", list(map(log.column_name, telling))
    lasts = [f'IFERROR(MATCH("zzzz",{columns[0]}),0)', *(f"IFERROR(MATCH(9E+307,{each}),0)" for each in columns)]
    full = f"NOT COUNTED: {log.title} below row {{{name}_room}}. Poker > Update or xlpoker upgrade makes room for them."
    return {
        f"{name}_top": f"ROW({log.header_name})",
        f"{name}_room": f"MAX({name}.row)",
        f"{name}_last": f"MAX({','.join(lasts)})",
        f"{name}_full": _said(full),
    }


def _problems(log: Log) -> dict[str, str]:
    name, title = f"{log.noun}s", log.title
    reasons = [(f"{name}_state={per_row.STATES[fault]}", literal(why)) for fault, why in per_row.REASONS.items()]
    firsts = [f"IFERROR(MATCH({state},{name}.state,0),1E+9)" for state in per_row.STATES.values()]
    more = _if_any(f"{name}_flagged-1", f", and {{({name}_flagged-1)}} more")
    deleted = f"A column of {title} has been deleted. Undo that, or let xlpoker upgrade put it back."
    moved = (
        f"DO NOT TRUST THESE FIGURES: cells of {title} have moved to other columns. Undo that or move them back. "
        "To add or move a column, right-click its letter."
    )
    flagged = _said(f"NOT COUNTED: {title} row {{({name}_first+{name}_top)}}, as {{{name}_reason}}") + f'&{more}&"."'
    cases = [(f"{name}_deleted>0", literal(deleted)), (f"{name}_moved>0", literal(moved))]
    return _room(log, per_row.TELLING[log]) | {
        f"{name}_flagged": f"SUMPRODUCT(--({name}.state>{COUNTED}))",
        f"{name}_first": f"IF({name}_flagged=0,1,MIN({','.join(firsts)}))",
        f"{name}_state": f"INDEX({name}.state,{name}_first)",
        f"{name}_reason": first_of(reasons, '""'),
        f"{name}_flag": f'IF({name}_last>{name}_room,{name}_full,IF({name}_flagged>0,{flagged},""))',
        f"{name}_problem": first_of(cases, f"{name}_flag"),
    }


_REMARKS = {
    "hours": "HOURS NOT COUNTED: ROW. Hours takes a number from 1 up, formatted as a number, such as 5.5 or 25.5. "
    "Move a time such as 5:30 or 0:30 to Duration.",
    "blind": f"NOT IN bb/100: ROW. Type its Big blind, since its stakes are not among your {MOST_LABELS} most played.",
    "short": "ROW has 1 to 2 Hours, which is also how a time from 24:00 up is stored. Type 25:30 as 25.5.",
    "final": "ROW has a typed Profit, which is final: the amounts beside it are taken as already in it.",
}


def _notices() -> dict[str, str]:
    def of_last(column: str) -> str:
        return f"INDEX(sessions.{column},sessions_last-sessions_top)"

    remarks = {}
    marks = {name: ("doubt", i) for i, name in enumerate(per_row.DOUBTS, 1)} | {"final": ("overrules", 1)}
    for name, (column, value) in marks.items():
        remarks[f"{name}_count"] = f"SUMPRODUCT(--(sessions.{column}={value}))"
        row = f"Sessions row {{(MATCH({value},sessions.{column},0)+sessions_top)}} (of {{{name}_count}} such)"
        remarks[f"{name}_remark"] = _if_any(f"{name}_count", _REMARKS[name].replace("ROW", row))
    problems = [
        "sessions_problem",
        "transfers_problem",
        'IF(sessions_flagged>0,"",hours_remark&" "&blind_remark&" "&final_remark)',
        _if_any("filters_wrong", "A filter holds something that it doesn't know, and is ignored."),
        _if_any("LEN(settings_notice)", "In Settings, {settings_notice}"),
    ]
    filtered = "FILTERED: {all_count} of {(all_count+filtered_out)} sessions. The bankroll is still all of it."
    about_examples = [
        ("filters_set>0", _said(filtered)),
        ("own_rows+example_rows=0", '"There are no sessions yet. Type the first one on the Sessions sheet."'),
        ("own_rows=0", '"EXAMPLE FIGURES, from the rows marked example. They go when you add your own."'),
        ("example_rows>0", _said("Rows marked example are left out ({example_rows} of them). You can delete them.")),
    ]
    judged = _said(f"Row {{sessions_last}} counts as {{FIXED({of_last('result')},2)}}.")
    of_last_row = [
        ('sessions_flag<>""', "sessions_flag"),
        ("sessions_last<=sessions_top", '""'),
        (f"ABS({of_last('state')})={COUNTED}", judged),
    ]
    amounts = _said('Amounts are in {IF(TRIM(currency)="","your home currency",currency)}. {short_remark}')
    return remarks | {
        "filtered_out": f"COUNTIF(sessions.state,{FILTERED})",
        "problems": "TRIM(" + '&" "&'.join(problems) + ")",
        "examples_notice": first_of(about_examples, '""'),
        "subheading": f"TRIM({amounts})",
        # It is shown in the column End, so to read that column, even through others, would be circular.
        "sessions_notice": first_of(of_last_row, '""'),
    }


def _hands() -> dict[str, str]:
    """The line at the top of Hands. It is in the column Date, which nothing here may read."""

    def of_bare(column: str, label: str, scale: str = "", unit: str = "") -> str:
        cell = f"INDEX(hands.{column},hands_bare)"
        return f'IF(ISNUMBER({cell}),", {label} "&FIXED({scale}{cell},2)&"{unit}","")'

    shares = [of_bare(column, column, "100*", "%") for column in ("price", "equity")]
    amounts = [of_bare("ev", "EV of call"), of_bare("ev_bet", "EV of bet"), of_bare("given_up", "given up")]
    bare = [_said("Row {(hands_bare+hands_top)}: {INDEX(hands.verdict,hands_bare)}"), *shares, *amounts, '". In all: "']
    totals = _said("EV given up {FIXED(hands_given_up,2)}, luck {FIXED(hands_luck,2)}")
    unjudged = _if_any("hands_unjudged", ". Hands not counted, for want of a verdict: {hands_unjudged}")
    cases = [
        ("hands_moved>0", '"No totals: cells have moved sideways. Undo that, and move whole columns."'),
        ("hands_deleted>0", '"No totals: a column has been deleted. Undo that, or let xlpoker upgrade put it back."'),
        ("hands_last>hands_room", "hands_full"),
    ]
    return _room(HANDS, ["pot", "to_call"]) | {
        "hands_are_examples": "IF(SUM(hands.own)=0,MAX(hands.example),0)",
        **{f"hands_{each}": f"SUMIF(hands.example,hands_are_examples,hands.{each})" for each in ("given_up", "luck")},
        "hands_unjudged": "SUM(hands.own)-SUM(hands.judged)",
        "hands_bare": "MAX(hands.bare)",
        "hands_verdict": f'IF(hands_bare=0,"",{"&".join(bare)})',
        "hands_notice": first_of(cases, f'hands_verdict&IF(hands_are_examples=1,"Examples: ","")&{totals}&{unjudged}'),
    }


def _evidence(sample: str) -> dict[str, str]:
    """Where most sessions have hours, the win rate is per hour, and otherwise per session."""
    kind = "" if sample == "all" else f"kind={SAMPLES[sample]}"
    sums = {"count": "", "net": "result", "hours": "played", "timed": "played>0", "timed_net": "played>0 result"}
    sums = {name: _sum(terms, first=kind) if kind else f"cash_{name}+tournament_{name}" for name, terms in sums.items()}
    units = {"sample": ("~timed", "~count"), "periods": ("~hours", "~count"), "total": ("~timed_net", "~net")}
    units["squares"] = _sum("result result per_hour", first=kind), _sum("result result", first=kind)

    def if_measured(formula: str) -> str:
        return f'IF(OR(~sample<2,settings_notice<>""),{NONE},{formula})'

    def if_funded(formula: str) -> str:
        return if_measured(f'IF(deposits=0,"Add a deposit",IF(bankroll<=0,1,{formula}))')

    figures = {
        **sums,
        "unit": 'IF(2*~timed>=~count,"hour","session")',
        **{name: f'IF(~unit="hour",{timed},{untimed})' for name, (timed, untimed) in units.items()},
        "measured": _said("{~sample} of {~count}"),
        "winrate": _ratio("~total", "~periods"),
        "winrate_label": _said("Win rate per {~unit}"),
        "stdev": if_measured(_stdev("~sample", "~squares", "~total", "~periods")),
        "stdev_label": _said("Standard deviation per {~unit}"),
        "margin": if_measured("WINRATE_MARGIN(~stdev,~periods,confidence)"),
        "ruin": if_funded("BANKROLL_RUIN(~winrate,~stdev,bankroll)"),
        "ruin_unsure": if_funded("BANKROLL_RUIN_UNSURE(~winrate,~stdev,bankroll,~periods)"),
    }
    return {f"{sample}_{name}": formula.replace("~", f"{sample}_") for name, formula in figures.items()}


_FEW = (
    "Only {all_sample} sessions prove next to nothing: the real range is wider still, and the risk of ruin is a guess."
)
_PROVEN = [
    ("all_sample<enough_sessions", _said(_FEW)),
    ("all_winrate>all_margin", '"All of that range is winning."'),
    ("all_winrate<-all_margin", '"All of that range is losing."'),
]
_RANGE = _said(
    "Your true win rate could be anywhere from {FIXED(all_winrate-all_margin,2)} to {FIXED(all_winrate+all_margin,2)} "
    '{IF(all_unit="hour","an hour","a session")} ({ROUND(100*confidence,1)}% confidence). '
)
_NO_VERDICT = [
    ('settings_notice<>""', '"Correct Settings to see what these results prove."'),
    ("all_sample<2", '"It takes many sessions to learn anything about a win rate."'),
]
_UNPROVEN = '"These results do not yet show whether you are a winner or a loser."'
_TOTALS = {
    "total_profit": "all_net",
    "total_sessions": "all_count",
    "total_hours": "all_hours",
    "total_hours_label": _said("in {all_timed} of {all_count} sessions"),
    "hourly": _ratio("all_timed_net", "all_hours"),
    "hourly_label": _said("in those {all_timed}, which made {FIXED(all_timed_net,2)}"),
    "total_transfers": "SUM(transfers.counted)",
    "deposits": f"COUNTIF(transfers.state,{COUNTED})",
    "bankroll": f"total_transfers+all_net+SUMIF(sessions.state,{FILTERED},sessions.result)",
    "risk_of_ruin": "all_ruin_unsure",
    "risk_of_ruin_label": _said("judged by {all_sample} of {all_count} sessions"),
    "verdict": first_of(_NO_VERDICT, f"{_RANGE}&{first_of(_PROVEN, _UNPROVEN)}"),
    "cash_profit": "cash_net",
    "in_blinds": _sum("hands>0"),
    "blinds_won": _sum("result per_blind"),
    "blinds_squares": _sum("result per_blind result per_blind per_hand"),
    "blinds_stdev": f"IF(in_blinds<2,0,{_stdev('in_blinds', 'blinds_squares', 'blinds_won', 'total_hands')})",
    "bb_per_100": _ratio("100*blinds_won", "total_hands"),
    "bb_per_100_label": _said("bb/100, in {in_blinds} of {cash_count} sessions"),
    "bb_margin": f'IF(OR(in_blinds<2,settings_notice<>""),{NONE},'
    "100*WINRATE_MARGIN(blinds_stdev,total_hands,confidence))",
    "total_hands": _sum("hands"),
    "total_hands_label": _said("Hands, in {in_blinds} of {cash_count} sessions"),
    "tournament_profit": "tournament_net",
    "priced": _sum("kind=2 priced"),
    "buy_ins": _sum("kind=2 priced cost"),
    "buy_ins_label": _said("Buy-ins, for {priced} of {tournament_count} played"),
    "roi": _ratio(_sum("kind=2 priced result"), "buy_ins"),
    "roi_label": _said("Return on investment (ROI), in those {priced}"),
    "in_the_money": _ratio(_sum("cashed"), "tournament_count"),
    "in_the_money_label": _said("In the money (ITM), in all {tournament_count}"),
    "drawdown": "SUMPRODUCT(MAX(sessions.ends*sessions.fall))",
    "first_day": f"IF(all_count=0,0,INT({_minute_of('1')}/1440))",
    "last_day": f"IF(all_count=0,0,INT({_minute_of('all_count')}/1440))",
    "first_session": f"IF(all_count=0,{NONE},first_day)",
    "latest_session": f"IF(all_count=0,{NONE},last_day)",
    "total_expenses": _sum("expenses"),
    "total_rakeback": _sum("rakeback"),
    "adjusted_sessions": _sum("adjusted"),
    "total_luck": f"{_sum('adjusted result')}-{_sum('expected')}",
    "total_luck_label": _said("All-in luck, in {adjusted_sessions} of {all_count} sessions"),
    "adjusted_profit": "all_net-total_luck",
    "by_hand": "IF(AND(filters_set=0,play_hands>1,2*play_hands>=total_hands),1,0)",
    "plan_winrate": "IF(by_hand=1,play_winrate,bb_per_100)",
    "plan_stdev": f"IF(by_hand=1,play_stdev,IF(in_blinds<2,{NONE},10*blinds_stdev))",
    "plan_hands": f"IF(by_hand=1,play_hands,IF(total_hands=0,{NONE},ROUND(total_hands,0)))",
    "plan_hands_label": 'IF(by_hand=1,"Hands, from your hand histories","Hands that your win rate comes from")',
    "plan_bankroll": "MAX(0,bankroll)",
}
_CURVE = {
    "point": f"ROUND((index-1)*all_count/{CURVE_POINTS},0)",
    "minute": f"IF(point=0,0,{_minute_of('point')})",
    "dates": "MAX(first_day,INT(minute/1440))",
    "last": f"IF(point=0,0,MATCH((minute+1)*{ORDER_STEP},sessions.sorted))",
    "profit": "IF(point=0,0,INDEX(sessions.running,last))",
    "adjusted": "IF(point*adjusted_sessions=0,profit,profit-INDEX(sessions.luck,last))",
}


def _table(rows: int, key: str, tests: str, columns: Mapping[str, str]) -> Block:
    """Each row sums the sessions that pass the tests, unless its key is 0. `columns` must count them."""
    sums = {
        "hours": _sum("played", first=tests),
        "profit": _sum("result", first=tests),
        "timed": f"IF(all_timed=all_count,sessions,{_sum('played>0', first=tests)})",
        "hourly": _ratio(f"IF(timed=sessions,profit,{_sum('played>0 result', first=tests)})", "hours"),
        "note": f'IF(AND(timed>0,timed<sessions),{_said("{timed} of {sessions}")},"")',
    }
    return Block(rows, {"key": key} | {name: f'IF(key=0,"",{each})' for name, each in {**sums, **columns}.items()})


def _periods(number: str, back: str, label: str, first_day: str) -> Block:
    """The latest months or years, some of whose sums follow from the running totals. The key is a period's `number`."""
    latest, first = number.replace("DAY", "last_day") + f"+1-index{back}", number.replace("DAY", "first_day")
    until = f"IFERROR({first_day.replace('key', '(key+1)')}*{DAY_STEP},{UNORDERED})"
    columns = {"label": label, "from": f"{first_day}*{DAY_STEP}", "until": until}
    columns["earlier"] = _sum("played", first="order<from")
    columns["hours"] = f"IF(index=1,{_sum('played', first='order<until')},above.earlier)-earlier"
    for name, total in ("sessions", "seen"), ("profit", "running"):
        at = f"IF(INDEX(sessions.sorted,1)>~,0,INDEX(sessions.{total},MATCH(~,sessions.sorted)))"
        columns[name] = f"{at.replace('~', 'until')}-{at.replace('~', 'from')}"
    return _table(PERIODS, f"IF(all_count=0,0,IF({latest}<{first},0,{latest}))", "order>=from order<until", columns)


def _labelled(field: str) -> dict[str, Block]:
    """The labels that the log has most often, and a table of those with most sessions. Equals are alphabetical."""
    labels, is_it = f"{field}_labels", f"{field}_id=id"
    found = {
        "id": f"IF(AND(index>1,N(above.id)=0),0,IFERROR(MOD(-LARGE(sessions.{field}_weight,index),{ORDER_STEP}),0))",
        "marked": f'IF(id=0,"",INDEX(sessions.{field},id))',
        "label": "MID(marked,2,99)",
        "later": f"IF(id=0,0,SUMPRODUCT(--({labels}.marked>marked)))",
        "sessions": f"IF(id=0,0,{_count(is_it)})",
        "score": "IF(sessions=0,0,1000000*sessions+1000*later-index)",
    }
    shown = {name: f"INDEX({labels}.{name},key)" for name in ("id", "label", "sessions")}
    if field == "stakes":
        found |= per_row.STAKES_STEPS
        shown["hands"] = _sum("hands", first=is_it)
        shown["note"] = _ratio(f"100*{_sum('result per_blind', first=is_it)}", "hands")
    best = f"LARGE({labels}.score,index)"
    key = f"IF({best}=0,0,MATCH({best},{labels}.score,0))"
    return {labels: Block(MOST_LABELS, found), field: _table(LISTED, key, is_it, shown)}


@cache
def _tables() -> dict[str, Block]:
    month, back = "DATE(INT(key/12),MOD(key,12)+1,1)", '-IF(settings_notice="",INT(months_back),0)'
    return {
        "curve": Block(CURVE_POINTS + 1, _CURVE),
        "weekday": _table(7, "index", "weekday=key", {"sessions": _count("weekday=key")}),
        "month": _periods("12*YEAR(DAY)+MONTH(DAY)-1", back, month, month),
        "year": _periods("YEAR(DAY)", "", "key", "DATE(key,1,1)"),
        **{name: block for field in LABELLED for name, block in _labelled(field).items()},
    }


def _others(table: str) -> dict[str, str]:
    """The last row of a table, with which it adds up to the totals."""
    totals = {"sessions": "all_count", "hours": "all_hours", "profit": "all_net"}
    shown = {"label": '"All others"'} | {name: f"{total}-SUM({table}.{name})" for name, total in totals.items()}
    return {f"{table}_other_{name}": f'IF(all_count=SUM({table}.sessions),"",{each})' for name, each in shown.items()}


def _movements(headings: Mapping[str, str]) -> dict[str, str]:
    """Excel's Insert Table Column moves only a table's cells. A reference follows them, and a name doesn't."""
    figures: dict[str, str] = {}
    for log in LOGS:
        names = [log.column_name(field) for each, field in watched_columns() if each is log]
        needed = [f"{name}_moved" for name in names if not name.endswith("_example")]
        figures[f"{log.noun}s_moved"] = f"SUM({','.join(f'{name}_moved' for name in names)})"
        figures[f"{log.noun}s_deleted"] = f"{len(needed)}-COUNT({','.join(needed)})"
    for name in (log.column_name(field) for log, field in watched_columns()):
        figures[f"{name}_moved"] = f'IFERROR(IF(COLUMN({headings.get(name, name)})=COLUMN({name}),0,1),"deleted")'
    return figures


@cache
def _figures() -> dict[str, str]:
    figures = _inputs() | _problems(SESSIONS) | _problems(TRANSFERS) | _notices() | _hands() | _TOTALS
    for sample in SAMPLES:
        figures |= _evidence(sample)
    for table in "month", "year", *LABELLED:
        figures |= _others(table)
    return figures


@cache
def _rows(edition: str) -> dict[Log, Mapping[str, str | Sorted]]:
    return {SESSIONS: per_row.SESSION_COLUMNS, TRANSFERS: per_row.TRANSFER_COLUMNS, HANDS: hand_columns(edition)}


def revision() -> float:
    """It changes with any formula, and so tells a tracker whose workings are out of date."""
    return float(zlib.crc32(repr([_figures(), _rows("addin").values(), _tables()]).encode()))


def model(
    rows: Mapping[Log, int] = {}, headings: Mapping[str, str] = {}, play: Mapping[str, float] = {}, edition: str = ""
) -> Model:
    """For so many `rows` of each log. `headings` has a reference to the heading of each column, by its name.

    No figure's or column's place depends on the arguments.
    """
    figures = {"tracker_version": str(FORMAT_VERSION), "tracker_revision": literal(revision()), **_movements(headings)}
    figures |= {name: literal(play.get(name, 0)) for name in PLAY} | _figures()
    blocks = {f"{log.noun}s": Block(rows.get(log, SPARE_ROWS[log]), each) for log, each in _rows(edition).items()}
    return Model(figures, blocks | _tables())


def big_blind_of(stakes: str) -> float | None:
    """As the workings read it: 2 for $1/$2, and 1 for NL100."""
    steps = Model({}, {"stakes": Block(1, {"label": "", **per_row.STAKES_STEPS})})
    return Calculation(steps, {"stakes.label": Column([stakes])})["stakes.blind"][0] or None
