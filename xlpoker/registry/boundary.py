"""The one way in for every host: checks arguments, lifts over arrays and turns failures into errors."""

import math
import time
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from typing import TypeAlias, cast

from xlpoker.registry.arguments import Lifted, read_arguments, read_cell
from xlpoker.registry.cells import depth, flatten, size_of, unwrap
from xlpoker.registry.errors import NUM, VALUE, CellError, PokerError
from xlpoker.registry.kinds import Raw, Scalar
from xlpoker.registry.model import Function, SharedWork

Result: TypeAlias = float | str | PokerError

MOST_CELLS = 1_048_576
MOST_SECONDS = 30.0
# Estimates can be wrong on a slow machine, and a cell must not hang the spreadsheet.
GIVE_UP_SECONDS = 2 * MOST_SECONDS
SECONDS_A_CELL = 1e-5
"""For checking a cell's arguments, and for as much arithmetic as a plain formula holds."""
_SECONDS_TO_REFUSE = 1e-4
_MOST_ESTIMATES = 20_000


def call_from_cell(function: Function, args: Sequence[object]) -> list[list[Result]]:
    """The rows of cells that a formula fills. Never raises: a failure is a `PokerError` in its cell.

    An argument is a cell value, a flat list or a list of rows. None is blank or omitted, and a cell
    that holds an error is a `CellError`.
    """
    try:
        result = _evaluate(function, args)
    except PokerError as error:
        return [[error]]
    except Exception as error:  # A bug of ours must still show as an error, never as text.
        return [[PokerError(VALUE, f"{function.name} failed unexpectedly: {error!r}. Please report this.")]]
    if not isinstance(result, list):
        return [[cast(Result, result)]]
    return result if depth(result) == 2 else [[cell] for cell in result]


def call_from_python(function: Function, args: Sequence[object], kwargs: Mapping[str, object]) -> object:
    """A value, a list for a column or a list of rows. The first failure is raised."""
    given = [unwrap(arg) for arg in _in_order(function, args, kwargs)]
    result = _evaluate(function, given)
    arrays = [
        depth(arg)
        for arg, parameter in zip(given, function.parameters, strict=False)
        if isinstance(parameter.kind, Scalar) and depth(arg)
    ]
    if not arrays or not function.lifts or depth(result) == 1:
        return result
    rows = result if isinstance(result, list) else [[result]]
    for cell in flatten(rows):
        if isinstance(cell, PokerError):
            raise cell
    return rows if max(arrays) == 2 else rows[0]


def _in_order(function: Function, args: Sequence[object], kwargs: Mapping[str, object]) -> Sequence[object]:
    if not kwargs:
        return args
    names = [parameter.name for parameter in function.parameters[len(args) :]]
    for name in kwargs:
        if name not in names:
            raise TypeError(f"{function.name.lower()}() got an unknown or repeated argument {name!r}")
    return [*args, *(kwargs.get(name) for name in names)]


def _evaluate(function: Function, args: Sequence[object]) -> object:
    values = read_arguments(function, args)
    if any(isinstance(value, Lifted) for value in values):
        return _lift(function, values)
    checked = [
        value
        for value, parameter in zip(values, function.parameters, strict=True)
        if isinstance(value, PokerError) and not isinstance(parameter.kind, Raw)
    ]
    if error := _first_error(checked):
        raise error
    _refuse_long_work(function, [values])
    return _compute(function, values)


def _first_error(values: Sequence[object]) -> PokerError | None:
    first = None
    for value in values:
        if isinstance(value, PokerError):
            if isinstance(value, CellError):
                return value
            first = first or value
    return first


def _compute(function: Function, values: Sequence[object]) -> object:
    try:
        result = function.compute(*values)
    except OverflowError:
        result = math.inf
    if isinstance(result, float):
        if math.isfinite(result):
            return result + 0.0  # never -0.0
    elif not isinstance(result, list) or all(
        math.isfinite(cell) for cell in (flatten(result) if depth(result) == 2 else result) if isinstance(cell, float)
    ):
        return result
    raise PokerError(NUM, f"The result of {function.name} is too large for a cell; check the sizes given.")


def seconds_for_call(function: Function, args: Sequence[object]) -> float:
    """About how long `call_from_cell` would work, or else a figure above the limit."""
    try:
        return _seconds(function, _calls(read_arguments(function, args))[0])
    except PokerError:
        return _SECONDS_TO_REFUSE


def _refuse_long_work(function: Function, calls: Sequence[Sequence[object]]) -> None:
    if _seconds(function, calls) > MOST_SECONDS:
        raise _too_long(function)


def _seconds(function: Function, calls: Sequence[Sequence[object]]) -> float:
    total = SECONDS_A_CELL * (len(calls) - 1)
    if function.seconds is None:
        return total
    # Estimating each of a million cells would itself be long work.
    step = math.ceil(len(calls) / _MOST_ESTIMATES)
    counted: set[Hashable] = set()
    for values in calls[::step]:
        try:
            work = 0.0 if _first_error(values) else function.seconds(*values)
        except PokerError:
            work = _SECONDS_TO_REFUSE  # That call will fail at once, with this same error.
        if isinstance(work, SharedWork):
            total += step * work.each + (0 if work.key in counted else work.once)
            counted.add(work.key)
        else:
            total += step * work
        if total > MOST_SECONDS:
            break
    return total


def _too_long(function: Function) -> PokerError:
    return PokerError(
        NUM,
        f"This {function.name} call would work for more than {MOST_SECONDS:g} seconds; "
        "give it fewer cells or smaller inputs.",
    )


def _lift(function: Function, values: Sequence[object]) -> list[list[Result]]:
    calls, width = _calls(values)
    _refuse_long_work(function, calls)
    deadline = time.monotonic() + GIVE_UP_SECONDS
    cells: list[Result] = []
    for call in calls:
        cells.append(_first_error(call) or _element(function, call))
        if time.monotonic() > deadline:
            raise _too_long(function)
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _calls(values: Sequence[object]) -> tuple[list[tuple[object, ...]], int]:
    """The arguments for each cell of the result, row by row, and its width."""
    height, width = _lifted_size([value for value in values if isinstance(value, Lifted)])
    return list(zip(*(_spread(value, height, width) for value in values), strict=True)), width


def _element(function: Function, values: Sequence[object]) -> Result:
    try:
        result = _compute(function, values)
    except PokerError as error:
        return error.with_traceback(None)
    if isinstance(result, list):
        return PokerError(VALUE, f"{function.name} gives a column here, which doesn't fit one cell of an array.")
    return cast(Result, result)


def _lifted_size(arrays: Sequence[Lifted]) -> tuple[int, int]:
    height = max((len(array.grid) for array in arrays), default=1)
    width = max((len(array.grid[0]) for array in arrays), default=1)
    sizes = " and ".join(f"{array.parameter.name} is {size_of(array.grid)}" for array in arrays)
    if any(len(grid) not in (1, height) or len(grid[0]) not in (1, width) for grid, _ in arrays):
        raise PokerError(VALUE, f"{sizes}, but arrays must be the same size, or a row against a column.")
    if height * width > MOST_CELLS:
        raise PokerError(NUM, f"{sizes}, which fills {height * width:,} cells; the most is {MOST_CELLS:,}.")
    return height, width


def _spread(value: object, height: int, width: int) -> Iterable[object]:
    """An argument's checked value for each cell of the result, row by row. Each cell is checked once."""
    if not isinstance(value, Lifted):
        return repeat(value, height * width)
    rows = [[read_cell(value.parameter, cell) for cell in row] for row in value.grid]
    if len(rows[0]) < width:
        rows = [row * width for row in rows]
    return flatten(rows * (height // len(rows)))
