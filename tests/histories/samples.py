"""The made-up files of each site, with each hand's right figures."""

import json
from functools import cache
from pathlib import Path

from xlpoker.histories.files import read_file

FOLDER = Path(__file__).parents[1] / "data" / "histories"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def content(name):
    return (FOLDER / name).read_bytes()


@cache
def hands_of(name):
    return {hand.id: hand for hand in read_file(content(name)).hands}


def text_of(hand_id):
    return next(hands_of(name)[hand_id].text for name in EXPECTED if hand_id in hands_of(name))


def changed(hand_id, *pairs):
    """A sample's text with some of its words replaced."""
    return replaced(text_of(hand_id), *pairs)


def replaced(text, *pairs):
    for old, new in pairs:
        assert old in text, old
        text = text.replace(old, new)
    return text
