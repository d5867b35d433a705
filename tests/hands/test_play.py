"""The Play sheet, against the dealer's own arithmetic."""

import statistics
import zipfile
from itertools import accumulate

import pytest

from tests.calc.menu_user import MenuUser
from tests.hands.folders import Player, deals, save, won
from tests.histories import table
from tests.histories.test_summaries import WINAMAX
from tests.support.window import wait_for
from tests.tracker.trackers import edit_in_openpyxl, stored
from xlpoker import hand_equity
from xlpoker.templates import workbook_path
from xlpoker.tracker.hands import play
from xlpoker.tracker.hands.lookup import hand_in_row

DEALT = deals(300, seconds=20)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """In two imports, the later hands first, with a tournament whose chips must stay out."""
    player = Player(tmp_path_factory.mktemp("play"))
    save(player.folder / "late.txt", DEALT[100:])
    player.imports()
    save(player.folder / "early.txt", DEALT[:100])
    save(player.folder / "chips.txt", deals(20, 9000, tournament=True))
    player.updates()
    return player


def rows_under(rows, title, count):
    start = [row[0] for row in rows].index(title) + 3
    return rows[start : start + count]


def test_the_headline_figures(played):
    in_blinds = [each.net(each.hero) / each.big_blind for each in DEALT]
    adjusted = [float(row["all_in_ev"]) / 0.5 for row in played.hands() if row["currency"] == "USD"]
    expected = {
        "play_hands": 300,
        "play_winnings": won(DEALT),
        "play_winrate": 100 * statistics.mean(in_blinds),
        "play_stdev": 10 * statistics.stdev(in_blinds),
        "play_adjusted_winrate": 100 * statistics.mean(adjusted),
        "play_margin": 1.959964 * 100 * statistics.stdev(adjusted) / 300**0.5,
        "play_rake": sum(each.rake * share_of_the_pot(each) for each in DEALT) / 100,
    }
    assert {name: played.figure(name) for name in expected} == pytest.approx(expected, rel=1e-3)
    assert played.sheet("Play, tournaments")[3][:2] == ["Hands", 20]


def share_of_the_pot(dealt):
    def matched(seat):
        return seat.put_in - dealt.uncalled[1] * (dealt.uncalled[0] is seat)

    return matched(dealt.hero) / sum(map(matched, dealt.seats))


def test_the_graph_follows_the_hands_in_order(played):
    def running(dealt):
        return [0, *accumulate(each.net(each.hero) / 100 * is_counted for each, is_counted in dealt)]

    hands, net, _, showdown, rest = zip(*played.sheet("Graph of cash games")[1:], strict=True)
    assert hands == tuple(range(301))
    assert net == pytest.approx(running((each, True) for each in DEALT))
    assert showdown == pytest.approx(running((each, any(seat is each.hero for seat in each.shown)) for each in DEALT))
    assert [a + b for a, b in zip(showdown, rest, strict=True)] == pytest.approx(net)


def test_a_long_graph_passes_through_the_same_points(player, played, monkeypatch):
    monkeypatch.setattr(play, "_MOST_HANDS_READ_SINGLY", 10)
    save(player.folder / "all.txt", DEALT)
    player.imports()
    exact, points = played.sheet("Graph of cash games")[1:], player.sheet("Graph of cash games")[1:]
    assert [point[0] for point in points] == [*range(0, 300, 45), 300]
    assert all(point == pytest.approx(exact[point[0]]) for point in points)


def test_statistics_starting_hands_and_pots(played):
    rows = played.sheet()
    on_the_button = [each for each in DEALT if each.hero is each.button]
    entered = sum(
        any(move.seat is each.hero and not move.street and move.verb in ("call", "raise") for move in each.moves)
        for each in on_the_button
    )
    at = [row[0] for row in rows].index("BTN")
    assert rows[at][1:3] == [len(on_the_button), pytest.approx(won(on_the_button))]
    assert (rows[at][5], rows[at + 1][5]) == (pytest.approx(entered / len(on_the_button)), len(on_the_button))

    top = [row[1] for row in rows].index("AA")
    squares = {rows[row][at]: rows[row + 1][at] for row in range(top, top + 39, 3) for at in range(1, 14)}
    assert sum(filter(None, squares.values())) == pytest.approx(won(DEALT))
    pairs = [each for each in DEALT if each.hero.cards[0][0] == each.hero.cards[1][0]]
    assert sum(value or 0 for name, value in squares.items() if len(str(name)) == 2) == pytest.approx(won(pairs))

    results = sorted(each.net(each.hero) / 100 for each in DEALT)
    assert [row[8] for row in rows_under(rows, "Biggest pots won", 10)] == pytest.approx(results[::-1][:10])
    lost = rows_under(rows, "Biggest pots lost", 10)
    assert [row[8] for row in lost] == pytest.approx(results[:10])
    hand = hand_in_row(played.tracker, [lost[0][0]])
    assert hand.players[hand.hero].won - hand.players[hand.hero].put_in == round(100 * results[0])
    assert hand_in_row(played.tracker, ["Hands", "300"]) is None


def test_all_in_calls_are_priced_the_costliest_first_and_names_stay_text(player):
    for number, cards in enumerate(("Qs Qd", "As Ad"), 1):
        text = table.text("BB", "SB raise 200, BB call 200 / / /", cards={"SB": cards}, wins=[("SB", 400)])
        text = text.replace("#1:", f"#{number}:").replace("Vega", "=1+1").replace("[Ks", "[Js")
        (player.folder / f"{number}.txt").write_text(text)
    unfinished = WINAMAX.replace("Soirée", "=SUM(A1)").partition("You finished")[0]
    (player.folder / "summary.txt").write_text(unfinished, encoding="utf-8")
    player.imports("--rate", "EUR=1.1")
    rows = player.sheet()
    for row, against in zip(rows_under(rows, "All-in calls, the costliest first", 2), ("AsAd", "QsQd"), strict=True):
        equity = hand_equity("AhKd", [against])
        assert row[5] == against
        assert row[7:11] == pytest.approx([198, 198 / 400, equity, 400 * equity - 198])
    assert rows[-1][7] == "=SUM(A1) (Éclair)"
    with zipfile.ZipFile(player.tracker) as archive:
        assert not any(b"<f>SUM(A1) (" in archive.read(part) for part in archive.namelist())
    assert player.hands()[0]["table_name"] == "'=1+1"


@pytest.mark.libreoffice
def test_from_a_folder_to_the_graph_in_a_real_window(player):
    save(player.folder / "a.txt", DEALT[:40])
    with MenuUser(workbook_path("session-tracker"), extension=True) as user:

        def confirm(hands):
            assert f"the histories of {hands} hands" in user.answer("Return")
            assert "Saved" in user.answer("Return")
            wait_for(lambda: user.title().startswith(user.path.name), "the tracker")

        user.choose("Import", "Folder")
        user.answer("Return", typed=player.folder, title="Choose")
        confirm(40)
        save(player.folder / "a.txt", DEALT[:50])
        user.choose("Update")
        confirm(10)
        assert user.value("play_winnings") == pytest.approx(won(DEALT[:50]))
        charts = 'result = document.Sheets["Play"].Charts[0].EmbeddedObject.Data.Data[-1]'
        assert pytest.approx(won(DEALT[:50])) in user.run(charts)


def test_a_note_on_any_play_sheet_is_kept(player):
    save(player.folder / "a.txt", DEALT[:2])
    save(player.folder / "chips.txt", deals(2, 9000, tournament=True))
    player.imports()
    edit_in_openpyxl(player.tracker, lambda workbook: workbook["Play, tournaments"].cell(20, 1, "push wider"))
    save(player.folder / "a.txt", DEALT[:3])
    player.updates()
    assert player.sheet("Play, tournaments notes")[19][0] == "push wider"
    assert stored(player.tracker).sheetnames[:3] == ["Dashboard", "Play", "Play, tournaments"]
