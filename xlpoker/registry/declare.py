"""The `worksheet_function` decorator, and the registry that it fills."""

import functools
import re
import sys
from collections.abc import Callable
from types import FunctionType, UnionType
from typing import Annotated, TypeVar, Union, cast, get_args, get_origin

from xlpoker.registry import boundary
from xlpoker.registry.errors import VALUE, PokerError, quote
from xlpoker.registry.kinds import Column, Kind, Scalar
from xlpoker.registry.model import Category, Estimate, Formula, Function, Parameter, Shape
from xlpoker.registry.runs import Run, spelled_out, with_run_built

R = TypeVar("R")

LONGEST_HELP = 255  # Excel cuts Function Wizard text and name comments here.
LONGEST_NAME = 31
MOST_PARAMETERS = 15

_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
# A LAMBDA name or parameter can't read as a cell in either notation, and xlwings keeps `caller`.
_RESERVED = re.compile(r"[a-z]{1,3}\d+|r\d*(c\d*)?|c\d*|true|false|caller")
_ARGUMENT_HELP = re.compile(r"^\s*(\w+): ", re.MULTILINE)
_DOCSTRINGS_STRIPPED = sys.flags.optimize > 1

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


def argument_run(*, paired: tuple[str, ...] = ()) -> Callable[[Callable[..., object]], Run]:
    """Declare arguments that several functions end with, on a function that makes one value of them.

    It is annotated, and has an `Args:` section, as a worksheet function is.
    """

    def declare(build: Callable[..., object]) -> Run:
        parameters = _parameters_of(cast(FunctionType, build))
        if problem := _problem_with_arguments(cast(FunctionType, build), parameters):
            raise TypeError(f"{build.__name__}: {problem}")
        return Run(parameters, paired, build)

    return declare


def worksheet_function(
    category: Category,
    *,
    formula: Formula | None = None,
    paired: tuple[str, ...] = (),
    seconds: Estimate | None = None,
    run: Run | None = None,
) -> Callable[[Callable[..., R]], Callable[..., R]]:
    """Register a function for every host, and return its checked form for the Python API.

    Each argument is annotated with its kind. The docstring is a summary, any further paragraphs,
    an `Args:` section and at least one doctest example. With `run`, the last argument of the function,
    and of `seconds`, is the value that the run makes, and callers give the run's arguments in its place.
    """

    def register(compute: Callable[..., R]) -> Callable[..., R]:
        function = describe(cast(FunctionType, compute), category, formula, paired, seconds, run)
        if function.name in _functions:
            raise TypeError(f"{function.name} is declared twice")
        _functions[function.name] = function

        @functools.wraps(function.compute)
        def checked(*args: object, **kwargs: object) -> R:
            return cast(R, boundary.call_from_python(function, args, kwargs))

        return checked

    return register


def describe(
    compute: FunctionType,
    category: Category,
    formula: Formula | None = None,
    paired: tuple[str, ...] = (),
    seconds: Estimate | None = None,
    run: Run | None = None,
) -> Function:
    """Read a declaration, and raise TypeError for anything that a host could not take."""
    own = _parameters_of(compute, but_last=run is not None)
    summary, details, _ = _read_docstring(compute.__doc__ or "")
    shape = _shape_of(compute.__annotations__["return"])
    function = Function(
        compute.__name__.upper(), category, summary, details, own, shape, compute, formula, paired, seconds
    )
    if run:
        function = function._replace(
            parameters=own + run.parameters,
            paired=run.paired,
            compute=spelled_out(compute, own, run),
            seconds=with_run_built(seconds, run) if seconds else None,
        )
    if problem := _problem_with_arguments(compute, own) or _problem_with_function(compute, function):
        raise TypeError(f"{compute.__name__}: {problem}")
    return function


def _parameters_of(declared: FunctionType, *, but_last: bool = False) -> tuple[Parameter, ...]:
    # The code object is read directly because importing `inspect` would slow every first call.
    code, defaults = declared.__code__, declared.__defaults__ or ()
    names = code.co_varnames[: code.co_argcount - but_last]
    first_optional = code.co_argcount - len(defaults)
    helps = _read_docstring(declared.__doc__ or "")[2]
    kinds = [_kind_of(declared.__annotations__.get(name), f"{declared.__name__}: {name}") for name in names]
    return tuple(
        Parameter(
            name,
            kind,
            helps.get(name, ""),
            required=i < first_optional and not kind.may_be_blank,
            default=None if i < first_optional else defaults[i - first_optional],
        )
        for i, (name, kind) in enumerate(zip(names, kinds, strict=True))
    )


def _problem_with_arguments(declared: FunctionType, parameters: tuple[Parameter, ...]) -> str | None:
    variadic_flags = 0x04 | 0x08
    if declared.__code__.co_kwonlyargcount or declared.__code__.co_flags & variadic_flags:
        return "a spreadsheet has no keyword-only or variadic arguments"
    names = [parameter.name for parameter in parameters]
    for name in (declared.__name__, *names):
        if not _NAME.fullmatch(name) or _RESERVED.fullmatch(name) or len(name) > LONGEST_NAME:
            return f"{name} is not a name that every host can take"
    if _DOCSTRINGS_STRIPPED:
        return None
    summary, _, helps = _read_docstring(declared.__doc__ or "")
    if list(helps) != names:
        return "the Args section must describe each argument, in order"
    if not all(0 < len(text) <= LONGEST_HELP for text in (summary, *helps.values())):
        return f"the summary and each argument's help must have 1 to {LONGEST_HELP} characters"
    return None


def _problem_with_function(compute: FunctionType, function: Function) -> str | None:
    if len(function.parameters) > MOST_PARAMETERS:
        return f"more than {MOST_PARAMETERS} arguments"
    if len({parameter.name for parameter in function.parameters}) < len(function.parameters):
        return "an argument has the name of one in the run"
    columns = {parameter.name for parameter in function.parameters if isinstance(parameter.kind, Column)}
    if not columns.issuperset(function.paired):
        return "only Column arguments can be paired"
    takes_arrays = function.lifts and any(isinstance(parameter.kind, Scalar) for parameter in function.parameters)
    if takes_arrays and not function.seconds and (columns or not function.formula):
        return "it lifts over arrays and is more than a plain formula of single cells, so it needs seconds="
    if ">>>" not in (compute.__doc__ or "") and not _DOCSTRINGS_STRIPPED:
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
