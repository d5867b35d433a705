"""Every function for xlwings' own add-in: set `UDF Modules` to `xlpoker.udfs`, then Import Functions.

The VBA that xlwings writes can't return an error value, so here a failure is text: its code, then its sentence.
"""

from collections.abc import Sequence

from xlpoker.hosts.excel.com_values import from_com, to_com
from xlpoker.hosts.excel.long_text import LONGEST_IN_A_MIXED_ARRAY
from xlpoker.hosts.excel.vba_text import argument_names, category_of
from xlpoker.hosts.xlwings_adapter import declare
from xlpoker.registry import Function, PokerError, all_functions
from xlpoker.registry.boundary import call_from_cell


def _code_and_sentence(error: PokerError) -> str:
    return f"{error.code} {error.message}"[:LONGEST_IN_A_MIXED_ARRAY]


def _answer(function: Function, args: Sequence[object]) -> object:
    return to_com(
        call_from_cell(function, [from_com(arg) for arg in args]), _code_and_sentence, makes_string_arrays=False
    )


globals().update(
    {
        function.name: declare(
            function,
            _answer,
            module=__name__,
            argument_names=argument_names(function),
            argument_options={"convert": "raw"},
            category=category_of(function),
        )
        for function in all_functions()
    }
)
