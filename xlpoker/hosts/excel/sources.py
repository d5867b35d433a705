"""The add-in's VBA: the modules in `vba/`, and those generated from the registry and for this Python."""

import hashlib
from collections.abc import Mapping
from importlib import resources

from xlpoker.hosts.calc.package import SERVICE as CALC_SERVICE
from xlpoker.hosts.excel import com_values
from xlpoker.hosts.excel.launch import SERVER_FUNCTION, SERVER_MODULE, Launch
from xlpoker.hosts.excel.ribbon import ribbon_xml
from xlpoker.hosts.excel.vba_text import argument_names, category_of, literal
from xlpoker.hosts.excel.wizard import IN_WIZARD, can_be_slow
from xlpoker.hosts.xlwings_adapter import argument_help
from xlpoker.registry import Function, all_functions
from xlpoker.registry.boundary import MOST_CELLS

ADDIN_NAME = "xlpoker.xlam"
WORKBOOK_MODULE = "ThisWorkbook"
LAUNCH_MODULE = "XlpokerLaunch"

_PRIVATE_MODULE = "Option Explicit\nOption Private Module\n"


def vba_modules(launch: Launch) -> dict[str, str]:
    """Each module's source by its name."""
    folder = resources.files(__package__) / "vba"
    files = sorted((file for file in folder.iterdir() if file.name.endswith(".vba")), key=lambda file: file.name)
    modules = {file.name.removesuffix(".vba"): file.read_text(encoding="ascii") for file in files}
    for bits in (32, 64):
        modules["XlpokerNative"] = modules["XlpokerNative"].replace(f"{{dll{bits}}}", launch.dll(bits).name)
    functions = all_functions()
    modules["XlpokerFunctions"] = "Option Explicit\n" + "".join(map(_wrapper, functions))
    modules["XlpokerHelpText"] = _help_text(functions)
    modules["XlpokerConstants"] = _constants(functions)
    # The code is all that is compared to see whether an add-in is up to date, so it changes with the ribbon.
    modules["XlpokerConstants"] += _text_function("RibbonId", hashlib.sha256(ribbon_xml().encode()).hexdigest())
    modules[LAUNCH_MODULE] = _launch(launch)
    modules["XlpokerBuild"] = _PRIVATE_MODULE + _text_function("BuildId", build_id(modules))
    return modules


def build_id(modules: Mapping[str, str]) -> str:
    """Tells one build from another, so that the doctor can see which one Excel loaded."""
    sources = (source for name, source in sorted(modules.items()) if name != "XlpokerBuild")
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:16]


def _wrapper(function: Function) -> str:
    names = argument_names(function)
    declared = (
        f"{'' if i < function.leading_required else 'Optional '}{name} As Variant" for i, name in enumerate(names)
    )
    called = f'GuardedName("{function.name}")' if can_be_slow(function) else f'"{function.name}"'
    return (
        f"\nPublic Function {function.name}({', '.join(declared)}) As Variant\n"
        f"    {function.name} = CallPython({called}, Array({', '.join(names)}))\n"
        "End Function\n"
    )


def _help_text(functions: list[Function]) -> str:
    # A procedure for each function, because VBA limits the size of one.
    calls = "".join(f"    Describe_{function.name}\n" for function in functions)
    return f"{_PRIVATE_MODULE}\nPublic Sub DescribeAll()\n{calls}End Sub\n" + "".join(map(_description, functions))


def _description(function: Function) -> str:
    helps = "".join(f"    helps({i}) = {literal(argument_help(p))}\n" for i, p in enumerate(function.parameters))
    return (
        f"\nPrivate Sub Describe_{function.name}()\n"
        f"    Dim helps(0 To {max(len(function.parameters) - 1, 0)}) As String\n{helps}"
        f'    Describe "{function.name}", {literal(category_of(function))}, {literal(function.summary)}, helps\n'
        "End Sub\n"
    )


def _constants(functions: list[Function]) -> str:
    texts = {
        "ADDIN_NAME": ADDIN_NAME,
        "CALC_PREFIX": f"{CALC_SERVICE.upper()}.",
        "SERVER_MODULE": SERVER_MODULE,
        "SERVER_FUNCTION": SERVER_FUNCTION,
        "EDITION_NAME": "template_edition",
        "TEMPLATE_NAME": "template_name",
        "RIBBON_MODULE": "xlpoker.hosts.excel.ribbon_server",
        "RIBBON_FUNCTION": "advance",
        "IN_WIZARD": IN_WIZARD,
        "ERROR_MARK": com_values.ERROR_MARK,
        "SEVERAL_AREAS": com_values.SEVERAL_AREAS,
        "TOO_LARGE": com_values.TOO_LARGE,
    }
    return (
        f"{_PRIVATE_MODULE}\n"
        + "".join(f"Public Const {name} As String = {literal(text)}\n" for name, text in texts.items())
        + f"Public Const MOST_CELLS As Long = {MOST_CELLS}\n"
        + _text_function("FunctionNames", " ".join(function.name for function in functions))
    )


def _launch(launch: Launch) -> str:
    texts = {
        "PythonFolder": str(launch.python.parent),
        "PythonCommand": launch.command(),
        "Dll32Path": str(launch.dll(32)),
        "Dll64Path": str(launch.dll(64)),
    }
    return _PRIVATE_MODULE + "".join(_text_function(name, text) for name, text in texts.items())


def _text_function(name: str, text: str) -> str:
    return f"\nPublic Function {name}() As String\n    {name} = {literal(text)}\nEnd Function\n"
