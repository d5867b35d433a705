"""The step that shows a preview, with a drop-down for each of the choices behind it."""

from __future__ import annotations

from itertools import zip_longest
from typing import Callable

from com.sun.star.awt import FontDescriptor

from .panel import LINE, MARGIN, Listener, Panel, accepted

_WIDTH, _MOST_LINES, _MOST_TABLE_ROWS = 480, 10, 8
_COLUMNS, _ROWS, _ROW_HEIGHT = 3, 7, 15
_ON_A_PAGE = _COLUMNS * _ROWS


def show_form(new_panel: Callable[..., Panel], text: str, verb: str, table: str, *drop_downs: str) -> list[str]:
    """Each drop-down is lines of its label, its position and its options."""
    panel = new_panel(text, width=_WIDTH, most_lines=_MOST_LINES)
    if table:
        _add_table(panel, [row.split("\t") for row in table.split("\n")])
    proposed = _add_drop_downs(panel, [each.split("\n") for each in drop_downs])
    pages = (len(drop_downs) - 1) // _ON_A_PAGE + 1
    if pages > 1:
        panel.add("Button", "more", (MARGIN, panel.top + 4, 70, 15), Label="More choices")
    with panel.opened(verb, "Cancel") as dialog:
        boxes = [dialog.getControl(f"list{i}") for i in range(len(drop_downs))]

        def chosen() -> list[str]:
            return [str(box.SelectedItemPos) for box in boxes]

        relabel = Listener(lambda: dialog.getControl("first").setLabel(verb if chosen() == proposed else "Update"))
        for box in boxes:
            box.addItemListener(relabel)
        if pages > 1:
            dialog.Model.Step = 1
            turn = Listener(lambda: setattr(dialog.Model, "Step", dialog.Model.Step % pages + 1))
            dialog.getControl("more").addActionListener(turn)
        accepted(dialog)
        return chosen()


def _add_table(panel: Panel, rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    text = "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    height = LINE * min(len(rows), _MOST_TABLE_ROWS) + 14
    font = FontDescriptor(Name="Liberation Mono", Pitch=1)  # FontPitch.FIXED
    looks = {"MultiLine": True, "ReadOnly": True, "HScroll": True, "AutoVScroll": True, "FontDescriptor": font}
    panel.add_row("Edit", "table", height, Text=text, Border=0, **looks)


def _add_drop_downs(panel: Panel, drop_downs: list[list[str]]) -> list[str]:
    """Gives their positions."""
    width = panel.inner_width // min(_COLUMNS, len(drop_downs) or 1)
    label_width = width * 2 // 5
    for i, (label, position, *options) in enumerate(drop_downs):
        page, place = divmod(i, _ON_A_PAGE)
        left, top = MARGIN + place % _COLUMNS * width, panel.top + place // _COLUMNS * _ROW_HEIGHT
        shared = {"Step": page + 1, "HelpText": label}
        panel.add("FixedText", f"label{i}", (left, top + 2, label_width - 3, LINE), Label=label, Align=2, **shared)
        box = (left + label_width, top, width - label_width, 13)
        items = {"StringItemList": tuple(options), "SelectedItems": (int(position),)}
        panel.add("ListBox", f"list{i}", box, Dropdown=True, LineCount=20, **items, **shared)
    panel.top += min(-(-len(drop_downs) // _COLUMNS), _ROWS) * _ROW_HEIGHT
    return [position for _, position, *_ in drop_downs]
