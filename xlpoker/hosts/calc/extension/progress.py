"""The step that shows how far a long piece of work has come. Its dialog stays up from one such step to the next."""

from __future__ import annotations

import contextlib
from typing import Any, Callable

import unohelper
from com.sun.star.awt import XTopWindowListener

from .panel import DialogClosedError, Listener, Panel


class _CloseListener(unohelper.Base, XTopWindowListener):  # type: ignore[misc]
    def __init__(self, react: Callable[[], None]) -> None:
        self._react = react

    def windowClosing(self, _event: Any) -> None:  # noqa: N802
        self._react()

    def disposing(self, _event: Any) -> None:
        """Only closing matters."""

    windowOpened = windowClosed = windowMinimized = windowNormalized = disposing  # noqa: N815
    windowActivated = windowDeactivated = disposing  # noqa: N815


class Progress:
    def __init__(self, new_panel: Callable[[str], Panel]) -> None:
        self._new_panel = new_panel
        self._shown = contextlib.ExitStack()
        self._dialog: Any = None

    def show(self, text: str, percent: str) -> None:
        if not self._dialog:
            self._open(text)
        self._dialog.getControl("text").Text = text
        self._dialog.getControl("bar").Value = int(percent)
        self._toolkit.reschedule()  # Draws the dialog, and takes a click.
        if self._is_cancelled:
            raise DialogClosedError

    def hide(self) -> None:
        self._dialog = None
        self._shown.close()

    def _open(self, text: str) -> None:
        panel = self._new_panel(text)
        panel.add_row("ProgressBar", "bar", 10)
        self._toolkit, self._is_cancelled = panel.toolkit, False
        self._dialog = self._shown.enter_context(panel.opened("Cancel"))
        button = self._dialog.getControl("first")
        button.Model.PushButtonType = 0  # A plain button, since there is no modal run for it to end.
        button.addActionListener(Listener(self._cancel))
        self._dialog.addTopWindowListener(_CloseListener(self._cancel))
        self._dialog.Title = "Please wait"
        self._dialog.setVisible(True)
        if panel.parent:  # An edit made now could be lost, or missed by the work.
            panel.parent.setEnable(False)
            self._shown.callback(panel.parent.setEnable, True)
            self._dialog.setEnable(True)

    def _cancel(self) -> None:
        self._is_cancelled = True
