"""Every reference case and worked example, as a call and a check of the rows of cells that it fills."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pytest

from tests.support.reference import CASES, assert_matches, case_id
from xlpoker.registry import Function, all_functions, find_function
from xlpoker.registry.examples import examples_of


class Expectation(NamedTuple):
    label: str
    function: Function
    args: list
    check: Callable
    """Takes rows of cells, in which an error value is its code."""


def _check_case(case, rows):
    assert_matches(case, _shaped_like(case.get("value"), rows))


def _check_example(example, rows):
    if example.position:
        row, *column = example.position
        result = rows[row][column[0]] if column else rows[row] if isinstance(example.expected, list) else rows[row][0]
    else:
        result = _shaped_like(example.expected, rows)
    assert (result if example.digits is None else round(result, example.digits)) == example.expected


def _shaped_like(expected, rows):
    if isinstance(expected, list) and isinstance(expected[0], list):
        return rows
    column = [cell for (cell,) in rows]
    return column if isinstance(expected, list) or len(column) > 1 else column[0]


EXPECTATIONS = [
    *(Expectation(case_id(c), find_function(c["function"]), c["args"], partial(_check_case, c)) for c in CASES),
    *(
        Expectation(f"{function.name} example {i}", function, list(example.args), partial(_check_example, example))
        for function in all_functions()
        for i, example in enumerate(examples_of(function), 1)
    ),
]


def _kind(expectation):
    return expectation.function.name, *(type(arg) for arg in expectation.args), "example" in expectation.label


ONE_OF_EACH_KIND = list({_kind(expectation): expectation for expectation in EXPECTATIONS}.values())
"""For a host that only carries values: other numbers in the same places tell nothing more about it."""


def each(expectations):
    return pytest.mark.parametrize("expectation", expectations, ids=lambda expectation: expectation.label)


def as_rows(value):
    """An argument as a block of cells. A flat list goes down a column."""
    if not isinstance(value, list | tuple):
        return [[value]]
    return [list(row) if isinstance(row, list | tuple) else [row] for row in value] or [[None]]
