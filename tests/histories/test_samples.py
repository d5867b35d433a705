"""Every sample hand, and the files as people really save them."""

import io

import pytest

from tests.histories.samples import EXPECTED, content, hands_of, text_of
from xlpoker.histories import files
from xlpoker.histories.files import is_history, pieces, read_file
from xlpoker.histories.model import Reason
from xlpoker.histories.reading import read_hand, read_text
from xlpoker.histories.statistics import figures
from xlpoker.refusal import RefusalError

CUT_SHORT = {"pokerstars-cash.txt": 290, "partypoker-cash.txt": 206, "pokernow-log.csv": 18}
HEADED = [name for name in EXPECTED if name.endswith(".txt")]


def results(hands):
    return [(hand.site, hand.id, hand.currency, hand.time, figures(hand)) for hand in hands]


@pytest.mark.parametrize("name", EXPECTED)
def test_every_hand_has_its_figures(name):
    hands = hands_of(name)
    assert set(hands) == {expected["id"] for expected in EXPECTED[name]}
    for expected in EXPECTED[name]:
        hand = hands[expected["id"]]
        found = figures(hand)
        played = (found.taken.get(name, False) for name in ("vpip", "pfr"))
        assert (found.net / 100, found.position, *played) == tuple(
            expected[key] for key in ("net", "position", "vpip", "pfr")
        ), expected
        assert found.all_in_ev / 100 == pytest.approx(expected["all_in_ev"], abs=0.0001), expected
        assert (hand.currency == "chips") == ("tournament" in name)
        assert figures(read_hand(hand.text, hand.players[hand.hero].name)) == found


@pytest.mark.parametrize("name", EXPECTED)
def test_a_hand_that_is_cut_short_is_reported_with_its_line(name):
    refusals = read_file(content(name)).refusals
    assert [(refusal.reason, refusal.line) for refusal in refusals] == (
        [(Reason.CUT_SHORT, CUT_SHORT[name])] if name in CUT_SHORT else []
    )


SAVED = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "indented": lambda text: text.replace("\n", " \n  ").encode(),
    "double-spaced": lambda text: text.replace("\n", "\r\n\r\n").encode(),
    "cut within a letter": lambda text: text.encode() + "\n\né".encode()[:-1],
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    for name in EXPECTED:
        if way == "Windows-1252" and name.startswith(("coinpoker", "pokernow")):
            continue  # It has no ₮ or ♠.
        saved = SAVED[way](content(name).decode("utf-8-sig").replace("\r\n", "\n"))
        assert is_history(saved[:65536]), name
        assert results(read_file(saved).hands) == results(hands_of(name).values()), name


def test_sites_may_share_a_file():
    joined = b"\n".join(content(name) for name in HEADED)
    assert results(read_file(joined).hands) == results(hand for name in HEADED for hand in hands_of(name).values())


def test_a_hand_that_starts_in_the_middle_of_a_line_after_a_crash_is_read():
    first, second = text_of("289201436715"), text_of("289201497284")
    hands, _, refusals, _ = read_text(first[: first.index("Th 5d]")] + second)
    assert ([hand.id for hand in hands], [refusal.id for refusal in refusals]) == (["289201497284"], ["289201436715"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_in_pieces_gives_what_it_gives_whole(name, encoding, monkeypatch):
    monkeypatch.setattr(files, "PIECE", 1500)
    saved = io.BytesIO(content(name).decode("utf-8-sig").encode(encoding))
    parts = [read_file(piece, "", line) for piece, line in pieces(saved)]
    assert (len(parts) > 2) == (name in HEADED)
    assert results(hand for part in parts for hand in part.hands) == results(hands_of(name).values())
    assert [refusal for part in parts for refusal in part.refusals] == read_file(content(name)).refusals


def test_a_file_that_cannot_be_cut_has_a_limit(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_PIECE", 2 << 20)
    with pytest.raises(RefusalError, match="more than 2 MB"):
        list(pieces(io.BytesIO(content("pokernow-log.csv") * 300)))


@pytest.mark.parametrize(
    "start", [b"", b"date,buy-in,cash-out\n2026-01-02,100,250\n", b"PK\x03\x04" + bytes(range(256))]
)
def test_other_files_are_not_histories(start):
    assert not is_history(start)
