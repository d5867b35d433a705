"""The steps of the menu's actions that show something to the user."""

from __future__ import annotations

import contextlib
import os.path
from typing import Any, Callable, Iterator

import uno
import unohelper
from com.sun.star.awt import XActionListener

# Sizes are in the office's dialog units: about four to a letter's width, and eight to its height.
_WIDTH, _MARGIN, _LINE = 300, 8, 9
_BUTTON_WIDTH, _BUTTON_HEIGHT = 54, 15
_LETTERS_IN_A_LINE = 78
_MOST_LINES, _MOST_CHOICES_SHOWN = 24, 12

_OK, _CANCEL = 1, 2  # PushButtonType
_POSITION = 3  # PosSize.POS
_OPEN_FILE, _SAVE_FILE = 0, 1  # TemplateDescription


class DialogClosedError(Exception):
    """The user closed a dialog."""


class _AcceptOnDoubleClick(unohelper.Base, XActionListener):  # type: ignore[misc]
    def __init__(self, dialog: Any) -> None:
        self._dialog = dialog

    def actionPerformed(self, _event: Any) -> None:  # noqa: N802
        self._dialog.endDialog(_OK)

    def disposing(self, _event: Any) -> None:
        """Nothing is held but the dialog itself."""


class Dialogs:
    def __init__(self, services: Any, desktop: Any) -> None:
        self._services, self._desktop = services, desktop
        self.title = "xlpoker"

    def handlers(self) -> dict[str, Callable[..., Any]]:
        return {
            "tell": self.tell,
            "warn": self.warn,
            "confirm": self._confirm,
            "choose": self._choose,
            "type": self._type,
            "pick": self._pick,
            "name": self._name,
        }

    @contextlib.contextmanager
    def busy(self) -> Iterator[None]:
        frame = self._desktop.CurrentFrame
        indicator = frame and frame.createStatusIndicator()
        if indicator:
            indicator.start("xlpoker is working...", 0)
        try:
            yield
        finally:
            if indicator:
                indicator.end()

    def tell(self, text: str) -> None:
        with contextlib.suppress(DialogClosedError):
            self._show(text, ["OK"])

    warn = tell

    def _confirm(self, text: str, verb: str) -> None:
        self._show(text, [verb, "Cancel"])

    def _choose(self, text: str, *labels: str) -> list[str]:
        height = _LINE * min(len(labels), _MOST_CHOICES_SHOWN) + 6
        # Nothing is chosen at first, so that a hasty Enter can't answer a question about money.
        while (position := self._show(text, ["OK", "Cancel"], "ListBox", height, StringItemList=labels)) < 0:
            pass
        return [str(position)]

    def _type(self, text: str) -> list[str]:
        return [self._show(text, ["OK", "Cancel"], "Edit", 13)]

    def _show(self, text: str, buttons: list[str], field: str = "", field_height: int = 0, **properties: Any) -> Any:
        """A text, a list box or text box under it if `field` names one, and buttons. Gives what that box holds."""
        model = self._services.createInstance("com.sun.star.awt.UnoControlDialogModel")
        inner = _WIDTH - 2 * _MARGIN
        lines = sum(len(line) // _LETTERS_IN_A_LINE + 1 for line in text.split("\n"))
        text_height = _LINE * min(lines, _MOST_LINES) + 4
        top = text_height + 2 * _MARGIN
        if field:
            _add(model, field, "field", (_MARGIN, top - 4, inner, field_height), **properties)
            top += field_height + _MARGIN - 4
        for i, label in enumerate(buttons):
            box = (_WIDTH - (len(buttons) - i) * (_BUTTON_WIDTH + _MARGIN), top, _BUTTON_WIDTH, _BUTTON_HEIGHT)
            _add(model, "Button", label, box, Label=label, PushButtonType=_CANCEL if i else _OK, DefaultButton=not i)
        # A text box, unlike a label, scrolls if the guess at its height is short, and lets an example be copied.
        box = (_MARGIN, _MARGIN, inner, text_height)
        _add(model, "Edit", "text", box, Text=text, MultiLine=True, ReadOnly=True, AutoVScroll=True, Border=0)
        model.Title, model.Width, model.Height = self.title, _WIDTH, top + _BUTTON_HEIGHT + _MARGIN

        dialog = self._services.createInstance("com.sun.star.awt.UnoControlDialog")
        try:
            dialog.setModel(model)
            dialog.setVisible(False)
            self._place(dialog)
            model.getByName("text").BackgroundColor = dialog.StyleSettings.DialogColor
            control = dialog.getControl("field" if field else buttons[0])
            if field == "ListBox":
                control.addActionListener(_AcceptOnDoubleClick(dialog))
            control.setFocus()
            if dialog.execute() != _OK:
                raise DialogClosedError
            return control.SelectedItemPos if field == "ListBox" else control.Text if field else None
        finally:
            dialog.dispose()

    def _place(self, dialog: Any) -> None:
        frame = self._desktop.CurrentFrame
        dialog.createPeer(self._services.createInstance("com.sun.star.awt.Toolkit"), frame and frame.ContainerWindow)
        if frame:
            outer, inner = frame.ContainerWindow.PosSize, dialog.PosSize
            dialog.setPosSize((outer.Width - inner.Width) // 2, (outer.Height - inner.Height) // 2, 0, 0, _POSITION)

    def _pick(self, title: str, kind: str, patterns: str, how_many: str) -> list[str]:
        picker = self._picker(_OPEN_FILE, title)
        picker.appendFilter(kind, f"{patterns};{patterns.upper()}")
        picker.appendFilter("All files", "*.*")
        picker.setCurrentFilter(kind)
        picker.setMultiSelectionMode(how_many == "several")
        return _chosen_in(picker)

    def _name(self, title: str, suggestion: str) -> list[str]:
        picker = self._picker(_SAVE_FILE, title)
        picker.appendFilter("Excel workbook", "*.xlsx")
        folder, name = os.path.split(suggestion)
        picker.setDisplayDirectory(uno.systemPathToFileUrl(folder))
        picker.setDefaultName(name)
        return _chosen_in(picker)

    def _picker(self, template: int, title: str) -> Any:
        picker = self._services.createInstance("com.sun.star.ui.dialogs.FilePicker")
        picker.initialize((template,))
        picker.setTitle(title)
        return picker


def _add(model: Any, kind: str, name: str, box: tuple[int, ...], **properties: Any) -> None:
    control = model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
    control.PositionX, control.PositionY, control.Width, control.Height = box
    for key, value in properties.items():
        setattr(control, key, value)
    model.insertByName(name, control)


def _chosen_in(picker: Any) -> list[str]:
    try:
        if not picker.execute():
            raise DialogClosedError
        return [location_of(url) for url in picker.SelectedFiles]
    finally:
        picker.dispose()


def location_of(url: str) -> str:
    location: str = uno.fileUrlToSystemPath(url) if url.startswith("file:") else url
    return location
