"""Runs inside Lite: declares each function, and carries error values in and out as the text that Lite uses for them."""

from collections.abc import Callable, Sequence

from xlpoker.hosts.blank_or_zero import function_given, is_zero, replace_zeros, settled, takes_words
from xlpoker.hosts.xlwings_adapter import declare
from xlpoker.registry import DIV0, NA, NUM, VALUE, CellError, Function, PokerError, all_functions
from xlpoker.registry.boundary import Result, call_from_cell
from xlpoker.registry.cells import flatten
from xlpoker.registry.kinds import Block

# Lite turns these into error values. It would show a newer one as text, so that comes back as #VALUE!.
WRITTEN_ERRORS = frozenset({DIV0, NA, NUM, VALUE, "#NAME?", "#NULL!", "#REF!"})
_READ_ERRORS = WRITTEN_ERRORS.union(
    ("#BLOCKED!", "#BUSY!", "#CALC!", "#CONNECT!", "#FIELD!", "#GETTING_DATA", "#PYTHON!", "#SPILL!", "#UNKNOWN!")
)
# By default an error cell would arrive as a blank, and a column as a row.
_ARGUMENT_OPTIONS = {"ndim": 2, "err_to_str": True}


def declare_all(module: str) -> dict[str, Callable[..., object]]:
    """The functions by name, for the globals of the module in which Lite will look for them."""
    return {
        function.name: declare(
            function,
            _answer,
            module=module,
            argument_names=[parameter.name for parameter in function.parameters],
            argument_options=_ARGUMENT_OPTIONS,
        )
        for function in all_functions()
    }


def _answer(function: Function, args: Sequence[object]) -> list[list[float | str]]:
    rows = call_from_cell(function, _without_doubt(function, [_read(arg) for arg in args]))
    return [[_written(cell) for cell in row] for row in rows]


def _without_doubt(function: Function, args: Sequence[object]) -> list[object]:
    """Some versions of Excel hand Lite a 0 for each empty cell, in a block too, and nothing says which this is."""
    meant, start = function_given(function, args)
    given, surplus = args[start:][: len(meant.parameters)], args[start:][len(meant.parameters) :]
    read = [replace_zeros(a, None) if takes_words(p.kind) else a for p, a in zip(meant.parameters, given, strict=False)]
    doubtful = [
        i
        for i, (parameter, arg) in enumerate(zip(meant.parameters, read, strict=False))
        if isinstance(parameter.kind, Block) or parameter.default != 0
        if isinstance(arg, list) and any(map(is_zero, flatten(arg)))
    ]
    return [*args[:start], *settled(meant, read, doubtful, ","), *surplus]


def _read(value: object) -> object:
    if isinstance(value, list):
        return [_read(item) for item in value]
    return CellError(value) if isinstance(value, str) and value in _READ_ERRORS else value


def _written(cell: Result) -> float | str:
    if isinstance(cell, PokerError):
        return cell.code if cell.code in WRITTEN_ERRORS else VALUE
    return cell if isinstance(cell, str) else float(cell)  # A large integer would reach Excel as a BigInt.
