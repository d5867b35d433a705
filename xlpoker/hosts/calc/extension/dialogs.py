"""The steps of the menu's actions that show something to the user."""

from __future__ import annotations

import contextlib
import os.path
from typing import Any, Callable, Iterator

import uno

from .panel import LINE, OK, DialogClosedError, Listener, Panel, accepted

_MOST_CHOICES_SHOWN = 12
_ALL_AT_ONCE = 1 | 8  # InvalidateStyle.CHILDREN and UPDATE
_OPEN_FILE, _SAVE_FILE = 0, 1  # TemplateDescription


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
            "paste": self._paste,
            "pick": self._pick,
            "pick folder": self._pick_folder,
            "name": self._name,
        }

    @contextlib.contextmanager
    def busy(self) -> Iterator[None]:
        frame = self._desktop.CurrentFrame
        indicator = frame and frame.createStatusIndicator()
        if indicator:
            indicator.start("xlpoker is working...", 0)
            # Nothing is drawn during the work, so the last dialog would seem to stay up.
            self._services.createInstance("com.sun.star.awt.Toolkit").reschedule()
            frame.ContainerWindow.invalidate(_ALL_AT_ONCE)
        try:
            yield
        finally:
            if indicator:
                indicator.end()

    def panel(self, text: str, **sizes: int) -> Panel:
        return Panel(self._services, self._desktop.CurrentFrame, self.title, text, **sizes)

    def tell(self, text: str) -> None:
        with self.panel(text).opened("OK") as dialog:
            dialog.execute()

    warn = tell

    def _confirm(self, text: str, verb: str) -> None:
        with self.panel(text).opened(verb, "Cancel") as dialog:
            accepted(dialog)

    def _choose(self, text: str, *labels: str) -> list[str]:
        panel = self.panel(text)
        panel.add_row("ListBox", "list", LINE * min(len(labels), _MOST_CHOICES_SHOWN) + 6, StringItemList=labels)
        with panel.opened("OK", "Cancel", focus="list") as dialog:
            box = dialog.getControl("list")
            box.addActionListener(Listener(lambda: dialog.endDialog(OK)))  # A double click.
            # Nothing is chosen at first, so that a hasty Enter can't answer a question about money.
            button = dialog.getControl("first").Model
            button.Enabled = False
            box.addItemListener(Listener(lambda: setattr(button, "Enabled", box.SelectedItemPos >= 0)))
            while box.SelectedItemPos < 0:
                accepted(dialog)
            return [str(box.SelectedItemPos)]

    def _type(self, text: str, height: int = 13, **properties: bool) -> list[str]:
        panel = self.panel(text)
        panel.add_row("Edit", "typed", height, **properties)
        with panel.opened("OK", "Cancel", focus="typed") as dialog:
            accepted(dialog)
            return [dialog.getControl("typed").Text]

    def _paste(self, text: str) -> list[str]:
        return self._type(f"{text}\n\nPaste it here with Ctrl+V.", 16 * LINE, MultiLine=True, VScroll=True)

    def _pick_folder(self, title: str) -> list[str]:
        picker = self._services.createInstance("com.sun.star.ui.dialogs.FolderPicker")
        picker.setTitle(title)
        if not picker.execute():
            raise DialogClosedError
        return [location_of(picker.Directory)]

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
