"""A dialog of the menu's: a text, controls from top to bottom, and buttons."""

from __future__ import annotations

import contextlib
from typing import Any, Callable, Iterator

import unohelper
from com.sun.star.awt import XActionListener, XItemListener

# Sizes are in the office's dialog units: about four to a letter's width, and eight to its height.
MARGIN, LINE = 8, 9
_LETTER = 3.64
_BUTTON_WIDTH, _BUTTON_HEIGHT = 54, 15

OK, _CANCEL = 1, 2  # PushButtonType
_POSITION = 3  # PosSize.POS


class DialogClosedError(Exception):
    """The user closed a dialog."""


class Listener(unohelper.Base, XActionListener, XItemListener):  # type: ignore[misc]
    """Reacts to a click, or to a change of choice."""

    def __init__(self, react: Callable[[], object]) -> None:
        self._react = react

    def actionPerformed(self, _event: Any) -> None:  # noqa: N802
        self._react()

    itemStateChanged = actionPerformed  # noqa: N815

    def disposing(self, _event: Any) -> None:
        """Nothing is held that outlives the dialog."""


class Panel:
    def __init__(self, services: Any, frame: Any, title: str, text: str, width: int = 300, most_lines: int = 24):
        self.toolkit = services.createInstance("com.sun.star.awt.Toolkit")
        self.parent = frame and frame.ContainerWindow
        self.inner_width = width - 2 * MARGIN
        self._services, self._text = services, text
        self._model = services.createInstance("com.sun.star.awt.UnoControlDialogModel")
        self._model.Title, self._model.Width = title, width
        lines = sum(int(len(line) * _LETTER / self.inner_width) + 1 for line in text.split("\n"))
        self._text_height = LINE * min(lines, most_lines) + 4
        self.top = self._text_height + MARGIN + 4
        """Where the next control goes."""

    def add(self, kind: str, name: str, box: tuple[int, int, int, int], **properties: Any) -> None:
        control = self._model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
        control.PositionX, control.PositionY, control.Width, control.Height = box
        for key, value in properties.items():
            setattr(control, key, value)
        self._model.insertByName(name, control)

    def add_row(self, kind: str, name: str, height: int, **properties: Any) -> None:
        self.add(kind, name, (MARGIN, self.top, self.inner_width, height), **properties)
        self.top += height + 4

    @contextlib.contextmanager
    def opened(self, *buttons: str, focus: str = "first") -> Iterator[Any]:
        """The dialog, not yet shown. The first button, whose name is "first", accepts it, and a second cancels."""
        top = self.top + 4
        for i, (name, label) in enumerate(zip(("first", "second"), buttons)):
            box = (
                self._model.Width - (len(buttons) - i) * (_BUTTON_WIDTH + MARGIN),
                top,
                _BUTTON_WIDTH,
                _BUTTON_HEIGHT,
            )
            self.add("Button", name, box, Label=label, PushButtonType=_CANCEL if i else OK, DefaultButton=not i)
        # A text box, unlike a label, scrolls if the guess at its height is short, and lets an example be copied.
        box = (MARGIN, MARGIN, self.inner_width, self._text_height)
        self.add("Edit", "text", box, Text=self._text, MultiLine=True, ReadOnly=True, AutoVScroll=True, Border=0)
        self._model.Height = top + _BUTTON_HEIGHT + MARGIN

        dialog = self._services.createInstance("com.sun.star.awt.UnoControlDialog")
        try:
            dialog.setModel(self._model)
            dialog.setVisible(False)
            dialog.createPeer(self.toolkit, self.parent)
            if self.parent:
                outer, inner = self.parent.PosSize, dialog.PosSize
                dialog.setPosSize((outer.Width - inner.Width) // 2, (outer.Height - inner.Height) // 2, 0, 0, _POSITION)
            self._model.getByName("text").BackgroundColor = dialog.StyleSettings.DialogColor
            dialog.getControl(focus).setFocus()
            yield dialog
        finally:
            dialog.dispose()


def accepted(dialog: Any) -> None:
    """Shows the dialog, and returns only if the user accepts it."""
    if dialog.execute() != OK:
        raise DialogClosedError
