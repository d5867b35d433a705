"""Clicks the Poker tab's buttons and answers their dialogs. The VBA and its Python are real; Excel's part is not."""

import io
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from pyopenvba.apps.excel import Application, Workbook
from pyopenvba.apps.excel._model import Workbooks
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import MISSING

from tests.excel.com_stand_in import clipboard_file
from tests.excel.dll_stand_in import to_vba
from tests.excel.model_additions import Thing
from tests.excel.rig import Excel, give_member

OK, CANCEL, YES, NO = 1, 2, 6, 7
_OK_CANCEL, _YES_NO_CANCEL, _WAIT_CURSOR, _FOLDER_PICKER = 1, 3, 2, 4

# In place of the module that declares Windows' message box.
_DIALOGS = """
Public Screen As Object
Public Function ShowMessage(ByVal message As String, ByVal title As String, ByVal style As Long) As Long
    ShowMessage = Screen.Message(message, style)
End Function
Public Function EscapeIsDown() As Boolean
    EscapeIsDown = Screen.Escape()
End Function
Public Function InputBox(ByVal prompt As String, ByVal title As String) As String
    InputBox = Screen.Question(prompt)
End Function
"""


def ribbon_in(content):
    """Found as Office finds it, by its relationship."""
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        links = ElementTree.fromstring(file.read("_rels/.rels"))
        [link] = (link for link in links if link.get("Type").endswith("/2007/relationships/ui/extensibility"))
        return file.read(link.get("Target"))


class RibbonUser:
    def __init__(self, content, modules, folder):
        self.ribbon = ElementTree.fromstring(ribbon_in(content))
        self.excel = Excel({**modules, "XlpokerMessageBox": _DIALOGS}, folder)
        screen = Thing(Message=self._message, Question=self._question, Escape=lambda: self.escape)
        self.excel.app.interpreter.module("XlpokerMessageBox").variables["screen"].set(screen)

    def begin(self, monkeypatch, folder):
        """An Excel with no workbook of the user's, whose usual folder is `folder`."""
        self.opened, self.files, self.cursor = [], {}, None
        self.statuses, self.escape = [], False
        self.excel.app.application.workbooks_.books[:] = [self.excel.addin]
        self.excel.sheet()

        def give(model, name, getter, *parameters, setter=None):
            give_member(monkeypatch, model, name, getter, parameters=parameters, setter=setter)

        give(Application, "Cursor", lambda _: self.cursor, setter=lambda _, value: setattr(self, "cursor", int(value)))
        give(Application, "StatusBar", lambda _: False, setter=lambda _, value: self.statuses.append(value))
        give(Application, "FileDialog", self._folder_picker, "FileDialogType")
        give(Application, "DefaultFilePath", lambda _: str(folder))
        give(Application, "GetOpenFilename", self._pick, "FileFilter", "FilterIndex", "Title", "Text", "MultiSelect")
        give(Application, "GetSaveAsFilename", self._name, "InitialFilename", "FileFilter", "FilterIndex", "Title")
        give(Workbooks, "Open", lambda _, path: self.open(Path(path)), "Filename")
        give(Workbook, "FullName", lambda book: self.files[book]["location"] if book in self.files else "Book1")
        give(Workbook, "ReadOnly", lambda book: self.files.get(book, {}).get("read_only", False))
        give(Workbook, "SaveCopyAs", lambda book, to: Path(to).write_bytes(self.files[book]["content"]), "Filename")
        give(Workbook, "Save", self._save)
        give(Workbook, "Close", self._close, "SaveChanges")

    def open(self, path, *, edited=None, **state):
        """`edited` is what saving it would write. Like Excel, it leaves a marker beside the file."""
        sheet = self.excel.sheet(A1="session-tracker")
        self.excel.app.add_named_range("template_name", "=Sheet1!$A$1")
        sheet.book.vba_set("Saved", edited is None)
        self.files[sheet.book] = {"location": str(path), "content": edited, **state}
        path.with_name(f"~${path.name}").touch()
        self.opened.append(path)
        return sheet.book

    def copy(self, text):
        clipboard_file().write_bytes(text.encode())

    def click(self, *labels, answers=()):
        """Gives the text of each dialog. An answer may be a function that gives it, once its dialog is up."""
        control = self.ribbon.find(".//{*}group")
        for label in labels:
            [control] = (child for child in control if child.get("label") == label)
        return self.start(control.get("tag"), answers=answers, callback=control.get("onAction"))

    def start(self, command, *, answers=(), callback="XlpokerRibbonClicked"):
        self.answers, self.shown = list(answers), []
        self.excel.run(callback, Thing(Tag=command))
        assert self.answers == [], self.shown
        assert self.cursor != _WAIT_CURSOR
        assert self.statuses[-1:] in ([], [False])
        assert self.excel.app.evaluate("Application.DisplayAlerts") is True
        return self.shown

    def _answer(self, text):
        self.shown.append(text)
        assert self.answers, self.shown
        answer = self.answers.pop(0)
        return answer() if callable(answer) else answer

    def _message(self, text, style):
        if int(style) in (_OK_CANCEL, _YES_NO_CANCEL) and "Click OK for the next" not in text:
            return self._answer(text)
        self.shown.append(text)
        return OK

    def _question(self, prompt):
        assert len(prompt) < 1024
        return self._answer(prompt)

    def _pick(self, _application, filters, _index, title, text, several):
        assert (len(filters) <= 255, filters.count(","), text) == (True, 3, MISSING)
        paths = self._answer(title)
        return paths and (to_vba([str(path) for path in paths]) if several else str(*paths))

    def _folder_picker(self, _application, kind):
        def show():
            folder = self._answer(picker.members["title"])
            picker.members["selecteditems"] = lambda number: [str(folder)][int(number) - 1]
            return -1 if folder else 0

        assert int(kind) == _FOLDER_PICKER
        picker = Thing(Title="", Show=show)
        return picker

    def _name(self, _application, suggestion, *_):
        path = self._answer(suggestion)
        return path and str(path)

    def _save(self, book):
        file = self.files[book]
        if file.get("disk_full"):
            raise VBARuntimeError(1004, "Document not saved.")
        Path(file["location"]).write_bytes(file["content"])
        book.vba_set("Saved", True)

    def _close(self, book, _save):
        assert book.vba_get("Saved"), "edits would be lost"
        path = Path(self.files.pop(book)["location"])
        path.with_name(f"~${path.name}").unlink()
        self.excel.app.application.workbooks_.books.remove(book)
