"""Shows a function's help."""

from xlpoker.actions import steps
from xlpoker.actions.called_names import called_functions
from xlpoker.actions.steps import Program, Steps
from xlpoker.help import argument_lines, cell_text, example_call, signature
from xlpoker.registry import Function, find_function
from xlpoker.registry.boundary import call_from_cell
from xlpoker.registry.examples import examples_of


def function_help(_program: Program, name: str) -> Steps[None]:
    """With no name, for a function that the selected cell calls."""
    functions = [find_function(name)] if name else called_functions((yield from steps.selected_formula()))
    if not functions:
        yield from steps.tell("The selected cell calls no xlpoker function. Choose one under Poker > Function Help.")
        return
    position = 0
    if len(functions) > 1:
        position = yield from steps.choose("Which function?", [function.name for function in functions])
    yield from steps.tell(_help_text(functions[position]))


def _help_text(function: Function) -> str:
    example = examples_of(function)[0]
    rows = call_from_cell(function, example.args)
    result = f"fills {len(rows)} × {len(rows[0])} cells"
    if len(rows) == len(rows[0]) == 1:
        result = f"gives {cell_text(rows[0][0], 6)}"
    call = signature(function)
    marks = [mark for sign, mark in (("[", "[x] is optional."), ("*", "x* takes a block of cells.")) if sign in call]
    paragraphs = [
        "\n".join([call, " ".join(marks)]).strip(),
        function.summary,
        "\n".join(f"• {name}: {text}" for name, text in argument_lines(function)),
        function.details,
        f"Example: {example_call(function, example)} {result}.",
    ]
    return "\n\n".join(filter(None, paragraphs))
