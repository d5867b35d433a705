"""Runs in a Python for Windows, and does for the add-in's VBA what Excel's own process would.

It has Excel's window class, makes the calls that VBA's Declare statements make, and calls COM with the VARIANTs that
VBA would pass. Each line of input is a method of `Process` and its arguments, and each line of output an answer.

An array is {"bounds": [[lower, upper], ...], "items": [...]}, down each column in turn, and an error value is
{"error": scode}.
"""

import ctypes
import json
import os
import sys
from ctypes import POINTER, Structure, Union, byref, c_double, c_int32, c_uint16, c_uint32, c_void_p, c_wchar_p

EMPTY, I4, R8, BSTR, DISPATCH, ERROR, BOOL, VARIANT, ARRAY = 0, 3, 5, 8, 9, 10, 11, 12, 0x2000
RELEASE, GET_IDS_OF_NAMES, INVOKE = 2, 5, 6
METHOD_OR_PROPERTY = 3
NULL_GUID = bytes(16)


class Content(Union):
    _fields_ = (("integer", c_int32), ("number", c_double), ("pointer", c_void_p), ("whole", c_void_p * 2))


class Variant(Structure):
    _anonymous_ = ("content",)
    _fields_ = (("kind", c_uint16), ("content", Content))


class Arguments(Structure):
    _fields_ = (("values", POINTER(Variant)), ("names", c_void_p), ("count", c_uint32), ("named", c_uint32))


class Failure(Structure):
    _fields_ = (("code", c_uint32), ("source", c_wchar_p), ("description", c_wchar_p), ("rest", c_void_p * 5))


class Process:
    def __init__(self):
        self.kernel, self.ole = ctypes.WinDLL("kernel32"), ctypes.WinDLL("oleaut32")
        for function in (self.kernel.LoadLibraryW, self.ole.SysAllocString, self.ole.SafeArrayCreate):
            function.restype = c_void_p
        ctypes.OleDLL("ole32").CoInitialize(None)
        self.server = None

    def show_window(self):
        import win32gui

        window_class = win32gui.WNDCLASS()
        window_class.lpszClassName, window_class.lpfnWndProc = "XLMAIN", {}
        return win32gui.CreateWindow(win32gui.RegisterClass(window_class), "Excel", 0, 0, 0, 9, 9, 0, 0, 0, None)

    def folder(self):
        return os.getcwd()  # noqa: PTH109

    def set_variable(self, name, value):
        os.environ[name] = value

    def enter(self, path):
        return self.kernel.SetCurrentDirectoryW(path)

    def load_library(self, path):
        return int(bool(self.kernel.LoadLibraryW(path)))

    def save_setting(self, section, name, text):
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"Software\VB and VBA Program Settings\{section}") as key:
            winreg.SetValueEx(key, name, 0, winreg.REG_SZ, text)

    def activate(self, library, command, activation):
        """What went wrong, or nothing. VBA finds the library by its bare name, and passes text as ANSI."""
        if self.server:
            self._method(RELEASE)()
            self.server = None
        outcome = Variant()
        if ctypes.WinDLL(library).XLPyDLLActivateAuto(byref(outcome), command.encode("mbcs", "replace"), activation):
            return self._read(outcome)
        if outcome.kind == DISPATCH:
            self.server = c_void_p(outcome.pointer)
        return ""

    def invoke(self, name, *args):
        """The status, and the result or the description of a failure."""
        member, result, failure = c_int32(), Variant(), Failure()
        status = self._method(GET_IDS_OF_NAMES)(NULL_GUID, byref(c_wchar_p(name)), 1, 0, byref(member))
        if status == 0:
            values = (Variant * len(args))(*map(self._write, reversed(args)))
            given = Arguments(values, None, len(args), 0)
            call = self._method(INVOKE)
            status = call(member, NULL_GUID, 0, METHOD_OR_PROPERTY, byref(given), byref(result), byref(failure), None)
        return status, (failure.description or "Automation error") if status else self._read(result)

    def server_value(self, expression):
        """For tests: looks inside the Python that the DLL started."""
        return self.invoke("Var", self.invoke("Eval", expression)[1])[1]

    def _method(self, index):
        address = ctypes.cast(self.server, POINTER(POINTER(c_void_p))).contents[index]
        function = ctypes.CFUNCTYPE(c_int32, c_void_p)(address)  # This kind takes further arguments undeclared.
        return lambda *args: function(self.server, *args)

    def _write(self, value):
        variant = Variant()
        if isinstance(value, Variant):
            variant = value
        elif isinstance(value, bool):
            variant.kind, variant.integer = BOOL, -value
        elif isinstance(value, int):
            variant.kind, variant.integer = I4, value
        elif isinstance(value, float):
            variant.kind, variant.number = R8, value
        elif isinstance(value, str):
            variant.kind, variant.pointer = BSTR, self.ole.SysAllocString(value)
        elif value and "error" in value:
            variant.kind, variant.integer = ERROR, value["error"]
        elif value:
            bounds = [number for lower, upper in value["bounds"] for number in (upper - lower + 1, lower)]
            variant.kind = ARRAY | VARIANT
            variant.pointer = self.ole.SafeArrayCreate(VARIANT, len(value["bounds"]), (c_int32 * len(bounds))(*bounds))
            cells = self._cells(variant)
            for i, item in enumerate(value["items"]):
                cells[i] = self._write(item)
        return variant

    def _read(self, variant):
        if variant.kind == ARRAY | VARIANT:
            array, lower, upper = c_void_p(variant.pointer), c_int32(), c_int32()
            bounds, count = [], 1
            for dimension in range(1, self.ole.SafeArrayGetDim(array) + 1):
                self.ole.SafeArrayGetLBound(array, dimension, byref(lower))
                self.ole.SafeArrayGetUBound(array, dimension, byref(upper))
                bounds.append([lower.value, upper.value])
                count *= upper.value - lower.value + 1
            return {"bounds": bounds, "items": [self._read(cell) for cell in self._cells(variant)[:count]]}
        if variant.kind == DISPATCH:
            return variant
        if variant.kind == BSTR:
            return ctypes.wstring_at(variant.pointer) if variant.pointer else ""
        # Any other type is one that 32-bit VBA lacks, or that a cell can't take.
        return {EMPTY: None, I4: variant.integer, R8: variant.number, BOOL: bool(variant.integer & 1)}[variant.kind]

    def _cells(self, variant):
        cells = POINTER(Variant)()
        self.ole.SafeArrayAccessData(c_void_p(variant.pointer), byref(cells))
        self.ole.SafeArrayUnaccessData(c_void_p(variant.pointer))
        return cells


if __name__ == "__main__":
    process = Process()
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(process, method)(*arguments)), flush=True)
