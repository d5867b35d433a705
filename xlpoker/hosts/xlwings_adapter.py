"""Declares a registered function to xlwings, whose classic and Lite decorators take the same form."""

import inspect
from collections.abc import Callable, Mapping, Sequence

from xlpoker.registry import Function, Parameter, quote
from xlpoker.registry.declare import LONGEST_HELP


def argument_help(parameter: Parameter) -> str:
    """Excel doesn't show a default, so the help says it where there is room."""
    if parameter.default is None:
        return parameter.help
    with_default = f"{parameter.help} Default: {quote(parameter.default)}."
    return with_default if len(with_default) <= LONGEST_HELP else parameter.help


def declare(
    function: Function,
    answer: Callable[[Function, Sequence[object]], object],
    *,
    module: str,
    argument_names: Sequence[str],
    argument_options: Mapping[str, object],
    **function_options: object,
) -> Callable[..., object]:
    """A worksheet function that passes its arguments to `answer`, and looks as if `module` defined it."""
    import xlwings  # The commands use this module too, and must not load xlwings.

    def adapter(*args: object) -> object:
        return answer(function, args)

    named = list(zip(argument_names, function.parameters, strict=True))
    adapter.__name__ = adapter.__qualname__ = function.name
    adapter.__module__ = module
    adapter.__doc__ = function.summary
    adapter.__annotations__ = {}  # xlwings would take a type hint for a converter.
    adapter.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(
                name,
                inspect.Parameter.POSITIONAL_OR_KEYWORD,
                default=inspect.Parameter.empty if i < function.leading_required else None,
            )
            for i, name in enumerate(argument_names)
        ]
    )
    for name, parameter in named:
        xlwings.arg(name, doc=argument_help(parameter), **argument_options)(adapter)
    xlwings.func(**function_options)(adapter)  # Last, because `arg` resets these options.
    return adapter
