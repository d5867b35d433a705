"""The Dashboard's figures, worked out from sessions in plain Python and with none of the tracker's code."""

import calendar
import datetime
import itertools
from collections import defaultdict

import xlpoker

PACE = {"": 30, "Live": 30, "Online": 75}
NONE = "–"


def serial(date):
    return (date - datetime.date(1899, 12, 30)).days


def net(session):
    return session.profit * session.rate


def total(sessions, amount=net):
    return sum(map(amount, sessions))


def hours(session):
    return session.hours or 0


def hands(session):
    return (session.hands or hours(session) * PACE[session.online]) if session.big_blind else 0


def ratio(a, b):
    return a / b if b else NONE


def bb_per_100(sessions):
    sessions = list(filter(hands, sessions))
    return ratio(100 * total(sessions, lambda each: each.profit / each.big_blind), total(sessions, hands))


def luck(session):
    if session.all_in_ev is None:
        return 0
    return session.rate * (session.cash_out - session.buy_in - (session.rebuys or 0) - session.all_in_ev)


def steps(sessions):
    """The profit after each moment at which a session began, and how many sessions there have been."""
    moments = defaultdict(list)
    for session in sessions:
        moments[session.date, session.start or datetime.time()].append(session)
    groups = [moments[moment] for moment in sorted(moments)]
    return list(itertools.accumulate(map(total, groups))), list(itertools.accumulate(map(len, groups)))


def evidence(name, sessions, bankroll):
    timed = list(filter(hours, sessions))
    sample, lengths = (timed, list(map(hours, timed))) if 2 * len(timed) >= len(sessions) else (sessions, None)
    periods, figures = sum(lengths) if lengths else len(sample), {"measured": f"{len(sample)} of {len(sessions)}"}
    rate = figures["winrate"] = ratio(total(sample), periods)
    figures |= dict.fromkeys(["stdev", "margin", "ruin", "ruin_unsure"], NONE)
    if len(sample) > 1:
        spread = figures["stdev"] = xlpoker.session_stdev(list(map(net, sample)), lengths or [1] * len(sample))
        figures["margin"] = xlpoker.winrate_margin(spread, periods, 0.95)
        figures["ruin"] = xlpoker.bankroll_ruin(rate, spread, max(0, bankroll))
        figures["ruin_unsure"] = xlpoker.bankroll_ruin_unsure(rate, spread, max(0, bankroll), periods)
    return {f"{name}_{figure}": value for figure, value in figures.items()}


def figures(sessions, transfers, everything=None):
    """`sessions` are those that the filters let through."""
    cash, tournaments = ([each for each in sessions if each.kind == kind] for kind in ("Cash", "Tournament"))
    timed, in_blinds = list(filter(hours, sessions)), list(filter(hands, cash))
    bankroll, curve = transfers + total(everything or sessions), [0, *steps(sessions)[0]]
    cost = total(tournaments, lambda each: each.rate * each.buy_in * (each.entries or 1))
    found = {
        "total_profit": total(sessions),
        "total_sessions": len(sessions),
        "total_hours": total(sessions, hours),
        "hourly": ratio(total(timed), total(timed, hours)),
        "bankroll": bankroll,
        "cash_profit": total(cash),
        "bb_per_100": bb_per_100(cash),
        "total_hands": total(cash, hands),
        "tournament_profit": total(tournaments),
        "buy_ins": cost,
        "roi": ratio(total(tournaments), cost),
        "in_the_money": ratio(sum(each.cash_out > 0 for each in tournaments), len(tournaments)),
        "total_transfers": transfers,
        "drawdown": max(peak - now for peak, now in zip(itertools.accumulate(curve, max), curve, strict=True)),
        "first_session": serial(min(each.date for each in sessions)),
        "latest_session": serial(max(each.date for each in sessions)),
        "total_expenses": total(sessions, lambda each: each.rate * (each.expenses or 0)),
        "total_rakeback": total(sessions, lambda each: each.rate * (each.rakeback or 0)),
        "total_luck": total(sessions, luck),
        "adjusted_profit": total(sessions) - total(sessions, luck),
        "plan_winrate": bb_per_100(cash),
        "plan_hands": int(total(cash, hands) + 0.5000001) or NONE,
        "plan_bankroll": max(0, bankroll),
        "bb_margin": NONE,
        "plan_stdev": NONE,
        "problems": "",
    }
    if len(in_blinds) > 1:
        hundreds = [hands(each) / 100 for each in in_blinds]
        spread = found["plan_stdev"] = xlpoker.session_stdev(
            [each.profit / each.big_blind for each in in_blinds], hundreds
        )
        found["bb_margin"] = xlpoker.winrate_margin(spread, sum(hundreds), 0.95)
    for name, sample in ("all", sessions), ("cash", cash), ("tournament", tournaments):
        found |= evidence(name, sample, bankroll)
    return found | {"risk_of_ruin": found["all_ruin_unsure"], "curve": points(sessions)} | tables(sessions)


def points(sessions):
    profits, counts = steps(sessions)
    wanted = (int(point * len(sessions) / 100 + 0.5000001) for point in range(101))
    return [next(at for at, count in zip(profits, counts, strict=True) if count >= n) if n else 0 for n in wanted]


def tables(sessions):
    """Each as one list of its cells, without the empty rows."""
    first, last = min(each.date for each in sessions), max(each.date for each in sessions)
    months = [datetime.date(last.year - (i >= last.month), (last.month - 1 - i) % 12 + 1, 1) for i in range(12)]
    listed = {
        "weekday": list(calendar.day_name),
        "month": [serial(month) for month in months if month >= first.replace(day=1)],
        "year": list(range(last.year, first.year - 1, -1))[:12],
    }
    keys = {
        "weekday": lambda each: calendar.day_name[each.date.weekday()],
        "month": lambda each: serial(each.date.replace(day=1)),
        "year": lambda each: each.date.year,
        "stakes": lambda each: each.stakes or ("Tournaments" if each.kind == "Tournament" else "(not given)"),
        "place": lambda each: each.place,
        "game": lambda each: each.game,
    }
    found = {}
    for table, key in keys.items():
        groups = defaultdict(list)
        for session in sessions:
            groups[key(session)].append(session)
        found[f"{table}_table"] = []
        for label in (
            listed.get(table)
            or sorted(groups, key=lambda label: (-len(groups[label]), label.lower().replace("$", "/")))[:25]
        ):
            group = groups.pop(label, [])
            timed = list(filter(hours, group))
            note = f"{len(timed)} of {len(group)}" if 0 < len(timed) < len(group) else ""
            sums = len(group), total(group, hours), total(group), ratio(total(timed), total(timed, hours))
            found[f"{table}_table"] += [label, *sums, bb_per_100(group) if table == "stakes" else note]
        rest = [session for group in groups.values() for session in group]
        if table != "weekday":
            found[f"{table}_others"] = ["All others", len(rest), total(rest, hours), total(rest)] if rest else []
    return found
