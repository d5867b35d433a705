"""The `worksheet_function` decorator, and the registry that it fills."""

import functools
import re
import sys
from collections.abc import Callable
from types import FunctionType, UnionType
from typing import Annotated, ParamSpec, TypeVar, Union, cast, get_args, get_origin

from xlpoker.registry import boundary
from xlpoker.registry.errors import VALUE, PokerError, quote
from xlpoker.registry.kinds import Column, Kind
from xlpoker.registry.model import Category, Formula, Function, Parameter, Shape

P = ParamSpec("P")
R = TypeVar("R")

LONGEST_HELP = 255  # Excel cuts Function Wizard text and name comments here.
LONGEST_NAME = 31
MOST_PARAMETERS = 13

_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
# A LAMBDA name or parameter can't read as a cell in either notation, and xlwings keeps `caller`.
_RESERVED = re.compile(r"[a-z]{1,3}\d+|r\d*(c\d*)?|c\d*|true|false|caller")
_ARGUMENT_HELP = re.compile(r"^\s*(\w+): ", re.MULTILINE)

_functions: dict[str, Function] = {}


def all_functions() -> list[Function]:
    """Every function, by category and then in the order of declaration."""
    order = list(Category)
    return sorted(_functions.values(), key=lambda function: order.index(function.category))


def find_function(name: str) -> Function:
    if function := _functions.get(name.strip().upper()):
        return function
    from difflib import get_close_matches

    close = get_close_matches(name.strip().upper()[: 2 * LONGEST_NAME], _functions, n=1)
    advice = f"Did you mean {close[0]}?" if close else "`xlpoker functions` lists them."
    raise PokerError(VALUE, f"xlpoker has no function {quote(name)}. {advice}")


def worksheet_function(
    category: Category,
    *,
    formula: Formula | None = None,
    paired: tuple[str, ...] = (),
    seconds: Callable[..., float] | None = None,
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Register a function for every host, and return its checked form for the Python API.

    Each argument is annotated with its kind. The docstring is a summary, any further paragraphs,
    an `Args:` section and at least one doctest example.
    """

    def register(compute: Callable[P, R]) -> Callable[P, R]:
        function = describe(cast(FunctionType, compute), category, formula, paired, seconds)
        if function.name in _functions:
            raise TypeError(f"{function.name} is declared twice")
        _functions[function.name] = function

        @functools.wraps(compute)
        def checked(*args: P.args, **kwargs: P.kwargs) -> R:
            return cast(R, boundary.call_from_python(function, args, kwargs))

        return checked

    return register


def describe(
    compute: FunctionType,
    category: Category,
    formula: Formula | None = None,
    paired: tuple[str, ...] = (),
    seconds: Callable[..., float] | None = None,
) -> Function:
    """Read a declaration, and raise TypeError for anything that a host could not take."""
    # The code object is read directly because importing `inspect` would slow every first call.
    code, defaults = compute.__code__, compute.__defaults__ or ()
    names = code.co_varnames[: code.co_argcount]
    first_optional = len(names) - len(defaults)
    summary, details, helps = _read_docstring(compute.__doc__ or "")
    kinds = [_kind_of(compute.__annotations__.get(name), f"{compute.__name__}: {name}") for name in names]
    parameters = tuple(
        Parameter(
            name,
            kind,
            helps.get(name, ""),
            required=i < first_optional and not kind.may_be_blank,
            default=None if i < first_optional else defaults[i - first_optional],
        )
        for i, (name, kind) in enumerate(zip(names, kinds, strict=True))
    )
    shape = _shape_of(compute.__annotations__["return"])
    function = Function(
        compute.__name__.upper(),
        category,
        summary,
        details,
        parameters,
        shape,
        compute,
        formula,
        paired,
        seconds,
    )
    if problem := _problem_with_names(compute, function) or _problem_with_help(compute, function, helps):
        raise TypeError(f"{compute.__name__}: {problem}")
    return function


def _problem_with_names(compute: FunctionType, function: Function) -> str | None:
    variadic_flags = 0x04 | 0x08
    if compute.__code__.co_kwonlyargcount or compute.__code__.co_flags & variadic_flags:
        return "a spreadsheet has no keyword-only or variadic arguments"
    if len(function.parameters) > MOST_PARAMETERS:
        return f"more than {MOST_PARAMETERS} arguments"
    for name in (compute.__name__, *(parameter.name for parameter in function.parameters)):
        if not _NAME.fullmatch(name) or _RESERVED.fullmatch(name) or len(name) > LONGEST_NAME:
            return f"{name} is not a name that every host can take"
    columns = {parameter.name for parameter in function.parameters if isinstance(parameter.kind, Column)}
    if not columns.issuperset(function.paired):
        return "only Column arguments can be paired"
    return None


def _problem_with_help(compute: FunctionType, function: Function, helps: dict[str, str]) -> str | None:
    if sys.flags.optimize > 1:  # -OO strips docstrings
        return None
    if list(helps) != [parameter.name for parameter in function.parameters]:
        return "the Args section must describe each argument, in order"
    if not all(0 < len(text) <= LONGEST_HELP for text in (function.summary, *helps.values())):
        return f"the summary and each argument's help must have 1 to {LONGEST_HELP} characters"
    if ">>>" not in (compute.__doc__ or ""):
        return "the docstring needs an example"
    return None


def _read_docstring(docstring: str) -> tuple[str, str, dict[str, str]]:
    prose, _, arguments = docstring.partition(">>>")[0].partition("Args:")
    summary, *paragraphs = (" ".join(part.split()) for part in prose.strip().split("\n\n"))
    pieces = _ARGUMENT_HELP.split(arguments)[1:]
    helps = {name: " ".join(text.split()) for name, text in zip(pieces[::2], pieces[1::2], strict=True)}
    return summary, "\n\n".join(paragraphs), helps


def _members(annotation: object) -> tuple[object, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _kind_of(annotation: object, label: str) -> Kind:
    for member in _members(annotation):
        if get_origin(member) is Annotated and isinstance(kind := get_args(member)[-1], Kind):
            return kind
    raise TypeError(f"{label} is not annotated with a kind")


def _shape_of(annotation: object) -> Shape:
    members = _members(annotation)
    lists = [member for member in members if get_origin(member) is list]
    if not lists:
        return Shape.SINGLE
    if len(lists) < len(members):
        return Shape.SINGLE_OR_COLUMN
    return Shape.TABLE if get_origin(get_args(lists[0])[0]) is list else Shape.COLUMN
