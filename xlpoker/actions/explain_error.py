"""Says why the selected cell shows an error, following it back through the cells that passed it on."""

from collections.abc import Sequence
from difflib import get_close_matches

from xlpoker.actions import failed_calls, steps
from xlpoker.actions.called_names import called_functions, called_names
from xlpoker.actions.failed_calls import FailedCall
from xlpoker.actions.steps import Program, SelectedCell, Steps
from xlpoker.help import signature
from xlpoker.registry import CellError, PokerError, all_functions

_LONGEST_TRAIL = 25


def explain_error(program: Program, _argument: str) -> Steps[None]:
    selected, calls = yield from _recalculate("")
    if not selected.error:
        text = f"{selected.address} shows no error."
        if calls:
            text += f" But a call in its formula fails, and the formula hides that.\n\n{_reason(selected, calls)}"
        yield from steps.tell(text)
        return
    cell, seen = selected, {selected.address}
    while cell.source and cell.source not in seen and len(seen) < _LONGEST_TRAIL and not _starts_here(cell, calls):
        seen.add(cell.source)
        cell, calls = yield from _recalculate(cell.source)
    opening = f"{selected.address} shows {selected.error}."
    if cell is not selected:
        opening += f" The error comes from {cell.address}."
    yield from steps.tell(f"{opening}\n\n{_reason(cell, calls) if calls else _other_reason(cell, program)}")


def _recalculate(address: str) -> Steps[tuple[SelectedCell, list[FailedCall]]]:
    with failed_calls.watch() as calls:
        cell = yield from steps.recalculate_cell(address)
    names = called_names(cell.formula)  # The program may have calculated other cells too.
    return cell, [call for call in calls if call.function.name in names]


def _starts_here(cell: SelectedCell, calls: Sequence[FailedCall]) -> bool:
    return any(not isinstance(_error_in(cell, call)[1], CellError) for call in calls)


def _error_in(cell: SelectedCell, call: FailedCall) -> tuple[str, PokerError]:
    """The error at this cell's place in an array, or else the first, with where that is."""
    errors = {
        (row, column): result
        for row, results in enumerate(call.rows)
        for column, result in enumerate(results)
        if isinstance(result, PokerError)
    }
    row, column = (cell.row, cell.column) if (cell.row, cell.column) in errors else next(iter(errors))
    is_array = len(call.rows) > 1 or len(call.rows[0]) > 1
    return f", in row {row + 1} and column {column + 1} of its result" if is_array else "", errors[row, column]


def _reason(cell: SelectedCell, calls: Sequence[FailedCall]) -> str:
    """A call that only passes an error on is left out if another call made it."""
    found = [(call.function, *_error_in(cell, call)) for call in calls]
    causes = [each for each in found if not isinstance(each[2], CellError)] or found
    sentences = [f"{function.name}{where}: {error}" for function, where, error in causes]
    if cell.error == "#NAME?":
        sentences.append(_NEEDS_QUOTES)
    return "\n\n".join([*list(dict.fromkeys(sentences))[:5], signature(causes[0][0])])


_NEEDS_QUOTES = 'Cards, ranges and other text in a formula need double quotes around them, as in "AhKh".'


def _other_reason(cell: SelectedCell, program: Program) -> str:
    if not cell.formula:
        return "That cell holds the error itself, and no formula. Type a value over it."
    ours = called_functions(cell.formula)
    if cell.error == "#NAME?":
        names = [function.name for function in all_functions()]
        for name in called_names(cell.formula):
            if name not in names and (close := get_close_matches(name, names, n=1, cutoff=0.75)):
                return f"xlpoker has no function {name}. Did you mean {close[0]}?"
        return f"{program.name} doesn't know a name in the formula. {_NEEDS_QUOTES}"
    if not ours:
        return f"The formula calls no xlpoker function, so the error is {program.name}'s own."
    return (
        f"No xlpoker function refused its arguments, so the error is {program.name}'s own. See that each argument "
        "is there and holds no error, and that nothing is in the way of a result that fills several cells.\n\n"
        + "\n".join(map(signature, ours))
    )
