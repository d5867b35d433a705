"""Stands in for xlwings' DLL, for the two Windows calls beside it, and for COM's conversion of VBA values."""

import shlex
import subprocess
import time
import uuid
from pathlib import Path

from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import EMPTY, MISSING, VBAArray, VBAErrorValue, VBAObject, member, method

from tests.excel.com_stand_in import ComError, Proxy

E_FAIL = -2147467259
OMITTED = -2147352572

# In place of the module of Declare statements. It also hides the built-ins that would touch this machine.
NATIVE_MODULE = """
Public Native As Object
Public Function XLPyDLLActivateAuto(ByRef outcome As Variant, ByVal commandLine As String, ByVal activation As Long)
    Dim failure As String
    failure = Native.Activate(commandLine, activation)
    XLPyDLLActivateAuto = IIf(Len(failure) = 0, 0, -2147467259)
    If Len(failure) = 0 Then Set outcome = Native Else outcome = failure
End Function
Public Function LoadLibraryW(ByVal path)
    LoadLibraryW = Native.LoadLibrary(path)
End Function
Public Function SetCurrentDirectoryW(ByVal path)
    SetCurrentDirectoryW = Native.Enter(path)
End Function
Public Function StrPtr(ByVal text)
    StrPtr = text
End Function
Public Function CurDir()
    CurDir = Native.Folder
End Function
Public Sub SaveSetting(ByVal program, ByVal section, ByVal key, ByVal setting)
    Native.Save program & "\\" & section, key, setting
End Sub
"""


def error_integer(number):
    """An error value as pywin32 gives it."""
    return 0x800A0000 + number - 2**32


def to_python(value):
    if isinstance(value, VBAArray):
        spans = [range(lower, upper + 1) for lower, upper in value.bounds]
        if len(spans) == 1:
            return tuple(to_python(value.get([i])) for i in spans[0])
        return tuple(tuple(to_python(value.get([r, c])) for c in spans[1]) for r in spans[0])
    if isinstance(value, VBAErrorValue):
        return error_integer(value.number)
    if isinstance(value, bool | str):
        return value
    return None if value is EMPTY else OMITTED if value is MISSING else float(value)


def to_vba(value):
    if not isinstance(value, list):
        return value
    if not isinstance(value[0], list):
        return VBAArray([(0, len(value) - 1)], items=list(value))
    by_column = [cell for column in zip(*value, strict=True) for cell in column]
    return VBAArray([(0, len(value) - 1), (0, len(value[0]) - 1)], items=by_column)


def _from_utf16(path):
    return Path(path.encode("utf-16", "surrogatepass").decode("utf-16"))


class Native(VBAObject):
    """Like the DLL, it starts the command in the current folder, and stops it."""

    def __init__(self, folder):
        self.folder = str(folder)
        self.process = self.proxy = None
        self.loaded = False
        self.starts = 0
        self.commands = []
        self.calls = []
        self.settings = {}

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @member(name="Folder")
    def current_folder(self):
        return self.folder

    @method(name="Enter")
    def enter(self, path):
        if not _from_utf16(path).is_dir():
            return 0
        self.folder = str(_from_utf16(path))
        return 1

    @method(name="LoadLibrary")
    def load_library(self, path):
        self.loaded = _from_utf16(path).is_file()
        return int(self.loaded)

    @method(name="Save")
    def save(self, section, key, setting):
        self.settings[section, key] = setting

    @method(name="Activate")
    def activate(self, command, activation):
        """What went wrong, or nothing."""
        assert self.loaded, "Windows would search the current folder for the DLL"
        assert command.isascii(), "the DLL takes the command in the ANSI code page"
        if activation == -1:
            self.stop()
            return ""
        assert activation == 1
        assert not self.process or self.process.poll() is not None, "the last Python would be left running"
        assert command not in self.commands, "the DLL would use a dead Python's class id"
        self.commands.append(command)
        self.starts += 1
        class_id = f"{{{uuid.uuid4()}}}"
        program, *arguments = shlex.split(command.replace("$(CLSID)", class_id))
        program = Path(self.folder, program.removeprefix(".\\"))
        self.process = subprocess.Popen([program, *arguments], cwd=self.folder)
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.proxy = Proxy(class_id)
                return ""
            except ComError:
                time.sleep(0.02)
        return f"Python process exited\nCommand: {command}"

    @method(name="Contains")
    def contains(self, *args):
        return self.invoke("Contains", *args)

    @method(name="CallUDF")
    def call_udf(self, *args):
        self.calls.append(tuple(map(to_python, args)))
        return self.invoke("CallUDF", *self.calls[-1])

    def invoke(self, name, *args):
        try:
            return to_vba(self.proxy.Invoke(name, 0, 1, True, *args))
        except ComError as error:
            raise VBARuntimeError(E_FAIL, str(error)) from error
