"""What the add-in's Python process runs: xlwings' COM server, and the function that every cell calls in it."""

from collections.abc import Callable
from typing import TypeVar

from xlpoker.hosts.checks import stop_unless_current
from xlpoker.hosts.dependencies import import_xlwings
from xlpoker.hosts.excel import windows
from xlpoker.hosts.excel.answers import answer

windows.restore_environment()  # First, because pywin32 makes a folder in TEMP as xlwings imports it.
xlwings = import_xlwings()

_Exposed = TypeVar("_Exposed", bound=Callable[..., object])


def exposed(function: _Exposed) -> _Exposed:
    """Lets the add-in's VBA call a function, which gets its `*args` just as COM gives them."""
    function.__annotations__ = {}  # xlwings would take a type hint for a converter.
    xlwings.arg("args", convert="raw")(function)
    return function


@exposed
def call(name: str, *args: object) -> object:
    return answer(name, args)


def serve(class_id: str, addin_version: str = "") -> None:
    stop_unless_current(addin_version)
    xlwings.serve(class_id)
