"""Equity beside xiapl and poker-equity: one thread, a warm process, no remembered answers.

Run with `python -m benchmarks.equity`. The spot in each group's first row sets the target, and the rows after it are
its neighbours.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

import xlpoker
from benchmarks.measure import Report, best_time, cpu_time, peak_megabytes, peer_unit, process_time
from tests.engine import peers
from xlpoker.cards.deck import card_text
from xlpoker.cards.equity import forget_answers
from xlpoker.cards.functions.equity import read_setup

A = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,65s,54s,A9o+,KTo+,QTo+,JTo"
B = "55+,A8s+,KTs+,QTs+,JTs,AJo+,KQo"
WEIGHTED = "99+,55-88:0.5,ATs+,A5s:0.35,KQs,AQo+,AJo:0.25"
FLOPS = ("Ks9h4h", "Qd7c2s", "Jh8h3h", "TsTd6d")
PEER_DEALS = 500_000
PREFLOP_OMAHA = (["AsAhKsKh", "JdTd9c8c"], ["AcKcQdJd", "8s8h7s6h"], ["AsKdQc2h", "9h9d5h4d", "JsTs8c7c"])
HEAVY_CALLS = """
import xlpoker
xlpoker.hand_equity("random", "random", "Jh8h3h")
xlpoker.hand_equity("25%", ["25%", "20%"], "Jh8h3h")
xlpoker.hand_equity("AK", ["random"] * 9)
xlpoker.hand_equity("TT+", ["TT+"] * 9)
xlpoker.hand_equity("AsAhKsKh", "random", "Jh8h3h2c", None, "omaha")
xlpoker.hand_equity("15%", ["15%"] * 3, "Jh8h3h2c2d")
xlpoker.hand_worst_case("QsJs", ["random", "random"], "AsKs5d")
xlpoker.range_equity_grid("random", None, "AsKd")
xlpoker.hand_outs_grid("AhKh", ["15%"] * 5, "Qh9h4s")
xlpoker.hand_equity("AAxxxx:ds", ["KKxxxx", "random, !AAxxxx", "JT98xx", "AKxxxx:ts"], None, None, "omaha6")
"""
Q = "QQ+,AK"
STAKES = list(range(10, 101, 10))
MOST_UNITS = {
    "S1 AsQs v five random hands": (0.1, "hand_equity", "AsQs", ["random"] * 5),
    "S2 A v B v QQ+,AK": (0.15, "hand_equity", A, [B, Q]),
    "S3 A, B, A, B, A and QQ+,AK": (0.18, "hand_equity", A, [B, A, B, A, Q]),
    "S4 A, B, A and B on Ks9h4h": (0.11, "hand_equity", A, [B, A, B], FLOPS[0]),
    "RANGE_EQUITY_GRID of random with AsKd dead": (1.15, "range_equity_grid", "random", None, "AsKd"),
    "HAND_OUTS_GRID against five ranges": (2, "hand_outs_grid", "AhKh", [A, B, A, B, A], "Qh9h4s"),
    "EV_ALLIN with nine pots on a flop": (0.39, "ev_allin", [A, B] * 5, STAKES, FLOPS[0]),
    "EV_ALLIN with nine pots before the flop": (0.28, "ev_allin", [A, B] * 5, STAKES),
    "EV_ALLIN with nine pots, all on TT+": (1, "ev_allin", ["TT+"] * 10, STAKES),
}
OMAHA_GAMES = {"omaha": 4, "omaha5": 5, "omaha6": 6, "omaha8": 4, "omaha5hilo": 5}
FORGET = "from xlpoker.cards.equity import forget_answers; forget_answers()"
FORGET_OMAHA_RANGES = """
from xlpoker.cards.functions.equity import read_setup; read_setup.cache_clear()
from xlpoker.cards.notation.omaha import _live_range; _live_range.cache_clear()"""


def afresh(work):
    forget_answers()
    read_setup.cache_clear()
    return work()


def timed(work, repeats=5):
    """The answer and the seconds. The first run warms up."""
    return work(), best_time(work, repeats)


def ours(players, board="", game="holdem", repeats=15):
    return timed(lambda: afresh(lambda: xlpoker.hand_equity(players[0], players[1:], board, None, game)), repeats)


def label(name, players, board, mine):
    names = {A: "A", B: "B", WEIGHTED: "a weighted range"}
    spot = " v ".join(names.get(player, player) for player in players)
    return f"{name} {spot}{board and ' on ' + board}, {mine[1] * 1e3:.3g} ms"


def beside(report, name, players, board, mine, peer, target, tolerance=1e-9):
    if abs(mine[0] - peer[0]) > tolerance:
        sys.exit(f"{label(name, players, board, mine)}: the answer is {mine[0]}, but the peer's is {peer[0]}")
    text = f"{label(name, players, board, mine)} against {peer[1] * 1e3:.3g} ms, speed"
    report.at_least(text, peer[1] / mine[1], target, "x")


def known_hands(report):
    for name, target, spots in (
        ("W1", 100, (["AhKh", "QsQd"], ["7c2d", "AsJs"], ["9d9c", "9s8s"])),
        ("W6", 2, (["AhKh", "QsQd", "7c6c"], ["AsAd", "KsKd", "QhJh", "5c4c", "Td9h", "2s2h"])),
    ):
        for hands in spots:
            peer = timed(lambda hands=hands: peers.xiapl_hands(hands)[0])
            beside(report, name, hands, "", ours(hands, repeats=50), peer, target)
    for hands in PREFLOP_OMAHA:
        peer = timed(lambda hands=hands: peers.poker_equity_exact(hands, game="omaha")[0]["equity"], 2)
        beside(report, "W9", hands, "", ours(hands, game="omaha"), peer, 1)


def two_ranges(report):
    """Returns xiapl's time for W4, which is the yardstick where no peer can answer."""
    peer_times = []
    for name, target, players, boards in (
        ("W4", 1.5, [A, B], FLOPS),
        ("W4", 1.5, [A, WEIGHTED], FLOPS[:1]),
        ("W5", 10, ["random", "random"], FLOPS),
    ):
        for board in boards:
            peer = timed(lambda spot=(*players, board): peers.xiapl_ranges(*spot), 5 if name == "W4" else 1)
            beside(report, name, players, board, ours(players, board), peer, target)
            peer_times.append(peer[1])
    return peer_times[0]


def without_a_peer(report, yardstick):
    for name, target, spots in (
        ("W2", 1 / 20, ((["QQ+,AK", "JJ+,AQ+"], ""), (["TT+,AQs+", WEIGHTED], ""))),
        ("W3", 1 / 10, (([A, B], ""), ([WEIGHTED, A], ""), (["random", "40%"], ""))),
        ("W7", 15, [([A, B, "QQ+,AK"], flop) for flop in FLOPS] + [([A, WEIGHTED, "JJ+,AK"], FLOPS[0])]),
    ):
        for players, board in spots:
            mine = ours(players, board, repeats=3 if board else 30)
            report.at_most(f"{label(name, players, board, mine)}, over xiapl's W4", mine[1] / yardstick, target, "x")


def sampled(report):
    for players in (["random"] * 6, ["AhKh", *["random"] * 5], ["random"] * 9):
        mine = ours(players, repeats=3)
        # The peer gets as many deals as it needs for the same standard error.
        error = peers.poker_equity_sampled(players, PEER_DEALS)[0]["std_error"]
        deals = max(PEER_DEALS, round(PEER_DEALS * (error / 0.0005) ** 2)) if players[0] != "random" else PEER_DEALS
        peer = timed(lambda spot=(players, deals): peers.poker_equity_sampled(*spot)[0]["equity"], 3)
        beside(report, "W8", [players[0], f"{len(players) - 1} random"], "", mine, peer, 1, tolerance=0.003)


def in_units(report):
    unit = peer_unit()
    for name, (target, function, *arguments) in MOST_UNITS.items():
        seconds = cpu_time(f"xlpoker.{function}{tuple(arguments)!r}", FORGET, 7 if function == "hand_equity" else 3)
        report.at_most(f"{name}, {seconds * 1e3:.3g} ms", seconds / unit, target, " units")
    for game, hole in OMAHA_GAMES.items():
        hand, hands = "JdTd9c8c3h2s"[: 2 * hole], "AA{0}, KK{0}:ds:0.5".format("x" * (hole - 2))
        for board in ("", "Qh7d4s"):
            spot = hand, hands, board, None, game
            now = cpu_time(f"xlpoker.hand_equity{spot!r}", FORGET + FORGET_OMAHA_RANGES, 2)
            text = f"{game}, {hand} v {hands}{board and ' on ' + board}, {now * 1e3:.3g} ms"
            report.at_most(text, now / unit, 1.9, " units")


def whole_process(report):
    chooser = random.Random(1)
    deals = [chooser.sample(range(52), 5) for _ in range(500)]
    rows = [(card_text(cards[:2]), (A, B)[i % 2], card_text(cards[2:])) for i, cards in enumerate(deals)]
    seconds = best_time(lambda: afresh(lambda: [xlpoker.hand_equity(*row) for row in rows]), 3)
    report.at_most("500 hand-against-range flop rows", seconds, 2, " s")

    numpy_time = process_time("import numpy")
    for arguments in (("AhKh", "QsQd"), (A, B, FLOPS[0])):
        first_call = process_time(f"import xlpoker; xlpoker.hand_equity{arguments!r}")
        street = "on the flop" if len(arguments) > 2 else "before the flop"
        report.at_most(f"First call of a process, {street}, over importing numpy", first_call / numpy_time, 3, "x")
    report.at_most("Peak memory of the heaviest calls", peak_megabytes(HEAVY_CALLS), 300, " MB")

    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder]
        subprocess.run(command, cwd=Path(__file__).parent.parent, check=True, capture_output=True)
        report.at_most("Wheel", next(Path(folder).glob("*.whl")).stat().st_size / 1e6, 10, " MB")


def main():
    report = Report()
    known_hands(report)
    without_a_peer(report, two_ranges(report))
    sampled(report)
    in_units(report)
    whole_process(report)
    report.finish()


if __name__ == "__main__":
    main()
