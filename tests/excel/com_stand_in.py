"""Stands in for pywin32, so that xlwings' own server, call path and converters run without Windows.

A class is registered by writing a local address to a file, and calls are pickled to it.
The Python that the add-in starts loads this module from a `.pth` file.
"""

import atexit
import ctypes
import datetime
import os
import sys
import traceback
from multiprocessing.connection import Client, Listener
from pathlib import Path
from types import ModuleType
from unittest.mock import Mock

CLASSES_VARIABLE = "XLPOKER_TEST_COM_CLASSES"
_KEY = b"xlpoker tests"


class ComError(Exception):
    pass


class Proxy:
    """A client's hold on an object in another process."""

    def __init__(self, class_id):
        try:
            self.connection = Client(("127.0.0.1", int(_class_file(class_id).read_text())), authkey=_KEY)
        except FileNotFoundError:
            raise ComError("Class not registered") from None

    def Invoke(self, name, _locale, _kind, _wants_result, *args):  # noqa: N802
        try:
            self.connection.send((name, args))
            failed, result = self.connection.recv()
        except (EOFError, OSError):
            raise ComError("The RPC server is unavailable.") from None
        if failed:
            raise ComError(f"Unexpected Python Error: {result}")
        return result


def clipboard_file():
    return _class_file("clipboard")


def _class_file(class_id):
    return Path(os.environ[CLASSES_VARIABLE], class_id)


def _register_and_serve(class_id, *_):
    served = sys.modules["win32com.server.policy"].DefaultPolicy()._CreateInstance_(class_id, "IDispatch")
    with Listener(("127.0.0.1", 0), authkey=_KEY) as listener:
        partial = _class_file(f"{class_id}.partial")
        partial.write_text(str(listener.address[1]))
        partial.replace(_class_file(class_id))
        connection = listener.accept()
    while True:
        try:
            name, args = connection.recv()
        except (EOFError, OSError):
            sys.exit()
        try:
            connection.send((False, getattr(served, name)(*args)))
        except Exception:
            connection.send((True, traceback.format_exc()))


class _Module(ModuleType):
    """Has every name, as a class that does nothing."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {"__init__": lambda *_: None, "__or__": lambda *_: 0})


def install():
    """Make `xlwings` what it is on Windows."""
    names = "pythoncom pywintypes win32api win32con win32event win32gui win32process win32profile win32security"
    names += " win32timezone win32clipboard win32com"
    parts = "client server server.dispatcher server.policy server.util"
    for name in [*names.split(), *(f"win32com.{part}" for part in parts.split())]:
        module = sys.modules[name] = _Module(name)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, module)
    vars(sys.modules["pythoncom"]).update(
        __file__="pythoncom.dll",
        IID_IDispatch="IDispatch",
        TypeIIDs={"IDispatch": Proxy},
        REGCLS_MULTIPLEUSE=1,
        REGCLS_SUSPENDED=4,
        CoRegisterClassObject=_register_and_serve,
    )
    vars(sys.modules["pywintypes"]).update(IID=str, TimeType=datetime.datetime, com_error=ComError)
    vars(sys.modules["win32clipboard"]).update(
        IsClipboardFormatAvailable=lambda _: clipboard_file().exists(),
        GetClipboardData=lambda _: clipboard_file().read_bytes().decode(),
    )
    sys.modules["win32profile"].CreateEnvironmentBlock = lambda *_: {}
    sys.modules["win32com.server.util"].wrap = lambda served, *_: served
    vars(ctypes).update(oledll=Mock(), windll=Mock(), PyDLL=Mock())

    import xlwings
    from xlwings import _xlwindows, com_server, udfs

    atexit.unregister(_xlwindows.cleanup)
    if "excel" not in [engine.name for engine in xlwings.engines]:
        xlwings.engines.add(xlwings.Engine(impl=_xlwindows.engine))
    xlwings.func, xlwings.arg, xlwings.serve = udfs.xlfunc, udfs.xlarg, com_server.serve
