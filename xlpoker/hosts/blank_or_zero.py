"""The rule for a host that may have passed an empty cell as 0: if that would change the answer, the call is refused."""

from collections.abc import Callable, Sequence

from xlpoker.cards.kinds import CardsKind, RangeKind
from xlpoker.registry import VALUE, Function, Parameter, PokerError, find_function
from xlpoker.registry.boundary import Result, call_from_cell
from xlpoker.registry.kinds import Choice, Column, Kind, Text


def function_given(function: Function, args: Sequence[object]) -> tuple[Function, int]:
    """The function that the arguments are for, and where they start. POKER_EXPLAIN hands its own on."""
    name = args[0] if function.name == "POKER_EXPLAIN" else None
    while isinstance(name, list):
        name = name[0]
    try:
        return (find_function(name), 1) if isinstance(name, str) else (function, 0)
    except PokerError:
        return function, 0


def zero_differs_from_blank(parameter: Parameter) -> bool:
    return not takes_words(parameter.kind) and (parameter.required or parameter.default != 0)


def cell_kind(kind: Kind) -> Kind:
    return kind.item if isinstance(kind, Column) else kind


def takes_words(kind: Kind) -> bool:
    """Then 0 can't be meant, and is read as blank."""
    return isinstance(cell_kind(kind), CardsKind | Choice | RangeKind | Text)


def settled(function: Function, args: Sequence[object], doubtful: Sequence[int], separator: str) -> list[object]:
    """The arguments, with a refusal for each 0 in the `doubtful` ones if a blank there gives another answer."""
    as_zero = call_from_cell(function, args) if doubtful else []

    def matter(positions: Sequence[int]) -> bool:
        as_blank = call_from_cell(function, _without_zeros(args, positions, lambda _: None))
        return any(any(map(_differs, *rows)) for rows in zip(as_zero, as_blank, strict=False))

    refused = [i for i in doubtful if matter([i])] or (doubtful if len(doubtful) > 1 and matter(doubtful) else [])
    return _without_zeros(args, refused, lambda i: refusal(function.parameters[i], separator))


def refusal(parameter: Parameter, separator: str) -> PokerError:
    """`separator` is the one between a formula's arguments."""
    guarded = 'IF(x=0,x&"",x)'.replace(",", separator)
    return PokerError(
        VALUE,
        f"{parameter.name} may be 0 or an empty cell, which this program hands to xlpoker alike, and the answer "
        f'depends on which. For a 0 write "0" in quotes, and in place of a cell or formula x write {guarded}.',
    )


def _differs(as_zero: Result, as_blank: Result) -> bool:
    if isinstance(as_blank, PokerError):
        return not isinstance(as_zero, PokerError)
    return as_blank not in ("", as_zero)


def _without_zeros(args: Sequence[object], positions: Sequence[int], new: Callable[[int], object]) -> list[object]:
    return [replace_zeros(arg, new(i)) if i in positions else arg for i, arg in enumerate(args)]


def replace_zeros(value: object, new: object) -> object:
    return [replace_zeros(item, new) for item in value] if isinstance(value, list) else new if is_zero(value) else value


def is_zero(cell: object) -> bool:
    return cell == 0 and cell is not False
