"""The UNO services: the worksheet functions, the menu, and the job that mends workbooks on opening and saving."""

from __future__ import annotations

from typing import Any, Callable

import uno
import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.task import XJob
from com.sun.star.util import XModifyListener

from .arrays import Arrays
from .blanks import BlankFinder
from .call_repair import CallRepair
from .child import ChildError
from .connection import SETTINGS, child
from .menu import Menu
from .wire import error_value, without_unused_rows

_SAVES_BARE_NAMES = (25, 2)


class _EditListener(unohelper.Base, XModifyListener):  # type: ignore[misc]
    def __init__(self, finder: BlankFinder) -> None:
        self._finder = finder

    def modified(self, _event: Any) -> None:
        self._finder.edited()

    def disposing(self, _event: Any) -> None:
        _finders[:] = [finder for finder in _finders if finder is not self._finder]


_finders: list[BlankFinder] = []


def _with_blanks(document: Any, name: str, args: tuple[Any, ...]) -> tuple[Any, ...]:
    finder = next((finder for finder in _finders if finder.document == document), None)
    if not finder:
        if getattr(document, "Sheets", None) is None:  # A macro's call, from outside any document.
            return args
        finder = BlankFinder(document)
        _finders.append(finder)
        document.addModifyListener(_EditListener(finder))
    return finder.restore(name, args)


def _worksheet_function(name: str, doubtful: list[int], arrays: Arrays) -> Callable[..., Any]:
    required = SETTINGS["required"][name]

    def call(_self: object, document: Any, *given: Any) -> Any:
        if arrays.being_read:
            return arrays.being_read
        # Calc passes a required argument as a block, even if it is a single value.
        args = tuple(
            arg[0][0] if i in required and len(arg) == len(arg[0]) == 1 else arg for i, arg in enumerate(given)
        )
        if 0.0 in args and any(args[i] == 0.0 for i in doubtful):
            args = _with_blanks(document, name, args)
        try:
            rows = child.call(name, without_unused_rows(args) if tuple in map(type, args) else args)
        except ChildError as error:
            rows = [[str(error) if name == "POKER_EXPLAIN" else error_value("#VALUE!")]]
        # MIN and MAX would drop an error that came in an array, even an array of one cell.
        return rows[0][0] if len(rows) == len(rows[0]) == 1 else arrays.result(rows)

    return call


def _create_functions(context: Any) -> Any:
    arrays = Arrays(context.ServiceManager)
    methods = {name: _worksheet_function(name, doubtful, arrays) for name, doubtful in SETTINGS["functions"].items()}
    # The interface isn't known to UNO until the extension is fully registered, so it can't be imported above.
    return type("Functions", (unohelper.Base, uno.getClass(SETTINGS["interface"])), methods)()


class _CallRepairJob(unohelper.Base, XJob):  # type: ignore[misc]
    def __init__(self, context: Any) -> None:
        self._context = context

    def execute(self, arguments: Any) -> None:
        groups = {group.Name: group.Value for group in arguments}
        event = {item.Name: item.Value for item in groups["Environment"]}
        saves_bare_names = self._office_version() >= _SAVES_BARE_NAMES
        just_opened = event["EventName"] == "OnLoadFinished"
        if just_opened or not saves_bare_names:
            mapper = self._create("com.sun.star.sheet.FormulaOpCodeMapper")
            special = mapper.getAvailableMappings(
                _constant("FormulaLanguage.ODFF"), _constant("FormulaMapGroup.SPECIAL")
            )
            unknown_code = special[_constant("FormulaMapGroupSpecialOffset.BAD")].Token.OpCode
            prefix = f"{SETTINGS['service']}." if saves_bare_names else ""
            repair = CallRepair(list(SETTINGS["functions"]), prefix, mapper.OpCodeExternal, unknown_code)
            repair.mend(event["Model"], just_opened)

    def _create(self, service: str) -> Any:
        return self._context.ServiceManager.createInstanceWithContext(service, self._context)

    def _office_version(self) -> tuple[int, ...]:
        product = self._create("com.sun.star.configuration.ConfigurationProvider").createInstanceWithArguments(
            "com.sun.star.configuration.ConfigurationAccess",
            (PropertyValue(Name="nodepath", Value="/org.openoffice.Setup/Product"),),
        )
        return tuple(int(part) for part in product.ooSetupVersion.split(".") if part.isdigit())


def _constant(name: str) -> Any:
    return uno.getConstantByName(f"com.sun.star.sheet.{name}")


implementations = unohelper.ImplementationHelper()
implementations.addImplementation(_create_functions, SETTINGS["service"], (SETTINGS["service"],))
implementations.addImplementation(_CallRepairJob, SETTINGS["job"], (SETTINGS["job"],))
implementations.addImplementation(Menu, SETTINGS["menu"], (SETTINGS["menu"],))
