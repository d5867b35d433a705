"""Makes one call to Python as a cell does: xlwings' DLL starts the add-in's command, and the call goes over COM."""

import contextlib
import ctypes
import importlib
import subprocess
import uuid
from collections.abc import Iterator
from typing import Any

from xlpoker.hosts.excel.launch import SERVER_FUNCTION, SERVER_MODULE, Launch
from xlpoker.refusal import RefusalError

_START, _STOP = 1, -1
_BITS = 8 * ctypes.sizeof(ctypes.c_void_p)
_SECONDS_TO_FAIL = 20


class _Variant(ctypes.Structure):
    """A COM value. The DLL answers with a pointer in one: to the server, or to the text of a failure."""

    _fields_ = (("kind", ctypes.c_uint64), ("pointer", ctypes.c_void_p), ("unused", ctypes.c_void_p))


def call_through_dll(launch: Launch, request: list[object]) -> object:
    """The answer to a function's name and arguments, or a `RefusalError` that says where the call stopped."""
    try:
        pythoncom = importlib.import_module("pythoncom")
    except ImportError as error:
        raise RefusalError(f"pywin32 can't be loaded: {error}") from error
    try:
        with _started(launch) as address:
            server = pythoncom.ObjectFromAddress(address, pythoncom.IID_IDispatch)
            method = server.GetIDsOfNames("CallUDF")
            return server.Invoke(method, 0, pythoncom.DISPATCH_METHOD, True, SERVER_MODULE, SERVER_FUNCTION, request)
    except (OSError, pythoncom.com_error) as error:
        raise RefusalError(f"The call to Python failed: {error}") from error


@contextlib.contextmanager
def _started(launch: Launch) -> Iterator[int]:
    library: Any = vars(ctypes)["WinDLL"](str(launch.dll(_BITS)))
    command = f"{launch.command()} {uuid.uuid4().hex[:8]}".encode()  # The DLL can't start one command twice.
    outcome = _Variant()
    with contextlib.chdir(launch.python.parent):
        failed = library.XLPyDLLActivateAuto(ctypes.byref(outcome), command, _START)
    if failed:
        said = ctypes.wstring_at(outcome.pointer).partition("\nCommand:")[0]
        raise RefusalError(f"{' '.join(said.split())} {_last_words(launch)}".strip())
    try:
        yield outcome.pointer
    finally:
        library.XLPyDLLActivateAuto(ctypes.byref(outcome), command, _STOP)


def _last_words(launch: Launch) -> str:
    """The DLL throws away what a failing Python prints, so this starts it again to listen."""
    command = [str(launch.python), *launch.arguments(f"{{{uuid.uuid4()}}}")]
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=_SECONDS_TO_FAIL)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return f"It said: {last_line}" if last_line else ""
