"""A run of arguments that several functions end with, and that reaches each of them as one value."""

import functools
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from xlpoker.registry.model import Parameter

R = TypeVar("R")


class Run(NamedTuple):
    parameters: tuple[Parameter, ...]
    paired: tuple[str, ...]
    build: Callable[..., object]
    """Makes the value from the checked arguments, or raises `PokerError`."""


def with_run_built(target: Callable[..., R], run: Run) -> Callable[..., R]:
    """`target`, taking the run's checked arguments in place of its last."""
    count = len(run.parameters)
    return lambda *values: target(*values[:-count], run.build(*values[-count:]))


def spelled_out(compute: Callable[..., R], own: tuple[Parameter, ...], run: Run) -> Callable[..., R]:
    """The function as its callers see it, with the signature and the docstring that `help` should show."""
    flat = functools.wraps(compute)(with_run_built(compute, run))
    del flat.__wrapped__
    parameters = own + run.parameters
    last_required = max((i for i, parameter in enumerate(parameters) if parameter.required), default=-1)
    spelled = (f"{p.name}={p.default!r}" if i > last_required else p.name for i, p in enumerate(parameters))
    flat.__text_signature__ = f"({', '.join(spelled)})"  # type: ignore[attr-defined]
    prose, prompt, examples = (compute.__doc__ or "").partition(">>>")
    indent = prose.rpartition("\n")[2]
    helps = "".join(f"\n{indent}    {parameter.name}: {parameter.help}" for parameter in parameters)
    flat.__doc__ = f"{prose.partition('Args:')[0]}Args:{helps}\n\n{indent}{prompt}{examples}"
    return flat
