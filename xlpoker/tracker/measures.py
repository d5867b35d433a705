"""Each figure of the Dashboard, declared once as a formula on the workings, from which its stored value follows too."""

import re
import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any

from xlpoker.formulas.text import literal
from xlpoker.tracker import row_measures as per_row
from xlpoker.tracker.fields import EXAMPLE, FORMAT_VERSION, HANDS, KINDS, SESSIONS, TRANSFERS, VENUES, Log
from xlpoker.tracker.row_measures import COUNTED, LABELLED, ORDER_STEP, first_of
from xlpoker.xlsx.functions import Column
from xlpoker.xlsx.model import Block, Calculation, Model

SPARE_ROWS = {SESSIONS: 2500, TRANSFERS: 500}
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
HANDS_READ = "pot", "given_up", "luck", "example"
NAMED = {
    **{name: name for name in ("tracker_version", "tracker_revision", "settings_notice")},
    **{f"{logs}_{what}": f"{logs}_{what}" for logs in ("sessions", "hands") for what in ("moved", "notice")},
    **{f"{field}_choices": f"{field}_labels.label" for field in LABELLED},
    **{f"timeline_{column}": f"sessions.{column}" for column in ("order", "sorted", "running", "fall")},
    "transfers_moved": "transfers_moved",
    "session_results": "sessions.result",
    "transfer_results": "transfers.result",
}
"""The defined names on the workings, and what each stands for."""
NONE = '"–"'
_ROWS = {SESSIONS: per_row.SESSION_COLUMNS, TRANSFERS: per_row.TRANSFER_COLUMNS}


def _said(sentence: str) -> str:
    """Text with {expressions} in it, as a formula."""
    pieces = re.split(r"\{(.*?)\}", sentence)
    return "&".join(piece if i % 2 else literal(piece) for i, piece in enumerate(pieces) if piece)


def _if_any(count: str, sentence: str) -> str:
    return f'IF({count}=0,"",{_said(sentence)})'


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
    return [*((log, field) for log in SPARE_ROWS for field in log.columns), *((HANDS, field) for field in HANDS_READ)]


def _inputs() -> dict[str, str]:
    bounds = [
        (f"IFERROR(OR(COUNT({name})=0,N({name})<{low},N({name})>{high}),TRUE)", f'"“{label}” must be {low} to {high}."')
        for name, (label, low, high) in SETTINGS.items()
    ]
    examples = [f'IFERROR(COUNTIFS({noun}_example,"{EXAMPLE}",{noun}_date,">0"),0)' for noun in ("session", "transfer")]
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
        "wanted_from": "IF(ISNUMBER(filter_from),INT(filter_from),0)",
        "wanted_to": f"IF(ISNUMBER(filter_to),filter_to,{per_row.LAST_DAY})",
        "wanted_kind": f"IFERROR({_position('filter_kind', KINDS)},0)",
        "wanted_venue": f"IFERROR({_position('filter_online', VENUES)},0)",
        **{f"wanted_{field}": f'"#"&IFERROR({per_row.label(f"filter_{field}")},"?")' for field in LABELLED},
    }


def _problems(log: Log) -> dict[str, str]:
    name, title, date = f"{log.noun}s", log.title, log.column_name("date")
    reasons = [(f"{name}_state={per_row.STATES[fault]}", literal(why)) for fault, why in per_row.REASONS.items()]
    firsts = [f"IFERROR(MATCH({state},{name}.state,0),1E+9)" for state in per_row.STATES.values()]
    more = _if_any(f"{name}_flagged-1", f", and {{({name}_flagged-1)}} more")
    deleted = f"A column of {title} has been deleted. Undo that, or let xlpoker upgrade put it back."
    moved = (
        f"DO NOT TRUST THESE FIGURES: cells of {title} have moved to other columns. Undo that or move them back. "
        "To add or move a column, right-click its letter."
    )
    full = f"NOT COUNTED: {title} below row {{{name}_room}}. Poker > Update or xlpoker upgrade makes room for them."
    flagged = _said(f"NOT COUNTED: {title} row {{({name}_first+{name}_top)}}, as {{{name}_reason}}") + f'&{more}&"."'
    cases = [(f"{name}_deleted>0", literal(deleted)), (f"{name}_moved>0", literal(moved))]
    cases += [(f"{name}_last>{name}_room", _said(full)), (f"{name}_flagged>0", f"{name}_flag")]
    return {
        f"{name}_top": f"ROW({log.header_name})",
        f"{name}_room": f"MAX({name}.row)",
        f"{name}_last": f'MAX(IFERROR(MATCH(9E+307,{date}),0),IFERROR(MATCH("zzzz",{date}),0))',
        f"{name}_counted": f"COUNTIF({name}.state,{COUNTED})",
        f"{name}_flagged": f'COUNTIF({name}.state,">{COUNTED}")',
        f"{name}_first": f"IF({name}_flagged=0,1,MIN({','.join(firsts)}))",
        f"{name}_state": f"INDEX({name}.state,{name}_first)",
        f"{name}_reason": first_of(reasons, '""'),
        f"{name}_flag": flagged,
        f"{name}_problem": first_of(cases, '""'),
    }


_UNSURE_HOURS = (
    "HOURS NOT COUNTED: ROW (of MANY such). Hours takes a number such as 5.5. A time such as 5:30, or less than an "
    "hour, goes under Duration."
)
_FINAL_PROFIT = "ROW has a typed Profit, which is final: the amounts beside it are taken as already in it."


def _notices() -> dict[str, str]:
    def remarked(column: str, value: int, sentence: str) -> str:
        """Once every row counts."""
        count = f"COUNTIF(sessions.{column},{value})"
        row = f"Sessions row {{(MATCH({value},sessions.{column},0)+sessions_top)}}"
        said = _if_any(count, sentence.replace("ROW", row).replace("MANY", f"{{{count}}}"))
        return f'IF(sessions_flagged>0,"",{said})'

    def of_last(column: str) -> str:
        return f"INDEX(sessions.{column},sessions_last-sessions_top)"

    notices = {
        "hours_problem": remarked("played", -1, _UNSURE_HOURS),
        "profit_problem": remarked("overrules", 1, _FINAL_PROFIT),
        "filter_problem": _if_any("filters_wrong", "A filter holds something that it doesn't know, and is ignored."),
        "setting_problem": _if_any("LEN(settings_notice)", "In Settings, {settings_notice}"),
    }
    about_examples = [
        (
            "filters_set>0",
            _said("FILTERED: {all_count} of {sessions_counted} sessions. The bankroll is still all of it."),
        ),
        ("own_rows+example_rows=0", '"There are no sessions yet. Type the first one on the Sessions sheet."'),
        (
            "own_rows=0",
            '"EXAMPLE FIGURES, from the rows marked example. They go when you add your own."',
        ),
        ("example_rows>0", _said("Rows marked example are left out ({example_rows} of them). You can delete them.")),
    ]
    judged = _said(f"Row {{sessions_last}} counts as {{FIXED({of_last('result')},2)}}.")
    of_last_row = [
        ("sessions_flagged>0", "sessions_flag"),
        ("OR(sessions_last<=sessions_top,sessions_last>sessions_room)", '""'),
        (f"{of_last('state')}={COUNTED}", judged),
    ]
    return notices | {
        "problems": "TRIM(" + '&" "&'.join(["sessions_problem", "transfers_problem", *notices]) + ")",
        "examples_notice": first_of(about_examples, '""'),
        "subheading": _said('Amounts are in {IF(TRIM(currency)="","your home currency",currency)}.'),
        # It is shown in the column End, so to read that column, even through others, would be circular.
        "sessions_notice": first_of(of_last_row, '""'),
    }


def _hands() -> dict[str, str]:
    def of_own(total: str, of_examples: str) -> str:
        return f"{total}-IFERROR({of_examples},0)"  # The column of marks may have been deleted.

    marked = f'hand_example,"{EXAMPLE}"'
    sums = {
        f"hands_{field}": of_own(f"SUM(hand_{field})", f"IF(own_hands>0,SUMIFS(hand_{field},{marked}),0)")
        for field in ("given_up", "luck")
    }
    return sums | {
        "own_hands": of_own("COUNT(hand_pot)", f'COUNTIFS({marked},hand_pot,">=0")'),
        "judged_hands": of_own("COUNT(hand_given_up)", f'COUNTIFS({marked},hand_given_up,">=0")'),
        "hands_notice": 'IF(hands_moved>0,"No totals: cells have moved sideways. Undo that, and move whole columns.",'
        'IF(AND(own_hands=0,COUNT(hand_pot)>0),"Examples: ","")&'
        + _said("EV given up {FIXED(hands_given_up,2)}, luck {FIXED(hands_luck,2)}")
        + "&"
        + _if_any("own_hands-judged_hands", ". Hands not counted, for want of a verdict: {(own_hands-judged_hands)}")
        + ")",
    }


def _evidence(sample: str) -> dict[str, str]:
    """Where most sessions have hours, the win rate is per hour, and otherwise per session."""
    is_in, squares = f"sessions.sample,{SAMPLES[sample]}", "sessions.net,sessions.net"
    sums = {
        "count": f"COUNTIF({is_in})",
        "net": f"SUMIF({is_in},sessions.net)",
        "hours": f"SUMIF({is_in},sessions.hours)",
        "timed": f'COUNTIFS({is_in},sessions.hours,">0")',
        "timed_net": f'IF(~timed=~count,~net,SUMIFS(sessions.net,{is_in},sessions.hours,">0"))',
    }
    if sample == "all":
        sums = {name: f"cash_{name}+tournament_{name}" for name in sums}
    else:
        squares += f",--(sessions.kind={SAMPLES[sample]})"
    units = {"sample": ("~timed", "~count"), "periods": ("~hours", "~count"), "total": ("~timed_net", "~net")}
    units["squares"] = f"SUMPRODUCT({squares},sessions.per_hour)", f"SUMPRODUCT({squares})"

    def if_measured(formula: str) -> str:
        return f'IF(OR(~sample<2,settings_notice<>""),{NONE},{formula})'

    def if_funded(formula: str) -> str:
        return if_measured(f'IF(transfers_counted=0,"Add a deposit",IF(bankroll<=0,1,{formula}))')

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
    "total_transfers": "SUM(transfers.result)",
    "bankroll": f"total_transfers+SUMIF(sessions.state,{COUNTED},sessions.result)",
    "risk_of_ruin": "all_ruin_unsure",
    "risk_of_ruin_label": _said("judged by {all_sample} of {all_count} sessions"),
    "verdict": first_of(_NO_VERDICT, f"{_RANGE}&{first_of(_PROVEN, _UNPROVEN)}"),
    "cash_profit": "cash_net",
    "in_blinds": 'COUNTIFS(sessions.sample,1,sessions.hands,">0")',
    "blinds_won": "SUM(sessions.blinds)",
    "blinds_squares": "SUMPRODUCT(sessions.blinds,sessions.blinds,sessions.per_hand)",
    "blinds_stdev": f"IF(in_blinds<2,0,{_stdev('in_blinds', 'blinds_squares', 'blinds_won', 'total_hands')})",
    "bb_per_100": _ratio("100*blinds_won", "total_hands"),
    "bb_per_100_label": _said("bb/100, in {in_blinds} of {cash_count} sessions"),
    "bb_margin": f'IF(OR(in_blinds<2,settings_notice<>""),{NONE},'
    "100*WINRATE_MARGIN(blinds_stdev,total_hands,confidence))",
    "total_hands": "SUMIF(sessions.sample,1,sessions.hands)",
    "total_hands_label": _said("Hands, in {in_blinds} of {cash_count} sessions"),
    "tournament_profit": "tournament_net",
    "priced": "SUMIF(sessions.sample,2,sessions.priced)",
    "buy_ins": "SUMIFS(sessions.cost,sessions.sample,2,sessions.priced,1)",
    "buy_ins_label": _said("Buy-ins, for {priced} of {tournament_count} played"),
    "roi": _ratio("SUMIFS(sessions.net,sessions.sample,2,sessions.priced,1)", "buy_ins"),
    "roi_label": _said("Return on investment (ROI), in those {priced}"),
    "in_the_money": _ratio("SUMIF(sessions.sample,2,sessions.cashed)", "tournament_count"),
    "in_the_money_label": _said("In the money (ITM), in all {tournament_count}"),
    "drawdown": "MAX(sessions.fall)",
    "first_day": f"IF(all_count=0,0,INT({_minute_of('1')}/1440))",
    "last_day": f"IF(all_count=0,0,INT({_minute_of('all_count')}/1440))",
    "first_session": f"IF(all_count=0,{NONE},first_day)",
    "latest_session": f"IF(all_count=0,{NONE},last_day)",
    "total_expenses": "SUMIF(sessions.shown,1,sessions.expenses)",
    "total_rakeback": "SUMIF(sessions.shown,1,sessions.rakeback)",
    "adjusted_sessions": "SUMIF(sessions.shown,1,sessions.adjusted)",
    "total_luck": "INDEX(sessions.luck,sessions_room-sessions_top)",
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
    "adjusted": "IF(point=0,0,profit-INDEX(sessions.luck,last))",
}


def _table(rows: int, key: str, criteria: str, columns: Mapping[str, str]) -> Block:
    """Each row sums the sessions that meet the criteria, unless its key is 0 or `columns` has a quicker way."""
    sums = {
        "sessions": f"SUMIF({criteria},sessions.shown)",
        "hours": f"SUMIF({criteria},sessions.hours)",
        "profit": f"SUMIF({criteria},sessions.net)",
        "timed": f'IF(all_timed=all_count,sessions,COUNTIFS({criteria},sessions.hours,">0"))',
        "hourly": _ratio(f'IF(timed=sessions,profit,SUMIFS(sessions.net,{criteria},sessions.hours,">0"))', "hours"),
        "note": f'IF(AND(timed>0,timed<sessions),{_said("{timed} of {sessions}")},"")',
    }
    return Block(rows, {"key": key} | {name: f'IF(key=0,"",{each})' for name, each in {**sums, **columns}.items()})


def _periods(number: str, back: str, label: str, first_day: str) -> Block:
    """The latest months or years, whose sums are differences of the running totals. The key is a period's `number`."""
    latest, first = number.replace("DAY", "last_day") + f"+1-index{back}", number.replace("DAY", "first_day")
    columns = {"label": label, "from": first_day, "until": f"IFERROR({first_day.replace('key', '(key+1)')},1E+7)"}
    for position, day in ("before", "from"), ("last", "until"):
        columns[position] = f"IFERROR(MATCH({day}*1440*{ORDER_STEP},sessions.sorted),0)"
    for name, total in ("sessions", "seen"), ("hours", "elapsed"), ("profit", "running"):
        after, before = (f"IF({at}=0,0,INDEX(sessions.{total},{at}))" for at in ("last", "before"))
        columns[name] = f"{after}-{before}"
    key = f"IF(all_count=0,0,IF({latest}<{first},0,{latest}))"
    return _table(PERIODS, key, 'sessions.day,">="&from,sessions.day,"<"&until', columns)


def _labelled(field: str) -> dict[str, Block]:
    """Each label that the log has, and the table of those with most sessions. Equals are in alphabetical order."""
    ids, labels, is_it = f"sessions.{field}_id", f"{field}_labels", f"sessions.{field}_id,INDEX({field}_labels.id,key)"
    found = {
        "id": f'IF(AND(index>1,N(above.id)=0),0,IFERROR(SMALL({ids},1+COUNTIF({ids},"<="&N(above.id))),0))',
        "marked": f'IF(id=0,"",INDEX(sessions.{field},id))',
        "label": "MID(marked,2,99)",
        "place": f'IF(id=0,0,{MOST_LABELS}-COUNTIF({labels}.marked,">"&marked))',
        "sessions": f"IF(id=0,0,SUMIF({ids},id,sessions.shown))",
        "score": "1000000*sessions-1000*place-index",
    }
    shown = {name: f"INDEX({labels}.{name},key)" for name in ("label", "sessions")}
    if field == "stakes":
        found |= per_row.STAKES_STEPS
        shown["hands"] = f"SUMIFS(sessions.hands,{is_it},sessions.sample,1)"
        shown["note"] = _ratio(f"100*SUMIF({is_it},sessions.blinds)", "hands")
    best = f"LARGE({labels}.score,index)"
    key = f"IF({best}<=0,0,MATCH({best},{labels}.score,0))"
    return {labels: Block(MOST_LABELS, found), field: _table(LISTED, key, is_it, shown)}


@cache
def _tables() -> dict[str, Block]:
    month, back = "DATE(INT(key/12),MOD(key,12)+1,1)", '-IF(settings_notice="",INT(months_back),0)'
    return {
        "weekday": _table(7, "index", "sessions.weekday,key", {}),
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
    for log in SESSIONS, TRANSFERS, HANDS:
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


def revision() -> float:
    """It changes with any formula, and so tells a tracker whose workings are out of date."""
    return float(zlib.crc32(repr([_figures(), _ROWS.values(), _CURVE, _tables()]).encode()))


def model(
    rows: Mapping[Log, int] = SPARE_ROWS, headings: Mapping[str, str] = {}, play: Mapping[str, float] = {}
) -> Model:
    """For so many `rows` of each log. `headings` has a reference to the heading of each column, by its name.

    No figure's or column's place depends on the arguments.
    """
    figures = {"tracker_version": str(FORMAT_VERSION), "tracker_revision": literal(revision()), **_movements(headings)}
    figures |= {name: literal(play.get(name, 0)) for name in PLAY} | _figures()
    blocks = {f"{log.noun}s": Block(rows[log], columns) for log, columns in _ROWS.items()}
    return Model(figures, blocks | {"curve": Block(CURVE_POINTS + 1, _CURVE)} | _tables())


def big_blind_of(stakes: str) -> float | None:
    """As the workings read it: 2 for $1/$2, and 1 for NL100."""
    steps = Model({}, {"stakes": Block(1, {"label": "", **per_row.STAKES_STEPS})})
    return Calculation(steps, {"stakes.label": Column([stakes])})["stakes.blind"][0] or None


def are_plain_hours(hours: float) -> bool:
    """Whether the workings take this number under Hours as it stands."""
    steps = Model({"is_plain": per_row.plain_hours("hours")}, {})
    return hours >= 2 or bool(Calculation(steps, {"hours": hours})["is_plain"])
