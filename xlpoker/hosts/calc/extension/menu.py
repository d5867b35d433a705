"""The Poker menu. xlpoker's Python says what each item does, one step at a time, and gets each step's reply."""

from __future__ import annotations

from contextlib import nullcontext
from functools import partial
from typing import Any

import unohelper
from com.sun.star.task import XJobExecutor

from .child import ChildError
from .connection import SETTINGS, child
from .dialogs import Dialogs
from .documents import Documents
from .form import show_form
from .panel import DialogClosedError
from .progress import Progress
from .wire import MENU

_LONGEST_STEP = 900.0
"""Seconds. An import into a very large tracker takes minutes."""


class Menu(unohelper.Base, XJobExecutor):  # type: ignore[misc]
    def __init__(self, context: Any) -> None:
        self._services = context.ServiceManager

    def trigger(self, command: str) -> None:
        desktop = self._services.createInstance("com.sun.star.frame.Desktop")
        dialogs, documents = Dialogs(self._services, desktop), Documents(self._services, desktop)
        progress = Progress(dialogs.panel)
        handlers = {**dialogs.handlers(), **documents.handlers()}
        handlers.update(form=partial(show_form, dialogs.panel), progress=progress.show)
        kind, reply = "", ["start", command]
        try:
            while True:
                with nullcontext() if kind == "progress" else dialogs.busy():
                    dialogs.title, kind, *arguments = child.call(MENU, [_version(self._services), reply], _LONGEST_STEP)
                if kind != "progress":
                    progress.hide()
                if kind == "end":
                    return
                reply = _carry_out(handlers.get(kind), arguments)
        except ChildError as error:
            progress.hide()
            dialogs.warn(f"{error}\n\nIf this happens again, close LibreOffice and install xlpoker again.")
        finally:
            documents.reopen()


def _carry_out(handler: Any, arguments: list[str]) -> list[str]:
    if not handler:
        return ["failed", "This extension is older than xlpoker. Install xlpoker again"]
    try:
        return ["done", *(handler(*arguments) or ())]
    except DialogClosedError:
        return ["cancelled"]
    except Exception as error:  # Whatever the office refuses, the action says what that means.
        return ["failed", getattr(error, "Message", "") or str(error) or type(error).__name__]


def _version(services: Any) -> str:
    packages = services.DefaultContext.getValueByName("/singletons/com.sun.star.deployment.PackageInformationProvider")
    return next((version for name, version in packages.ExtensionList if name == SETTINGS["identifier"]), "")
