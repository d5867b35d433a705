"""Long messages and long lists in VBA's small dialogs."""

import locale

from hypothesis import given
from hypothesis import strategies as st

from xlpoker.actions import steps
from xlpoker.hosts.excel.dialogs import in_message_boxes


def dialogs_of(action, reply_to):
    shown, adapted = [], in_message_boxes(action)
    reply = None
    try:
        while True:
            shown.append(adapted.send(reply))
            reply = reply_to(shown[-1])
    except StopIteration:
        return shown


@given(st.lists(st.integers(0, 700), min_size=1, max_size=40))
def test_no_word_of_a_long_message_is_lost_and_no_page_is_taller_than_a_screen(lengths):
    text = "\n".join("wörd " * length for length in lengths)
    pages = [page for _, page in dialogs_of(steps.confirm(text, "Import"), lambda _: ["done"])]
    assert sum(page.count("wörd") for page in pages) == sum(lengths)
    assert max(sum(len(line) // 62 + 1 for line in page.split("\n")) for page in pages) <= 32
    assert ["to import" in page for page in pages] == [False] * (len(pages) - 1) + [True]


def test_names_that_the_input_box_would_garble_or_cut_are_listed_before_it(monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")

    def action(labels):
        chosen.append((yield from steps.choose("Which player are you?", labels)))

    for labels, boxes in (["Zoë", "Al"], 0), (["Иван", "Пётр"], 1), ([f"Player {n}" for n in range(50)], 2):
        chosen = []
        shown = dialogs_of(action(labels), lambda step: ["done", " 2."] if step[0] == "type" else ["done"])
        assert ([kind for kind, _ in shown], chosen) == (["confirm"] * boxes + ["type"], [1])
        assert all(label in "".join(text for _, text in shown) for label in labels)
