"""Joins the add-in's VBA, in the interpreter, to a Windows process that holds xlwings' real DLL."""

import json
import re
import select
from pathlib import Path

from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import EMPTY, MISSING, VBAArray, VBAErrorValue, member, method

from tests.excel import dll_stand_in, rig
from tests.windows.wine import BUILD, TIMEOUT


def to_wire(value):
    if isinstance(value, VBAArray):
        return {"bounds": value.bounds, "items": [to_wire(item) for item in value.items]}
    if isinstance(value, VBAErrorValue):
        return {"error": dll_stand_in.error_integer(value.number)}
    if isinstance(value, bool | str):
        return value
    return None if value is EMPTY else {"error": dll_stand_in.OMITTED} if value is MISSING else float(value)


def from_wire(value):
    if isinstance(value, dict):
        return VBAArray([tuple(pair) for pair in value["bounds"]], items=[from_wire(item) for item in value["items"]])
    return EMPTY if value is None else value


class Windows(dll_stand_in.Native):
    """Each member that `Native` imitates, done for real."""

    def __init__(self, machine, library):
        super().__init__(machine.documents)
        self.library = library
        python = BUILD / "payload" / "python" / "python.exe"
        self.process = machine.start(python, Path(__file__).with_name("excel_process.py"))

    def ask(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], f"no answer to {request}"
        answer = self.process.stdout.readline()
        assert answer, self.process.stderr.read()
        return json.loads(answer)

    def stop(self):
        if self.process.poll() is None:
            self.process.communicate(timeout=TIMEOUT)

    @member(name="Folder")
    def current_folder(self):
        return self.ask("folder")

    @method(name="Enter")
    def enter(self, path):
        return self.ask("enter", path)

    @method(name="LoadLibrary")
    def load_library(self, path):
        return self.ask("load_library", path)

    @method(name="Save")
    def save(self, section, key, setting):
        self.ask("save_setting", section, key, setting)

    @method(name="Activate")
    def activate(self, command, activation):
        self.starts += activation == 1
        return self.ask("activate", self.library, command, activation)

    @method(name="CallUDF")
    def call_udf(self, *args):
        return self.invoke("CallUDF", *args)

    def invoke(self, name, *args):
        status, answer = self.ask("invoke", name, *map(to_wire, args))
        if status:
            raise VBARuntimeError(status, answer)
        return from_wire(answer)


def put_on(machine, excel, modules):
    """Swaps the stand-ins under a `rig.Excel` for the real things, and opens its add-in."""
    library = re.search(r'#If Win64 Then\s+Public Declare .* Lib "(.*?)"', modules["XlpokerNative"])[1]
    excel.native = Windows(machine, library)
    excel.app.interpreter.module("XlpokerNative").variables["native"].set(excel.native)
    excel.native.ask("show_window")
    excel.addin.vba_get("Close", [False])  # Excel starts with no workbook open, and lists no add-in as one.
    excel.raise_event("Workbook_Open")


class Excel(rig.Excel):
    """Has loaded the add-in that is in the machine's start-up folder, or another."""

    def __init__(self, machine, addin=None):
        self.machine = machine
        modules = rig.read_back((addin or machine.addin).read_bytes())
        super().__init__(modules, machine.documents)
        put_on(machine, self, modules)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.native.stop()

    def check(self, expectation):
        """With each argument in cells of its own."""
        sheet = self.sheet()
        blocks = [
            None if arg is None and not parameter.required else self.fill(sheet, f"{chr(65 + i)}A1", arg)
            for i, (arg, parameter) in enumerate(zip(expectation.args, expectation.function.parameters, strict=False))
        ]
        expectation.check(self.call(expectation.function.name, *blocks))

    def price(self):
        return self.call("POT_ODDS_PCT", 100, 25)[0][0]

    def in_python(self, expression):
        return self.native.ask("server_value", expression)

    def kill_python(self):
        self.machine.run("taskkill", "/F", "/PID", str(self.in_python("os.getpid()")))
