"""Declares worksheet functions once, and holds the boundary that every host calls them through."""

from xlpoker.registry.declare import all_functions, argument_run, find_function, worksheet_function
from xlpoker.registry.errors import DIV0, NA, NUM, VALUE, CellError, PokerError, quote
from xlpoker.registry.model import Category, Formula, Function, Parameter, Shape, SharedWork

__all__ = [
    "DIV0",
    "NA",
    "NUM",
    "VALUE",
    "Category",
    "CellError",
    "Formula",
    "Function",
    "Parameter",
    "PokerError",
    "Shape",
    "SharedWork",
    "all_functions",
    "argument_run",
    "find_function",
    "quote",
    "worksheet_function",
]
