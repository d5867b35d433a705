"""The made-up rows that the template opens with. A date is a month and a day.

Opponents have whole hands, because LibreOffice would complete a typed KK to an example's KK,99.
"""

import datetime
from typing import Any

from xlpoker.tracker.fields import BUYS, HANDS, SESSIONS, TRANSFERS, Log

_ROOM, _CLUB, _ONLINE = "Example Casino", "Example Club", "Example Online"
_HOLDEM, _OMAHA = "No-limit hold'em", "Pot-limit Omaha"
_EVENING = {"start": datetime.time(19), "end": datetime.time(23, 30)}
_FIELDS = {
    SESSIONS: ("date", "kind", "game", "place", "stakes", "buy_in", "cash_out", "hours"),
    TRANSFERS: ("date", "amount", "notes"),
    HANDS: ("date", "cards", "against", "board", "pot", "to_call", "decision", "outcome"),
}
_ROWS: dict[Log, list[tuple[tuple[Any, ...], dict[str, Any]]]] = {
    SESSIONS: [
        (((1, 9), "Cash", _HOLDEM, _ROOM, "1/2", 300, 545, 5), {}),
        (((1, 16), "Cash", _HOLDEM, _ROOM, "1/2", 600, 180, None), {"duration": datetime.time(3, 30)}),
        (((1, 24), "Cash", _OMAHA, _CLUB, "1/2", 400, 710, 4), {}),
        (
            ((2, 1), "Tournament", _HOLDEM, _CLUB, None, 110, 0, 3),
            {"finish": 48, "entrants": 92, "notes": "No prize is a cash-out of 0"},
        ),
        (((2, 6), "Cash", _HOLDEM, _ROOM, "2/5", 500, 1150, 6.5), {"expenses": 20}),
        (((2, 19), "Cash", _HOLDEM, _ROOM, "2/5", 500, 420, 7), {"rebuys": 500, "all_in_ev": -190}),
        (((3, 1), "Tournament", _HOLDEM, _CLUB, None, 110, 385, 7), {"finish": 6, "entrants": 88}),
        (((3, 6), "Cash", _HOLDEM, _ROOM, "1/2", 300, 165, None), _EVENING),
        (
            ((3, 17), "Cash", _HOLDEM, _ONLINE, "0.5/1", 200, 256, 2),
            {"online": "Online", "rakeback": 6, "hands": 540, "currency": "EUR", "rate": 1.1},
        ),
        (((3, 28), "Cash", _OMAHA, _CLUB, "1/2", 400, 655, 5), {}),
    ],
    TRANSFERS: [
        (((1, 2), 6000, "The starting bankroll is a deposit"), {}),
        (((3, 2), -400, "A withdrawal is negative"), {}),
    ],
    HANDS: [
        (((1, 9), "Ah5h", "KdKc", "Kh9h4c", 100, 25, "Call", "Lost"), {"outs": 9, "buys": BUYS[1]}),
        (((1, 16), "8s7s", "JsJh", "Jd9c2h3d", 120, 60, "Call", "Won"), {"outs": 4, "buys": BUYS[2]}),
        (((2, 6), "AsQd", "KhQh", "Kc8d4s2h2c", 300, 150, "Fold", None), {"estimate": 0.2}),
        (
            ((2, 19), "QsJs", "AdTc", "Ts9d2c", 90, 30, "Raise", "They folded"),
            {"estimate": 0.35, "bet": 110, "fold_chance": 0.4},
        ),
    ],
}
FROM_CARDS = ((3, 6), "AhKh", "AdKd", "Ks9h4h", 400, 200, "Call", "Split")
"""A hand that only the addin edition can judge."""


def examples(log: Log, edition: str) -> list[dict[str, Any]]:
    rows = _ROWS[log] + [(FROM_CARDS, {})] * (log is HANDS and edition == "addin")
    return [
        dict(zip(_FIELDS[log], row, strict=True)) | more | {"date": datetime.date(2026, *row[0])} for row, more in rows
    ]
