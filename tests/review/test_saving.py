"""Where Review Hand puts its file."""

from pathlib import Path

from tests.review.support import HEADS_UP
from tests.support.scripted import play
from xlpoker.actions.review_hand import review_hand

NAME = "Review PokerStars hand 1"


def paste(**replies):
    """Each step that is asked for, by its kind."""
    answers = {kind: [reply] for kind, reply in (replies | {"paste": HEADS_UP}).items()}
    return {kind: arguments for kind, *arguments in play(review_hand(None, "pasted"), **answers)}


def test_a_paste_is_the_only_question_and_no_review_is_replaced(tmp_path):
    first = paste(folder=tmp_path)
    assert list(first) == ["folder", "paste", "open"]
    path = Path(*first["open"])
    assert path == tmp_path / "Hand reviews" / f"{NAME}.xlsx"
    assert str(path.parent) in first["paste"][0]
    path.write_text("my notes")
    assert Path(*paste(folder=tmp_path)["open"]) == path.with_stem(f"{NAME} 2")
    assert path.read_text() == "my notes"


def test_where_the_folder_cannot_be_written_the_player_chooses_another(tmp_path):
    (tmp_path / "Hand reviews").touch()
    asked = paste(folder=tmp_path, name=tmp_path / "mine.xlsx")
    assert "can't be saved in" in asked["warn"][0]
    assert Path(*asked["open"]).read_bytes().startswith(b"PK")
